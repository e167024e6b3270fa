//! Records the order of another process's file operations.

#![allow(unsafe_code)]

use super::command::run_with_timeout;
use std::ffi::{CString, c_char, c_int};
use std::os::fd::{AsRawFd, FromRawFd};
use std::{fs::File, io::Read};

pub const IN_MODIFY: u32 = 2;
/// The last descriptor of a writable file was closed.
pub const IN_CLOSE_WRITE: u32 = 8;
const IN_CLOEXEC: c_int = 0o2_000_000;
/// The size of a `struct inotify_event` without a name. Its second field is the event.
const EVENT_BYTES: usize = 16;

// The standard library cannot watch a file.
unsafe extern "C" {
    safe fn inotify_init1(flags: c_int) -> c_int;
    fn inotify_add_watch(fd: c_int, path: *const c_char, mask: u32) -> c_int;
}

pub struct Inotify(File);

impl Inotify {
    pub fn new() -> Self {
        let fd = inotify_init1(IN_CLOEXEC);
        assert!(fd >= 0, "{}", std::io::Error::last_os_error());
        // SAFETY: `fd` is open, and has no other owner.
        Self(unsafe { File::from_raw_fd(fd) })
    }

    pub fn add_watch(&self, file_path: &str, event: u32) {
        let path = CString::new(file_path).unwrap();
        // SAFETY: `path` is null-terminated.
        let watch = unsafe { inotify_add_watch(self.0.as_raw_fd(), path.as_ptr(), event) };
        assert!(watch >= 0, "{file_path}: {}", std::io::Error::last_os_error());
    }

    /// Returns the `IN_MODIFY` and `IN_CLOSE_WRITE` events so far, in order.
    pub fn read_events(mut self) -> Vec<u32> {
        let read_queue = move || {
            let mut buffer = [0; 64 * EVENT_BYTES];
            let byte_count = self.0.read(&mut buffer).unwrap();
            buffer[..byte_count].to_vec()
        };
        let bytes = run_with_timeout(read_queue).expect("expected an event");
        let records = bytes.chunks(EVENT_BYTES);
        let events = records.map(|record| u32::from_ne_bytes(record[4..8].try_into().unwrap()));
        events.filter(|event| matches!(*event, IN_MODIFY | IN_CLOSE_WRITE)).collect()
    }
}
