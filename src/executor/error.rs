//! The errors that prevent a run. None of them is a verdict.

use crate::io::format_path;
use std::{fmt, io, path::PathBuf};

#[derive(Debug)]
pub enum ExecutorError {
    Spawn {
        program: PathBuf,
        cause: io::Error,
        hint: Option<&'static str>,
    },
    /// An error that the solution did not cause, such as a full temporary directory.
    System(io::Error),
}

impl From<io::Error> for ExecutorError {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}

impl fmt::Display for ExecutorError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spawn { program, cause, hint } => {
                write!(f, "cannot run {}: {cause}", format_path(program))?;
                hint.map_or(Ok(()), |hint| write!(f, "; {hint}"))
            }
            Self::System(cause) => write!(f, "system error: {cause}"),
        }
    }
}
