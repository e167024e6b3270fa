//! Pasted and saved input gives the same answers as clean input, or an error that names the cause.

use crate::support::command::{CommandOutput, run_gridwalk};
use crate::support::temp_path::TempPath;

/// Runs on a pipe and on a file, and asserts that the outputs are equal.
fn solve_input(subcommand: &str, input: impl AsRef<[u8]>) -> CommandOutput {
    let file = TempPath::create_file(&input);
    let mut from_file = run_gridwalk(&[subcommand, &file.0], "");
    from_file.stderr = from_file.stderr.replace(&file.0, "stdin");
    assert_eq!(run_gridwalk(&[subcommand], input), from_file);
    from_file
}

#[test]
fn accepts_every_cell_syntax() {
    let padded = format!("{:>4096}", "-1 2");
    let forms = [
        "  -1 \t 2\t ",
        "-1\u{a0}2\u{a0}",
        "\u{3000}-1\u{2009}2",
        "\u{200b}-1 \u{200b}2",
        "-1 +2",
        "-001 00000000000000000000002",
        "-1,2",
        "-1, 2",
        "-1 , 2",
        "-1;2",
        "(-1, 2)",
        "( -1 2 )",
        "[-1, 2]",
        "[ -1, 2 ]",
        "[-1 2]",
        &padded,
    ];
    for form in forms {
        let knight = run_gridwalk(&["knight", "--explain"], form).expect_success();
        assert_eq!(knight, "(-1, 2): 1 move: 1 x (-1, 2)\n", "{form:?}");
        assert_eq!(
            solve_input("sheepwalking", format!("1\n{form}\n")).expect_success(),
            "Case #1: 5.666666667\n"
        );
    }
    assert_eq!(
        run_gridwalk(&["knight", "--explain"], "-0 +0").expect_success(),
        "(0, 0): 0 moves\n"
    );
}

/// Returns the cell that `knight` parses from `line`.
fn parse_line(line: &str) -> String {
    run_gridwalk(&["knight", "--explain"], line).expect_success().split(':').next().unwrap().into()
}

#[test]
fn accepts_dash_only_as_adjacent_minus_sign() {
    for dash in ('\u{2010}'..='\u{2015}').chain("\u{2212}\u{fe63}\u{ff0d}\u{2796}\u{2e3a}".chars())
    {
        assert_eq!(parse_line(&format!("{dash}1 {dash}2")), "(-1, -2)");
        for form in ["1_2", "1 _ 2", "__1 2"] {
            let escaped = form.replace('_', &format!("\\u{{{:x}}}", u32::from(dash)));
            assert_rejected(
                form.replace('_', &dash.to_string()).as_bytes(),
                &format!("\"{escaped}\""),
            );
        }
    }
}

#[test]
fn rejects_number_with_thousands_separator() {
    let cause = "one number with a thousands separator";
    for line in
        ["1,000", "-12,045", "+999,099 ", "\u{2013}1\u{a0}000", "1\u{202f}001", "5\u{2009}000"]
    {
        assert_eq!(solve_input("knight", format!("{line}\n1 2\n")).expect_error(cause), "");
        solve_input("sheepwalking", format!("1\n{line}\n")).expect_error(cause);
        solve_input("sheepwalking", format!("{line}\n1 2\n")).expect_error(cause);
    }
    let cells: [(_, &[_]); _] = [
        ("(12, 345)", &["12,345", "12\u{a0}345"]),
        ("(1, 2)", &["001,002", "01,002", "1,02", "1,0002", "1,+002"]),
        ("(1, 0)", &["(1,000)", "[1,000]", "1 000", "1\t000", "1, 000", "1;000"]),
        ("(1000, 0)", &["1000,000"]),
    ];
    for (cell, lines) in cells {
        lines.iter().for_each(|line| assert_eq!(parse_line(line), cell, "{line}"));
    }
}

#[test]
fn accepts_every_line_ending_and_bom() {
    let layouts = [
        "A\r\nB\r\nC\r\n",
        "A\rB\rC\r",
        "A\rB\r\nC\n",
        "A\nB\nC",
        "\n \nA\n\n\t\nB\r\r\nC\n\n\u{a0}\n",
        "\u{feff}A\nB\nC\n",
        "\u{feff}\r\nA\nB\nC\n",
        "A\r\nB\r\nC\r\n\x1a",
        "A\nB\nC\x1a",
    ];
    for layout in layouts {
        let fill_layout = |first, second, third| {
            layout.replace('A', first).replace('B', second).replace('C', third)
        };
        assert_eq!(
            solve_input("knight", fill_layout("1 2", "2 4", "END")).expect_success(),
            "1\n2\n",
            "{layout:?}"
        );
        let sheep = solve_input("sheepwalking", fill_layout("2", "-1 1", "1 0")).expect_success();
        assert_eq!(sheep, "Case #1: 4.000000000\nCase #2: 3.000000000\n", "{layout:?}");
    }
}

#[test]
fn accepts_unambiguous_framing_variants() {
    let table = [
        ("knight", "1 2\nend\n", "1\n"),
        ("knight", "1 2\n  End ", "1\n"),
        ("knight", "1 2\n", "1\n"),
        ("knight", "END\n", ""),
        ("sheepwalking", "0\n", ""),
        ("sheepwalking", " +01 \n0 0\n", "Case #1: 0.000000000\n"),
    ];
    for (subcommand, input, answers) in table {
        assert_eq!(solve_input(subcommand, input).expect_success(), answers, "{input:?}");
    }
}

/// Makes `line` the third line. `knight` must print one answer, and `sheepwalking` none.
#[track_caller]
fn assert_rejected(line: &[u8], message: &str) {
    let message = format!("stdin, line 3: found {message}");
    assert_eq!(
        solve_input("knight", [b"1 2\r\n\r", line, b"\n2 4\nEND\n"].concat())
            .expect_error(&message),
        "1\n"
    );
    assert_eq!(
        solve_input("sheepwalking", [b"3\r\n1 2\r", line, b"\n2 4\n"].concat())
            .expect_error(&message),
        ""
    );
}

#[test]
fn rejects_line_that_is_not_one_cell() {
    let lines = [
        "24",
        "1 2 3",
        "foo 3",
        "1.5 2",
        "1e3 2",
        "1,000 2",
        "--1 2",
        "+-1 2",
        "1-2",
        "- 1",
        "1 - 2",
        "1 2x",
        "1,,2",
        "1,",
        "(1, 2",
        "1, 2)",
        "()",
        "[1, 2",
        "1, 2]",
        "[1, 2)",
        "(1, 2]",
        "[(1, 2)]",
        "([1, 2])",
        "[]",
        "0x1 2",
        "1'000 2",
        "Sample Input",
        "END 1",
    ];
    for line in lines {
        assert_rejected(line.as_bytes(), &format!("\"{line}\", expected two integers"));
    }
}

#[test]
fn truncates_and_escapes_rejected_line() {
    assert_rejected(b"1\x002\x1b[2J", r#""1\u{0}2\u{1b}[2J", expected"#);
    assert_rejected("1\u{200b}2".as_bytes(), r#""1\u{200b}2", expected"#);
    assert_rejected("\u{661} 2".as_bytes(), r#""\u{661} 2", expected"#);
    let (long_line, truncated) = ("x".repeat(500), format!("\"{}\"...", "x".repeat(40)));
    assert_rejected(long_line.as_bytes(), &format!("{truncated}, expected"));
    assert_rejected(
        (long_line + "é").as_bytes(),
        &format!("{truncated} (the line contains \\u{{e9}}), expected"),
    );
}

#[test]
fn rejects_invalid_utf8_and_overlong_line() {
    let hint = "bytes that are not UTF-8, expected UTF-8 text: \
        save the file as UTF-8 (Windows PowerShell's > writes UTF-16)";
    assert_rejected(b"1\xa02", hint);
    assert_rejected(b"\xff\xfe1\0 \x002\0", hint);
    assert_rejected(format!("{:>4097}", "1 2").as_bytes(), "a long line");
}

#[test]
fn rejects_out_of_range_coordinate() {
    for (subcommand, header, max_coordinate) in
        [("knight", "", 2_000_000_000_i64), ("sheepwalking", "1\n", 50_000)]
    {
        let wraps_to_one = ["4294967297", "18446744073709551617"].map(String::from);
        for number in
            wraps_to_one.into_iter().chain([(max_coordinate + 1).to_string(), "9".repeat(999)])
        {
            for line in [format!("{number} 0"), format!("0 -{number}")] {
                let message =
                    format!("expected coordinates from -{max_coordinate} to {max_coordinate}");
                assert_eq!(
                    solve_input(subcommand, format!("{header}{line}\n")).expect_error(&message),
                    ""
                );
            }
        }
    }
}

#[test]
fn rejects_invalid_framing() {
    let table = [
        ("knight", "", "line 1: found empty input", ""),
        ("knight", "\u{feff}\n \n", "found empty input", ""),
        (
            "knight",
            "1 2\nEND\n\n2 4\nEND\n",
            "line 4: found \"2 4\", expected nothing after END",
            "1\n",
        ),
        ("knight", "END\nEND\n", "line 2: found \"END\", expected nothing after END", ""),
        ("knight", "1\n-1 1\n", "found \"1\", expected two integers \"x y\" or END", ""),
        ("sheepwalking", "", "line 1: found empty input, expected the number of cases", ""),
        (
            "sheepwalking",
            "2\n1 1\n",
            "line 3: found the end of the input, expected two integers \"X Y\" for case 2 of 2",
            "",
        ),
        (
            "sheepwalking",
            "1\n1 1\n1\n2 2\n",
            "line 3: found \"1\", expected the end of the input",
            "",
        ),
        ("sheepwalking", "0\n1 1\n", "line 2: found \"1 1\", expected the end of the input", ""),
        ("sheepwalking", "-1\n", "line 1: found \"-1\", expected the number of cases", ""),
        ("sheepwalking", "99999999999999999999\n", "from 0 to 1000000", ""),
        ("sheepwalking", "2 0\n", "cases, from 0 to 1000000; that first line is missing", ""),
        ("sheepwalking", "END\n", "found \"END\", expected the number of cases", ""),
    ];
    for (subcommand, input, message, answers) in table {
        assert_eq!(solve_input(subcommand, input).expect_error(message), answers, "{input:?}");
    }
}

/// The empty lines span several blocks, each of which is valid alone. The larger file uses two
/// threads.
#[test]
fn rejects_second_end_keyword_in_later_block() {
    for empty_line_count in [1 << 20, 5 << 20] {
        let input = format!("1 2\nEND\n{}END\n", "\n".repeat(empty_line_count));
        let line_number = empty_line_count + 3;
        let message = format!("line {line_number}: found \"END\", expected nothing after END");
        assert_eq!(solve_input("knight", input).expect_error(&message), "1\n");
    }
}

#[test]
fn names_unreadable_file() {
    let printable = ["no-such-file", ".", "it's \"a\\b\"", "cafe\u{301} \u{7f8a}.in"];
    let escaped = [
        ("a\nb", r#""a\nb""#),
        ("a\tb", r#""a\tb""#),
        ("a\u{1b}b", r#""a\u{1b}b""#),
        ("a\u{202e}b", r#""a\u{202e}b""#),
        ("a\u{2028}b", r#""a\u{2028}b""#),
        ("a'\u{2066}b", r#""a'\u{2066}b""#),
    ];
    for subcommand in ["knight", "sheepwalking"] {
        for (path, name) in printable.map(|path| (path, path)).into_iter().chain(escaped) {
            run_gridwalk(&[subcommand, path], "").expect_error(&format!("cannot read {name}: "));
        }
    }
}

/// The file is large enough for two threads; the pipe uses one.
#[test]
fn stops_large_input_exactly_at_invalid_line() {
    let repeat_pairs = |count| "1 2\r\n-2 4\n".repeat(count);
    for pair_count in [0, 13_107, 200_001, 900_000] {
        for (invalid_lines, line_offset) in [("oops\n", 1), ("END\n\n1 2\n", 3)] {
            let output = solve_input(
                "knight",
                repeat_pairs(pair_count) + invalid_lines + &repeat_pairs(900_000 - pair_count),
            );
            let stdout = output.expect_error(&format!("line {}: ", 2 * pair_count + line_offset));
            assert!(stdout == "1\n2\n".repeat(pair_count), "after {pair_count} pairs");
        }
    }
}
