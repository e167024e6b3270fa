//! The solution's environment, and errors in spawning it.

use crate::support::command::BINARY;
use crate::support::shell::run_script;
use crate::support::solution::expect_failure;
use crate::support::temp_path::TempPath;

#[test]
fn sets_stack_limit_to_256_mb_or_hard_limit() {
    let read_stack_limits = |setup: &str| {
        let script = format!(
            "{setup}; ulimit -H -s; gridwalk knight 1 2 --test sh -c 'ulimit -s >&2; echo 1'"
        );
        let stdout = run_script(&TempPath::create_directory(), &script).expect_success();
        let tokens: Vec<_> = stdout.split_whitespace().collect();
        [tokens[0], tokens[tokens.len() - 1]].map(|kilobytes| kilobytes.parse().unwrap_or(u64::MAX))
    };
    let [hard_limit, soft_limit] = read_stack_limits("ulimit -S -s 4000");
    assert_eq!(soft_limit, hard_limit.min(256 * 1024));
    assert_eq!(read_stack_limits("ulimit -s 6000; ulimit -S -s 4000"), [6000, 6000]);
}

/// The sixth and seventh fields of `stat` are the session ID and the controlling terminal.
#[cfg(target_os = "linux")]
#[test]
fn runs_solution_as_session_leader_without_terminal() {
    use crate::support::solution::expect_accepted;

    expect_accepted("knight 1 2", r#"set -- $(cat /proc/$$/stat); [ "$6 $7" = "$$ 0" ] && echo 1"#);
}

#[test]
fn isolates_process_group_of_solution() {
    assert!(
        expect_failure("knight 1 2 --time-limit 0.3", "kill -s STOP 0")
            .contains("time limit exceeded")
    );
}

#[test]
fn reports_spawn_error_with_hint() {
    let table = [
        ("no-such-program", "(os error 2)"),
        ("./directory", "(os error 13)"),
        ("'python3 my.py'", "so that the program and each argument are separate words"),
        ("my.py", "put ./ before a program in this directory, or an interpreter before a script"),
        ("./my.py", "compile it first, or put its interpreter before it"),
        // This file has no shebang, and must not be passed to a shell.
        ("./executable.py", "compile it first, or put its interpreter before it"),
        ("./windows.sh", "the interpreter in its #! line is missing, or that line ends in CRLF"),
    ];
    let setup = r"mkdir directory; : > my.py; echo 'echo 1' > executable.py
        printf '#!/bin/sh\r\n' > windows.sh; chmod +x executable.py windows.sh
        PATH=$BINARY_DIRECTORY";
    for (program, suffix) in table {
        let script = format!("{setup}; gridwalk knight 1 2 --test {program}");
        let output = run_script(&TempPath::create_directory(), &script);
        assert!(output.stderr.trim_end().ends_with(suffix), "{output:?}");
        assert_eq!(output.expect_error("cannot run "), "");
    }
}

#[test]
fn reports_system_error_without_hint() {
    let mut error_count = 0;
    for max_descriptors in 8..24 {
        let script =
            format!("ulimit -n {max_descriptors}; gridwalk knight 1 2 --test {BINARY:?} knight");
        let output = run_script(&TempPath::create_directory(), &script);
        if output.exit_code != 0 {
            assert!(output.stderr.ends_with("(os error 24)\n"), "{output:?}");
            output.expect_error("Too many open files");
            error_count += 1;
        }
    }
    assert!(error_count > 0);
}

/// Only some shells preserve an ignored SIGCHLD, so the test sets the disposition itself.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
#[test]
fn keeps_verdict_if_sigchld_is_ignored() {
    use crate::support::command::{build_command, collect_output};
    use std::os::unix::process::CommandExt;

    const SIGCHLD: i32 = 17;
    const SIG_IGN: usize = 1;
    unsafe extern "C" {
        fn signal(signal: i32, handler: usize) -> usize;
    }
    for (solution, exit_code) in [("echo 1", 0), ("echo 1; exit 3", 1)] {
        let mut test = build_command(&["knight", "1", "2", "--test", "sh", "-c", solution]);
        // SAFETY: between fork and exec, this makes one system call, with a valid handler.
        unsafe {
            test.pre_exec(|| {
                signal(SIGCHLD, SIG_IGN);
                Ok(())
            })
        };
        assert_eq!(collect_output(test.spawn().unwrap(), b"").exit_code, exit_code);
    }
}
