//! Waits with a timeout until a stream is readable, which the standard library cannot do.

#![allow(unsafe_code)]

use std::time::Duration;

/// Waits up to `timeout` until a read from `stream` would not block. Returns whether that holds.
#[cfg(unix)]
pub fn poll_readable(stream: &impl std::os::fd::AsRawFd, timeout: Duration) -> bool {
    use std::ffi::{c_int, c_short};

    const POLLIN: c_short = 1;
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

    let mut poll_fd = PollFd { fd: stream.as_raw_fd(), events: POLLIN, revents: 0 };
    // SAFETY: the array has exactly one element.
    unsafe { poll(&mut poll_fd, 1, timeout.as_millis() as c_int) > 0 }
}

/// A blocking read is safe here, because no process holds the pipe open once its job is killed.
#[cfg(not(unix))]
pub fn poll_readable(_: &std::io::PipeReader, _: Duration) -> bool {
    true
}
