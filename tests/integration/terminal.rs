//! Runs with a terminal on a standard stream.

use crate::support::command::{
    BINARY, CommandOutput, build_command, collect_output, run_gridwalk, run_with_timeout,
};
use crate::support::temp_path::TempPath;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

/// Opens the master side of a new pseudoterminal. It echoes, so written bytes can be read back.
fn open_terminal() -> File {
    File::options().read(true).write(true).open("/dev/ptmx").unwrap()
}

/// Writes `lines` to a terminal on stdin, without EOF.
fn run_with_terminal_input(args: &[&str], lines: impl AsRef<[u8]>) -> CommandOutput {
    let mut terminal = open_terminal();
    terminal.write_all(lines.as_ref()).unwrap();
    collect_output(build_command(args).stdin(terminal).spawn().unwrap(), b"")
}

#[test]
fn prompts_and_exits_after_last_case() {
    let table = [
        ("knight", "1 2\nend\n", "1\n", "type one \"x y\" per line, then END"),
        (
            "sheepwalking",
            "1\n1 0\n",
            "Case #1: 3.000000000\n",
            "type the number of cases, then one \"X Y\" per line",
        ),
    ];
    for (subcommand, lines, answers, prompt) in table {
        let (stdout, stderr) = (answers.into(), format!("gridwalk: {prompt}\n"));
        assert_eq!(
            run_with_terminal_input(&[subcommand], lines),
            CommandOutput { exit_code: 0, stdout, stderr }
        );
    }
}

#[test]
fn asks_to_retype_invalid_line() {
    let table = [
        ("knight", "1 2\n2 r\n9999999999 0\n2 4\nEND\n", "1\n2\n"),
        ("sheepwalking", "two\n2\n1 0\n1 q\n1 1\n", "Case #1: 3.000000000\nCase #2: 4.000000000\n"),
    ];
    for (subcommand, lines, answers) in table {
        let CommandOutput { exit_code, stdout, stderr } =
            run_with_terminal_input(&[subcommand], lines);
        assert_eq!(
            (exit_code, &*stdout, stderr.matches("; type the line again\n").count()),
            (0, answers, 2)
        );
    }
}

/// Returns the echo of everything written to `terminal`, with `^[` for each escape character.
fn read_echo(mut terminal: File) -> String {
    // The sentinel ends the read, whatever was printed.
    terminal.write_all(b"$").unwrap();
    let echo = run_with_timeout(|| BufReader::new(terminal).split(b'$').next()).flatten();
    String::from_utf8(echo.unwrap().unwrap()).unwrap().replace('\r', "")
}

/// Returns what the binary prints to a terminal on stdout, with only `variables` in its
/// environment.
fn run_with_terminal_output(args: &[&str], variables: &[(&str, &str)]) -> String {
    let terminal = open_terminal();
    let mut command = build_command(args);
    command.env_clear().envs(variables.iter().copied()).stdout(terminal.try_clone().unwrap());
    let output = collect_output(command.spawn().unwrap(), b"");
    assert_eq!(output.get_diagnostics(), "");
    read_echo(terminal)
}

#[test]
fn colors_map_unless_disabled() {
    const MAP_ARGS: [&str; 3] = ["knight", "--map", "2"];
    let plain = run_gridwalk(&MAP_ARGS, "").expect_success();
    for variable in [("TERM", "dumb"), ("NO_COLOR", "1")] {
        assert_eq!(run_with_terminal_output(&MAP_ARGS, &[variable]), plain);
    }
    for variable in [("TERM", "xterm"), ("NO_COLOR", "")] {
        let colored = run_with_terminal_output(&MAP_ARGS, &[variable]);
        assert!(colored.contains("48;5;230m  0^[[0m") && colored.contains("48;5;202m  4^[[0m"));
        let texts = colored
            .split("^[")
            .map(|segment| segment.split_once('m').map_or(segment, |(_, text)| text));
        assert_eq!(texts.collect::<String>(), plain);
    }
}

#[test]
fn rejects_terminal_as_both_input_and_output() {
    let child = build_command(&["knight", "--check", "/dev/ptmx"]).stdin(open_terminal()).spawn();
    collect_output(child.unwrap(), b"").expect_error("INPUT and OUTPUT are the same stream");
}

#[test]
fn prompts_for_answers_to_check() {
    // The master side cannot receive EOF, so a trailing line ends the check.
    let CommandOutput { exit_code, stderr, .. } =
        run_with_terminal_input(&["knight", "1", "2", "--check", "-"], "1\n1\n");
    let prompt = "gridwalk: type the answers to check, one per line, then end the input\n";
    assert_eq!((exit_code, &*stderr), (1, prompt));
}

#[test]
fn displays_and_erases_status_line() {
    let (terminal, directory) = (open_terminal(), TempPath::create_directory());
    let mut test = build_command(&[
        "knight",
        "--test",
        "sh",
        "-c",
        "mkdir ran || exit 1; \"$0\" knight",
        BINARY,
    ]);
    test.current_dir(&directory.0);
    assert_eq!(
        collect_output(test.stderr(terminal.try_clone().unwrap()).spawn().unwrap(), b"").exit_code,
        1
    );
    // The master side echoes a carriage return as a line ending.
    let echo = read_echo(terminal);
    let lines: Vec<_> = echo.lines().collect();
    assert_eq!([lines[0], lines[2]], ["passed 0 of 101 inputs", "passed 1 of 101 inputs"]);
    assert!(lines.contains(&"shrinking: running 1 case"), "{echo}");
    assert!(lines.chunks(2).all(|pair| pair[1] == " ".repeat(pair[0].len())), "{echo}");
}

#[test]
fn ignores_terminal_stdin_in_stress_test() {
    let stdout = run_with_terminal_input(&["knight", "--test", BINARY, "knight"], "1 2\nEND\n")
        .expect_success();
    assert!(stdout.starts_with("accepted: seeds 0 to 100, 101000 cases; "), "{stdout}");
}

#[test]
fn omits_file_encoding_hint_for_terminal_input() {
    for args in [&["knight"][..], &["knight", "1", "2", "--check", "-"]] {
        let CommandOutput { stdout, stderr, .. } = run_with_terminal_input(args, b"\xe9\nEND\n");
        let messages = stdout + &stderr;
        assert!(messages.contains("UTF-8 text") && !messages.contains("save"), "{messages}");
    }
}

/// The test waits for the diagnostic on a later line, which proves that the cells have been parsed.
#[test]
fn defers_knight_answers_until_end_of_terminal_input() {
    for args in [&["knight"][..], &["knight", "--explain"]] {
        let (mut terminal, stdout) = (open_terminal(), TempPath::new());
        let mut command = build_command(args);
        command.stdin(terminal.try_clone().unwrap()).stdout(File::create(&stdout.0).unwrap());
        let mut child = command.spawn().unwrap();
        let mut diagnostics = BufReader::new(child.stderr.take().unwrap()).lines().skip(1);
        for lines in ["1 2\n2 4\ntypo\n", "typo\n"] {
            terminal.write_all(lines.as_bytes()).unwrap();
            diagnostics =
                run_with_timeout(|| diagnostics.next().map(|_| diagnostics)).flatten().unwrap();
        }
        let early_answers = fs::read_to_string(&stdout.0).unwrap();
        terminal.write_all(b"END\n").unwrap();
        collect_output(child, b"").expect_success();
        assert_eq!(early_answers, "");
        let piped_answers = run_gridwalk(args, "1 2\n2 4\n").expect_success();
        assert_eq!(fs::read_to_string(&stdout.0).unwrap(), piped_answers);
    }
}

#[test]
fn colors_verdict_unless_disabled() {
    let (correct, wrong) = (TempPath::create_file("1"), TempPath::create_file("7"));
    let table: [(&[&str], _); _] = [
        (&["--test", BINARY, "knight"], "^[[32maccepted"),
        (
            &["--test", BINARY, "knight", "0", "0"],
            "^[[31mfailed on the arguments: wrong answer^[[0m\n",
        ),
        (&["--check", &correct.0], "^[[32maccepted: 1 case^[[0m\n"),
        (&["--check", &wrong.0], "^[[31mwrong answer"),
    ];
    for (args, colored_prefix) in table {
        let args = [&["knight", "1", "2"], args].concat();
        let colored = run_with_terminal_output(&args, &[("TERM", "xterm")]);
        assert!(colored.starts_with(colored_prefix), "{colored}");
        assert_eq!(colored.matches("^[").count(), 2, "{colored}");
        assert!(!run_with_terminal_output(&args, &[("NO_COLOR", "1")]).contains("^["));
    }
}
