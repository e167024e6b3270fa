//! The progress indicator on stderr.
//!
//! On a terminal, the status is displayed during each run and erased afterward. Otherwise it is
//! logged periodically, so that a CI log shows how far a slow run has progressed.

use crate::io::write_stderr;
use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub struct StatusLine {
    is_terminal: bool,
    status: String,
    /// The time of the last logged line, or else of the first status.
    interval_start: Option<Instant>,
}

impl StatusLine {
    pub fn new() -> Self {
        Self { is_terminal: stderr().is_terminal(), status: String::new(), interval_start: None }
    }

    pub fn show_status(&mut self, status: &str) {
        status.clone_into(&mut self.status);
        if self.is_terminal {
            write_stderr(status);
        }
        self.log_if_due();
    }

    pub fn erase_status(&self) {
        if self.is_terminal {
            write_stderr(&format!("\r{}\r", " ".repeat(self.status.len())));
        }
    }

    pub fn log_if_due(&mut self) {
        if !self.is_terminal && self.advance_interval(Instant::now()) {
            write_stderr(&format!("{}\n", self.status));
        }
    }

    /// Starts a new interval and returns true, if the current one has ended by `now`.
    fn advance_interval(&mut self, now: Instant) -> bool {
        let interval_start = self.interval_start.get_or_insert(now);
        let has_ended = now - *interval_start >= LOG_INTERVAL;
        if has_ended {
            *interval_start = now;
        }
        has_ended
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Instant, StatusLine};

    #[test]
    fn logs_only_after_each_five_seconds() {
        let (mut status_line, start) = (StatusLine::new(), Instant::now());
        let mut times_ms = vec![0, 4999, 5000, 9999, 21_000, 25_999, 26_000];
        times_ms.retain(|&time| status_line.advance_interval(start + Duration::from_millis(time)));
        assert_eq!(times_ms, [5000, 21_000, 26_000]);
    }
}
