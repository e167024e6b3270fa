//! The resource limits of one run.

use std::time::Duration;

/// Code Jam's limits, so that the defaults reject no solution that Code Jam would accept.
pub const DEFAULT_LIMITS: Limits =
    Limits { time_limit: Duration::from_secs(10), memory_limit: Megabytes(1024) };

/// An infinite loop of unbuffered writes should exceed this before the default time limit. In
/// Python, it would not reach the 8 MiB that Kattis allows.
pub const OUTPUT_LIMIT_BASE: Megabytes = Megabytes(1);
/// This is twice the length of the longest answer.
pub const OUTPUT_LIMIT_BYTES_PER_CASE: u64 = 64;

/// Returns the maximum size of stdout in bytes.
pub fn compute_output_limit(case_count: usize) -> u64 {
    OUTPUT_LIMIT_BASE.to_bytes() + OUTPUT_LIMIT_BYTES_PER_CASE * case_count as u64
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// Applies to the wall time.
    pub time_limit: Duration,
    pub memory_limit: Megabytes,
}

/// A size in units of 2^20 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Megabytes(pub u32);

impl Megabytes {
    pub fn to_bytes(self) -> u64 {
        u64::from(self.0) << 20
    }
}
