//! Reduced inputs, and their reports. The algorithm has its own unit tests.

use crate::support::cells::Cell;
use crate::support::command::collect_output;
use crate::support::solution::{
    build_test_command, expect_failure, expect_failure_on, format_allocation, format_reduced_input,
    run_test_in,
};
use crate::support::solver::generate_cells;
use crate::support::temp_path::TempPath;
use std::{fs, process::Stdio};

/// Returns a correct knight solution that first runs `action` if any line matches `pattern`.
fn format_failing_solution(pattern: &str, action: &str) -> String {
    format!(
        r#"input=$(cat)
        echo "$input" | grep -Eq -e '{pattern}' && {{ {action}; }}
        echo "$input" | gridwalk knight"#
    )
}

fn assert_reduces_to(cells: &[Cell], options: &str, solution: &str, reduced: &[Cell]) {
    let stdout = expect_failure_on("knight", cells, options, solution);
    assert!(stdout.contains(&format_reduced_input("knight", reduced)), "{stdout}");
}

#[test]
fn reduces_widespread_bug_to_nearest_cell() {
    let pattern = "^-[0-9]{3,} ";
    let wrong_solution = format!("sed -E 's/{pattern}.*/0 0/' | gridwalk knight");
    for seed in 1..=3 {
        let cells = generate_cells("knight", seed);
        let nearest = cells.iter().filter(|(x, _)| *x <= -100).min_by_key(|(x, y)| x * x + y * y);
        for solution in [
            &wrong_solution,
            &format_failing_solution(pattern, "exit 1"),
            &format_failing_solution(pattern, "yes"),
        ] {
            assert_reduces_to(&cells, "", solution, &[*nearest.unwrap()]);
        }
    }
}

#[test]
fn reduces_hang_to_distant_cell() {
    let cells: Vec<_> = (0..1000).map(|x| (x * 7 % 1000, 1)).collect();
    assert_reduces_to(
        &cells,
        "--time-limit 2",
        &format_failing_solution("^999 ", "sleep 100"),
        &[(999, 1)],
    );
}

#[test]
fn reduces_adjacent_state_bug_to_ordered_pair() {
    let cells: Vec<_> = (0..300).map(|index| (index * 107 % 300, 0)).collect();
    for action in ["exit 1", "x=0"] {
        let solution = format!(
            r#"input=$(while read -r x y; do
                [ "$last $x" = '214 21' ] && {action}
                echo $x $y; last=$x
            done) && echo "$input" | gridwalk knight"#
        );
        assert_reduces_to(&cells, "", &solution, &[(214, 0), (21, 0)]);
    }
}

#[test]
fn reduces_distant_state_bug_to_pair() {
    let cells: Vec<_> = (0..300).rev().map(|x| (x, 0)).collect();
    let solution = "sed '/^280 0$/,$s/^9 0$/0 0/' | gridwalk knight";
    assert_reduces_to(&cells, "", solution, &[(280, 0), (9, 0)]);
}

/// C's `void main()` may exit with the number of cases.
#[test]
fn treats_all_runtime_errors_as_one_failure() {
    let table = [
        ("exit $(wc -l)", "exit code 5", "exit code 2"),
        ("[ $(wc -l) = 5 ] && kill -s TERM $$; kill -s KILL $$", "SIGTERM", "SIGKILL"),
    ];
    for (solution, original_cause, reduced_cause) in table {
        let stdout = expect_failure_on("knight", &[(9, 9), (0, 0), (1, 1), (20, 20)], "", solution);
        let expected = format!(
            ": runtime error ({original_cause})\n\
            the reduced input has a different verdict: runtime error ({reduced_cause})\n{}",
            format_reduced_input("knight", &[(0, 0)])
        );
        assert!(stdout.contains(&expected), "{stdout}");
    }
}

#[test]
fn reports_hidden_wrong_answer_as_different_verdict() {
    for (action, verdict) in
        [("exit 1", "runtime error (exit code 1)"), ("sleep 100", "time limit exceeded (2 s)")]
    {
        let solution =
            format!("sed 's/^2 2$/1 1/' | {{ {}; }}", format_failing_solution("[0-9]{4}", action));
        let prefix = format!(
            "failed on seed 1: {verdict}\n\
            the reduced input has a different verdict: wrong answer\n{}",
            format_reduced_input("knight", &[(2, 2)])
        );
        let stdout = expect_failure("knight --time-limit 2", &solution);
        assert!(stdout.starts_with(&prefix), "{stdout}");
    }
}

/// Returns a knight solution that crashes on at least `case_count` cases.
fn format_size_limited_solution(case_count: usize) -> String {
    format!("[ $(tee input | wc -l) -le {case_count} ] && gridwalk knight input")
}

/// Returns the report on `case_count` cases without its header, with `FILE` for the path.
fn get_report_body(case_count: usize, options: &str, solution: &str) -> String {
    let input = TempPath::create_file("1 2\n".repeat(case_count));
    let stdout = expect_failure(&format!("knight '{}' {options}", input.0), solution);
    stdout.split_once('\n').unwrap().1.replace(&input.0, "FILE")
}

#[test]
fn reruns_smallest_input_once_unless_it_exceeded_limit() {
    for (failure, run_count) in [("echo 7", 2), ("exit 1", 2), ("yes", 1)] {
        let directory = TempPath::create_directory();
        let output = run_test_in(&directory, "knight 1 2", &format!("echo >> runs; {failure}"));
        assert!(output.exit_code == 1 && !output.stdout.contains("intermittent"), "{output:?}");
        assert_eq!(fs::read(directory.join_path("runs")).unwrap().len(), run_count);
    }
}

#[test]
fn reports_reduced_input_that_passes_rerun_as_intermittent() {
    let solution = "echo >> runs; [ $(wc -l < runs) -gt 2 ] && gridwalk knight";
    let expected = format!(
        "failed on seed 1: runtime error (exit code 1)\n\
        the failure is intermittent: it did not recur when the same input was run again\n{}",
        format_reduced_input("knight", &[(0, 0)])
    );
    let stdout = expect_failure("knight", solution);
    assert!(stdout.starts_with(&expected), "{stdout}");
}

#[test]
fn names_irreducible_input() {
    let prefix = "no case can be removed without changing the verdict\n\
        the original input (2 cases) is in FILE\nruntime error";
    assert!(get_report_body(2, "", &format_size_limited_solution(2)).starts_with(prefix));
    let directory = TempPath::create_directory();
    let piped = build_test_command(&directory, "knight", &format_size_limited_solution(2))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let piped = collect_output(piped, b"1 2\n1 2\n");
    assert!(
        piped.stdout.contains("\nthe original input (2 cases) was read from stdin\n"),
        "{piped:?}"
    );
}

#[test]
fn names_original_input_for_cumulative_cost() {
    let solution = r#"input=$(cat); sleep "$(echo "$input" | awk 'END { print NR / 50 }')"
        echo "$input" | gridwalk knight"#;
    let expected = "failed on seed 1: time limit exceeded (2 s)\n\
        no small subset exceeded the time limit; the cost appears to be spread over many cases\n\
        the original input (1000 cases) comes from: gridwalk knight --generate 1\n\
        time limit exceeded (2 s)\nthe output has no complete answer\nstderr was empty\n";
    assert_eq!(expect_failure("knight --time-limit 2", solution), expected);
}

/// Showing that all 80 cases are necessary would take over 15 seconds of runs.
#[test]
fn stops_shrinking_on_stall() {
    let solution = format!("sleep 0.1; {}", format_size_limited_solution(80));
    let cells: Vec<_> = (0..80).map(|x| (x, 0)).collect();
    let stdout = expect_failure_on("knight", &cells, "--time-limit 2", &solution);
    assert!(stdout.contains("\nshrinking stopped early, because it stalled;"), "{stdout}");
}

/// The time limit exceeds the test's own timeout, so only a short timeout can end the third run.
#[test]
fn kills_candidate_at_short_timeout() {
    let solution = format!(
        "echo >> runs; case $(($(wc -l < runs))) in
            1) {} | sleep 1000;;
            2) gridwalk knight;;
            3) sleep 1000;;
            *) echo 7;;
        esac",
        format_allocation(60)
    );
    let options = "--time-limit 100 --memory-limit 50";
    let stdout = expect_failure_on("knight", &[(1, 2); 4], options, &solution);
    let verdicts = "(50 MB)\nthe reduced input has a different verdict: wrong answer\n";
    assert!(stdout.contains(verdicts), "{stdout}");
}
