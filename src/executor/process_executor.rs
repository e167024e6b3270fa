//! Runs a solution as a process: spawns it, monitors it, kills it and checks its output.

use super::job_pipe::PipeReaderThread;
use super::monitor::{MonitorResult, monitor_job};
use super::node_version::{NodeVersion, detect_node_version};
use super::{Executor, ExecutorError, Limits, Megabytes, RunResult, SolutionCommand, Termination};
use super::{status_line::StatusLine, stderr_excerpt::read_excerpt, stdout_file::StdoutFile};
use crate::process::{self, Job, JobExit, Watchdog};
use crate::{point::Point, problem::Problem};
use std::io;
use std::time::{Duration, Instant};

pub struct ProcessExecutor {
    problem: &'static Problem,
    solution: SolutionCommand,
    node_version: Option<NodeVersion>,
    watchdog: Watchdog,
    status_line: StatusLine,
    total_time: Duration,
}

impl ProcessExecutor {
    pub fn new(
        problem: &'static Problem,
        solution: SolutionCommand,
    ) -> Result<Self, ExecutorError> {
        let watchdog = Watchdog::new()?;
        let node_version = detect_node_version(&solution, &watchdog);
        let status_line = StatusLine::new();
        Ok(Self {
            problem,
            solution,
            node_version,
            watchdog,
            status_line,
            total_time: Duration::ZERO,
        })
    }

    /// Returns `None` if a suspension has interrupted the run.
    fn run_once(
        &mut self,
        cells: &[Point],
        limits: Limits,
    ) -> Result<Option<RunResult>, ExecutorError> {
        let input = self.problem.input_format.format_input(cells);
        let stdin = process::create_temp_file(input.as_bytes())?;
        let mut stdout = StdoutFile::new(cells.len())?;
        let (stderr_reader, stderr) = io::pipe()?;
        let mut command = self.solution.build_command(self.node_version);
        command.stdin(stdin.try_clone()?).stdout(stdout.duplicate_handle()?).stderr(stderr);

        let start = Instant::now();
        let mut job = Job::spawn_command(&self.watchdog, command)
            .map_err(|cause| self.solution.wrap_spawn_error(cause))?;
        let stderr_thread = PipeReaderThread::new(stderr_reader, read_excerpt)?;
        let monitor_result = monitor_job(&mut job, &stdout, limits, start, &mut self.status_line)?;
        let elapsed = start.elapsed();
        let job_exit = job.kill_and_reap()?;
        let stderr_excerpt = stderr_thread.join_after_kill();

        let exceeded_limit = match monitor_result {
            MonitorResult::Interrupted => return Ok(None),
            MonitorResult::LimitExceeded(termination) => Some(termination),
            MonitorResult::Exited => None,
        };
        let termination =
            classify_termination(exceeded_limit, &job_exit, limits.memory_limit, &stdout)?;
        let peak_memory = job_exit.peak_memory;
        let check_result =
            stdout.check_answers(self.problem, &input, termination == Termination::Normal)?;
        let result = RunResult { termination, check_result, stderr_excerpt, elapsed, peak_memory };
        // A failed write can cause any failure except too much output. `stdin` is still open, so
        // the temporary directory is as full as it was during the run.
        if !result.is_accepted() && termination != Termination::OutputLimitExceeded {
            stdout.verify_free_space()?;
        }
        Ok(Some(result))
    }
}

/// `exceeded_limit` is the limit that the monitor has detected. The memory and the output may have
/// exceeded theirs since its last poll.
fn classify_termination(
    exceeded_limit: Option<Termination>,
    JobExit { status, peak_memory }: &JobExit,
    memory_limit: Megabytes,
    stdout: &StdoutFile,
) -> io::Result<Termination> {
    let is_above_memory_limit = peak_memory
        .is_some_and(|peak| !peak.is_upper_bound && peak.bytes > memory_limit.to_bytes());
    Ok(match exceeded_limit {
        _ if is_above_memory_limit => Termination::MemoryLimitExceeded(memory_limit),
        Some(termination) => termination,
        None if stdout.is_above_limit()? => Termination::OutputLimitExceeded,
        None if status.success() => Termination::Normal,
        None => Termination::RuntimeError(*status),
    })
}

impl Executor for ProcessExecutor {
    /// A suspension of gridwalk inflates the elapsed time and affects nothing else. A suspended run
    /// is therefore repeated only if it reaches `timeout`, and only once, because a CPU throttler
    /// suspends every run.
    fn run_solution(
        &mut self,
        cells: &[Point],
        timeout: Duration,
        status: &str,
    ) -> Result<RunResult, ExecutorError> {
        let limits = Limits { time_limit: timeout, ..self.solution.limits };
        let mut is_retry = false;
        loop {
            let ((result, elapsed), was_suspended) = process::defer_suspension(|| {
                let start = Instant::now();
                self.status_line.show_status(status);
                let result = self.run_once(cells, limits);
                self.status_line.erase_status();
                (result, start.elapsed())
            });
            let Some(result) = result? else { continue };
            if is_retry || !was_suspended || result.elapsed < timeout {
                self.total_time += elapsed;
                return Ok(result);
            }
            is_retry = true;
        }
    }

    fn get_total_time(&self) -> Duration {
        self.total_time
    }
}

/// A real process cannot reliably exceed a limit between the last poll and its exit.
#[cfg(test)]
mod tests {
    use super::Termination::{MemoryLimitExceeded, Normal, OutputLimitExceeded};
    use super::{JobExit, Megabytes, StdoutFile, classify_termination};
    use crate::process::PeakMemory;

    #[test]
    fn checks_memory_and_output_limits_after_exit() {
        const MEGABYTE: u64 = 1 << 20;
        let table = [
            (MEGABYTE, false, MEGABYTE, Normal),
            (MEGABYTE + 1, true, MEGABYTE, Normal),
            (MEGABYTE + 1, false, MEGABYTE, MemoryLimitExceeded(Megabytes(1))),
            (MEGABYTE, false, MEGABYTE + 1, OutputLimitExceeded),
        ];
        for (bytes, is_upper_bound, output_bytes, expected) in table {
            let peak_memory = Some(PeakMemory { bytes, is_upper_bound });
            let job_exit = JobExit { status: Default::default(), peak_memory };
            let stdout = StdoutFile::new(0).unwrap();
            stdout.duplicate_handle().unwrap().set_len(output_bytes).unwrap();
            let termination = classify_termination(None, &job_exit, Megabytes(1), &stdout);
            assert_eq!(termination.unwrap(), expected);
        }
    }
}
