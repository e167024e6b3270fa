//! Parses the command-line arguments into a [`Command`], or into an error that names the fix.

mod help;
mod operands;
mod option_values;
mod warnings;

pub use warnings::list_warnings;

use crate::executor::{DEFAULT_LIMITS, SolutionCommand};
use crate::io::{InputSource, quote_text};
use crate::problem::Problem;
use std::ffi::{OsStr, OsString};
use std::{fmt, num::NonZeroU64, path::PathBuf};

const TIME_LIMIT_OPTION: &str = "--time-limit";
const MEMORY_LIMIT_OPTION: &str = "--memory-limit";
const SEEDS_OPTION: &str = "--seeds";
/// The options that are valid only before `--test`.
const TEST_OPTIONS: [&str; 3] = [TIME_LIMIT_OPTION, MEMORY_LIMIT_OPTION, SEEDS_OPTION];
const VERSION_TEXT: &str = concat!("gridwalk ", env!("CARGO_PKG_VERSION"), "\n");

pub enum Command {
    /// `--help` or `--version`.
    PrintText(String),
    Solve {
        problem: &'static Problem,
        input: InputSource,
    },
    Explain {
        problem: &'static Problem,
        input: InputSource,
    },
    Check {
        problem: &'static Problem,
        input: InputSource,
        output: InputSource,
    },
    CheckDirectory {
        problem: &'static Problem,
        directory: PathBuf,
    },
    Judge {
        problem: &'static Problem,
        input: InputSource,
        output: InputSource,
    },
    Generate {
        problem: &'static Problem,
        seed: Option<u64>,
    },
    Map {
        problem: &'static Problem,
        radius: i32,
    },
    Test {
        problem: &'static Problem,
        inputs: Vec<InputSource>,
        seed_count: Option<NonZeroU64>,
        solution: SolutionCommand,
    },
}

pub struct UsageError(String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether `args` include `--judge`, which has its own exit code even for a usage error.
pub fn is_judge_mode(args: &[OsString]) -> bool {
    let is_end_of_options = |arg: &OsString| {
        arg == "--" || arg == "--test" || arg.as_encoded_bytes().starts_with(b"--test=")
    };
    args.iter().take_while(|arg| !is_end_of_options(arg)).any(|arg| arg == "--judge")
}

pub fn parse_arguments(
    problems: [&'static Problem; 2],
    args: Vec<OsString>,
) -> Result<Command, UsageError> {
    let mut args = args.into_iter();
    let first_arg =
        args.next().ok_or_else(|| build_subcommand_error(problems, "missing subcommand"))?;
    match first_arg.to_str() {
        Some("-h" | "--help" | "help") => match args.next() {
            Some(topic) if !is_option(&topic) && topic != "help" => Ok(Command::PrintText(
                help::format_subcommand_help(find_problem(problems, &topic)?),
            )),
            _ => Ok(Command::PrintText(help::format_overview(problems))),
        },
        Some("-V" | "--version") => Ok(Command::PrintText(VERSION_TEXT.into())),
        _ => parse_subcommand(find_problem(problems, &first_arg)?, args),
    }
}

fn find_problem(
    problems: [&'static Problem; 2],
    name: &OsStr,
) -> Result<&'static Problem, UsageError> {
    let error = if is_option(name) { "missing subcommand before" } else { "unknown subcommand" };
    let problem = problems.into_iter().find(|problem| problem.name == name);
    problem.ok_or_else(|| {
        build_subcommand_error(problems, &format!("{error} {}", quote_argument(name)))
    })
}

fn build_subcommand_error(problems: [&Problem; 2], error: &str) -> UsageError {
    let [first, second] = problems.map(|problem| format!("`gridwalk {}`", problem.name));
    UsageError(format!("{error}; use {first} or {second}, or see `gridwalk --help`"))
}

fn parse_subcommand(
    problem: &'static Problem,
    args: impl Iterator<Item = OsString>,
) -> Result<Command, UsageError> {
    let mut args = args.peekable();
    let mut operands = Vec::new();
    let mut limits = DEFAULT_LIMITS;
    let mut seed_count = None;
    let mut test_option = None;
    // Each option that selects a mode, and its command. The operands are applied afterward.
    let mut modes = Vec::new();
    while let Some(arg) = args.next() {
        if !is_option(&arg) {
            operands.push(arg);
            continue;
        }
        let text = arg.to_str().unwrap_or_default();
        let (option, inline_value) = match text.split_once('=') {
            Some((option, value)) => (option, Some(OsString::from(value))),
            None => (text, None),
        };
        // Both `--map=3` and `--map 3` are valid.
        let mut take_value =
            || inline_value.clone().or_else(|| args.next_if(|next_arg| !is_option(next_arg)));
        let mut select_mode = |command| modes.push((option.to_owned(), command));
        let input = InputSource::Stdin;
        match (option, &inline_value) {
            ("--", None) => operands.extend(&mut args),
            ("-h" | "--help", None) => {
                return Ok(Command::PrintText(help::format_subcommand_help(problem)));
            }
            ("-V" | "--version", None) => return Ok(Command::PrintText(VERSION_TEXT.into())),
            ("--explain", None) => select_mode(Command::Explain { problem, input }),
            ("--judge", None) => {
                select_mode(Command::Judge { problem, input, output: InputSource::Stdin });
            }
            ("--help" | "--version" | "--explain" | "--judge", Some(value)) => {
                return Err(option_values::build_value_error(option, Some(value), "no value"));
            }
            ("--check", _) => match option_values::parse_output(take_value())? {
                InputSource::File(directory) if directory.is_dir() => {
                    select_mode(Command::CheckDirectory { problem, directory });
                }
                output => select_mode(Command::Check { problem, input, output }),
            },
            ("--generate", _) => {
                let seed = take_value().map(option_values::parse_seed).transpose()?;
                select_mode(Command::Generate { problem, seed });
            }
            ("--map", _) => {
                let radius = option_values::parse_radius(take_value())?;
                select_mode(Command::Map { problem, radius });
            }
            (TIME_LIMIT_OPTION, _) => {
                limits.time_limit = option_values::parse_time_limit(take_value())?;
                test_option = Some(TIME_LIMIT_OPTION);
            }
            (MEMORY_LIMIT_OPTION, _) => {
                limits.memory_limit = option_values::parse_memory_limit(take_value())?;
                test_option = Some(MEMORY_LIMIT_OPTION);
            }
            (SEEDS_OPTION, _) => {
                seed_count = Some(option_values::parse_seed_count(take_value())?);
                test_option = Some(SEEDS_OPTION);
            }
            ("--test", _) => {
                let program = option_values::parse_program(inline_value.or_else(|| args.next()))?;
                let solution = SolutionCommand { program, args: args.by_ref().collect(), limits };
                select_mode(Command::Test { problem, inputs: Vec::new(), seed_count, solution });
            }
            _ => {
                let (option, name) = (quote_argument(&arg), problem.name);
                let message = format!("unknown option {option}; see `gridwalk {name} --help`");
                return Err(UsageError(message));
            }
        }
    }

    if let [(first, _), (second, _), ..] = &modes[..] {
        return Err(UsageError(format!("{first} cannot be combined with {second}")));
    }
    let default_command = Command::Solve { problem, input: InputSource::Stdin };
    let mut command = modes.pop().map_or(default_command, |(_, command)| command);
    if let Some(option) = test_option
        && !matches!(command, Command::Test { .. })
    {
        return Err(UsageError(format!("{option} requires --test")));
    }
    operands::apply_operands(&mut command, &operands)?;
    Ok(command)
}

/// A single `-` means stdin, and `-` before a digit is a minus sign.
fn is_option(arg: &OsStr) -> bool {
    matches!(arg.as_encoded_bytes(), [b'-', next, ..] if !next.is_ascii_digit())
}

fn quote_argument(arg: &OsStr) -> String {
    quote_text(&arg.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::{Command, OsString, parse_subcommand};
    use std::time::Duration;

    #[test]
    fn defaults_time_limit_to_ten_seconds() {
        let args = ["--memory-limit", "5", "--test", "mine"].map(OsString::from);
        let command = parse_subcommand(&crate::knight::PROBLEM, args.into_iter());
        let Ok(Command::Test { solution, .. }) = command else { panic!("expected Command::Test") };
        assert_eq!(solution.limits.time_limit, Duration::from_secs(10));
    }
}
