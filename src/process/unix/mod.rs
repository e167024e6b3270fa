//! On Linux and macOS, a job is a session.
//!
//! A new session has no controlling terminal. A process stays in it when its parent exits, and when
//! a wrapper such as `timeout` moves it to another process group. Only a daemon, which leaves both
//! its parent and its session, outlives a job.
//!
//! [`spawn`] starts a job, [`session_set`] lists its processes, [`watchdog`] kills them if gridwalk
//! terminates, and [`suspension`] handles Ctrl-Z. [`syscalls`] wraps the other C functions, and
//! `kernel` has those that differ between the two platforms.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod session_set;
mod spawn;
mod suspension;
mod syscalls;
#[cfg(test)]
mod tests;
mod watchdog;

pub use suspension::{defer_suspension, is_suspension_pending};
pub use syscalls::EXEC_FORMAT_ERROR;
pub use watchdog::{Watchdog, run_watchdog_if_requested};

use super::{JobExit, PeakMemory};
use session_set::SessionSet;
use std::io;
use std::process::Command;
use syscalls::Pid;

/// Judges allow far more than the usual 8 MB, and solutions depend on that.
const STACK_LIMIT_BYTES: u32 = 256 << 20;

pub struct Job<'a> {
    watchdog: &'a Watchdog,
    /// The first process. Its PID is the session ID, and cannot be reused until it is reaped.
    leader: Pid,
    /// The leader is forked from gridwalk, so its peak RSS includes up to this many inherited
    /// bytes.
    parent_rss: u64,
    sampled_peak: u64,
}

impl<'a> Job<'a> {
    pub fn spawn_command(watchdog: &'a Watchdog, command: Command) -> io::Result<Self> {
        let leader = spawn::spawn_leader(command, STACK_LIMIT_BYTES, watchdog.get_pid_file())
            .inspect_err(|_| _ = watchdog.clear_pid_file())?;
        let parent_rss = kernel::read_rss(Pid::get_current());
        Ok(Self { watchdog, leader, parent_rss, sampled_peak: 0 })
    }

    /// Returns a function that blocks until the first process exits, for use on another thread.
    pub fn create_exit_waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let leader = self.leader;
        Ok(move || syscalls::wait_without_reaping(leader))
    }

    /// Measures the total memory of all processes, and returns its peak so far in bytes. The result
    /// is exact above `limit_bytes`, and otherwise up to an eighth too low.
    pub fn sample_peak_memory(&mut self, limit_bytes: u64) -> io::Result<u64> {
        let members = SessionSet::new(self.leader).list_members()?;
        let sum_bytes = |read_bytes: fn(Pid) -> u64| members.iter().copied().map(read_bytes).sum();
        // RSS counts a shared page once for each process, but it is a cheap upper bound on PSS.
        if limit_bytes.min(self.sampled_peak + self.sampled_peak / 8) < sum_bytes(kernel::read_rss)
        {
            self.sampled_peak = self.sampled_peak.max(sum_bytes(kernel::read_pss));
        }
        Ok(self.sampled_peak)
    }

    /// Kills all remaining processes, and reaps the first process.
    pub fn kill_and_reap(self) -> io::Result<JobExit> {
        if session_set::has_exited_without_orphans(self.leader)? {
            // One scan can miss a chain of processes that each fork the next and exit.
            syscalls::kill_process_group(self.leader);
        } else {
            SessionSet::new(self.leader).kill_members()?;
        }
        self.watchdog.clear_pid_file()?;
        let (status, peak_rss) = syscalls::kill_and_reap(self.leader)?;
        let peak_memory = PeakMemory {
            bytes: peak_rss.max(self.sampled_peak),
            is_upper_bound: (self.sampled_peak..=self.parent_rss).contains(&peak_rss),
        };
        Ok(JobExit { status, peak_memory: Some(peak_memory) })
    }
}
