//! Colors, the status line and other behavior that depends on a terminal. Pasting has its own file.

use crate::support::command::{BINARY, build_command, collect_output, run_gridwalk};
use crate::support::pseudoterminal::Pseudoterminal;
use crate::support::temp_path::TempPath;

/// Returns what the binary prints to a terminal on stdout, with only `variables` in its
/// environment. `^[` replaces each escape character.
fn run_with_terminal_output(args: &[&str], variables: &[(&str, &str)]) -> String {
    let terminal = Pseudoterminal::new();
    let mut command = build_command(args);
    command.env_clear().envs(variables.iter().copied()).stdout(terminal.duplicate_slave());
    let output = collect_output(command.spawn().unwrap(), b"");
    assert_eq!(output.get_diagnostics(), "");
    terminal.read_screen().replace('\x1b', "^[")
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
        let colored = run_with_terminal_output(&args, &[("TERM", "xterm")]);
        assert!(colored.starts_with(colored_prefix), "{colored}");
        assert_eq!(colored.matches("^[").count(), 2, "{colored}");
        assert!(!run_with_terminal_output(&args, &[("NO_COLOR", "1")]).contains("^["));
    }
}
