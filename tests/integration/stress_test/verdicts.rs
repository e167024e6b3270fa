//! Each verdict, and its report.

use crate::support::command::collect_output;
use crate::support::solution::{
    build_test_command, expect_accepted, expect_failure, expect_failure_on, format_reduced_input,
};
use crate::support::temp_path::TempPath;

#[test]
fn reports_wrong_answer_on_reduced_input() {
    let expected = "failed on seed 1: wrong answer\n\
        the smallest failing input found:\n\n1\n2 0\n\n\
        normal exit (exit code 0)\n\
        wrong answer: case 1, (2, 0): expected \"Case #1: 5.333333333\", \
        found \"Case #1: 3.000000000\"; relative error 4.4e-1 exceeds 1e-6\n\
        answers wrong: 1 of 1\nstderr was empty\n";
    assert_eq!(
        expect_failure("sheepwalking", "sed 's/^2 0$/1 0/' | gridwalk sheepwalking"),
        expected
    );
}

#[test]
fn reports_signal_or_exit_code_despite_correct_answers() {
    let table = [
        ("kill -s SEGV $$", "runtime error (SIGSEGV)"),
        ("kill -s ABRT $$", "runtime error (SIGABRT)"),
        ("kill -s KILL 0", "runtime error (SIGKILL)"),
        ("exit 3", "runtime error (exit code 3)"),
    ];
    for (last_command, termination) in table {
        let stdout =
            expect_failure("knight", &format!("ulimit -c 0; gridwalk knight; {last_command}"));
        let expected = format!(
            "failed on seed 1: {termination}\n{}{termination}\n\
            all answers are correct\nstderr was empty\n",
            format_reduced_input("knight", &[(0, 0)])
        );
        assert_eq!(stdout, expected);
    }
}

#[test]
fn reports_termination_answers_and_stderr_for_every_verdict() {
    let table = [
        ("", "normal exit (exit code 0)"),
        ("exit 1", "runtime error (exit code 1)"),
        ("sleep 100", "time limit exceeded (2 s)"),
        ("yes ''", "output limit exceeded (1 MB + 64 bytes per case)"),
    ];
    for (last_command, termination) in table {
        let solution =
            format!(r"printf '\033[31mcause\033[0m\nmore\n' >&2; echo 3; {last_command}");
        let expected = format!(
            "{termination}\nwrong answer: case 1, (1, 2): expected 1, found \"3\"; 2 too many\n\
            answers wrong: 1 of 1\nstderr:\n  cause\n  more\n"
        );
        let stdout = expect_failure("knight 1 2 --time-limit 2", &solution);
        assert_eq!(stdout.split_once("END\n\n").unwrap().1, expected);
    }
}

/// Only the first run fails, so the report refers to the original input. Its answers are 1 and 500.
#[test]
fn ignores_answers_truncated_by_crash() {
    let input = TempPath::create_file("1 2\n1000 0\n");
    let table = [
        ("", "kill $$", "the output has no complete answer\n"),
        (r"1\n", "exit 1", "the output has 1 of 2 complete answers, all correct\n"),
        (r"1\n50", "kill $$", "the output has 1 of 2 complete answers, all correct\n"),
        (r"1\n500", "kill $$", "all answers are correct\n"),
        (r"1\n50\n", "kill $$", "450 too few\n"),
        (r"1\n50", "exit 1", "the output has 1 of 2 complete answers, all correct\n"),
        (r"1\n50", "exit 0", "450 too few\n"),
        (r"2\n", "exit 1", "1 too many\n"),
        (r"1\n500\n7\n", "exit 1", "trailing output after case 2"),
        (r"1\n500\n7", "kill $$", "trailing output after case 2"),
        (r"1\n", "exit 0", "unexpected end of output after 1 of 2 answers\n"),
    ];
    for (output, last_command, expected) in table {
        let solution = format!(
            "[ -e ran ] || {{ : > ran; printf '{output}'; {last_command}; }}; gridwalk knight"
        );
        let stdout = expect_failure(&format!("knight '{}'", input.0), &solution);
        assert!(stdout.contains(expected), "{stdout}");
    }
}

#[test]
fn requires_exit_after_last_answer() {
    let assert_timeout = |last_command| {
        let stdout =
            expect_failure("knight 1 2 --time-limit 2", &format!("echo 1; {last_command}"));
        let prefix = format!(
            "failed on the arguments: time limit exceeded (2 s)\n{}\
            time limit exceeded (2 s)\nall answers are correct\n",
            format_reduced_input("knight", &[(1, 2)])
        );
        assert!(stdout.starts_with(&prefix), "{stdout}");
    };
    // The timeouts elapse concurrently.
    std::thread::scope(|scope| {
        for last_command in ["sleep 100", "exec >&- 2>&-; sleep 100", "yes >&2"] {
            scope.spawn(move || assert_timeout(last_command));
        }
    });
}

/// The time limit exceeds the test's own timeout, so only the output limit can end these runs.
#[test]
fn enforces_output_limit_on_any_content() {
    let table = [
        ("gridwalk knight; yes 7", "trailing output after case 1: found \"7\""),
        ("cat /dev/zero", "at most 4096 bytes"),
        ("trap '' PIPE; while :; do echo 1234567890; done", "1234567890 too many"),
        ("yes ''", "the output has no complete answer"),
        ("gridwalk knight; yes ' '", "all answers are correct"),
    ];
    for (solution, detail) in table {
        let stdout = expect_failure("knight --time-limit 1000", solution);
        assert!(stdout.ends_with("stderr was empty\n"), "{stdout}");
        let reduced = format_reduced_input("knight", &[(0, 0)]);
        assert!(stdout.starts_with("failed on seed 1: output limit exceeded"), "{stdout}");
        assert!(stdout.contains(&reduced) && stdout.contains(detail), "{stdout}");
    }
}

#[test]
fn checks_long_finite_output_normally() {
    let three_cases = TempPath::create_file("1 2\n".repeat(3));
    let padded_solution = "for case in 1 2 3; do echo 1; yes '' | head -n 200000; done";
    expect_accepted(&format!("knight '{}'", three_cases.0), padded_solution);

    let stdout = expect_failure("knight 1 2", "echo 1; yes debug | head -n 150000");
    assert!(stdout.starts_with("failed on the arguments: wrong answer\n"), "{stdout}");

    let large = TempPath::create_file("1 2\n".repeat(400_000));
    let stdout = expect_failure(&format!("knight '{}'", large.0), "gridwalk knight | sed p");
    assert!(stdout.lines().next().unwrap().ends_with(": wrong answer"), "{stdout}");
}

#[test]
fn reports_intermittent_failure() {
    let stdout = expect_failure(
        "knight",
        "[ -e ran ] || { : > ran; echo oops >&2; exit 1; }; gridwalk knight",
    );
    let expected = "failed on seed 1: runtime error (exit code 1)\n\
        the failure is intermittent: it did not recur when the same input was run again\n\
        the original input (1000 cases) comes from: gridwalk knight --generate 1\n\
        runtime error (exit code 1)\nthe output has no complete answer\nstderr:\n  oops\n";
    assert_eq!(stdout, expected);
}

#[test]
fn keeps_failure_exit_code_on_closed_stdout() {
    let directory = TempPath::create_directory();
    let closed_pipe = std::io::pipe().unwrap().1;
    let child =
        build_test_command(&directory, "knight", "echo 7").stdout(closed_pipe).spawn().unwrap();
    assert_eq!(collect_output(child, b"").exit_code, 1);
}

#[test]
fn omits_saved_file_leniency_for_solution_output() {
    let bom_report = expect_failure("knight 1 2", r"printf '\357\273\277'; echo 1");
    assert!(bom_report.contains(r#"found "\u{feff}1"; judges reject \u{feff}"#), "{bom_report}");
    let latin1_report = expect_failure("knight 1 2", r"printf '\351\n'");
    assert!(
        latin1_report.contains("a line must be one answer, in UTF-8 text\n"),
        "{latin1_report}"
    );
}

/// The runs on one case are slow, so that the run on both gets the full limit on any machine.
#[test]
fn reports_hang_on_first_run_only() {
    let solution = "[ -e hung ] || { : > hung; sleep 100; }
        [ $(tee input | wc -l) = 2 ] && sleep 0.4; gridwalk knight input";
    let stdout = expect_failure_on("knight", &[(1, 2), (2, 4)], "--time-limit 2", solution);
    let verdict = ": time limit exceeded (2 s)\nthe failure is intermittent: ";
    assert!(stdout.contains(verdict), "{stdout}");
}

#[test]
fn limits_output_to_one_megabyte_plus_64_bytes_per_case() {
    let input = TempPath::create_file("1 2\n2 1\n");
    let format_solution =
        |byte_count: usize| format!("echo 1; echo 1; yes '' | head -c {}", byte_count - 4);
    let (args, limit_bytes) = (format!("knight '{}'", input.0), (1 << 20) + 2 * 64);
    expect_accepted(&args, &format_solution(limit_bytes));
    let stdout = expect_failure(&args, &format_solution(limit_bytes + 1));
    assert!(stdout.lines().next().unwrap().contains(": output limit exceeded"), "{stdout}");
}
