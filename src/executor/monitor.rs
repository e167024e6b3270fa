//! Polls a running job until it exits or exceeds a limit.

use super::{Limits, Termination, status_line::StatusLine, stdout_file::StdoutFile};
use crate::process::{self, Job};
use std::time::{Duration, Instant};
use std::{io, sync::mpsc, thread};

/// In one interval, a process can exceed the memory or output limit by some tens of megabytes.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub enum MonitorResult {
    Exited,
    LimitExceeded(Termination),
    /// The user has requested a suspension, so the run must be aborted.
    Interrupted,
}

/// `start` is the time at which `job` was spawned.
pub fn monitor_job(
    job: &mut Job,
    stdout: &StdoutFile,
    Limits { time_limit, memory_limit }: Limits,
    start: Instant,
    status_line: &mut StatusLine,
) -> io::Result<MonitorResult> {
    // Waiting for the exit has no timeout, so it needs its own thread.
    let (exit_sender, exit_receiver) = mpsc::channel();
    let wait_for_exit = job.create_exit_waiter()?;
    thread::Builder::new().spawn(move || {
        wait_for_exit();
        exit_sender.send(())
    })?;

    let exceeded_limit = loop {
        let remaining_time = time_limit.saturating_sub(start.elapsed());
        if exit_receiver.recv_timeout(remaining_time.min(POLL_INTERVAL)).is_ok() {
            return Ok(MonitorResult::Exited);
        } else if process::is_suspension_pending() {
            return Ok(MonitorResult::Interrupted);
        } else if job.sample_peak_memory(memory_limit.to_bytes())? > memory_limit.to_bytes() {
            break Termination::MemoryLimitExceeded(memory_limit);
        } else if stdout.is_above_limit()? {
            break Termination::OutputLimitExceeded;
        } else if remaining_time <= POLL_INTERVAL {
            break Termination::TimeLimitExceeded(time_limit);
        }
        status_line.log_if_due();
    };
    Ok(MonitorResult::LimitExceeded(exceeded_limit))
}
