//! Kills the running job when gridwalk terminates, even by SIGKILL.
//!
//! The watchdog is a second gridwalk process, in its own session. Its stdin is a pipe to which
//! nothing is written, and which the kernel closes when gridwalk terminates. The watchdog then
//! kills the job in the PID file, which is its stdout.
//!
//! A job writes its PID to that file before `exec`. Until `exec` it also holds the pipe open, so
//! there is no interval in which the watchdog could miss it.

use super::syscalls::{self, Pid};
use super::{session_set::SessionSet, spawn};
use crate::process::create_temp_file;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::{fs::FileExt, process::CommandExt};
use std::process::{Child, Command, Stdio};
use std::{env, sync::Arc};

/// The watchdog's only argument. Unlike an environment variable, it is never inherited.
const WATCHDOG_ARGUMENT: &str = "--internal-watchdog";
/// The contents of the PID file while no job is running.
const NULL_PID: [u8; 4] = [0; 4];
/// If the name contained "gridwalk", `pkill -9 gridwalk` would kill the watchdog too.
const PROCESS_NAME: &str = "job-watchdog";

pub struct Watchdog {
    process: Child,
    pid_file: Arc<File>,
}

impl Watchdog {
    /// Spawns the watchdog, after changing two signal dispositions for the rest of the process:
    ///
    /// - SIGCHLD gets its default, so that the exit status of each child can be read.
    /// - SIGXFSZ is caught, so that a write beyond `RLIMIT_FSIZE` returns an error.
    pub fn new() -> io::Result<Self> {
        syscalls::reset_sigchld();
        syscalls::catch_sigxfsz();
        let pid_file = create_temp_file(&NULL_PID)?;
        let mut command = Command::new(env::current_exe()?);
        command.arg0(PROCESS_NAME).arg(WATCHDOG_ARGUMENT);
        command.stdin(Stdio::piped()).stdout(pid_file.try_clone()?).stderr(Stdio::null());
        Ok(Self { process: spawn::spawn_detached(command)?, pid_file: pid_file.into() })
    }

    /// Returns the file whose first four bytes are the PID of the running job's leader, or 0.
    pub fn get_pid_file(&self) -> Arc<File> {
        Arc::clone(&self.pid_file)
    }

    /// Disarms the watchdog, because the kernel may reuse the job's PID for an unrelated process.
    pub fn clear_pid_file(&self) -> io::Result<()> {
        self.pid_file.write_all_at(&NULL_PID, 0)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // `wait` closes the watchdog's stdin first.
        let _ = self.process.wait();
    }
}

/// If this process was spawned as a watchdog, runs the watchdog and returns true.
pub fn run_watchdog_if_requested() -> bool {
    if !env::args_os().skip(1).eq([WATCHDOG_ARGUMENT]) {
        return false;
    }
    // On Linux, `pkill` matches this name instead of `argv[0]`.
    let _ = fs::write("/proc/self/comm", PROCESS_NAME);
    let _ = io::stdin().read_to_end(&mut Vec::new());
    if let Some(leader) = read_pid_file() {
        // gridwalk has terminated, so an error cannot be reported.
        let _ = SessionSet::new(leader).kill_members();
    }
    true
}

fn read_pid_file() -> Option<Pid> {
    let pid_file = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
    let mut bytes = NULL_PID;
    pid_file.read_exact_at(&mut bytes, 0).ok()?;
    Pid::new(i32::from_ne_bytes(bytes))
}
