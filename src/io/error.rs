//! Errors in reading, parsing and writing.

use super::message::format_path;
use std::{fmt, io, path::Path};

#[derive(Debug)]
pub enum IoError {
    Read { source_name: String, cause: io::Error },
    Parse { source_name: String, line_number: u64, mismatch: Mismatch },
    SameStream,
    NoInputFiles { directory_name: String },
    Write(io::Error),
}

/// The reason that a line is rejected.
#[derive(Debug)]
pub struct Mismatch {
    pub found: String,
    pub expected: String,
}

impl IoError {
    pub fn from_path(path: &Path, cause: io::Error) -> Self {
        Self::Read { source_name: format_path(path), cause }
    }

    /// Whether the process that reads stdout has closed the pipe, as `head` does.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl fmt::Display for IoError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read { source_name, cause } => write!(f, "cannot read {source_name}: {cause}"),
            Self::Parse { source_name, line_number, mismatch: Mismatch { found, expected } } => {
                write!(f, "{source_name}, line {line_number}: found {found}, expected {expected}")
            }
            Self::SameStream => {
                write!(f, "INPUT and OUTPUT are the same stream; pass INPUT as a separate file")
            }
            Self::NoInputFiles { directory_name } => {
                let hint = "files with other extensions can be named directly";
                write!(f, "the directory {directory_name} contains no .in file; {hint}")
            }
            Self::Write(cause) => write!(f, "cannot write to stdout: {cause}"),
        }
    }
}
