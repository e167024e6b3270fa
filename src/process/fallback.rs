//! No-op implementations for platforms without daemons, a watchdog process or job control.

use std::{io::PipeReader, time::Duration};

/// A blocking read is safe here, because no process holds the pipe open once its job is killed.
pub fn poll_readable(_: &PipeReader, _: Duration) -> bool {
    true
}

pub fn run_watchdog_if_requested() -> bool {
    false
}

pub fn defer_suspension<T>(operation: impl FnOnce() -> T) -> (T, bool) {
    (operation(), false)
}

pub fn is_suspension_pending() -> bool {
    false
}
