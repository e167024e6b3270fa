//! The result of one run, and its verdict in the judges' terms.

use super::limits::{Megabytes, OUTPUT_LIMIT_BASE, OUTPUT_LIMIT_BYTES_PER_CASE};
use crate::checker::CheckResult;
use crate::process::PeakMemory;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

pub struct RunResult {
    pub termination: Termination,
    /// Missing answers count as an error only if `termination` is normal.
    pub check_result: CheckResult,
    /// The first and the last lines of stderr, escaped for a terminal.
    pub stderr_excerpt: Vec<String>,
    pub elapsed: Duration,
    pub peak_memory: Option<PeakMemory>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Termination {
    /// Exit code 0.
    Normal,
    /// A signal or a nonzero exit code.
    RuntimeError(ExitStatus),
    TimeLimitExceeded(Duration),
    MemoryLimitExceeded(Megabytes),
    OutputLimitExceeded,
}

impl RunResult {
    pub fn is_accepted(&self) -> bool {
        self.termination == Termination::Normal && self.check_result.is_accepted()
    }

    pub fn format_verdict(&self) -> String {
        match self.termination {
            _ if self.is_accepted() => "accepted".into(),
            Termination::Normal => "wrong answer".into(),
            termination => termination.to_string(),
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Normal => write!(f, "normal exit (exit code 0)"),
            Self::RuntimeError(status) => {
                write!(f, "runtime error ({})", format_exit_status(status))
            }
            Self::TimeLimitExceeded(time_limit) => {
                write!(f, "time limit exceeded ({} s)", time_limit.as_secs_f64())
            }
            Self::MemoryLimitExceeded(Megabytes(memory_limit)) => {
                write!(f, "memory limit exceeded ({memory_limit} MB)")
            }
            Self::OutputLimitExceeded => {
                let (Megabytes(base), per_case) = (OUTPUT_LIMIT_BASE, OUTPUT_LIMIT_BYTES_PER_CASE);
                write!(f, "output limit exceeded ({base} MB + {per_case} bytes per case)")
            }
        }
    }
}

fn format_exit_status(status: ExitStatus) -> String {
    if let Some(exit_code) = status.code() {
        return format_exit_code(exit_code);
    }
    // The standard library exposes a signal's name only in text such as `signal: 11 (SIGSEGV)`.
    let text = status.to_string();
    text.split(['(', ')']).find(|part| part.starts_with("SIG")).unwrap_or(&text).into()
}

/// Windows reports an exception as an exit code. Exit codes on Unix never exceed 255.
fn format_exit_code(exit_code: i32) -> String {
    match exit_code.cast_unsigned() {
        0xc000_0005 => "exit code 0xc0000005, access violation".into(),
        0xc000_00fd => "exit code 0xc00000fd, stack overflow".into(),
        exception @ 0x4000_0000..0xf000_0000 => format!("exit code {exception:#x}"),
        _ => format!("exit code {exit_code}"),
    }
}

#[cfg(test)]
mod tests {
    use super::format_exit_code;

    #[test]
    fn names_common_windows_exceptions() {
        assert_eq!(format_exit_code(-1_073_741_819), "exit code 0xc0000005, access violation");
        assert_eq!(format_exit_code(-1_073_741_571), "exit code 0xc00000fd, stack overflow");
        assert_eq!(format_exit_code(-1_073_740_791), "exit code 0xc0000409");
        assert_eq!(format_exit_code(-1), "exit code -1");
    }
}
