//! The temporary files for stdin and stdout. `ulimit -f` simulates a full file system.

use crate::support::command::{CommandOutput, collect_output};
use crate::support::shell::run_script;
use crate::support::solution::{build_test_command, expect_accepted};
use crate::support::temp_path::TempPath;

#[test]
fn provides_anonymous_regular_files_as_stdin_and_stdout() {
    let directory = TempPath::create_directory();
    let solution =
        r#"[ -f /dev/stdin -a -f /dev/stdout ] && [ -z "$(ls -A)" ] && gridwalk knight /dev/stdin"#;
    let mut command = build_test_command(&directory, "knight 1 2", solution);
    collect_output(command.env("TMPDIR", &directory.0).spawn().unwrap(), b"").expect_success();
    if cfg!(target_os = "linux") {
        expect_accepted("knight 1 2", "[ $(stat -L -c %h /dev/stdin) = 0 ] && echo 1");
    }
}

#[test]
fn creates_temporary_files_in_tmpdir() {
    let directory = TempPath::create_directory();
    let script = "TMPDIR=missing gridwalk knight 1 2 --test true";
    run_script(&directory, script).expect_error("cannot create a temporary file in \"missing\": ");
    if cfg!(target_os = "linux") {
        let script = r#"mkdir temp; TMPDIR=temp gridwalk knight 1 2 --test sh -c \
            '[ $(readlink /proc/$$/fd/0 /proc/$$/fd/1 | grep -c /temp/gridwalk-) = 2 ] && echo 1'"#;
        run_script(&directory, script).expect_success();
    }
}

/// Tests `solution` on 404 bytes of input, whose answers have 2,192 bytes. A block has 512 or 1,024
/// bytes, depending on the shell.
fn run_with_file_size_limit(block_count: u32, solution: &str) -> CommandOutput {
    let directory = TempPath::create_tree(&[("1.in", &format!("100\n{}", "1 2\n".repeat(100)))]);
    let script = format!(
        "ulimit -c 0; ulimit -f {block_count}
        TMPDIR=. gridwalk sheepwalking 1.in --test sh -c '{solution}'"
    );
    run_script(&directory, &script)
}

#[test]
fn reports_unwritable_input_as_system_error() {
    let output = run_with_file_size_limit(0, "true");
    assert!(!output.stderr.contains("cannot run"), "{output:?}");
    output.expect_error("system error: cannot create a temporary file in \".\": File too large");
}

#[test]
fn reports_truncated_output_as_system_error() {
    let error =
        "system error: cannot write the output to a temporary file in \".\": File too large";
    // These would be a runtime error and a wrong answer.
    for solution in ["gridwalk sheepwalking", "gridwalk sheepwalking; :"] {
        assert_eq!(run_with_file_size_limit(2, solution).expect_error(error), "");
    }
}

#[test]
fn keeps_verdict_that_no_failed_write_can_cause() {
    run_with_file_size_limit(5, "gridwalk sheepwalking").expect_success();
    let output = run_with_file_size_limit(4096, "yes");
    assert!(output.stdout.starts_with("failed on 1.in: output limit exceeded"), "{output:?}");
}

/// Closing it would free its space, and so hide that the output did not fit.
#[cfg(target_os = "linux")]
#[test]
fn keeps_stdin_file_open_during_run() {
    let solution =
        r#"sleep 0.1; ls -l /proc/$PPID/fd | grep -qF "$(readlink /proc/$$/fd/0)" && echo 1"#;
    expect_accepted("knight 1 2", solution);
}
