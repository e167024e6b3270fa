//! Runs `--test` on a solution that is a shell script. The script may call the binary as `gridwalk`
//! to get the correct answers.

use super::cells::{Cell, format_input};
use super::command::{CommandOutput, collect_output};
use super::shell::build_shell;
use super::temp_path::TempPath;
use std::{fs, process::Command};

/// A correct knight solution that appends each input to the file `recorded`.
pub const RECORDING_SOLUTION: &str = "tee -a recorded | gridwalk knight";

pub fn read_recorded_inputs(directory: &TempPath) -> String {
    fs::read_to_string(directory.join_path("recorded")).unwrap()
}

/// Returns the command `gridwalk ARGS --test sh -c SOLUTION`, which runs in `directory`.
///
/// Every descendant process inherits gridwalk's stdout as descriptor 3. Reading that to EOF, as
/// [`collect_output`] does, therefore also verifies that no process is left running.
pub fn build_test_command(directory: &TempPath, args: &str, solution: &str) -> Command {
    let script = format!("exec gridwalk {args} --test sh -c \"$SOLUTION\" 3>&1");
    let mut command = build_shell(directory, &script);
    command.env("SOLUTION", solution);
    command
}

pub fn run_test_in(directory: &TempPath, args: &str, solution: &str) -> CommandOutput {
    collect_output(build_test_command(directory, args, solution).spawn().unwrap(), b"")
}

/// Asserts that `solution` passes, and returns the verdict.
#[track_caller]
pub fn expect_accepted(args: &str, solution: &str) -> String {
    run_test_in(&TempPath::create_directory(), args, solution).expect_success()
}

/// Asserts that `solution` fails, and returns the report.
#[track_caller]
pub fn expect_failure(args: &str, solution: &str) -> String {
    let output = run_test_in(&TempPath::create_directory(), args, solution);
    assert_eq!((output.exit_code, &*output.get_diagnostics()), (1, ""), "{}", output.stdout);
    output.stdout
}

/// Asserts that `solution` fails on a file of `cells`, and returns the report.
#[track_caller]
pub fn expect_failure_on(
    subcommand: &str,
    cells: &[Cell],
    options: &str,
    solution: &str,
) -> String {
    let input = TempPath::create_file(format_input(subcommand, cells));
    expect_failure(&format!("{subcommand} '{}' {options}", input.0), solution)
}

/// Returns the section of a report that shows `cells` as the reduced input.
pub fn format_reduced_input(subcommand: &str, cells: &[Cell]) -> String {
    format!("the smallest failing input found:\n\n{}\n", format_input(subcommand, cells))
}

/// Returns a command that fills a buffer of `megabytes`, writes it to stdout and exits.
pub fn format_allocation(megabytes: u32) -> String {
    format!("dd if=/dev/zero bs={}k count=1 2> /dev/null", megabytes * 1024)
}
