//! Which inputs a solution receives, and which are rejected as errors.

use crate::support::cells::format_input;
use crate::support::command::{BINARY, collect_output, run_gridwalk};
use crate::support::shell::run_script;
use crate::support::solution::{
    RECORDING_SOLUTION, build_test_command, expect_accepted, expect_failure, read_recorded_inputs,
    run_test_in,
};
use crate::support::solver::generate_cells;
use crate::support::temp_path::TempPath;
use std::{fs, process::Stdio};

/// Returns the maximum time in `verdict`, in seconds.
fn parse_max_time(verdict: &str) -> f64 {
    let time = verdict.split_once("; max time ").unwrap().1;
    time.split_once(" s").unwrap().0.parse().unwrap()
}

#[test]
fn accepts_correct_solution_in_one_line() {
    // The checker accepts the carriage returns and the shorter numbers.
    let stdout = expect_accepted("sheepwalking", "gridwalk sheepwalking | sed 's/..$/\r/'");
    let prefix = "accepted: seeds 0 to 100 (stdin was empty), 10100 cases; ";
    assert!(stdout.starts_with(prefix), "{stdout}");
    assert_eq!(stdout.lines().count(), 1);
}

#[test]
fn shows_first_stderr_line_on_pass() {
    let solution = r"echo >> runs; [ $(wc -l < runs) -lt 4 ] || printf '\nfirst\nsecond\n' >&2
        gridwalk knight";
    let stdout = expect_accepted("knight --time-limit 1000", solution);
    assert_eq!(stdout.split_once('\n').unwrap().1, "on seed 0, stderr began with:\n  first\n");
}

/// The first run takes over a tenth of the time limit on any machine.
#[test]
fn runs_every_seed_once_with_worst_case_fourth() {
    let directory = TempPath::create_directory();
    let solution = format!("{RECORDING_SOLUTION}; [ -e slept ] || {{ : > slept; sleep 1.1; }}");
    let stdout = run_test_in(&directory, "knight", &solution).expect_success();
    assert!(parse_max_time(&stdout) >= 1.1, "{stdout}");
    let seeds = [1, 2, 3, 0].into_iter().chain(4..=100);
    let inputs = seeds.map(|seed| format_input("knight", &generate_cells("knight", seed)));
    assert!(read_recorded_inputs(&directory) == inputs.collect::<String>());
}

#[test]
fn tests_piped_or_redirected_stdin() {
    for template in ["cat mine.in | $TEST", "$TEST < mine.in"] {
        let directory = TempPath::create_directory();
        fs::write(directory.join_path("mine.in"), "\u{feff}4 4\r\n5 5\r\n".repeat(5000)).unwrap();
        let script = template
            .replace("$TEST", &format!("gridwalk knight --test sh -c '{RECORDING_SOLUTION}'"));
        let stdout = run_script(&directory, &script).expect_success();
        assert!(stdout.starts_with("accepted: the input on stdin, 10000 cases; "), "{stdout}");
        assert!(read_recorded_inputs(&directory) == "4 4\n5 5\n".repeat(5000) + "END\n");
    }
}

/// The input is written only after the notice has been printed.
#[test]
fn waits_for_delayed_stdin() {
    let directory = TempPath::create_directory();
    let script = format!(
        "(until [ -s notice ]; do sleep 0.05; done; echo 4 4) |
        gridwalk knight --test sh -c '{RECORDING_SOLUTION}' 2> notice"
    );
    let stdout = run_script(&directory, &script).expect_success();
    assert!(stdout.starts_with("accepted: the input on stdin, 1 case; "), "{stdout}");
    assert_eq!(read_recorded_inputs(&directory), "4 4\nEND\n");
    let notice = "gridwalk: waiting up to 10 s for an input on stdin; \
        add --seeds COUNT or </dev/null to test generated inputs instead\n";
    assert_eq!(fs::read_to_string(directory.join_path("notice")).unwrap(), notice);
}

#[test]
fn rejects_invalid_stdin_unless_input_is_named() {
    let hint = "; if stdin is not the input, add --seeds COUNT or </dev/null";
    let unnamed = run_gridwalk(&["knight", "--test", BINARY, "knight"], "oops");
    assert!(unnamed.stderr.starts_with("gridwalk: stdin, line 1: "), "{unnamed:?}");
    unnamed.expect_error(hint);
    let named = run_gridwalk(&["knight", "-", "--test", BINARY, "knight"], "oops");
    assert!(named.exit_code == 2 && !named.stderr.contains(hint), "{named:?}");
    run_gridwalk(&["knight", "1", "2", "--test", BINARY, "knight"], "oops").expect_success();
    run_script(&TempPath::create_directory(), "gridwalk knight --test true < .")
        .expect_error("cannot read stdin");
}

#[test]
fn selects_seeds_for_empty_or_write_only_stdin() {
    let (directory, empty) = (TempPath::create_directory(), TempPath::create_file(""));
    let write_only = fs::File::create("/dev/null").unwrap();
    let empty = fs::File::open(&empty.0).unwrap();
    for stdin in [Stdio::piped(), empty.into(), write_only.into()] {
        let child =
            build_test_command(&directory, "knight", "echo 7").stdin(stdin).spawn().unwrap();
        assert!(collect_output(child, b"").stdout.contains("seed 1: wrong answer\n"));
    }
}

#[test]
fn tests_cell_argument() {
    for cell in ["-7 3", "'(-7, 3)'", "'[-7, 3]'"] {
        let directory = TempPath::create_directory();
        let stdout =
            run_test_in(&directory, &format!("knight {cell}"), RECORDING_SOLUTION).expect_success();
        assert!(stdout.starts_with("accepted: 1 input, 1 case; "), "{stdout}");
        assert_eq!(read_recorded_inputs(&directory), "-7 3\nEND\n");
    }
}

#[test]
fn stops_at_first_failing_input() {
    let [passing, failing, invalid] = ["1 2\n", "2 2\n", "bad\n"].map(TempPath::create_file);
    let args = format!("knight '{}' '{}' '{}'", passing.0, failing.0, invalid.0);
    let stdout = expect_failure(&args, "echo 1");
    assert!(stdout.starts_with(&format!("failed on {}: wrong answer\n", failing.0)), "{stdout}");

    let third_run_crashes = "printf x >> runs; [ $(cat runs) != xxx ] && gridwalk knight";
    assert!(
        expect_failure("knight", third_run_crashes).starts_with("failed on seed 3: runtime error")
    );
}

#[test]
fn passes_all_later_arguments_to_solution() {
    let script = r#"[ "$*" = '--help -- a  b --judge $HOME' ] && echo 1"#;
    let solution_args = ["-c", script, "sh", "--help", "--", "a  b", "--judge", "$HOME"];
    for prefix in [&["--test", "sh"][..], &["--test=sh"]] {
        run_gridwalk(&[&["knight", "1", "2"], prefix, &solution_args].concat(), "")
            .expect_success();
    }
    for prefix in ["--test", "--test=no-such-program"] {
        run_gridwalk(&["knight", prefix, "no-such-program", "--judge"], "")
            .expect_error("cannot run");
    }
}

#[test]
fn reports_invalid_input_as_error() {
    let (invalid, empty) = (TempPath::create_file("1 2\noops\n"), TempPath::create_directory());
    let table = [
        (&*invalid.0, "line 2: "),
        (&empty.0, "contains no .in file"),
        ("none", "cannot read none"),
    ];
    for (input, cause) in table {
        assert_eq!(
            run_gridwalk(&["knight", input, "--test", BINARY, "knight"], "").expect_error(cause),
            ""
        );
    }
}

#[test]
fn fails_without_running_seeds_if_stdin_stays_silent() {
    let directory = TempPath::create_directory();
    let mut command = build_test_command(&directory, "knight", RECORDING_SOLUTION);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let _open_stdin = child.stdin.take();
    let output = collect_output(child, b"");
    let error = "gridwalk: no input arrived on stdin within 10 s; add --seeds COUNT or </dev/null \
        to test generated inputs, or pass - as the input to wait without a timeout\n";
    assert!(output.stderr.ends_with(error), "{output:?}");
    assert_eq!((output.exit_code, &*output.stdout), (2, ""));
    assert!(!fs::exists(directory.join_path("recorded")).unwrap());
}

#[test]
fn treats_operands_as_files_only_if_all_exist() {
    let table = [("01 02", "3 3\nEND\n4 4\nEND\n"), ("01 03", "1 3\nEND\n")];
    for (operands, expected) in table {
        let directory = TempPath::create_tree(&[("01", "3 3"), ("02", "4 4")]);
        run_test_in(&directory, &format!("knight {operands}"), RECORDING_SOLUTION).expect_success();
        assert_eq!(read_recorded_inputs(&directory), expected);
        // Solving takes at most one file, so two integers are always a cell.
        assert_eq!(run_script(&directory, "gridwalk knight 01 02").expect_success(), "1\n");
    }
}
