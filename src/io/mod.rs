//! Input and output for both subcommands. It depends on neither problem.
//!
//! ```text
//!                             pipeline
//!            /                   |                    \
//! bytes -> read -> cells -> (a problem) -> answers -> write -> bytes
//! ```
//!
//! [`pipeline`] passes each block of the input from [`read`] to a problem, and on to
//! [`mod@write`]. All three use [`console`] for the standard streams, and [`error`] and [`message`]
//! for diagnostics.

mod console;
mod error;
mod message;
mod pipeline;
#[cfg(unix)]
mod poll;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use console::{
    is_color_enabled, print_diagnostic, print_report, print_text, print_verdict, write_stderr,
};
pub use error::{IoError, Mismatch};
pub use message::{escape_unprintable, find_special_char, format_count, format_path, quote_text};
pub use pipeline::{CaseReader, create_stdout_sink, stream_cells};
#[cfg(unix)]
pub use poll::poll_readable;
pub use read::block_reader::BlockReader;
pub use read::input_format::{Framing, InputFormat};
pub use read::input_source::InputSource;
pub use read::output_reader::{OutputReader, is_token_separator};
pub use read::{directory, grammar};
pub use write::{line_builder::LineBuilder, output_buffer::OutputBuffer};
