//! SIMD support.
//!
//! [`dispatch`] selects the instruction set at run time. [`bytes`] has the three operations that
//! need intrinsics for each instruction set.

#![allow(unsafe_code)]

mod bytes;
mod dispatch;

pub use bytes::{DigitRow, LOOKBEHIND_BYTES};
pub use dispatch::Simd;
