//! Pipes that stay open, close early or fail.

use crate::support::command::{CommandOutput, build_command, collect_output, run_with_timeout};
use crate::support::temp_path::TempPath;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn answers_each_piped_knight_line_immediately() {
    let mut child = build_command(&["knight"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("1 2\n", "1"), ("2 4\r", "2"), ("\n1 4\r\n", "3")] {
        stdin.write_all(line.as_bytes()).unwrap();
        let printed_line;
        (printed_line, answers) =
            run_with_timeout(|| (answers.next(), answers)).expect("an answer");
        assert_eq!(printed_line.unwrap().unwrap(), answer);
    }
    // An error is also reported before EOF.
    stdin.write_all(b"oops\n").unwrap();
    collect_output(child, b"").expect_error("line 4: ");
}

#[test]
fn rejects_overlong_line_before_eof() {
    for subcommand in ["knight", "sheepwalking"] {
        let mut child = build_command(&[subcommand]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(&[0; 4097]).unwrap();
        collect_output(child, b"").expect_error("expected at most 4096 bytes");
    }
}

/// The file is large enough for a second thread, and its answers exceed the capacity of any pipe.
fn create_large_file() -> TempPath {
    TempPath::create_file("1 2\n".repeat(2_200_000))
}

#[cfg(target_os = "linux")]
#[test]
fn uses_second_thread_for_large_input() {
    let core_count = std::thread::available_parallelism().unwrap().get();
    let create_sheep_file =
        |case_count| TempPath::create_file(format!("{case_count}\n{}", "1 2\n".repeat(case_count)));
    let table = [
        ("knight", create_large_file(), core_count.min(2)),
        ("knight", TempPath::create_file("1 2\n".repeat(200_000)), 1),
        ("sheepwalking", create_sheep_file(200_000), core_count.min(2)),
        ("sheepwalking", create_sheep_file(199_999), 1),
    ];
    for (subcommand, file, thread_count) in table {
        let mut child = build_command(&[subcommand, &file.0]).spawn().unwrap();
        // After one answer is read, the process has started its threads and blocks on stdout.
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let open_stdout_pipe =
            run_with_timeout(|| answers.next().map(|_| answers)).expect("an answer");
        let task_count = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
        drop(open_stdout_pipe);
        collect_output(child, b"").expect_success();
        assert_eq!(task_count, thread_count, "{subcommand}");
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn solves_large_file_without_threads() {
    let (large, impossible_stack_size) = (create_large_file(), (1_u64 << 60).to_string());
    let child =
        build_command(&["knight", &large.0]).env("RUST_MIN_STACK", impossible_stack_size).spawn();
    assert!(collect_output(child.unwrap(), b"").expect_success() == "1\n".repeat(2_200_000));
}

/// Runs each mode, with small and large outputs, on an unwritable stdout.
fn run_each_mode(open_stdout: impl Fn() -> Stdio, assert_output: impl Fn(CommandOutput)) {
    let (large, correct) = (create_large_file(), TempPath::create_file("1\n"));
    let table: [(&[&str], _); _] = [
        (&["knight"], "1 2\n"),
        (&["knight", &large.0], ""),
        (&["knight", "--check", &correct.0], "1 2\n"),
        (&["sheepwalking"], "1\n1 2\n"),
        (&["sheepwalking", "--explain"], "1\n1 2\n"),
        (&["sheepwalking", "--map", "50"], ""),
        (&["knight", "--generate"], ""),
        (&["--help"], ""),
    ];
    for (args, input) in table {
        assert_output(collect_output(
            build_command(args).stdout(open_stdout()).spawn().unwrap(),
            input.as_bytes(),
        ));
    }
}

fn create_closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn exits_silently_on_closed_stdout() {
    run_each_mode(create_closed_pipe, |output| _ = output.expect_success());
}

#[test]
fn keeps_wrong_answer_exit_code_on_closed_stdout() {
    let wrong = TempPath::create_file("7\n");
    let child = build_command(&["knight", "--check", &wrong.0])
        .stdout(create_closed_pipe())
        .spawn()
        .unwrap();
    assert_eq!(collect_output(child, b"1 2\n").exit_code, 1);
}

#[test]
fn keeps_exit_code_on_closed_stderr() {
    let child = build_command(&["knight"]).stderr(create_closed_pipe()).spawn().unwrap();
    assert_eq!(collect_output(child, b"oops\n").exit_code, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn reports_full_or_read_only_stdout() {
    use std::fs::File;
    for open_file in [|| File::options().write(true).open("/dev/full"), || File::open("/dev/null")]
    {
        run_each_mode(
            || open_file().unwrap().into(),
            |output| _ = output.expect_error("cannot write to stdout"),
        );
    }
}
