//! Runs the examples of the README and of `--help` in a shell.

use crate::support::command::run_gridwalk;
use crate::support::shell::run_script;
use crate::support::temp_path::TempPath;
use std::fs;
use std::os::unix::fs::symlink;

/// The README's `./mine` omits the exception at (2, 2), and so prints the answer for (1, 1).
const BUGGY_SOLUTION: &str = "#!/bin/sh\nsed -E 's/^-?2 -?2$/1 1/' | gridwalk knight\n";

/// Returns the stdout and stderr of `command`, in a directory with the samples and `./mine`.
fn run_example(command: &str) -> String {
    let directory = TempPath::create_directory();
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/samples"), directory.join_path("samples"))
        .unwrap();
    fs::write(directory.join_path("script"), BUGGY_SOLUTION).unwrap();
    // The shell creates the executable: if another test's child inherited it, `exec` would fail.
    let script = format!("exec 2>&1; cp script mine; chmod +x mine; {command}");
    run_script(&directory, &script).stdout
}

/// Runs each `$ command` of `transcript`, and compares its output with the following lines.
fn assert_transcript(transcript: &str) {
    let examples: Vec<_> = transcript.trim_end().split("\n$ ").skip(1).collect();
    assert!(!examples.is_empty(), "no command in {transcript}");
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap();
        assert_eq!(run_example(command), format!("{expected}\n"), "{command}");
    }
}

#[test]
fn verifies_readme_examples() {
    let code_blocks = include_str!("../../README.md").split("```").skip(1).step_by(2);
    let transcripts: Vec<_> =
        code_blocks.filter_map(|block| block.strip_prefix("console")).collect();
    assert!(!transcripts.is_empty());
    transcripts.into_iter().for_each(assert_transcript);
}

#[test]
fn verifies_help_examples() {
    for subcommand in ["sheepwalking", "knight"] {
        let help = run_gridwalk(&[subcommand, "--help"], "").expect_success();
        let example = help.split("\n\n").find_map(|section| section.strip_prefix("Example:"));
        assert_transcript(&example.unwrap().replace("\n  ", "\n"));
    }
}
