//! The operating system layer: spawns, measures and kills a solution's processes.
//!
//! A [`Job`] is one process together with all its descendants, so that they can be measured and
//! killed as a unit. The [`Watchdog`] ensures that no job outlives gridwalk, however gridwalk
//! terminates. Each platform module exports the same items.
//!
//! A build compiles only its own platform's module. After a change, check the others too. This
//! needs Rust's sources, from `rustup component add rust-src`:
//!
//! ```sh
//! for target in aarch64-apple-darwin x86_64-pc-windows-gnu x86_64-unknown-freebsd; do
//!     RUSTC_BOOTSTRAP=1 cargo clippy -Zbuild-std --target $target --all-targets -- -D warnings
//! done
//! ```

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod fallback;
#[cfg(any(target_os = "linux", target_os = "macos"))]
#[path = "unix/mod.rs"]
mod platform;
#[cfg(windows)]
#[path = "windows.rs"]
mod platform;
#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
#[path = "unsupported.rs"]
mod platform;
mod temp_file;

pub use platform::{
    EXEC_FORMAT_ERROR, Job, Watchdog, defer_suspension, is_suspension_pending,
    run_watchdog_if_requested,
};
pub use temp_file::{create_temp_file, wrap_temp_file_error};

/// How the first process of a job has terminated.
pub struct JobExit {
    pub status: std::process::ExitStatus,
    /// `None` if the platform does not report it.
    pub peak_memory: Option<PeakMemory>,
}

/// The maximum resident memory of a job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeakMemory {
    pub bytes: u64,
    /// Whether `bytes` may include memory that the job inherited from gridwalk before `exec`.
    pub is_upper_bound: bool,
}
