//! Detects a suspension of gridwalk, such as Ctrl-Z followed by `fg`.
//!
//! The terminal suspends gridwalk but not the solution, which would continue without a time or
//! memory limit. SIGTSTP is therefore deferred until the job has been killed. SIGSTOP cannot be
//! deferred, and is detected by the SIGCONT that follows it.

use super::kernel::{SIGCONT, SIGTSTP};
use super::syscalls::{Pid, SignalHandlerGuard};

/// Defers SIGTSTP until `operation` returns, which it should do soon if [`is_suspension_pending`].
/// Also returns whether gridwalk was suspended in the meantime or directly afterward.
pub fn defer_suspension<T>(operation: impl FnOnce() -> T) -> (T, bool) {
    let guard = SignalHandlerGuard::new([SIGTSTP, SIGCONT]);
    let result = operation();
    drop(guard);
    if is_suspension_pending() {
        Pid::get_current().send_signal(SIGTSTP);
    }
    (result, SignalHandlerGuard::get_last_signal().is_some())
}

pub fn is_suspension_pending() -> bool {
    SignalHandlerGuard::get_last_signal() == Some(SIGTSTP)
}
