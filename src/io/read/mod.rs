//! Parses bytes into cells, and a solution's output into lines.
//!
//! - [`input_source`] and [`directory`] locate the bytes. [`block_reader`] reads them in blocks of
//!   complete lines, and [`terminal`] detects the end of a paste.
//! - [`grammar`] defines one line of an input. [`parser`] validates the sequence of lines against a
//!   problem's [`input_format`].
//! - [`fast_path`] parses plain lines in bulk. It changes no cell and no error.
//! - [`output_reader`] reads a solution's output under the judges' stricter rules.

pub mod block_reader;
pub mod directory;
mod fast_path;
pub mod grammar;
pub mod input_format;
pub mod input_source;
pub mod output_reader;
pub mod parser;
mod terminal;
