//! The standard streams. Unlike `println!`, these functions do not panic on a write error.

use super::error::IoError;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

const ANSI_RED: &str = "\x1b[31m";
const ANSI_GREEN: &str = "\x1b[32m";
const ANSI_RESET: &str = "\x1b[0m";

/// Duplicates the file descriptor of a standard stream, for unbuffered access and metadata.
#[cfg(unix)]
pub fn duplicate_as_file(stream: impl std::os::fd::AsFd) -> Option<std::fs::File> {
    stream.as_fd().try_clone_to_owned().ok().map(Into::into)
}

/// Returns a function that writes to stdout and flushes it.
pub fn create_stdout_writer() -> impl FnMut(&[u8]) -> Result<(), IoError> + Send {
    let mut stdout = open_stdout();
    move |bytes| stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(IoError::Write)
}

/// Prefers a `File`, because `io::Stdout` ignores `EBADF`.
fn open_stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Some(file) = duplicate_as_file(io::stdout()) {
        return Box::new(file);
    }
    Box::new(io::stdout())
}

pub fn print_text(text: &str) -> Result<(), IoError> {
    create_stdout_writer()(text.as_bytes())
}

/// Prints `text`. If colors are enabled, its first line is green or red.
pub fn print_verdict(text: &str, is_accepted: bool) -> Result<(), IoError> {
    match text.split_once('\n') {
        Some((verdict, details)) if is_color_enabled() => {
            let color = if is_accepted { ANSI_GREEN } else { ANSI_RED };
            print_report(&format!("{color}{verdict}{ANSI_RESET}\n{details}"))
        }
        _ => print_report(text),
    }
}

/// Prints `text` and ignores a broken pipe, which must not replace the verdict's exit code.
pub fn print_report(text: &str) -> Result<(), IoError> {
    print_text(text).or_else(|error| if error.is_broken_pipe() { Ok(()) } else { Err(error) })
}

/// Prints `message` as one line on stderr, prefixed with the program name.
pub fn print_diagnostic(message: impl Display) {
    write_stderr(&format!("gridwalk: {message}\n"));
}

pub fn write_stderr(text: &str) {
    // A write error on stderr cannot be reported anywhere.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether stdout is a terminal that should get ANSI colors.
pub fn is_color_enabled() -> bool {
    let get_variable = |name: &str| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && is_color_supported(cfg!(windows), get_variable)
}

/// The legacy Windows console prints ANSI escape sequences literally.
fn is_color_supported(is_windows: bool, get_variable: impl Fn(&str) -> OsString) -> bool {
    let is_disabled = !get_variable("NO_COLOR").is_empty() || get_variable("TERM") == "dumb";
    let is_modern_terminal =
        !get_variable("WT_SESSION").is_empty() || get_variable("TERM_PROGRAM") == "vscode";
    !is_disabled && (is_modern_terminal || !is_windows)
}

#[cfg(test)]
mod tests {
    use super::is_color_supported;

    #[test]
    fn enables_color_on_windows_only_in_known_terminals() {
        let is_supported = |variable, value| {
            is_color_supported(true, |name| if name == variable { value } else { "" }.into())
        };
        assert!(is_supported("WT_SESSION", "1") && is_supported("TERM_PROGRAM", "vscode"));
        assert!(!is_supported("TERM", "xterm") && !is_supported("TERM_PROGRAM", "other"));
    }
}
