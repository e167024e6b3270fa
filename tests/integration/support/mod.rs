//! Helpers that several test files share.

pub mod cells;
pub mod command;
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub mod fake_runtime;
#[cfg(target_os = "linux")]
pub mod inotify;
#[cfg(target_os = "linux")]
pub mod pseudoterminal;
pub mod reference;
#[path = "../../../src/rng.rs"]
pub mod rng;
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub mod shell;
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub mod solution;
pub mod solver;
pub mod temp_path;
