//! The temporary files for stdin and stdout. `ulimit -f` simulates a full file system.

use crate::support::command::{CommandOutput, collect_output};
use crate::support::shell::run_script;
use crate::support::solution::{build_test_command, expect_accepted, format_allocation};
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
fn run_with_file_size_limit(block_count: u32, options: &str, solution: &str) -> CommandOutput {
    let directory = TempPath::create_tree(&[("1.in", &format!("100\n{}", "1 2\n".repeat(100)))]);
    let script = format!(
        "ulimit -c 0; ulimit -f {block_count}
        TMPDIR=. gridwalk sheepwalking 1.in {options} --test sh -c '{solution}'"
    );
    run_script(&directory, &script)
}

#[test]
fn reports_unwritable_input_as_system_error() {
    let output = run_with_file_size_limit(0, "", "true");
    assert!(!output.stderr.contains("cannot run"), "{output:?}");
    output.expect_error("system error: cannot create a temporary file in \".\": File too large");
}

#[test]
fn reports_truncated_output_as_system_error() {
    let error =
        "system error: cannot write the output to a temporary file in \".\": File too large";
    // These would be a runtime error, a wrong answer, and an exceeded time and memory limit.
    let table = [
        ("", "exit".into()),
        ("", "true".into()),
        ("--time-limit 0.2", "sleep 100".into()),
        ("--memory-limit 20", format!("{} | sleep 100", format_allocation(60))),
    ];
    for (options, next_command) in table {
        let solution = format!("gridwalk sheepwalking; {next_command}");
        assert_eq!(run_with_file_size_limit(2, options, &solution).expect_error(error), "");
    }
}

#[test]
fn keeps_verdict_that_no_failed_write_can_cause() {
    run_with_file_size_limit(5, "", "gridwalk sheepwalking").expect_success();
    let output = run_with_file_size_limit(4096, "", "yes");
    assert!(output.stdout.starts_with("failed on 1.in: output limit exceeded"), "{output:?}");
}

/// Closing stdin would free its space, and so hide that the output did not fit. The solution prints
/// nothing, so the first write to its stdout is gridwalk's probe.
#[cfg(target_os = "linux")]
#[test]
fn probes_free_space_before_closing_stdin() {
    use crate::support::inotify::{IN_CLOSE_WRITE, IN_MODIFY, Inotify};
    use crate::support::shell::wait_until;
    use std::fs;

    let directory = TempPath::create_directory();
    let solution = "ln -s /proc/$$/fd descriptors; until [ -e watched ]; do sleep 0.01; done";
    let mut command = build_test_command(&directory, "knight 1 2 --time-limit 60", solution);
    let child = command.spawn().unwrap();
    assert!(wait_until(|| fs::exists(directory.join_path("descriptors")).unwrap()));

    let inotify = Inotify::new();
    inotify.add_watch(&directory.join_path("descriptors/0"), IN_CLOSE_WRITE);
    inotify.add_watch(&directory.join_path("descriptors/1"), IN_MODIFY);
    fs::write(directory.join_path("watched"), "").unwrap();
    assert_eq!(collect_output(child, b"").exit_code, 1);
    assert_eq!(inotify.read_events(), [IN_MODIFY, IN_CLOSE_WRITE]);
}
