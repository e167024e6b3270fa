//! Runs a solution once, under a judge's conditions, and determines its verdict.
//!
//! [`process_executor`] spawns the [`solution_command`] with its [`runtime_options`], some of which
//! depend on the [`node_version`], and [`monitor`] enforces the [`limits`]. The answers go to a
//! [`stdout_file`], and stderr goes through a [`job_pipe`] to a [`stderr_excerpt`]. [`run_result`]
//! describes the outcome, and [`status_line`] shows progress in the meantime.

mod error;
mod job_pipe;
mod limits;
mod monitor;
mod node_version;
mod process_executor;
mod run_result;
mod runtime_options;
mod solution_command;
mod status_line;
mod stderr_excerpt;
mod stdout_file;

pub use error::ExecutorError;
pub use limits::{DEFAULT_LIMITS, Limits, Megabytes};
pub use process_executor::ProcessExecutor;
pub use run_result::{RunResult, Termination};
pub use solution_command::SolutionCommand;

use crate::point::Point;
use std::time::Duration;

/// Runs a solution. The shrinker's tests implement this with a simulated clock.
pub trait Executor {
    /// Runs the solution on `cells` for up to `timeout`, and displays `status` in the meantime. An
    /// error means that the solution could not be run, not that it failed.
    fn run_solution(
        &mut self,
        cells: &[Point],
        timeout: Duration,
        status: &str,
    ) -> Result<RunResult, ExecutorError>;

    /// Returns the wall time of all runs so far, including gridwalk's overhead. It excludes runs
    /// that were discarded after a suspension.
    fn get_total_time(&self) -> Duration;
}
