//! No-op implementations for platforms without a watchdog process or job control.

pub fn run_watchdog_if_requested() -> bool {
    false
}

pub fn defer_suspension<T>(operation: impl FnOnce() -> T) -> (T, bool) {
    (operation(), false)
}

pub fn is_suspension_pending() -> bool {
    false
}
