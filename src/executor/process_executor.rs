//! Runs a solution as a process: spawns it, monitors it, kills it and checks its output.

use super::job_pipe::PipeReaderThread;
use super::monitor::{MonitorResult, monitor_job};
use super::{Executor, ExecutorError, Limits, RunResult, SolutionCommand, Termination};
use super::{status_line::StatusLine, stderr_excerpt::read_excerpt, stdout_file::StdoutFile};
use crate::process::{self, Job, JobExit, Watchdog};
use crate::{point::Point, problem::Problem};
use std::io;
use std::time::{Duration, Instant};

pub struct ProcessExecutor {
    problem: &'static Problem,
    solution: SolutionCommand,
    watchdog: Watchdog,
    status_line: StatusLine,
    total_time: Duration,
}

impl ProcessExecutor {
    pub fn new(
        problem: &'static Problem,
        solution: SolutionCommand,
    ) -> Result<Self, ExecutorError> {
        let watchdog = Watchdog::new().map_err(|cause| solution.wrap_system_error(cause))?;
        let status_line = StatusLine::new();
        Ok(Self { problem, solution, watchdog, status_line, total_time: Duration::ZERO })
    }

    /// Returns `None` if a suspension has interrupted the run.
    fn run_once(
        &mut self,
        cells: &[Point],
        limits: Limits,
    ) -> Result<Option<RunResult>, ExecutorError> {
        let wrap_error = |cause| self.solution.wrap_system_error(cause);
        let input = self.problem.input_format.format_input(cells);
        let stdin = process::create_temp_file(input.as_bytes()).map_err(wrap_error)?;
        let stdout = StdoutFile::new(cells.len()).map_err(wrap_error)?;
        let (stderr_reader, stderr) = io::pipe().map_err(wrap_error)?;
        let mut command = self.solution.build_command();
        command.stdin(stdin).stdout(stdout.duplicate_handle().map_err(wrap_error)?).stderr(stderr);

        let start = Instant::now();
        let mut job = Job::spawn_command(&self.watchdog, command)
            .map_err(|cause| self.solution.wrap_spawn_error(cause))?;
        let stderr_thread =
            PipeReaderThread::new(stderr_reader, read_excerpt).map_err(wrap_error)?;
        let monitor_result = monitor_job(&mut job, &stdout, limits, start, &mut self.status_line)
            .map_err(wrap_error)?;
        let elapsed = start.elapsed();
        let JobExit { status, peak_memory } = job.kill_and_reap().map_err(wrap_error)?;
        let stderr_excerpt = stderr_thread.join_after_kill();

        // The memory and the output may have exceeded their limits since the last poll.
        let is_above_memory_limit = peak_memory.is_some_and(|peak| {
            !peak.is_upper_bound && peak.bytes > limits.memory_limit.to_bytes()
        });
        let termination = match monitor_result {
            MonitorResult::Interrupted => return Ok(None),
            _ if is_above_memory_limit => Termination::MemoryLimitExceeded(limits.memory_limit),
            MonitorResult::LimitExceeded(termination) => termination,
            _ if stdout.is_above_limit().map_err(wrap_error)? => Termination::OutputLimitExceeded,
            MonitorResult::Exited if status.success() => Termination::Normal,
            MonitorResult::Exited => Termination::RuntimeError(status),
        };
        let check_result = stdout
            .check_answers(self.problem, &input, termination == Termination::Normal)
            .map_err(wrap_error)?;
        Ok(Some(RunResult { termination, check_result, stderr_excerpt, elapsed, peak_memory }))
    }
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
