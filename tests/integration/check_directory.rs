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
    let stderr = "gridwalk: ignored 1 file other than samples (X.in with X.out or X.ans); \
        the first is data/notes.txt\n";
    let expected = CommandOutput { exit_code: 1, stdout: stdout.into(), stderr: stderr.into() };
    assert_eq!(check_data_in(&root, "knight"), expected);
}

/// `data/z.in` and `data/z.out` sort last, so their result shows that the check has continued.
fn create_tree_with_last_sample(files: &[(&str, &str)], last_answer: &str) -> TempPath {
    TempPath::create_tree(&[files, &[("data/z.in", "1 2"), ("data/z.out", last_answer)]].concat())
}

#[test]
fn exits_2_and_continues_after_invalid_or_unpaired_file() {
    let table: [(&[_], _); _] = [
        (&[("data/1.in", "1 2\noops"), ("data/1.out", "1")], "data/1.in, line 2: found \"oops\""),
        (&[("data/1.in", "1 2")], "data/1.in has no .out or .ans file"),
        (&[("data/sub/z.in", "1 2")], "data/sub/z.in has no .out or .ans file"),
        (&[("data/1.out", "1")], "data/1.out has no .in file"),
        (&[("data/a.ans", "1")], "data/a.ans has no .in file"),
        (&[("data/aa.out", "1")], "data/aa.out has no .in file"),
    ];
    for (files, error) in table {
        for (last_answer, counts) in [("1", "1 accepted, 0 wrong"), ("7", "0 accepted, 1 wrong")] {
            let root = create_tree_with_last_sample(files, last_answer);
            let stdout = check_data_in(&root, "knight").expect_error(error);
            assert!(stdout.ends_with(&format!("total: {counts}, 1 error\n")), "{stdout}");
        }
    }
}

#[test]
fn counts_every_error() {
    let files = [("data/1.in", "1 2"), ("data/2.out", "1"), ("data/3.in", "x"), ("data/3.out", "")];
    let output = check_data_in(&create_tree_with_last_sample(&files, "1"), "knight");
    assert_eq!((output.exit_code, output.stderr.lines().count()), (2, 3));
    assert!(output.stdout.ends_with("total: 1 accepted, 0 wrong, 3 errors\n"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn exits_2_and_continues_after_unreadable_entry_of_any_name() {
    use std::os::unix::fs::symlink;

    let names = ["secret", "secret.v2", "group.1", "z.txt", "z.ans", "a.out", "invalid_input"];
    for name in names {
        // Neither a dangling symlink nor a cycle has metadata.
        for target in ["nowhere", name] {
            let root = create_tree_with_last_sample(&[], "1");
            symlink(target, root.join_path(&format!("data/{name}"))).unwrap();
            let stdout =
                check_data_in(&root, "knight").expect_error(&format!("cannot read data/{name}: "));
            assert!(stdout.ends_with("total: 1 accepted, 0 wrong, 1 error\n"), "{stdout}");
        }
    }
    // The only input is reported as unreadable, not as missing.
    let root = TempPath::create_tree(&[("data/1.out", "1")]);
    symlink("nowhere", root.join_path("data/1.in")).unwrap();
    check_data_in(&root, "knight").expect_error("cannot read data/1.in: ");
}

#[cfg(unix)]
#[test]
fn exits_2_and_continues_after_unreadable_subdirectory() {
    let root = create_tree_with_last_sample(&[], "1");
    root.create_unreadable_directory("data/secret");
    let stdout = check_data_in(&root, "knight").expect_error("cannot read data/secret: ");
    assert!(stdout.ends_with("total: 1 accepted, 0 wrong, 1 error\n"), "{stdout}");
}

#[cfg(unix)]
#[test]
fn counts_every_read_error_with_same_stem() {
    let (root, paths) = (create_tree_with_last_sample(&[], "1"), ["data/1.in", "data/1.out"]);
    for path in paths {
        std::os::unix::fs::symlink("nowhere", root.join_path(path)).unwrap();
    }
    let output = check_data_in(&root, "knight");
    for path in paths {
        assert!(output.stderr.contains(&format!("cannot read {path}: ")), "{output:?}");
    }
    assert!(output.stdout.ends_with("total: 1 accepted, 0 wrong, 2 errors\n"), "{output:?}");
}

#[test]
fn ignores_compiler_output_unless_it_has_input() {
    for input in ["data/a.in", "data/a.IN"] {
        let files = [(input, "1 2"), ("data/a.out", "1"), ("data/sub/a.out", "\x7fELF")];
        let stdout = "data/a.out: accepted: 1 case\ntotal: 1 accepted, 0 wrong, 0 errors\n";
        let output = check_data_in(&TempPath::create_tree(&files), "knight");
        assert_eq!((output.exit_code, &*output.stdout), (0, stdout));
        assert!(output.stderr.starts_with("gridwalk: ignored 1 file "), "{output:?}");
        assert!(output.stderr.ends_with("the first is data/sub/a.out\n"), "{output:?}");
    }
}

#[test]
fn excludes_exactly_directories_of_validator_tests() {
    let excluded = "invalid_input invalid_answer invalid_output valid_output \
        invalid_inputs invalid_answers invalid_outputs valid_outputs";
    let included = "invalid valid_input valid_answer invalid_inputss invalid_output2 Invalid_input";
    for (names, exit_code) in [(excluded, 0), (included, 1)] {
        for name in names.split(' ') {
            let [input, answer] =
                ["in", "out"].map(|extension| format!("data/{name}/1.{extension}"));
            let root = create_tree_with_last_sample(&[(&input, "1 2"), (&answer, "7")], "1");
            assert_eq!(check_data_in(&root, "knight").exit_code, exit_code, "{name}");
        }
    }
}

/// Only a case-sensitive file system can hold both inputs.
#[cfg(target_os = "linux")]
#[test]
fn checks_every_input_with_same_stem() {
    for (first_input, second_input) in [("1 2", "2 2"), ("2 2", "1 2")] {
        let files = [("data/1.IN", first_input), ("data/1.in", second_input), ("data/1.out", "1")];
        let output = check_data_in(&TempPath::create_tree(&files), "knight");
        assert!(output.stdout.ends_with("total: 1 accepted, 1 wrong, 0 errors\n"), "{output:?}");
        assert_eq!(output.exit_code, 1);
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
