//! A pseudoterminal in its default mode, as a shell passes it to a command.

#![allow(unsafe_code)]

use super::command::{CommandOutput, build_command, collect_output, run_with_timeout};
use std::ffi::{CStr, c_int};
use std::fs::File;
use std::io::{Read, Write};
use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

pub const CTRL_D: &str = "\x04";
const O_NOCTTY: c_int = 0o400;
/// Ends a read, whatever precedes it.
const SENTINEL: &str = "$\n";

// The standard library cannot open a pseudoterminal.
unsafe extern "C" {
    safe fn unlockpt(fd: c_int) -> c_int;
    fn ptsname_r(fd: c_int, buffer: *mut u8, capacity: usize) -> c_int;
}

pub struct Pseudoterminal {
    /// The user's side: the keyboard and the screen.
    master: File,
    slave: File,
}

impl Pseudoterminal {
    pub fn new() -> Self {
        let mut options = File::options();
        options.read(true).write(true).custom_flags(O_NOCTTY);
        let (master, mut name) = (options.open("/dev/ptmx").unwrap(), [0; 64]);
        assert_eq!(unlockpt(master.as_raw_fd()), 0);
        // SAFETY: the capacity is the length of the buffer.
        assert_eq!(unsafe { ptsname_r(master.as_raw_fd(), name.as_mut_ptr(), name.len()) }, 0);
        let path = CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap();
        Self { slave: options.open(path).unwrap(), master }
    }

    /// Returns a handle for a standard stream of a command.
    pub fn duplicate_slave(&self) -> File {
        self.slave.try_clone().unwrap()
    }

    /// The kernel queues about 8 KB without a reader.
    pub fn write_input(&self, input: impl AsRef<[u8]>) {
        let (mut master, input) = (self.master.try_clone().unwrap(), input.as_ref().to_vec());
        run_with_timeout(move || master.write_all(&input)).unwrap().unwrap();
    }

    /// Queues all of `input` before the binary starts, so that no result depends on timing.
    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> CommandOutput {
        self.write_input(input);
        collect_output(build_command(args).stdin(self.duplicate_slave()).spawn().unwrap(), b"")
    }

    /// Returns the input that a shell would read next, including an unterminated line.
    pub fn read_unread_input(&self) -> String {
        self.write_input(SENTINEL);
        read_until(&self.slave, SENTINEL)
    }

    /// Returns the echo and the output that precede `suffix`, with CRLF line endings.
    pub fn read_screen_until(&self, suffix: &'static str) -> String {
        read_until(&self.master, suffix)
    }

    /// Returns the echo and the output so far, with LF line endings.
    pub fn read_screen(&self) -> String {
        self.duplicate_slave().write_all(SENTINEL.as_bytes()).unwrap();
        self.read_screen_until("$\r\n").replace("\r\n", "\n")
    }
}

/// Consumes `stream` through `suffix`, and returns the text before `suffix`.
fn read_until(stream: &File, suffix: &'static str) -> String {
    let mut stream = stream.try_clone().unwrap();
    let read_prefix = move || {
        let (mut bytes, mut byte) = (Vec::new(), [0]);
        while !bytes.ends_with(suffix.as_bytes()) {
            stream.read_exact(&mut byte).unwrap();
            bytes.extend(byte);
        }
        String::from_utf8_lossy(&bytes[..bytes.len() - suffix.len()]).into_owned()
    };
    run_with_timeout(read_prefix).unwrap_or_else(|| panic!("expected {suffix:?}"))
}
