//! Integration tests, which run the binary as its users do. Each file covers one feature, and
//! imports only from [`support`].

mod check;
mod check_directory;
mod explain;
mod generate;
mod input;
mod knight;
mod map;
#[cfg(target_os = "linux")]
mod paste;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod readme;
mod samples;
mod seed_coverage;
mod sheepwalking;
mod streams;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stress_test;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
