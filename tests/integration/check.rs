//! `--check` and `--judge`, on correct and on wrong outputs.

use crate::support::cells::{format_input, list_square, sample_sparse_batches, sample_square};
use crate::support::command::{CommandOutput, run_gridwalk};
use crate::support::reference::evaluate_recurrence;
use crate::support::rng::Rng;
use crate::support::temp_path::TempPath;

const KNIGHT_INPUT: &str = "1 2\n1000000000 1000000000\nEND\n";

/// Checks with the output on stdin, with the input on stdin, and with `--judge`. Asserts that all
/// three agree, and returns the exit code and the verdict.
fn run_check(subcommand: &str, input: &str, output: &[u8]) -> (i32, String) {
    let [input_file, output_file] = [input.as_bytes(), output].map(TempPath::create_file);
    let piped_output = run_gridwalk(&[subcommand, &input_file.0, "--check", "-"], output);
    assert_eq!(
        piped_output,
        run_gridwalk(&[subcommand, &format!("--check={}", output_file.0)], input)
    );
    assert_eq!(
        piped_output,
        run_gridwalk(&[subcommand, "--judge", &input_file.0, &output_file.0], "")
    );
    let CommandOutput { exit_code, stdout, stderr } = piped_output;
    assert_eq!(stderr, "");
    (exit_code, stdout.strip_suffix('\n').unwrap().into())
}

#[test]
fn accepts_knight_output_in_any_saved_form() {
    for output in ["1\n666666668\n", "1\r666666668", "\u{feff}1 \r\n\r\n666666668\t\r\n\n"] {
        assert_eq!(
            run_check("knight", KNIGHT_INPUT, output.as_bytes()),
            (0, "accepted: 2 cases".into())
        );
    }
    assert_eq!(run_check("knight", "0 0", b"0"), (0, "accepted: 1 case".into()));
    assert_eq!(run_check("knight", "END", b""), (0, "accepted: 0 cases".into()));
}

#[test]
fn names_first_wrong_knight_case() {
    let second_line = "case 2, (1000000000, 1000000000): expected 666666668, found";
    let table: &[(&[u8], &str)] = &[
        (b"1\n666666667\n", &format!("{second_line} \"666666667\"")),
        (b"1\n", &format!("{second_line} the end of the output")),
        (b"2\n3\n", "case 1, (1, 2): expected 1, found \"2\""),
        (b"1 666666668\n", "case 1, (1, 2): expected 1, found \"1 666666668\""),
        (b"1.0\n666666668\n", "found \"1.0\""),
        (b"01\n666666668\n", "found \"01\""),
        (b"+1\n666666668\n", "found \"+1\""),
        (b"4294967297\n666666668\n", "found \"4294967297\""),
        (b"\x1b[1m1\n", r#"found "\u{1b}[1m1""#),
        (b"\xff\xfe1\0\n\0", "save the file as UTF-8"),
        (&[b'1'; 5000], "at most 4096 bytes"),
        (b"1\n666666668\n0\n", "trailing output after case 2: found \"0\""),
    ];
    for (output, expected) in table {
        let (exit_code, verdict) = run_check("knight", KNIGHT_INPUT, output);
        assert!(
            exit_code == 1 && verdict.starts_with("wrong answer: ") && verdict.contains(expected),
            "{verdict}"
        );
    }
}

#[test]
fn applies_exact_sheepwalking_tolerance() {
    let table: [(&str, &[&str], &[&str]); _] = [
        (
            "-1 1",
            &["4", "4.000000", "4e0", "4.000004", "3.999996"],
            &[
                "4.0000042",
                "4.000004001",
                "3.9999959",
                "nan",
                "inf",
                "-4",
                "4,0",
                "4 4",
                "four",
                "",
            ],
        ),
        ("0 0", &["0", "0.000001", "-0.000001"], &["0.0000011"]),
        ("1 0", &["3.000003", "2.999997"], &["3.0000031"]),
        // 16/3 allows 5.3333386666..., where the printed 5.333333333 would allow less.
        ("2 0", &["5.3333386666", "5.333328"], &["5.3333386667"]),
        ("500 0", &["1001.5010015", "1001.4989985"], &["1001.5010016"]),
    ];
    for (cell, correct, wrong) in table {
        for (values, exit_code) in [(correct, 0), (wrong, 1)] {
            for value in values {
                let output = format!("Case #1: {value}\n");
                let verdict = run_check("sheepwalking", &format!("1\n{cell}\n"), output.as_bytes());
                assert_eq!(verdict.0, exit_code, "{value} for {cell}: {verdict:?}");
            }
        }
    }
}

#[test]
fn requires_sheepwalking_label_on_each_line() {
    let check_lines = |output: &str| run_check("sheepwalking", "2\n-1 1\n1 0\n", output.as_bytes());
    assert_eq!(
        check_lines("\u{feff}CASE #1: 4 \r\n\r\ncase  #2:\t3"),
        (0, "accepted: 2 cases".into())
    );
    for second_line in ["Case #1: 3", "Case #3: 3", "Case 2: 3", "Case #2 3", "Test #2: 3", "3"] {
        let verdict = format!(
            "wrong answer: case 2, (1, 0): expected \"Case #2: 3.000000000\", \
             found \"{second_line}\"; the label must be \"Case #2:\" and a space\n\
             answers wrong: 1 of 2"
        );
        assert_eq!(check_lines(&format!("Case #1: 4\n{second_line}\n")), (1, verdict));
    }
    for output in ["", "Case #1: 4 Case #2: 3", "Case #1: 4\nCase #2: 3\nCase #3: 3"] {
        assert_eq!(check_lines(output).0, 1, "{output}");
    }
}

#[test]
fn reports_invalid_input_and_unreadable_output_as_errors() {
    let wrong = TempPath::create_file("7\n");
    for (subcommand, input) in [("knight", "1 2\n2 4\nfoo\n"), ("sheepwalking", "2\n1 2\nfoo\n")] {
        assert_eq!(
            run_gridwalk(&[subcommand, "--check", &wrong.0], input).expect_error("line 3"),
            ""
        );
    }
    let output = run_gridwalk(&["knight", "--check", "no-such-file"], KNIGHT_INPUT);
    assert_eq!(output.expect_error("cannot read"), "");
}

#[test]
fn finds_wrong_answer_at_end_of_long_output() {
    let output = "1\n".repeat(199_999) + "2\n";
    let (exit_code, verdict) = run_check("knight", &"1 2\n".repeat(200_000), output.as_bytes());
    assert_eq!(
        (exit_code, &*verdict),
        (
            1,
            "wrong answer: case 200000, (1, 2): expected 1, found \"2\"; 1 too many\n\
             answers wrong: 1 of 200000"
        )
    );
}

#[test]
fn rejects_and_escapes_invisible_characters() {
    let long_line = format!("Case #1: 4.{}_\n", "0".repeat(50));
    let table: [(_, _, &[_]); _] = [
        (
            "knight",
            "1 2\n2 4",
            &["1_\n2\n", "1\n_2\n", "1\n_\n2\n", "1\n2\n_", "\n_1\n2", " _1\n2"],
        ),
        ("knight", "1 2", &["\u{feff}_1"]),
        ("sheepwalking", "1\n1 1", &["Case_#1: 4", "Case #1:_4", "Case #1: 4_", &long_line]),
    ];
    for invisible in "\u{a0}\u{3000}\u{200b}\u{1a}\u{feff}\u{85}\u{2028}\u{b}\u{c}".chars() {
        for (subcommand, input, outputs) in table {
            for output in outputs.iter().map(|output| output.replace('_', &invisible.to_string())) {
                let (exit_code, verdict) = run_check(subcommand, input, output.as_bytes());
                let escaped = format!("\\u{{{:x}}}", u32::from(invisible));
                assert!(exit_code == 1 && verdict.contains(&escaped), "{output:?}: {verdict}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn rejects_same_stream_under_any_path() {
    let file = TempPath::create_file(KNIGHT_INPUT);
    let link = TempPath::new();
    std::fs::hard_link(&file.0, &link.0).unwrap();
    let pairs = [
        ["-", "/dev/stdin"],
        ["/dev/stdin", "-"],
        ["/dev/fd/0", "/dev/stdin"],
        [&file.0, &file.0],
        [&file.0, &link.0],
    ];
    for [input, output] in pairs {
        run_gridwalk(&["knight", input, "--check", output], KNIGHT_INPUT)
            .expect_error("INPUT and OUTPUT are the same stream");
    }
    let accepted = run_gridwalk(&["knight", &file.0, "--check", "/dev/stdin"], "1\n666666668\n");
    assert_eq!(accepted.expect_success(), "accepted: 2 cases\n");
}

/// Nothing writes to this FIFO, so opening it would block indefinitely.
#[cfg(unix)]
#[test]
fn rejects_same_fifo_before_opening() {
    let (fifo, link) = (TempPath::create_fifo(), TempPath::new());
    std::os::unix::fs::symlink(&fifo.0, &link.0).unwrap();
    run_gridwalk(&["knight", &fifo.0, "--check", &link.0], "")
        .expect_error("INPUT and OUTPUT are the same stream");
}

#[test]
fn counts_wrong_answers_and_names_nearest_to_origin() {
    let input = "6 3\n0 5\n-3 3\n1 2\n3 -3\n";
    let table = [
        ("4 3 2 1 2", "case 1, (6, 3): expected 3, found \"4\"; 1 too many\nanswers wrong: 1 of 5"),
        (
            "3 1 0 1 0",
            "case 2, (0, 5): expected 3, found \"1\"; 2 too few\n\
             nearest to the origin: case 3, (-3, 3): expected 2, found \"0\"; 2 too few\n\
             answers wrong: 3 of 5",
        ),
        ("3 3 0 1 0", "case 3, (-3, 3): expected 2, found \"0\"; 2 too few\nanswers wrong: 2 of 5"),
        (
            "3 3",
            "case 3, (-3, 3): expected 2, found the end of the output\n\
             unexpected end of output after 2 of 5 answers",
        ),
        (
            "3 4",
            "case 2, (0, 5): expected 3, found \"4\"; 1 too many\n\
             answers wrong before case 3: 1\n\
             also wrong: case 3, (-3, 3): expected 2, found the end of the output\n\
             unexpected end of output after 2 of 5 answers",
        ),
        (
            "3 3 2 1 3 7 7",
            "case 5, (3, -3): expected 2, found \"3\"; 1 too many\n\
             answers wrong: 1 of 5\n\
             also wrong: trailing output after case 5: found \"7\"",
        ),
    ];
    for (output, verdict) in table {
        let output = output.replace(' ', "\n");
        assert_eq!(
            run_check("knight", input, output.as_bytes()),
            (1, format!("wrong answer: {verdict}"))
        );
    }
}

#[test]
fn explains_each_answer_error() {
    const NOT_AN_INTEGER: &str = "the line must be one integer, the number of moves";
    const DECIMAL_COMMA: &str =
        "the judge allows no decimal comma; print in a locale that uses a point";
    let table = [
        ("knight", "1 2", "-1", "2 too few"),
        ("knight", "1 2", "1\u{a0}", "judges reject \\u{a0}"),
        ("knight", "1 2", "1\u{c}", "Code Jam rejects \\u{c}, though Kattis allows it"),
        ("knight", "1 2", "\u{b}1", "Code Jam rejects \\u{b}, though Kattis allows it"),
        ("knight", "1 2", "18446744073709551615", "18446744073709551614 too many"),
        ("knight", "1 2", "-18446744073709551615", "18446744073709551616 too few"),
        ("knight", "1 2", &"9".repeat(40), "far too many"),
        ("knight", "1 2", &format!("-{}", "9".repeat(4000)), "far too few"),
        ("knight", "1 2", &format!("{}x", "9".repeat(50)), NOT_AN_INTEGER),
        ("knight", "1 2", "-", NOT_AN_INTEGER),
        ("knight", "20 0", "1.0", NOT_AN_INTEGER),
        ("knight", "2000 0", "1,000", "the judge allows no thousands separator"),
        ("knight", "2000000 0", "1.000.000", "the judge allows no thousands separator"),
        ("sheepwalking", "1\n1 1", "Case #1: 4,000000", DECIMAL_COMMA),
        ("sheepwalking", "1\n1 1", "Case #1: 4,0e+00", DECIMAL_COMMA),
        ("sheepwalking", "1\n500 0", "Case #1: 1.001,500000", DECIMAL_COMMA),
        ("sheepwalking", "1\n500 0", "Case #1: 1,001.5", "the judge allows no thousands separator"),
        ("sheepwalking", "1\n1 1", "Case #1: 1e999", "the number overflows a 64-bit float"),
        (
            "sheepwalking",
            "1\n1 1",
            "Case #1: a,b",
            "the label must be followed by one finite number",
        ),
        ("knight", "1 2", "01", "the judge allows no sign and no leading zero"),
        ("knight", "0 0", "-0", "the judge allows no sign and no leading zero"),
        ("knight", "1 2", "1.0", NOT_AN_INTEGER),
        ("sheepwalking", "1\n1 1", "Case #1: 4.001", "relative error 2.5e-4 exceeds 1e-6"),
        ("sheepwalking", "1\n1 1", "Case #1: 3.999995996", "relative error 1.001e-6 exceeds 1e-6"),
        ("sheepwalking", "1\n0 0", "Case #1: 0.5", "absolute error 5.0e-1 exceeds 1e-6"),
        (
            "sheepwalking",
            "1\n1 1",
            "Case #1: nan",
            "the label must be followed by one finite number",
        ),
        ("sheepwalking", "1\n1 1", "Case #1:4", "the label must be \"Case #1:\" and a space"),
        ("sheepwalking", "1\n1 1", "Case #01: 4", "the label must be \"Case #1:\" and a space"),
    ];
    for (subcommand, input, line, reason) in table {
        let (_, verdict) = run_check(subcommand, input, line.as_bytes());
        let ellipsis = if line.len() > 40 { "..." } else { "" };
        let suffix = format!("\"{ellipsis}; {reason}\nanswers wrong: 1 of 1");
        assert!(verdict.ends_with(&suffix), "{verdict}");
    }
}

#[test]
fn reports_missing_line_endings_once() {
    for (subcommand, separator) in [("knight", ""), ("knight", " "), ("sheepwalking", "")] {
        let input = format_input(subcommand, &[(1, 2); 100]);
        let joined = run_gridwalk(&[subcommand], &input).expect_success().replace('\n', separator);
        let (exit_code, verdict) = run_check(subcommand, &input, joined.as_bytes());
        assert_eq!((exit_code, verdict.lines().count()), (1, 1), "{verdict}");
        assert!(verdict.ends_with("; the output has 1 line, expected 100 lines"));
    }
}

#[test]
fn stops_checking_at_invalid_utf8() {
    let (exit_code, verdict) = run_check("knight", "1 2\n2 4\n0 0\n", b"1\n\xff\n0\n");
    assert!(exit_code == 1 && verdict.starts_with("wrong answer: case 2, (2, 4): "), "{verdict}");
    assert!(verdict.ends_with("UTF-16)\nchecking stopped at case 2 of 3"), "{verdict}");
}

#[cfg(unix)]
#[test]
fn reports_infinite_line_once() {
    let CommandOutput { exit_code, stdout, .. } =
        run_gridwalk(&["knight", "--check", "/dev/zero"], KNIGHT_INPUT);
    assert!(exit_code == 1 && stdout.starts_with("wrong answer: case 1, "), "{stdout}");
    assert!(stdout.ends_with("4096 bytes\nchecking stopped at case 1 of 2\n"), "{stdout}");
}

#[test]
fn ignores_answer_file_and_exits_3_on_errors_in_judge_mode() {
    let [input, correct, invalid] = ["1 2\n", "1\n", "foo\n"].map(TempPath::create_file);
    let (input, correct, invalid) = (&*input.0, &*correct.0, &*invalid.0);
    let table: [(&[&str], _); _] = [
        (&[input, correct, invalid], 0),
        (&[input, correct, "no-such-file"], 0),
        (&[input, invalid, invalid], 1),
        (&[invalid, correct], 3),
        (&["no-such-file", correct], 3),
        (&[input, "no-such-file"], 3),
        (&[input, "."], 3),
        (&[input], 3),
        (&[input, correct, correct, correct], 3),
        (&[input, correct, "--explain"], 3),
    ];
    for (files, exit_code) in table {
        let output = run_gridwalk(&[&["knight", "--judge"], files].concat(), "");
        assert_eq!(
            (output.exit_code, output.stderr.is_empty()),
            (exit_code, exit_code != 3),
            "{files:?}"
        );
    }
    run_gridwalk(&["knight", "--", "--judge"], "").expect_error("cannot read --judge");
}

/// `oj` and testlib pass the input, the solution's output and their own answers, in that order.
#[test]
fn checks_second_of_three_files_in_judge_mode() {
    let [input, precise, imprecise] =
        ["1\n2 0\n", "Case #1: 5.333333\n", "Case #1: 5.333\n"].map(TempPath::create_file);
    let run_judge = |output: &TempPath, answer: &TempPath| {
        run_gridwalk(&["sheepwalking", "--judge", &input.0, &output.0, &answer.0], "")
    };
    assert_eq!(run_judge(&precise, &imprecise).expect_success(), "accepted: 1 case\n");
    assert_eq!(run_judge(&imprecise, &precise).exit_code, 1);
}

/// Kattis calls a validator with the input, the answer and a directory, and the output on stdin.
#[test]
fn rejects_kattis_protocol_in_judge_mode() {
    let [input, answer] = ["1 2\n", "1\n"].map(TempPath::create_file);
    let feedback = TempPath::create_directory();
    let output = run_gridwalk(&["knight", "--judge", &input.0, &answer.0, &feedback.0], "7\n");
    assert_eq!((output.exit_code, &*output.stdout), (3, ""));
    assert!(output.stderr.ends_with("protocol is not supported\n"), "{output:?}");
}

/// A leading space on every line disables the bulk comparison.
#[test]
fn matches_line_by_line_verdict_in_bulk_comparison() {
    let mut rng = Rng::new(5);
    for (iteration, subcommand) in ["knight", "sheepwalking"].repeat(60).into_iter().enumerate() {
        // The first two inputs are large enough for several blocks and for two threads.
        let case_count = if iteration < 2 { 600_000 } else { rng.sample_below(300) };
        let input = format_input(subcommand, &sample_square(&mut rng, 500, case_count));
        let mut output = run_gridwalk(&[subcommand], &input).expect_success();
        for _ in 0..(iteration + 3) % 5 {
            let offset = rng.sample_below(output.len() + 1);
            let replacement = ["", "0", "7", "\n", "\r\n", " ", "\n1\n"][rng.sample_below(7)];
            output
                .replace_range(offset..output.len().min(offset + rng.sample_below(3)), replacement);
        }
        if iteration % 8 >= 6 || iteration == 1 {
            output = output.replace('\n', "\r\n");
        }
        let indented = format!(" {}", output.replace('\n', "\n "));
        let [bulk_result, line_result] =
            [output, indented].map(|text| run_check(subcommand, &input, text.as_bytes()));
        assert_eq!(bulk_result, line_result);
    }
}

/// The cases span several batches, and no line equals gridwalk's.
#[test]
fn checks_rounded_values_against_their_own_cases() {
    let format_line = |(case_number, billionths): (u32, i64)| {
        let relative_error = if case_number == 10_000 { 2e-6 } else { 0.0 };
        format!("Case #{case_number}: {:.7}\n", billionths as f64 / 1e9 * (1.0 + relative_error))
    };
    for cells in [list_square(50), sample_sparse_batches()] {
        let output: String = (1..).zip(evaluate_recurrence(&cells)).map(format_line).collect();
        let (_, verdict) =
            run_check("sheepwalking", &format_input("sheepwalking", &cells), output.as_bytes());
        assert!(verdict.starts_with("wrong answer: case 10000, "), "{verdict}");
        assert!(verdict.ends_with(&format!("answers wrong: 1 of {}", cells.len())), "{verdict}");
    }
}
