//! On any other platform, [`Watchdog::new`] fails, so no job can be spawned.

pub use super::fallback::*;

use super::JobExit;
use std::{io, process::Command};

pub const EXEC_FORMAT_ERROR: i32 = 0;

#[derive(Clone, Copy)]
pub enum Watchdog {}

impl Watchdog {
    pub fn new() -> io::Result<Self> {
        Err(io::Error::other("--test is not supported on this system; use --generate and --check"))
    }
}

pub struct Job(Watchdog);

impl Job {
    pub fn spawn_command(watchdog: &Watchdog, _: Command) -> io::Result<Self> {
        Ok(Self(*watchdog))
    }

    pub fn create_exit_waiter(&self) -> io::Result<fn()> {
        match self.0 {}
    }

    pub fn sample_peak_memory(&mut self, _: u64) -> io::Result<u64> {
        match self.0 {}
    }

    pub fn kill_and_reap(self) -> io::Result<JobExit> {
        match self.0 {}
    }
}
