//! Detects whether stdin provides an input, when no input is named.
//!
//! A generator may be slow to start, while some CI systems leave stdin open and never write to it.
//! The two are indistinguishable, so the wait has a long timeout. The timeout is an error, because
//! a pass on other inputs would hide that the piped input never ran.

use super::StressTestError;
use crate::io::{BlockReader, CaseReader, InputFormat, IoError, print_diagnostic};
use crate::point::Point;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{thread, time::Duration};

/// The shell syntax for an empty stdin.
pub const NULL_REDIRECT: &str = if cfg!(windows) { "<NUL" } else { "</dev/null" };
const NOTICE_DELAY: Duration = Duration::from_secs(1);
pub const STDIN_TIMEOUT: Duration = Duration::from_secs(10);

pub enum StdinContent {
    Terminal,
    Empty,
    Cells(Vec<Point>),
}

pub fn read_implicit_stdin(format: InputFormat) -> Result<StdinContent, StressTestError> {
    if io::stdin().is_terminal() {
        return Ok(StdinContent::Terminal);
    }
    let wrap_error = |cause| {
        StressTestError::ImplicitStdin(IoError::Read { source_name: "stdin".into(), cause })
    };
    // The peeked bytes stay in the buffer of `io::stdin()`. That handle reports `EBADF` as EOF, so
    // the write-only stdin of `nohup` counts as empty.
    let (sender, receiver) = mpsc::channel();
    let peek_stdin = move || sender.send(io::stdin().lock().fill_buf().map(<[u8]>::is_empty));
    thread::Builder::new().spawn(peek_stdin).map_err(StressTestError::Thread)?;
    let peek_result = wait_with_notice(|timeout| receiver.recv_timeout(timeout), print_diagnostic);
    if peek_result.ok_or(StressTestError::StdinTimeout)?.map_err(wrap_error)? {
        return Ok(StdinContent::Empty);
    }
    let cells = CaseReader::new(BlockReader::new("stdin".into(), io::stdin()), format).read_cells();
    cells.map(StdinContent::Cells).map_err(StressTestError::ImplicitStdin)
}

/// Waits up to [`STDIN_TIMEOUT`] in `receive_value`, and calls `print_notice` after
/// [`NOTICE_DELAY`].
fn wait_with_notice<T>(
    mut receive_value: impl FnMut(Duration) -> Result<T, RecvTimeoutError>,
    print_notice: impl FnOnce(String),
) -> Option<T> {
    if let Ok(value) = receive_value(NOTICE_DELAY) {
        return Some(value);
    }
    print_notice(format!(
        "waiting up to {} s for an input on stdin; \
        add --seeds COUNT or {NULL_REDIRECT} to test generated inputs instead",
        STDIN_TIMEOUT.as_secs()
    ));
    receive_value(STDIN_TIMEOUT - NOTICE_DELAY).ok()
}

#[cfg(test)]
mod tests {
    use super::{Duration, RecvTimeoutError, wait_with_notice};

    #[test]
    fn prints_notice_after_one_second_and_times_out_after_ten() {
        let table =
            [(999, true, false), (1001, true, true), (9999, true, true), (10_001, false, true)];
        for (arrival_ms, is_received, has_notice) in table {
            let (mut clock, mut notice) = (Duration::ZERO, None);
            let receive_value = |timeout| {
                clock += timeout;
                if clock.as_millis() < arrival_ms { Err(RecvTimeoutError::Timeout) } else { Ok(()) }
            };
            let value = wait_with_notice(receive_value, |line| notice = Some(line));
            assert_eq!(
                (value.is_some(), notice.is_some()),
                (is_received, has_notice),
                "{arrival_ms}"
            );
        }
    }
}
