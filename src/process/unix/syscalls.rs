//! Safe wrappers for the POSIX functions that the standard library lacks.

#![allow(unsafe_code)]

use super::kernel::{MAXRSS_UNIT_BYTES, SIGCHLD, WNOWAIT};
use std::ffi::{c_int, c_long};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Child, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::{thread, time::Duration};

/// `ENOEXEC`: the file is neither a binary nor a script with a shebang.
pub const EXEC_FORMAT_ERROR: i32 = 8;
const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
pub const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIGXFSZ: c_int = 25;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const P_PID: c_int = 1;
const WNOHANG: c_int = 1;
const WEXITED: c_int = 4;
const CLD_EXITED_KILLED_OR_DUMPED: [c_int; 3] = [1, 2, 3];

/// Large enough for a `siginfo_t` or a `struct rusage` on any platform.
type StructBuffer = [c_long; 64];
/// The index of `ru_maxrss`, which follows two `timeval`s of two words each.
const RU_MAXRSS_INDEX: usize = 4;

#[repr(C)]
struct SigInfo {
    signal_and_errno: [c_int; 2],
    code: c_int,
    other_fields: StructBuffer,
}

// A function is `safe` if no argument can violate memory safety. A reference guarantees capacity.
unsafe extern "C" {
    safe fn getsid(pid: c_int) -> c_int;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn waitid(id_type: c_int, id: c_int, info: &mut SigInfo, options: c_int) -> c_int;
    safe fn wait4(pid: c_int, status: &mut c_int, flags: c_int, usage: &mut StructBuffer) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
}

/// A positive process ID. `kill` interprets zero and negative values as groups of processes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pid(c_int);

impl Pid {
    pub fn new(raw_pid: c_int) -> Option<Self> {
        (raw_pid > 0).then_some(Self(raw_pid))
    }

    pub fn get_current() -> Self {
        Self(process::id() as c_int)
    }

    pub fn from_child(child: &Child) -> Self {
        Self(child.id() as c_int)
    }

    pub fn as_raw(self) -> c_int {
        self.0
    }

    pub fn get_session_id(self) -> Option<Self> {
        Self::new(getsid(self.0))
    }

    /// Returns whether `signal` was sent.
    pub fn send_signal(self, signal: c_int) -> bool {
        kill(self.0, signal) == 0
    }
}

pub fn kill_process_group(leader: Pid) {
    kill(-leader.0, SIGKILL);
}

/// Waits until `child` exits, and leaves it as a zombie, so that its PID cannot be reused.
pub fn wait_without_reaping(child: Pid) {
    while !wait_for_zombie(child, 0) {
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn has_exited(child: Pid) -> bool {
    wait_for_zombie(child, WNOHANG)
}

/// Calls `waitid` with the extra `options`, and returns whether `child` has exited. On macOS,
/// `waitid` also returns for a child that is only stopped.
pub fn wait_for_zombie(child: Pid, options: c_int) -> bool {
    let mut info = SigInfo { signal_and_errno: [0; _], code: 0, other_fields: [0; _] };
    let is_reaped = waitid(P_PID, child.0, &mut info, WEXITED | WNOWAIT | options) == -1;
    is_reaped || CLD_EXITED_KILLED_OR_DUMPED.contains(&info.code)
}

/// Sets the disposition of SIGCHLD to `SIG_DFL`. An inherited `SIG_IGN` discards exit statuses.
pub fn reset_sigchld() {
    // SAFETY: `SIG_DFL` is a valid handler.
    unsafe { signal(SIGCHLD, SIG_DFL) };
}

/// Makes a write beyond `RLIMIT_FSIZE` return an error instead of killing gridwalk. Unlike
/// `SIG_IGN`, a handler is not inherited by the solution.
pub fn catch_sigxfsz() {
    extern "C" fn discard_signal(_: c_int) {}
    // SAFETY: `discard_signal` does nothing, which is async-signal-safe.
    unsafe { signal(SIGXFSZ, discard_signal as *const () as usize) };
}

/// Sets the disposition of SIGHUP, SIGINT and SIGTERM to `SIG_IGN`.
pub fn ignore_termination_signals() {
    for signal_number in [SIGHUP, SIGINT, SIGTERM] {
        // SAFETY: `SIG_IGN` is a valid handler.
        unsafe { signal(signal_number, SIG_IGN) };
    }
}

/// Returns the exit status of `child` and its peak RSS in bytes. The peak is the maximum over
/// `child` and the descendants that it has reaped.
pub fn kill_and_reap(child: Pid) -> io::Result<(ExitStatus, u64)> {
    // A child that cannot be signaled, such as `sudo`, might never exit.
    let options = if child.send_signal(SIGKILL) { 0 } else { WNOHANG };
    let (mut status, mut usage) = (0, [0; _]);
    match wait4(child.0, &mut status, options, &mut usage) {
        -1 => Err(io::Error::last_os_error()),
        0 => Err(io::Error::other("the process belongs to another user and cannot be killed")),
        _ => Ok((ExitStatus::from_raw(status), usage[RU_MAXRSS_INDEX] as u64 * MAXRSS_UNIT_BYTES)),
    }
}

/// Installs a handler that only records the signal, and restores the previous handlers when
/// dropped.
pub struct SignalHandlerGuard {
    previous_handlers: [(c_int, usize); 2],
}

static LAST_SIGNAL: AtomicI32 = AtomicI32::new(0);

impl SignalHandlerGuard {
    pub fn new(signal_numbers: [c_int; 2]) -> Self {
        extern "C" fn record_signal(signal_number: c_int) {
            LAST_SIGNAL.store(signal_number, SeqCst);
        }
        LAST_SIGNAL.store(0, SeqCst);
        let handler = record_signal as *const () as usize;
        // SAFETY: `record_signal` only stores to an atomic, which is async-signal-safe.
        let install_handler = |number| (number, unsafe { signal(number, handler) });
        Self { previous_handlers: signal_numbers.map(install_handler) }
    }

    /// Returns the last signal that was recorded since [`Self::new`].
    pub fn get_last_signal() -> Option<c_int> {
        Some(LAST_SIGNAL.load(SeqCst)).filter(|&signal_number| signal_number != 0)
    }
}

impl Drop for SignalHandlerGuard {
    fn drop(&mut self) {
        for (signal_number, handler) in self.previous_handlers {
            // SAFETY: `signal` returned this handler for this signal.
            unsafe { signal(signal_number, handler) };
        }
    }
}
