//! Waits with a timeout until a stream is readable, which the standard library cannot do.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_short};
use std::{os::fd::AsRawFd, time::Duration};

const POLLIN: c_short = 1;
const POLLNVAL: c_short = 0x20;

#[cfg(target_os = "linux")]
type PollFdCount = std::ffi::c_ulong;
#[cfg(not(target_os = "linux"))]
type PollFdCount = std::ffi::c_uint;

#[repr(C)]
struct PollFd {
    fd: c_int,
    events: c_short,
    revents: c_short,
}

unsafe extern "C" {
    fn poll(fds: *mut PollFd, fd_count: PollFdCount, timeout_ms: c_int) -> c_int;
}

/// Waits up to `timeout` until a read from `stream` would not block. Returns whether that holds.
///
/// Returns false at once if `poll` does not support `stream`, as with `/dev/tty` on macOS.
pub fn poll_readable(stream: &impl AsRawFd, timeout: Duration) -> bool {
    let mut poll_fd = PollFd { fd: stream.as_raw_fd(), events: POLLIN, revents: 0 };
    // SAFETY: the array has exactly one element.
    let ready_count = unsafe { poll(&mut poll_fd, 1, timeout.as_millis() as c_int) };
    ready_count > 0 && poll_fd.revents & POLLNVAL == 0
}

#[cfg(test)]
mod tests {
    use super::{Duration, poll_readable};
    use std::{io, os::fd::RawFd};

    /// A descriptor that is not open gives `POLLNVAL` on every platform.
    #[test]
    fn treats_pollnval_as_not_readable() {
        assert!(!poll_readable(&RawFd::MAX, Duration::ZERO));
    }

    /// Linux reports EOF as `POLLHUP` without `POLLIN`.
    #[test]
    fn treats_eof_as_readable() {
        let (reader, writer) = io::pipe().unwrap();
        assert!(!poll_readable(&reader, Duration::ZERO));
        drop(writer);
        assert!(poll_readable(&reader, Duration::from_secs(60)));
    }
}
