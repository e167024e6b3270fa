//! `--seeds COUNT`.

use crate::support::cells::format_input;
use crate::support::command::{BINARY, run_gridwalk};
use crate::support::solution::{
    RECORDING_SOLUTION, expect_failure, read_recorded_inputs, run_test_in,
};
use crate::support::solver::generate_cells;
use crate::support::temp_path::TempPath;

#[test]
fn runs_requested_seeds_after_named_inputs() {
    let table: [(&[u64], _); _] = [
        (&[0], "seed 0"),
        (&[1, 0], "seeds 0 to 1"),
        (&[1, 2, 3, 0], "seeds 0 to 3"),
        (&[1, 2, 3, 0, 4, 5], "seeds 0 to 5"),
    ];
    for (seeds, description) in table {
        let directory = TempPath::create_tree(&[("1.in", "4 4")]);
        let args = format!("knight --seeds {} 1.in", seeds.len());
        let stdout = run_test_in(&directory, &args, RECORDING_SOLUTION).expect_success();
        assert!(stdout.starts_with(&format!("accepted: 1 input and {description}, ")), "{stdout}");
        let inputs =
            seeds.iter().map(|&seed| format_input("knight", &generate_cells("knight", seed)));
        let expected = format!("4 4\nEND\n{}", inputs.collect::<String>());
        assert!(read_recorded_inputs(&directory) == expected, "{seeds:?}");
    }
}

#[test]
fn reads_stdin_only_if_named() {
    let unnamed = run_gridwalk(&["knight", "--seeds=2", "--test", BINARY, "knight"], "invalid");
    assert!(unnamed.expect_success().starts_with("accepted: seeds 0 to 1, 2000 cases; "));
    let named = run_gridwalk(&["knight", "-", "--seeds=2", "--test", BINARY, "knight"], "1 2");
    assert!(named.expect_success().starts_with("accepted: 1 input and seeds 0 to 1, 2001 cases; "));
}

#[test]
fn generates_seeds_lazily() {
    let args = format!("knight 1 2 --seeds {}", u64::MAX);
    assert!(expect_failure(&args, "echo 1").starts_with("failed on seed 1: wrong answer\n"));
}
