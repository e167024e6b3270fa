//! Colors, the status line and other behavior that depends on a terminal. Pasting has its own file.

use crate::support::command::{BINARY, CommandOutput, build_command, collect_output, run_gridwalk};
use crate::support::pseudoterminal::Pseudoterminal;
use crate::support::temp_path::TempPath;

/// Runs the binary with only `variables` in its environment. Also returns what it prints to a
/// terminal on stdout, with `^[` for each escape character.
fn run_with_terminal_stdout(args: &[&str], variables: &[(&str, &str)]) -> (CommandOutput, String) {
    let terminal = Pseudoterminal::new();
    let mut command = build_command(args);
    command.env_clear().envs(variables.iter().copied()).stdout(terminal.duplicate_slave());
    let output = collect_output(command.spawn().unwrap(), b"");
    (output, terminal.read_screen().replace('\x1b', "^["))
}

/// Asserts that there are no diagnostics, and returns the screen.
fn capture_screen(args: &[&str], variables: &[(&str, &str)]) -> String {
    let (output, screen) = run_with_terminal_stdout(args, variables);
    assert_eq!(output.get_diagnostics(), "");
    screen
}

#[test]
fn colors_map_unless_disabled() {
    const MAP_ARGS: [&str; 3] = ["knight", "--map", "2"];
    let plain = run_gridwalk(&MAP_ARGS, "").expect_success();
    for variable in [("TERM", "dumb"), ("NO_COLOR", "1")] {
        assert_eq!(capture_screen(&MAP_ARGS, &[variable]), plain);
    }
    for variable in [("TERM", "xterm"), ("NO_COLOR", "")] {
        let colored = capture_screen(&MAP_ARGS, &[variable]);
        assert!(colored.contains("48;5;230m  0^[[0m") && colored.contains("48;5;202m  4^[[0m"));
        let texts = colored
            .split("^[")
            .map(|segment| segment.split_once('m').map_or(segment, |(_, text)| text));
        assert_eq!(texts.collect::<String>(), plain);
    }
}

#[test]
fn rejects_terminal_as_both_input_and_output() {
    let output = Pseudoterminal::new().run_with_input(&["knight", "--check", "/dev/ptmx"], "");
    output.expect_error("INPUT and OUTPUT are the same stream");
}

#[test]
fn displays_and_erases_status_line() {
    let (terminal, directory) = (Pseudoterminal::new(), TempPath::create_directory());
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
        collect_output(test.stderr(terminal.duplicate_slave()).spawn().unwrap(), b"").exit_code,
        1
    );
    let screen = terminal.read_screen();
    let lines: Vec<_> = screen.split_terminator('\r').collect();
    assert_eq!([lines[0], lines[2]], ["passed 0 of 101 inputs", "passed 1 of 101 inputs"]);
    assert!(lines.contains(&"shrinking: running 1 case"), "{screen}");
    assert!(lines.chunks(2).all(|pair| pair[1] == " ".repeat(pair[0].len())), "{screen}");
}

#[test]
fn ignores_terminal_stdin_in_stress_test() {
    let args = ["knight", "--test", BINARY, "knight"];
    let stdout = Pseudoterminal::new().run_with_input(&args, "1 2\nEND\n").expect_success();
    assert!(stdout.starts_with("accepted: seeds 0 to 100, 101000 cases; "), "{stdout}");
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
        let colored = capture_screen(&args, &[("TERM", "xterm")]);
        assert!(colored.starts_with(colored_prefix), "{colored}");
        assert_eq!(colored.matches("^[").count(), 2, "{colored}");
        assert!(!capture_screen(&args, &[("NO_COLOR", "1")]).contains("^["));
    }
}

#[test]
fn colors_each_verdict_and_total_of_directory() {
    const GREEN: &str = "^[[32m";
    const RED: &str = "^[[31m";
    let table: [(&[_], &[_]); _] = [
        (&[], &[GREEN, GREEN]),
        (&[("2.in", "1 2"), ("2.out", "7")], &[GREEN, RED, RED]),
        (&[("2.in", "1 2")], &[GREEN, RED]),
    ];
    for (files, expected_colors) in table {
        let root = TempPath::create_tree(&[&[("1.in", "1 2"), ("1.out", "1")], files].concat());
        let (_, screen) = run_with_terminal_stdout(&["knight", "--check", &root.0], &[]);
        let verdicts = screen.lines().filter(|line| !line.starts_with(' '));
        let colors: Vec<_> = verdicts.map(|line| &line[..GREEN.len()]).collect();
        assert_eq!(colors, expected_colors, "{screen}");
    }
}
