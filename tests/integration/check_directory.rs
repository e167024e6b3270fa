//! `--check DIRECTORY`.

use crate::support::command::{CommandOutput, build_command, collect_output};
use crate::support::temp_path::TempPath;

/// Checks the subdirectory `data` of `root`. The paths in the output use forward slashes.
fn check_data_in(root: &TempPath, subcommand: &str) -> CommandOutput {
    let child = build_command(&[subcommand, "--check", "data"]).current_dir(&root.0).spawn();
    let CommandOutput { exit_code, stdout, stderr } = collect_output(child.unwrap(), b"not read");
    CommandOutput {
        exit_code,
        stdout: stdout.replace('\\', "/"),
        stderr: stderr.replace('\\', "/"),
    }
}

#[test]
fn accepts_every_answer_file_in_tree() {
    let root = TempPath::create_tree(&[
        ("data/1.in", "1\n-1 1\n"),
        ("data/1.out", "Case #1: 4"),
        ("data/1.ans", "\u{feff}Case #1: 4.0000001\r\n"),
        ("data/secret/1.2.IN", "2\n1 0\n2 0\n"),
        ("data/secret/1.2.Ans", "Case #1: 3\nCase #2: 5.333333\n"),
        ("data/invalid_input/1.in", "invalid"),
        ("data/.1.out", "hidden"),
    ]);
    let expected = "data/1.ans: accepted: 1 case\n\
        data/1.out: accepted: 1 case\n\
        data/secret/1.2.Ans: accepted: 2 cases\n\
        total: 3 accepted, 0 wrong, 0 errors\n";
    assert_eq!(check_data_in(&root, "sheepwalking").expect_success(), expected);
}

#[test]
fn reports_every_wrong_answer_file() {
    let root = TempPath::create_tree(&[
        ("data/1.in", "1 2"),
        ("data/1.out", "3"),
        ("data/2.in", "2 4"),
        ("data/2.out", "2"),
        ("data/3.in", "0 0"),
        ("data/3.ans", ""),
        ("data/notes.txt", ""),
    ]);
    let stdout = "\
data/1.out: wrong answer: case 1, (1, 2): expected 1, found \"3\"; 2 too many
  answers wrong: 1 of 1
data/2.out: accepted: 1 case
data/3.ans: wrong answer: case 1, (0, 0): expected 0, found the end of the output
  unexpected end of output after 0 of 1 answer
total: 1 accepted, 2 wrong, 0 errors
";
    let stderr = "gridwalk: ignored 1 file without the extension .in, .out or .ans; \
        the first is data/notes.txt\n";
    let expected = CommandOutput { exit_code: 1, stdout: stdout.into(), stderr: stderr.into() };
    assert_eq!(check_data_in(&root, "knight"), expected);
}

#[test]
fn exits_2_and_continues_after_invalid_or_unpaired_file() {
    let table: [(&[_], _); _] = [
        (&[("data/1.in", "1 2\noops"), ("data/1.out", "1")], "data/1.in, line 2: found \"oops\""),
        (
            &[("data/1.in", "1 2"), ("data/a/1.out", "1"), ("data/a/1.in", "1 2")],
            "1.in has no .out or .ans file",
        ),
        (&[("data/1.out", "1")], "data/1.out has no .in file"),
    ];
    for (files, error) in table {
        let root =
            TempPath::create_tree(&[files, &[("data/2.in", "1 2"), ("data/2.out", "7")]].concat());
        let stdout = check_data_in(&root, "knight").expect_error(error);
        assert!(stdout.contains("data/2.out: wrong answer: "), "{stdout}");
        assert!(stdout.ends_with(" accepted, 1 wrong, 1 error\n"), "{stdout}");
    }
}

#[test]
fn rejects_directory_without_input_file() {
    let root = TempPath::create_tree(&[("data/1.txt", "1 2"), ("data/1.out", "1")]);
    assert_eq!(check_data_in(&root, "knight").expect_error("data contains no .in file"), "");
}

#[cfg(unix)]
#[test]
fn rejects_fifo_without_blocking() {
    for (regular_file, fifo_name) in [("data/1.in", "data/1.out"), ("data/1.out", "data/1.in")] {
        let (root, fifo) =
            (TempPath::create_tree(&[(regular_file, "1 2")]), TempPath::create_fifo());
        std::fs::rename(&fifo.0, root.join_path(fifo_name)).unwrap();
        check_data_in(&root, "knight").expect_error(&format!("{fifo_name}: not a regular file"));
    }
}
