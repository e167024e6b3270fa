//! Input from a terminal gives the same stdout and exit code as the same bytes from a pipe.

use crate::support::cells::{format_input, sample_square};
use crate::support::command::{BINARY, CommandOutput, build_command, collect_output, run_gridwalk};
use crate::support::pseudoterminal::{CTRL_D, Pseudoterminal};
use crate::support::rng::Rng;
use std::thread;
use std::time::{Duration, Instant};

/// The value that the README states.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(200);
const KNIGHT_PROMPT: &str = "gridwalk: type one \"x y\" per line, then END\n";
const SHEEPWALKING_PROMPT: &str = "gridwalk: type the number of cases, then one \"X Y\" per line\n";

/// Also asserts that none of `input` is left for the shell.
#[track_caller]
fn paste_input(args: &[&str], input: impl AsRef<[u8]>) -> CommandOutput {
    let terminal = Pseudoterminal::new();
    let output = terminal.run_with_input(args, input);
    assert_eq!(terminal.read_unread_input(), "", "{output:?}");
    output
}

#[test]
fn prompts_and_exits_after_last_case_without_eof() {
    let table = [
        ("knight", "1 2\nend\n", "1\n", KNIGHT_PROMPT),
        ("sheepwalking", "1\n1 0\n\n", "Case #1: 3.000000000\n", SHEEPWALKING_PROMPT),
    ];
    for (subcommand, input, answers, prompt) in table {
        let (stdout, stderr) = (answers.into(), format!("{prompt}\n"));
        let expected = CommandOutput { exit_code: 0, stdout, stderr };
        assert_eq!(paste_input(&[subcommand], input), expected);
    }
}

#[test]
fn waits_for_typed_lines_before_last_case() {
    let table = [
        ("knight", ["1 2\n", "2 4\n", "END\n"], "1\n2\n"),
        ("sheepwalking", ["2\n", "1 0\n", "1 1\n"], "Case #1: 3.000000000\nCase #2: 4.000000000\n"),
    ];
    for (subcommand, lines, answers) in table {
        let (terminal, mut command) = (Pseudoterminal::new(), build_command(&[subcommand]));
        command.stdin(terminal.duplicate_slave()).stderr(terminal.duplicate_slave());
        let child = command.spawn().unwrap();
        terminal.read_screen_until("gridwalk: type");
        for line in lines {
            thread::sleep(2 * SILENCE_TIMEOUT);
            terminal.write_input(line);
        }
        assert_eq!(collect_output(child, b"").expect_success(), answers);
        assert_eq!(terminal.read_unread_input(), "");
    }
}

/// Machine load can only lengthen the wait, so it cannot violate a lower bound.
#[test]
fn waits_for_silence_after_last_case_or_error() {
    for input in ["1 2\nEND\n", "x\n"] {
        let start = Instant::now();
        paste_input(&["knight"], input);
        assert!(start.elapsed() >= SILENCE_TIMEOUT, "{input:?}: {:?}", start.elapsed());
    }
}

#[test]
fn rejects_invalid_or_trailing_line_and_discards_later_lines() {
    let long_paste = format!("1 2\n2 4o\n{}END\n", "7 7\n".repeat(1500));
    let table: [(&[&str], _, _, _); _] = [
        (&["knight"], "1 2\n2 4o\n7 7\n1 0\nEND\n", "1\n", "line 2: found \"2 4o\""),
        (&["knight"], &long_paste, "1\n", "line 2: found \"2 4o\""),
        (&["knight"], "2 4o\n", "", "line 1: found \"2 4o\""),
        (&["knight"], "1 2\nEND\n2 4\n", "1\n", "line 3: found \"2 4\""),
        (&["sheepwalking"], "4\n1 2\n2 4o\n7 7\n1 0\n2 4\n", "", "line 3: found \"2 4o\""),
        (&["sheepwalking"], "1\n1 2\n2 4\n", "", "line 3: found \"2 4\""),
        (
            &["knight", "-", "--test", BINARY, "knight"],
            "1 2\n2 4o\n7 7\n1 0\nEND\n",
            "",
            "line 2: found \"2 4o\"",
        ),
    ];
    for (args, input, answers, error) in table {
        // A paste often lacks its last line ending, but one line alone needs it.
        let unterminated = Some(input.trim_end()).filter(|input| input.contains('\n'));
        for input in [input].into_iter().chain(unterminated) {
            let CommandOutput { exit_code, stdout, stderr } = paste_input(args, input);
            assert_eq!((exit_code, &*stdout), (2, answers), "{input:?}");
            let (_prompt, message) = stderr.split_once("\n\n").expect(&stderr);
            assert!(message.starts_with(&format!("gridwalk: stdin, {error}")), "{stderr}");
        }
    }
}

#[test]
fn discards_pasted_answers_after_check_has_ended() {
    let output = paste_input(&["knight", "1", "2", "--check", "-"], "1\n1\n1\n1\n");
    let prompt = "gridwalk: type the answers to check, one per line, then press Ctrl-D\n\n";
    assert_eq!((output.exit_code, &*output.stderr), (1, prompt));
}

#[test]
fn leaves_terminal_unread_after_error_in_arguments() {
    let terminal = Pseudoterminal::new();
    let output = terminal.run_with_input(&["knight", "--check", "no-such-file"], "ls\n");
    output.expect_error("cannot read no-such-file");
    assert_eq!(terminal.read_unread_input(), "ls\n");
}

#[test]
fn restores_terminal_mode() {
    let terminal = Pseudoterminal::new();
    assert_eq!(terminal.run_with_input(&["knight"], "END\n").exit_code, 0);
    // Only in the default mode does DEL erase a character.
    terminal.write_input("ab\x7f");
    assert_eq!(terminal.read_unread_input(), "a");
}

#[test]
fn displays_echo_then_answers_then_error() {
    let error = "gridwalk: stdin, line 2: found \"x\", expected two integers \"x y\" or END\n";
    let table = [
        (format!("1 2\n1 0{CTRL_D}{CTRL_D}"), "1 2\n1 0\n1\n3\n".into()),
        ("1 2\n1 0\nEND\n".into(), "1 2\n1 0\nEND\n\n1\n3\n".into()),
        ("1 2\nx\n".into(), format!("1 2\nx\n\n1\n{error}")),
    ];
    for (input, screen) in table {
        let (terminal, mut command) = (Pseudoterminal::new(), build_command(&["knight"]));
        command.stdin(terminal.duplicate_slave());
        command.stdout(terminal.duplicate_slave()).stderr(terminal.duplicate_slave());
        let child = command.spawn().unwrap();
        terminal.read_screen_until("then END\r\n");
        terminal.write_input(input);
        collect_output(child, b"");
        assert_eq!(terminal.read_screen(), screen);
    }
}

#[test]
fn omits_file_encoding_hint() {
    for args in [&["knight"][..], &["knight", "1", "2", "--check", "-"]] {
        let CommandOutput { stdout, stderr, .. } = paste_input(args, b"\xe9\nEND\n");
        let messages = stdout + &stderr;
        assert!(messages.contains("UTF-8 text") && !messages.contains("save"), "{messages}");
    }
}

/// Returns an input with up to two mutations.
fn generate_paste(rng: &mut Rng, subcommand: &str) -> String {
    let case_count = rng.sample_below(12);
    let mut paste = format_input(subcommand, &sample_square(rng, 99, case_count));
    let replacements = ["", "o", "7", " ", "\n", "\r\n", "\n2 4\n", "\nEND\n", "99999999999"];
    for _ in 0..rng.sample_below(3) {
        let start = rng.sample_below(paste.len() + 1);
        let end = paste.len().min(start + rng.sample_below(3));
        paste.replace_range(start..end, replacements[rng.sample_below(replacements.len())]);
    }
    paste
}

fn assert_pastes_match_pipe(args: &[&str], seed: u64) {
    let mut rng = Rng::new(seed);
    for iteration in 0..60 {
        let paste = generate_paste(&mut rng, args[0]);
        let piped = run_gridwalk(args, &paste);
        let has_last_case = match args[0] {
            "knight" => paste.ends_with("\nEND\n"),
            _ => !piped.stderr.contains("found the end") && !piped.stderr.contains("found empty"),
        };
        // Waiting for the silence is slow, so most pastes end in EOF.
        let eof_count = match paste.is_empty() || paste.ends_with(['\n', '\r']) {
            true if has_last_case && iteration % 4 == 0 => 0,
            true => 1,
            false => 2,
        };
        let pasted = paste_input(args, paste.clone() + &CTRL_D.repeat(eof_count));
        assert_eq!((pasted.exit_code, pasted.stdout), (piped.exit_code, piped.stdout), "{paste:?}");
    }
}

#[test]
fn matches_pipe_on_random_damaged_pastes() {
    let modes: [&[&str]; _] =
        [&["knight"], &["knight", "--explain"], &["sheepwalking"], &["sheepwalking", "--explain"]];
    // The silences elapse concurrently.
    thread::scope(|scope| {
        for (seed, args) in (0..).zip(modes) {
            scope.spawn(move || assert_pastes_match_pipe(args, seed));
        }
    });
}
