//! Every input in a directory tree is tested, or else the exit code is 2.

use crate::support::shell::run_script;
use crate::support::solution::{RECORDING_SOLUTION, read_recorded_inputs, run_test_in};
use crate::support::temp_path::TempPath;

#[test]
fn runs_every_file_in_path_order_and_judge_format() {
    let directory = TempPath::create_tree(&[
        ("cases/c.IN", "6 6"),
        ("cases/a.in", "\u{feff}(1, +1)\r\n\r\n"),
        ("cases/b/secret/subtask1/1.in", "3;3\nend"),
        ("cases/b/sample/1.in", "2 2"),
        ("cases/b/invalid_input/1.in", "not an input"),
        ("cases/b.in/1.in", "4 4"),
        ("cases/a.out", "not an answer"),
        ("cases/a.ANS", "not an answer"),
        ("cases/._a.in", "not an input"),
        ("cases/.hidden/1.in", "9 9"),
        ("elsewhere/1.in", "5 5"),
        ("single", "7 7\n8 8\n"),
    ]);
    run_script(&directory, "ln -s ../elsewhere/1.in cases/by-link.in").expect_success();
    let stdout =
        run_test_in(&directory, "knight single cases", RECORDING_SOLUTION).expect_success();
    assert!(stdout.starts_with("accepted: 7 inputs, 8 cases; "), "{stdout}");
    assert_eq!(stdout.lines().count(), 1);
    let nested_inputs: String = (1..=6).map(|x| format!("{x} {x}\nEND\n")).collect();
    assert_eq!(read_recorded_inputs(&directory), format!("7 7\n8 8\nEND\n{nested_inputs}"));
}

#[test]
fn follows_symlinks_and_visits_each_directory_once() {
    let directory = TempPath::create_tree(&[("data/1.in", "1 1"), ("elsewhere/2.in", "2 2")]);
    let links = "ln -s ../elsewhere data/secret; ln -s secret data/twice
        ln -s . data/cycle; ln -s ../data elsewhere/back";
    run_script(&directory, links).expect_success();
    run_test_in(&directory, "knight data", RECORDING_SOLUTION).expect_success();
    assert_eq!(read_recorded_inputs(&directory), "1 1\nEND\n2 2\nEND\n");
}

#[test]
fn reports_failure_in_subdirectory() {
    let directory = TempPath::create_tree(&[("data/1.in", "1 2"), ("data/secret/1.in", "2 2")]);
    let output = run_test_in(&directory, "knight data", "echo 1");
    assert!(output.stdout.starts_with("failed on data/secret/1.in: wrong"), "{output:?}");
}

#[test]
fn rejects_invalid_or_unreadable_input_at_any_depth() {
    let table = [
        (r"printf '1 2\noops\n' > 2.in", "/2.in, line 2: found \"oops\""),
        ("ln -s nowhere 2.in", "/2.in: No such file"),
        ("ln -s 2.in 2.in", "/2.in: Too many levels"),
        ("ln -s nowhere secret", "/secret: No such file"),
        ("ln -s nowhere secret.v2", "/secret.v2: No such file"),
        ("ln -s nowhere 1.out", "/1.out: No such file"),
        ("mkfifo 2.in", "/2.in: not a regular file"),
    ];
    for parent in ["data", "data/secret/group1"] {
        for (script, error) in table {
            let directory = TempPath::create_tree(&[("data/1.in", "1 2")]);
            run_script(&directory, &format!("mkdir -p {parent}; cd {parent}; {script}"))
                .expect_success();
            let output = run_test_in(&directory, "knight data", "echo 1");
            assert_eq!(output.expect_error(&format!("{parent}{error}")), "");
        }
    }
}

#[test]
fn rejects_unreadable_subdirectory() {
    let directory = TempPath::create_tree(&[("data/1.in", "1 2")]);
    directory.create_unreadable_directory("data/secret");
    let output = run_test_in(&directory, "knight data", "echo 1");
    assert_eq!(output.expect_error("cannot read data/secret: "), "");
}

#[test]
fn counts_other_files_in_one_line() {
    let directory = TempPath::create_tree(&[
        ("data/1.in", "1 2"),
        ("data/2.txt", "2 2"),
        ("data/secret/3", "2 2"),
        ("more/1.in", "1 2"),
        ("more/testdata.yaml", ""),
    ]);
    let output = run_test_in(&directory, "knight data more", "echo 1");
    let notice = "gridwalk: ignored 3 files other than samples (X.in with X.out or X.ans); \
        the first is data/2.txt\n";
    assert_eq!((output.exit_code, &*output.get_diagnostics()), (0, notice));
}

#[test]
fn rejects_directory_without_input_file() {
    let directory =
        TempPath::create_tree(&[("data/1.txt", "1 2"), ("data/invalid_input/1.in", "")]);
    let error = "data contains no .in file; files with other extensions can be named directly";
    assert_eq!(run_test_in(&directory, "knight data --seeds 1", "echo 1").expect_error(error), "");
}
