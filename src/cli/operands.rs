//! Parses the positional arguments: paths, or one cell.

use super::{Command, UsageError, quote_argument};
use crate::io::{InputFormat, InputSource, format_count, format_path, grammar, quote_text};
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Sets the inputs of `command` from `operands`.
pub fn apply_operands(command: &mut Command, operands: &[OsString]) -> Result<(), UsageError> {
    match (command, operands) {
        (
            Command::Solve { problem, input }
            | Command::Explain { problem, input }
            | Command::Check { problem, input, .. },
            _,
        ) => *input = parse_single_input(&problem.input_format, operands)?,
        (Command::Test { problem, inputs, .. }, _) => {
            *inputs = parse_input_list(&problem.input_format, operands)?;
        }
        // Kattis passes INPUT ANSWER FEEDBACK_DIRECTORY, so its answer would be checked as OUTPUT.
        (Command::Judge { .. }, [_, _, answer]) if Path::new(answer).is_dir() => {
            return Err(UsageError(format!(
                "--judge got the directory {} as ANSWER, expected INPUT OUTPUT [ANSWER]; \
                Kattis's output validator protocol is not supported",
                format_path(Path::new(answer))
            )));
        }
        (Command::Judge { input, output, .. }, [first, second] | [first, second, _]) => {
            (*input, *output) = (parse_source(first), parse_source(second));
        }
        (Command::Judge { .. }, _) => {
            let found = format_count(operands.len() as u64, "file");
            return Err(UsageError(format!("--judge got {found}, expected INPUT OUTPUT [ANSWER]")));
        }
        (Command::Generate { .. }, _) => reject_operands("--generate", operands)?,
        (Command::Map { .. }, _) => reject_operands("--map", operands)?,
        (Command::CheckDirectory { .. }, _) => reject_operands("--check DIRECTORY", operands)?,
        (Command::PrintText(_), _) => {}
    }
    Ok(())
}

fn reject_operands(option: &str, operands: &[OsString]) -> Result<(), UsageError> {
    let Some(operand) = operands.first().map(|operand| quote_argument(operand)) else {
        return Ok(());
    };
    Err(UsageError(format!("unexpected argument {operand}: {option} takes no input argument")))
}

/// Accepts nothing for stdin, one file or one cell.
fn parse_single_input(
    format: &InputFormat,
    operands: &[OsString],
) -> Result<InputSource, UsageError> {
    match operands {
        [] => Ok(InputSource::Stdin),
        [path] if !is_cell(operands) => Ok(parse_source(path)),
        _ => parse_cell_input(format, operands),
    }
}

/// Accepts any number of paths, or one cell.
fn parse_input_list(
    format: &InputFormat,
    operands: &[OsString],
) -> Result<Vec<InputSource>, UsageError> {
    if is_cell(operands) {
        return Ok(vec![parse_cell_input(format, operands)?]);
    }
    Ok(operands.iter().map(|operand| parse_source(operand)).collect())
}

pub fn parse_source(arg: &OsStr) -> InputSource {
    if arg == "-" { InputSource::Stdin } else { InputSource::File(arg.into()) }
}

/// Whether `operands` form a cell. Operands such as `01 02` are paths if all of them exist.
fn is_cell(operands: &[OsString]) -> bool {
    let are_paths = operands.iter().all(|operand| Path::new(operand).symlink_metadata().is_ok());
    !are_paths && grammar::parse_cell(grammar::trim_line(&join_operands(operands))).is_some()
}

/// Returns an input whose only case is the cell that `operands` form.
fn parse_cell_input(
    format: &InputFormat,
    operands: &[OsString],
) -> Result<InputSource, UsageError> {
    let line = join_operands(operands);
    let build_error = |expected| {
        UsageError(format!("arguments: found {}, expected {expected}", quote_text(&line)))
    };
    let expected = format!("two integers \"{}\" or one FILE", format.coordinate_names);
    let text = grammar::trim_line(&line);
    if grammar::has_thousands_separator(text) {
        return Err(build_error(format!("{expected}; {}", grammar::THOUSANDS_SEPARATOR_HINT)));
    }
    let coordinates = grammar::parse_cell(text).ok_or_else(|| build_error(expected))?;
    let cell = format.validate_cell(coordinates).map_err(build_error)?;
    Ok(InputSource::Arguments(format.format_input(&[cell])))
}

/// Joins `operands` into one line, so that arguments and input files share the grammar of a cell.
fn join_operands(operands: &[OsString]) -> String {
    operands.join(OsStr::new(" ")).to_string_lossy().into()
}
