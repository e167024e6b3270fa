//! No solution can block gridwalk or outlive it. A process that is left running makes these tests
//! block, which [`collect_output`] turns into a failure.

use crate::support::command::{collect_output, run_with_timeout};
use crate::support::shell::{run_script, send_signal, wait_until};
use crate::support::solution::{build_test_command, expect_accepted, expect_failure, run_test_in};
use crate::support::temp_path::TempPath;
use std::io::{BufRead, BufReader, read_to_string};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::{fs, path::Path};

/// Wrappers around a process that hangs. `timeout` creates a new process group, and `setsid` a new
/// session.
const HANGING_SOLUTIONS: &[&str] = &[
    "sh -c 'sh hang; :'; :",
    "trap '' HUP INT TERM; (sh hang &); sleep 100",
    #[cfg(target_os = "linux")]
    "exec timeout 100 sh hang",
    #[cfg(target_os = "linux")]
    "timeout 100 sh -c 'sh hang; :'; :",
    #[cfg(target_os = "linux")]
    "(timeout 100 sh hang &); sleep 100",
    #[cfg(target_os = "linux")]
    "setsid sh -c '(sh hang &); sleep 100'; :",
];

/// The directory contains the script `hang`, which first creates the file `started`.
fn create_hang_directory() -> TempPath {
    let directory = TempPath::create_directory();
    fs::write(directory.join_path("hang"), ": > started; sleep 100").unwrap();
    directory
}

fn has_started(directory: &TempPath) -> bool {
    Path::new(&directory.join_path("started")).exists()
}

#[track_caller]
fn assert_no_process_left(mut gridwalk: Child, solution: &str) {
    let stdout = gridwalk.stdout.take().unwrap();
    let is_eof = run_with_timeout(|| read_to_string(stdout)).is_some();
    gridwalk.kill().unwrap();
    gridwalk.wait().unwrap();
    assert!(is_eof, "still running: {solution}");
}

#[test]
fn kills_orphans_of_passing_solution() {
    let mut orphans = vec!["sh hang", "sh hang > /dev/null", "sh hang > /dev/null 2>&1"];
    if cfg!(target_os = "linux") {
        orphans.extend(["timeout 100 sh hang", "timeout 100 sh hang > /dev/null 2>&1"]);
    }
    for orphan in orphans {
        let solution = format!("echo 1; {orphan} & until [ -e started ]; do :; done");
        run_test_in(&create_hang_directory(), "knight 1 2", &solution).expect_success();
    }
}

#[test]
fn leaks_no_descriptors_with_orphans() {
    let script = "ulimit -n 40; gridwalk knight --test sh -c 'sleep 100 & gridwalk knight' 3>&1";
    run_script(&TempPath::create_directory(), script).expect_success();
}

/// This daemon exits when its directory is removed.
#[cfg(target_os = "linux")]
#[test]
fn ignores_daemon_that_holds_pipes() {
    let daemon = "setsid sh -c ': > started; while [ -e started ]; do sleep 0.1; done' 3>&-";
    expect_accepted("knight 1 2", &format!("echo 1; {daemon} & until [ -e started ]; do :; done"));
}

#[test]
fn reports_stderr_despite_orphan() {
    assert!(
        expect_failure("knight 1 2", "sleep 100 & echo oops >&2; exit 1").ends_with("  oops\n")
    );
}

#[test]
fn kills_all_descendants_on_timeout() {
    for solution in HANGING_SOLUTIONS {
        // On a loaded machine, the time limit may expire before the wrapper has spawned anything.
        let is_verified = ["0.2", "2", "20"].into_iter().any(|time_limit| {
            let directory = create_hang_directory();
            let output =
                run_test_in(&directory, &format!("knight 1 2 --time-limit {time_limit}"), solution);
            assert!(output.stdout.contains("time limit exceeded"), "{output:?}");
            has_started(&directory)
        });
        assert!(is_verified, "never started: {solution}");
    }
}

/// A terminal sends Ctrl-C to the whole process group.
#[test]
fn kills_solution_when_gridwalk_is_signaled() {
    for solution in HANGING_SOLUTIONS {
        for signal in ["INT", "KILL"] {
            let directory = create_hang_directory();
            let mut command = build_test_command(&directory, "knight --time-limit 1000", solution);
            let mut child = command.process_group(0).spawn().unwrap();
            let has_started = wait_until(|| has_started(&directory));
            send_signal(signal, -i64::from(child.id()));
            // Tests that run in the background inherit an ignored SIGINT.
            child.kill().unwrap();
            assert_no_process_left(child, solution);
            assert!(has_started, "never started: {solution}");
        }
    }
}

#[test]
fn arms_watchdog_before_exec() {
    for solution in HANGING_SOLUTIONS {
        let (directory, solution) =
            (create_hang_directory(), format!("kill -s KILL $PPID; {solution}"));
        // A session that is created after gridwalk's termination counts as a daemon.
        if !solution.contains("setsid") {
            assert_no_process_left(
                build_test_command(&directory, "knight", &solution).spawn().unwrap(),
                &solution,
            );
        }
    }
}

/// The watchdog is gridwalk's first child.
#[cfg(target_os = "linux")]
#[test]
fn keeps_watchdog_alive_on_pkill() {
    let solution = "set -- $(cat /proc/$PPID/task/$PPID/children)
        while grep -q gridwalk /proc/$1/comm; do :; done
        for signal in HUP INT TERM; do kill -s $signal $1; done
        kill $PPID; sleep 100";
    let directory = TempPath::create_directory();
    let child =
        build_test_command(&directory, "knight --time-limit 1000", solution).spawn().unwrap();
    assert_no_process_left(child, solution);
}

/// gridwalk opens the second input between two runs, and then blocks on reading it.
#[cfg(target_os = "linux")]
#[test]
fn clears_pid_file_and_reaps_watchdog() {
    use std::io::Write;

    let (directory, first, second) =
        (TempPath::create_directory(), TempPath::create_file("1 2"), TempPath::create_fifo());
    let args = format!("knight '{}' '{}'", first.0, second.0);
    let child = build_test_command(&directory, &args, "echo 1").spawn().unwrap();
    let mut second = run_with_timeout(move || fs::File::create(&second.0).unwrap()).unwrap();
    let watchdog_pid =
        fs::read_to_string(format!("/proc/{0}/task/{0}/children", child.id())).unwrap();
    let pid_file = fs::read(format!("/proc/{}/fd/1", watchdog_pid.trim()));
    second.write_all(b"1 2").unwrap();
    drop(second);
    collect_output(child, b"").expect_success();
    assert_eq!(pid_file.unwrap(), [0; 4]);
    assert!(!Path::new("/proc").join(watchdog_pid.trim()).exists());
}

#[test]
fn prints_verdict_before_shrinking() {
    let directory = TempPath::create_directory();
    let solution = "[ -e ran ] || { : > ran; exit 1; }; until [ -e reported ]; do sleep 0.01; done";
    let mut child =
        build_test_command(&directory, "knight --time-limit 1000", solution).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let header = run_with_timeout(move || lines.next().unwrap().unwrap());
    fs::write(directory.join_path("reported"), "").unwrap();
    assert_eq!(collect_output(child, b"").exit_code, 1);
    assert_eq!(header.unwrap(), "failed on seed 1: runtime error (exit code 1)");
}

/// The input, stdout and stderr each exceed the capacity of a pipe.
#[test]
fn handles_unread_stdin_and_large_stderr() {
    let input = TempPath::create_file("1 2\n".repeat(200_000));
    let args = format!("knight '{}'", input.0);
    let stderr_writer = "yes debug | head -n 500000 >&2";
    for answers in ["yes 1 | head -n 200000", "gridwalk knight"] {
        expect_accepted(&args, &format!("{stderr_writer}; {answers}"));
    }
    for solution in [stderr_writer, "exec <&-; echo 2"] {
        assert!(expect_failure(&args, solution).contains(": wrong answer\n"));
    }
}
