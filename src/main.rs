//! Solves two contest problems on an infinite grid. The README is the manual.
//!
//! Data flows one way: bytes, cells, answers, bytes. The mathematics does no I/O, and each module
//! imports only from those below it:
//!
//! | Module | Job |
//! |---|---|
//! | [`cli`] | Parses the arguments into a [`Command`] |
//! | [`stress_test`] | `--test`: selects the inputs, and reports the verdict |
//! | [`shrink`] | Reduces a failing input |
//! | [`executor`] | Runs a solution once, under a judge's limits |
//! | [`process`] | Spawns, measures and kills processes |
//! | [`knight`], [`sheepwalking`] | The two solvers; each supplies a [`Problem`] |
//! | [`generator`], [`map`] | `--generate` and `--map` |
//! | [`problem`] | The interface between a solver and the shared code |
//! | [`checker`] | `--check` and `--judge` |
//! | [`io`] | Reads cases and writes answers, for both problems |
//! | [`simd`], [`point`], [`rng`] | Primitives |

mod checker;
mod cli;
mod executor;
mod generator;
mod io;
mod knight;
mod map;
mod point;
mod problem;
mod process;
mod rng;
mod sheepwalking;
mod shrink;
mod simd;
mod stress_test;

use cli::{Command, UsageError};
use io::{BlockReader, CaseReader, InputSource, IoError, print_diagnostic, print_text};
use problem::Problem;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::{fmt, process::ExitCode};
use stress_test::StressTestError;

const PROBLEMS: [&Problem; 2] = [&sheepwalking::PROBLEM, &knight::PROBLEM];

const EXIT_SOLUTION_FAILED: u8 = 1;
const EXIT_ERROR: u8 = 2;
/// In testlib's convention, 2 is a presentation error, which is the solution's failure.
const EXIT_JUDGE_ERROR: u8 = 3;

enum Error {
    Usage(UsageError),
    Io(IoError),
    StressTest(StressTestError),
}

impl From<IoError> for Error {
    fn from(error: IoError) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
            Self::StressTest(error) => error.fmt(f),
        }
    }
}

fn main() -> ExitCode {
    if process::run_watchdog_if_requested() {
        return ExitCode::SUCCESS;
    }
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    let error_code = if cli::is_judge_mode(&args) { EXIT_JUDGE_ERROR } else { EXIT_ERROR };
    match cli::parse_arguments(PROBLEMS, args).map_err(Error::Usage).and_then(run_command) {
        Ok(exit_code) => exit_code,
        Err(Error::Io(error)) if error.is_broken_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            print_diagnostic(error);
            ExitCode::from(error_code)
        }
    }
}

fn run_command(command: Command) -> Result<ExitCode, Error> {
    match command {
        Command::PrintText(text) => print_text(&text)?,
        Command::Solve { problem, input } => (problem.print_answers)(open_cases(problem, &input)?)?,
        Command::Explain { problem, input } => {
            (problem.print_explanations)(open_cases(problem, &input)?)?;
        }
        Command::Map { problem, radius } => {
            print_text(&map::render_map(problem, radius, io::is_color_enabled()))?;
        }
        Command::Generate { problem, seed } => {
            // The key of `RandomState` is the standard library's only stable source of entropy.
            let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            let cells = generator::generate_cells(&problem.constraints, seed);
            print_text(&problem.input_format.format_input(&cells))?;
        }
        Command::Check { problem, input, output } | Command::Judge { problem, input, output } => {
            let [input, output] = BlockReader::open_pair(&input, &output)?;
            let result = problem.check_output(input, output)?;
            io::print_verdict(&result.to_string(), result.is_accepted())?;
            return Ok(get_exit_code(result.is_accepted()));
        }
        Command::CheckDirectory { problem, directory } => {
            let check_output = |input, output| problem.check_output(input, output);
            let summary = checker::check_directory(&directory, check_output)?;
            return Ok(match summary.error_count {
                0 => get_exit_code(summary.wrong_count == 0),
                _ => ExitCode::from(EXIT_ERROR),
            });
        }
        Command::Test { problem, inputs, seed_count, solution } => {
            cli::list_warnings(&inputs, &solution.args).into_iter().for_each(print_diagnostic);
            let is_accepted = stress_test::run_stress_test(problem, inputs, seed_count, solution)
                .map_err(Error::StressTest)?;
            return Ok(get_exit_code(is_accepted));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn open_cases(problem: &Problem, input: &InputSource) -> Result<CaseReader, IoError> {
    Ok(CaseReader::new(BlockReader::open_source(input)?, problem.input_format))
}

fn get_exit_code(is_accepted: bool) -> ExitCode {
    if is_accepted { ExitCode::SUCCESS } else { ExitCode::from(EXIT_SOLUTION_FAILED) }
}
