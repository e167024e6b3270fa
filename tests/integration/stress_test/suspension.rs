//! Suspending gridwalk changes no verdict.

use crate::support::solution::{expect_accepted, expect_failure, run_test_in};
use crate::support::temp_path::TempPath;

const SUSPEND_GRIDWALK: &str = "kill -s STOP $PPID; sleep 0.1; kill -s CONT $PPID";

#[test]
fn repeats_suspended_run_that_reaches_time_limit() {
    let format_solution = |first_run: &str, later_runs: &str| {
        format!("if [ -e ran ]; then {later_runs}; else : > ran; {first_run}; fi")
    };
    let hang = format!("{SUSPEND_GRIDWALK}; sleep 100");
    let stdout = expect_accepted("knight 1 2 --time-limit 2", &format_solution(&hang, "echo 1"));
    assert!(stdout.starts_with("accepted: 1 input, 1 case; "), "{stdout}");

    // This run exits late, but before gridwalk can observe the timeout.
    let late_exit = "echo 1; kill -s STOP $PPID; (sleep 2.5; kill -s CONT $PPID) & sleep 2.1";
    let stdout = expect_failure("knight 1 2 --time-limit 2", &format_solution(late_exit, "echo 7"));
    assert!(stdout.contains("6 too many"), "{stdout}");
}

/// A CPU throttler suspends gridwalk during every run.
#[test]
fn reaches_verdict_if_every_run_is_suspended() {
    let table = [("echo 1", "accepted", 1), ("sleep 100", "time limit exceeded", 2)];
    for (last_command, verdict, run_count) in table {
        let directory = TempPath::create_directory();
        let solution = format!("echo >> runs; {SUSPEND_GRIDWALK}; sleep 0.1; {last_command}");
        let output = run_test_in(&directory, "knight 1 2 --time-limit 2", &solution);
        assert!(output.stdout.contains(verdict), "{output:?}");
        assert_eq!(std::fs::read(directory.join_path("runs")).unwrap().len(), run_count);
    }
}

/// Otherwise the solution would run without limits until `fg`.
#[cfg(target_os = "linux")]
#[test]
fn kills_solution_before_suspending_on_ctrl_z() {
    use crate::support::command::collect_output;
    use crate::support::shell::{send_signal, wait_until};
    use crate::support::solution::build_test_command;
    use std::{fs, os::unix::process::CommandExt};

    let directory = TempPath::create_directory();
    let solution = "[ -e first ] || { echo $$ > first; kill -s TSTP $PPID; sleep 100; }; echo 1";
    let mut command = build_test_command(&directory, "knight 1 2 --time-limit 1000", solution);
    // The kernel discards SIGTSTP for an orphaned process group.
    let child = command.process_group(0).spawn().unwrap();
    let read_state =
        |pid: &str| fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let is_suspended = wait_until(|| read_state(&child.id().to_string()).contains(") T "));
    let solution_state =
        read_state(fs::read_to_string(directory.join_path("first")).unwrap().trim());

    send_signal("CONT", child.id().into());
    collect_output(child, b"").expect_success();
    assert_eq!((is_suspended, &*solution_state), (true, ""));
}
