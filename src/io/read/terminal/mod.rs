//! Reads a terminal, so that a paste gives the same result as the same bytes from a pipe.
//!
//! A terminal rarely sends EOF, and whatever is left unread goes to the shell. After the last case
//! or an error, reading therefore continues until EOF or [`SILENCE_TIMEOUT`]. Timing decides
//! nothing else, because it cannot distinguish typed lines from pasted ones.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod platform;
#[cfg(all(test, unix))]
mod threaded;

use crate::io::console::write_stderr;
use std::io::{self, Read};
use std::time::Duration;

pub use platform::Device;

/// Longer than the gaps within a paste, and short enough that a user barely notices the delay.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(200);

pub struct TerminalReader {
    device: Device,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Unread,
    /// A read waits indefinitely.
    Blocking,
    /// [`SILENCE_TIMEOUT`] counts as EOF.
    Draining,
    Eof,
}

impl TerminalReader {
    pub fn new(device: Device) -> Self {
        Self { device, state: State::Unread }
    }

    /// Makes later reads return EOF after [`SILENCE_TIMEOUT`].
    pub fn enable_silence_timeout(&mut self) {
        if self.state == State::Blocking {
            self.state = State::Draining;
        }
    }
}

impl Read for TerminalReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = match self.state {
            State::Unread | State::Blocking => {
                self.state = State::Blocking;
                self.device.read(buffer)?
            }
            State::Draining => {
                platform::read_with_timeout(&mut self.device, buffer, SILENCE_TIMEOUT)?
            }
            State::Eof => 0,
        };
        if byte_count == 0 {
            self.state = State::Eof;
        }
        Ok(byte_count)
    }
}

impl Drop for TerminalReader {
    /// Discards the rest of a paste, and separates its echo from the output that follows.
    fn drop(&mut self) {
        if self.state != State::Unread {
            self.enable_silence_timeout();
            // The result of the input is already known, so a read error cannot change it.
            let _ = io::copy(self, &mut io::sink());
            write_stderr("\n");
        }
    }
}
