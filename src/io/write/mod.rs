//! Formats answers as bytes: [`output_buffer`] collects lines, [`line_builder`] formats one line,
//! and [`digits`] converts integers to decimal.

pub mod digits;
pub mod line_builder;
pub mod output_buffer;
