//! Reads a Unix terminal with a timeout.
//!
//! A paste often lacks its last line ending. A terminal withholds such a line from `read`, and
//! would pass it to the shell. Switching to raw mode for an instant makes it readable.

#![allow(unsafe_code)]

use crate::io::poll::poll_readable;
use std::ffi::c_int;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::time::Duration;

pub type Device = std::fs::File;

/// Large enough for a `struct termios` on any platform. Only the C library accesses its fields.
type Termios = [u64; 32];
const TCSANOW: c_int = 0;

// A function is `safe` if no argument can violate memory safety. A reference guarantees capacity.
unsafe extern "C" {
    safe fn tcgetattr(fd: c_int, settings: &mut Termios) -> c_int;
    safe fn tcsetattr(fd: c_int, action: c_int, settings: &Termios) -> c_int;
    safe fn cfmakeraw(settings: &mut Termios);
}

/// Returns 0 at EOF, or if `device` has neither a line nor a part of one after `timeout`. A device
/// that `poll` does not support returns 0 at once, because a read could block.
pub fn read_with_timeout(
    device: &mut Device,
    buffer: &mut [u8],
    timeout: Duration,
) -> io::Result<usize> {
    if poll_readable(device, timeout) {
        return device.read(buffer);
    }
    let (fd, mut settings) = (device.as_raw_fd(), Termios::default());
    if tcgetattr(fd, &mut settings) == -1 {
        return Err(io::Error::last_os_error());
    }
    let mut raw_settings = settings;
    cfmakeraw(&mut raw_settings);
    // If this fails, the terminal is unchanged and only an unterminated line is missed.
    tcsetattr(fd, TCSANOW, &raw_settings);
    let result = if poll_readable(device, Duration::ZERO) { device.read(buffer) } else { Ok(0) };
    tcsetattr(fd, TCSANOW, &settings);
    result
}
