//! The errors that end `--test` without a verdict.

use super::stdin::{NULL_REDIRECT, STDIN_TIMEOUT};
use crate::executor::ExecutorError;
use crate::io::IoError;
use std::{fmt, io};

pub enum StressTestError {
    Io(IoError),
    Executor(ExecutorError),
    Thread(io::Error),
    /// Stdin was selected because no input was named, and it is invalid.
    ImplicitStdin(IoError),
    /// Stdin was selected because no input was named, and it provided neither data nor EOF.
    StdinTimeout,
}

impl From<IoError> for StressTestError {
    fn from(error: IoError) -> Self {
        Self::Io(error)
    }
}

impl From<ExecutorError> for StressTestError {
    fn from(error: ExecutorError) -> Self {
        Self::Executor(error)
    }
}

impl fmt::Display for StressTestError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Executor(error) => error.fmt(f),
            Self::Thread(cause) => write!(f, "cannot start a thread: {cause}"),
            Self::ImplicitStdin(error) => {
                write!(
                    f,
                    "{error}; if stdin is not the input, add --seeds COUNT or {NULL_REDIRECT}"
                )
            }
            Self::StdinTimeout => write!(
                f,
                "no input arrived on stdin within {} s; add --seeds COUNT or {NULL_REDIRECT} to \
                test generated inputs, or pass - as the input to wait without a timeout",
                STDIN_TIMEOUT.as_secs()
            ),
        }
    }
}
