//! Selects the inputs and their order. None is ever skipped: an unreadable input is an error.

use super::StressTestError;
use super::stdin::{StdinContent, read_implicit_stdin};
use crate::generator::{WORST_CASE_SEED, generate_cells};
use crate::io::directory::{DirectoryListing, report_ignored_files};
use crate::io::{BlockReader, CaseReader, InputSource, IoError, format_count, format_path};
use crate::point::Point;
use crate::problem::{Constraints, Problem};
use std::num::NonZeroU64;
use std::{fmt, io, path::PathBuf, sync::mpsc, thread};

pub const DEFAULT_SEED_COUNT: u64 = 101;

pub enum TestInput {
    Generated {
        seed: u64,
        cells: Vec<Point>,
    },
    Named(InputSource),
    /// Unlike a named file, it must be a regular file.
    InDirectory(PathBuf),
    /// It has already been read, to detect whether it exists.
    ImplicitStdin(Vec<Point>),
}

/// The inputs to run: `user_inputs`, and then the seeds below `seed_count`.
pub struct TestPlan {
    user_inputs: Vec<TestInput>,
    seed_count: u64,
    /// Identifies the inputs in the verdict.
    pub description: String,
}

impl TestPlan {
    /// Selects `sources` and `seed_count` seeds. Without either, it selects stdin, or else the
    /// default seeds.
    pub fn new(
        problem: &Problem,
        sources: Vec<InputSource>,
        seed_count: Option<NonZeroU64>,
    ) -> Result<Self, StressTestError> {
        let mut user_inputs = expand_directories(sources)?;
        let input_count_text = format_count(user_inputs.len() as u64, "input");
        let (seed_count, description) = match (seed_count.map(u64::from), &user_inputs[..]) {
            (Some(seed_count), []) => (seed_count, describe_seeds(seed_count)),
            (Some(seed_count), _) => {
                (seed_count, format!("{input_count_text} and {}", describe_seeds(seed_count)))
            }
            (None, [_, ..]) => (0, input_count_text),
            (None, []) => match read_implicit_stdin(problem.input_format)? {
                StdinContent::Terminal => (DEFAULT_SEED_COUNT, describe_seeds(DEFAULT_SEED_COUNT)),
                StdinContent::Empty => {
                    (DEFAULT_SEED_COUNT, describe_seeds(DEFAULT_SEED_COUNT) + " (stdin was empty)")
                }
                StdinContent::Cells(cells) => {
                    user_inputs.push(TestInput::ImplicitStdin(cells));
                    (0, "the input on stdin".into())
                }
            },
        };
        Ok(Self { user_inputs, seed_count, description })
    }

    pub fn get_input_count(&self) -> u64 {
        self.seed_count.saturating_add(self.user_inputs.len() as u64)
    }

    pub fn into_inputs(
        self,
        constraints: &'static Constraints,
    ) -> io::Result<impl Iterator<Item = TestInput>> {
        // Seeds 1 to 3 cover the three case orders, and expose most bugs on small coordinates.
        let first_seeds = [1, 2, 3, WORST_CASE_SEED].into_iter();
        let first_seeds = first_seeds.filter(move |&seed| seed < self.seed_count);
        let mut seeds = first_seeds.chain(4..self.seed_count);
        // Generating takes a tenth as long as a fast solution, so it overlaps the previous run.
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            seeds.try_for_each(|seed| {
                sender.send(TestInput::Generated { seed, cells: generate_cells(constraints, seed) })
            })
        })?;
        Ok(self.user_inputs.into_iter().chain(receiver))
    }
}

fn expand_directories(sources: Vec<InputSource>) -> Result<Vec<TestInput>, IoError> {
    let (mut inputs, mut other_files) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            InputSource::File(path) if path.is_dir() => {
                let listing = DirectoryListing::from_tree(&path)?;
                if let Some((entry, cause)) = listing.unreadable_entries.into_iter().next() {
                    return Err(IoError::from_path(&entry, cause));
                }
                inputs.extend(listing.input_files.into_iter().map(TestInput::InDirectory));
                other_files.extend(listing.other_files);
            }
            _ => inputs.push(TestInput::Named(source)),
        }
    }
    report_ignored_files(&other_files);
    Ok(inputs)
}

fn describe_seeds(seed_count: u64) -> String {
    if seed_count == 1 { "seed 0".into() } else { format!("seeds 0 to {}", seed_count - 1) }
}

impl TestInput {
    pub fn is_file(&self) -> bool {
        matches!(self, Self::Named(InputSource::File(_)) | Self::InDirectory(_))
    }

    pub fn load_cells(&self, problem: &Problem) -> Result<Vec<Point>, IoError> {
        let reader = match self {
            Self::Generated { cells, .. } | Self::ImplicitStdin(cells) => return Ok(cells.clone()),
            Self::Named(source) => BlockReader::open_source(source)?,
            Self::InDirectory(path) => BlockReader::open_regular_file(path)?,
        };
        CaseReader::new(reader, problem.input_format).read_cells()
    }
}

impl fmt::Display for TestInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generated { seed, .. } => write!(f, "seed {seed}"),
            Self::Named(source) => f.write_str(&source.format_name()),
            Self::InDirectory(path) => f.write_str(&format_path(path)),
            Self::ImplicitStdin(_) => f.write_str("stdin"),
        }
    }
}
