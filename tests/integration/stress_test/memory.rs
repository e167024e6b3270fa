//! The memory limit. `dd` allocates a buffer of any size.

use crate::support::solution::{
    expect_accepted, expect_failure, format_allocation, format_reduced_input,
};
use crate::support::temp_path::TempPath;

#[test]
fn defaults_memory_limit_to_1024_mb() {
    let stdout =
        expect_failure("knight 1 2", &format!("echo 1; {} > /dev/null", format_allocation(1100)));
    let expected = format!(
        "failed on the arguments: memory limit exceeded (1024 MB)\n{}\
        memory limit exceeded (1024 MB)\nall answers are correct\nstderr was empty\n",
        format_reduced_input("knight", &[(1, 2)])
    );
    assert_eq!(stdout, expected);
}

/// This run probably ends before the first memory poll.
#[test]
fn detects_brief_peak() {
    let solution = format!("echo 1; exec {} of=/dev/null", format_allocation(20));
    assert!(
        expect_failure("knight 1 2 --memory-limit 20", &solution)
            .contains("memory limit exceeded (20 MB)")
    );
    expect_accepted("knight 1 2 --memory-limit 39", &solution);
}

/// Each `dd` keeps its buffer while it blocks on the pipe. Only the memory limit can end these
/// runs.
#[test]
fn sums_memory_of_all_processes() {
    let allocation = format!("{} | sleep 100", format_allocation(60));
    let mut solutions = vec![format!("{allocation} & {allocation}")];
    if cfg!(target_os = "linux") {
        solutions
            .push(format!("(timeout 100 sh -c '{allocation}' &); setsid sh -c '{allocation}'; :"));
    }
    for solution in solutions {
        let stdout = expect_failure("knight 1 2 --time-limit 1000 --memory-limit=100", &solution);
        assert!(stdout.contains("memory limit exceeded (100 MB)"), "{stdout}");
    }
}

/// Each `dd` has filled its buffer once it has written a byte. Neither exceeds the limit alone.
#[test]
fn detects_brief_combined_peak() {
    let barrier = "head -c 1 > /dev/null; : > $own; until [ -e $other ]; do sleep 0.01; done";
    let solution = format!(
        "hold() {{ own=$1 other=$2; {} | {{ {barrier}; sleep 0.5; }}; }}
        hold a b & hold b a; wait; echo 1",
        format_allocation(60)
    );
    assert!(
        expect_failure("knight 1 2 --memory-limit 100", &solution)
            .contains("memory limit exceeded (100 MB)")
    );
}

/// Java and the sanitizers reserve far more than they use.
#[test]
fn ignores_untouched_memory() {
    expect_accepted("knight 1 2 --memory-limit 50", "sleep 0.2 | dd bs=500000k && echo 1");
}

#[cfg(target_os = "linux")]
#[test]
fn counts_shared_memory_once() {
    let solution = "table=$(yes | head -c 10000000)
        for worker in $(seq 20); do (sleep 0.5; :) & done; wait; echo 1";
    expect_accepted("knight 1 2 --memory-limit 120", solution);
}

#[test]
fn ignores_memory_of_gridwalk() {
    let input = TempPath::create_file("1 2\n".repeat(3_000_000));
    let args = format!("knight '{}' --memory-limit 20", input.0);
    let verdict = expect_accepted(&args, "yes 1 | head -n 3000000");
    // Linux attributes the memory before `exec` to the solution.
    assert!(verdict.contains("peak memory at most ") || !cfg!(target_os = "linux"), "{verdict}");
}
