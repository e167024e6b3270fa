//! Reads a file, stdin or a byte vector in blocks of complete lines.

use super::grammar::{MAX_LINE_BYTES, is_line_ending};
use super::input_source::{FileId, InputSource};
use super::terminal::{Device, TerminalReader};
use crate::io::console;
use crate::io::error::IoError;
use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// Large enough to amortize system calls, and small enough to stay in a core's cache.
pub const BLOCK_BYTES: usize = 128 << 10;

pub struct BlockReader {
    /// The name that messages use.
    pub name: String,
    /// Whether the bytes come directly from a program, so that no editor has added a BOM or changed
    /// the encoding.
    pub is_verbatim: bool,
    /// The size of a regular file or a byte vector. Unlike a pipe, these never block a read.
    pub size_bytes: Option<u64>,
    file_id: Option<FileId>,
    stream: Stream,
    /// The bytes after the last line ending of the previous read.
    partial_line: Vec<u8>,
    /// Whether the previous block ended in CR, so that a following LF completes a CRLF.
    is_after_cr: bool,
    is_eof: bool,
}

enum Stream {
    Terminal(TerminalReader),
    Other(Box<dyn Read + Send>),
}

/// A reusable buffer of complete lines. Only a final or an overlong line lacks its line ending.
#[derive(Default)]
pub struct Block {
    buffer: Vec<u8>,
    length: usize,
}

impl Block {
    pub fn as_bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

impl BlockReader {
    pub fn new(name: String, stream: impl Read + Send + 'static) -> Self {
        Self::from_stream(name, Stream::Other(Box::new(stream)))
    }

    fn from_terminal(name: String, device: Device) -> Self {
        Self::from_stream(name, Stream::Terminal(TerminalReader::new(device)))
    }

    fn from_stream(name: String, stream: Stream) -> Self {
        Self {
            name,
            is_verbatim: false,
            size_bytes: None,
            file_id: None,
            stream,
            partial_line: Vec::new(),
            is_after_cr: false,
            is_eof: false,
        }
    }

    pub fn open_source(source: &InputSource) -> Result<Self, IoError> {
        let name = source.format_name();
        match source {
            InputSource::Stdin => Ok(Self::from_stdin(name)),
            InputSource::Arguments(text) => Ok(Self::from_bytes(name, text.clone().into())),
            InputSource::File(path) => match File::open(path) {
                Ok(file) => Ok(Self::from_file(name, file)),
                Err(cause) => Err(IoError::Read { source_name: name, cause }),
            },
        }
    }

    /// Rejects a special file without opening it, because opening a FIFO can block indefinitely.
    pub fn open_regular_file(path: &Path) -> Result<Self, IoError> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(IoError::from_path(path, io::Error::other("not a regular file")));
        }
        Self::open_source(&InputSource::File(path.into()))
    }

    /// Opens `input` and `output`. They must be distinct streams, or they would race for the bytes.
    pub fn open_pair(input: &InputSource, output: &InputSource) -> Result<[Self; 2], IoError> {
        // Opening one FIFO twice can block indefinitely, so that is detected beforehand.
        if input == output || input.is_same_fifo(output) {
            return Err(IoError::SameStream);
        }
        // Other files are compared once open: on macOS, the path `/dev/stdin` has its own inode.
        let (input, output) = (Self::open_source(input)?, Self::open_source(output)?);
        let is_same_file = input.file_id.is_some() && input.file_id == output.file_id;
        if is_same_file || (input.is_terminal() && output.is_terminal()) {
            return Err(IoError::SameStream);
        }
        Ok([input, output])
    }

    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Self {
        Self { size_bytes: Some(bytes.len() as u64), ..Self::new(name, io::Cursor::new(bytes)) }
    }

    fn from_stdin(name: String) -> Self {
        let stdin = io::stdin();
        // Only a `File` provides metadata.
        #[cfg(unix)]
        if let Some(file) = console::duplicate_as_file(&stdin) {
            return Self::from_file(name, file);
        }
        #[cfg(not(unix))]
        if stdin.is_terminal() {
            return Self::from_terminal(name, Box::new(stdin));
        }
        Self::new(name, stdin)
    }

    fn from_file(name: String, file: File) -> Self {
        if file.is_terminal() {
            #[cfg(not(unix))]
            let file = Box::new(file);
            return Self::from_terminal(name, file);
        }
        let metadata = file.metadata().ok();
        Self {
            file_id: metadata.as_ref().and_then(FileId::from_metadata),
            size_bytes: metadata.filter(Metadata::is_file).map(|metadata| metadata.len()),
            ..Self::new(name, file)
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.stream, Stream::Terminal(_))
    }

    /// Makes a brief silence count as EOF, if the stream is a terminal.
    pub fn enable_silence_timeout(&mut self) {
        if let Stream::Terminal(terminal) = &mut self.stream {
            terminal.enable_silence_timeout();
        }
    }

    /// Whether an encoding error should suggest saving the file again, because that can fix it.
    pub fn has_encoding_hint(&self) -> bool {
        !self.is_verbatim && !self.is_terminal()
    }

    /// Prints `prompt` on stderr if the stream is a terminal.
    pub fn print_prompt(&self, prompt: &str) {
        if self.is_terminal() {
            console::print_diagnostic(prompt);
        }
    }

    /// Refills `block`, and returns false at EOF. It returns as soon as it has a complete line, so
    /// that a program at the other end of a pipe receives each answer immediately.
    pub fn read_block(&mut self, block: &mut Block) -> Result<bool, IoError> {
        let buffer = &mut block.buffer;
        if buffer.is_empty() {
            // Zeroing `BLOCK_BYTES` takes longer than checking an input of contest size.
            let capacity = self.size_bytes.unwrap_or(u64::MAX).min(BLOCK_BYTES as u64) as usize;
            *buffer = vec![0; capacity.max(2 * MAX_LINE_BYTES)];
        }
        let mut end = self.partial_line.len();
        buffer[..end].copy_from_slice(&self.partial_line);
        block.length = loop {
            // An overlong line is returned incomplete, because it may never end.
            if self.is_eof || end > MAX_LINE_BYTES {
                break end;
            }
            let start = end;
            end += self.read_bytes(&mut buffer[start..])?;
            if std::mem::take(&mut self.is_after_cr) && buffer[..end].starts_with(b"\n") {
                buffer.copy_within(1..end, 0);
                end -= 1;
            }
            if let Some(index) = buffer[start..end].iter().rposition(|&byte| is_line_ending(byte)) {
                self.is_after_cr = buffer[end - 1] == b'\r';
                break start + index + 1;
            }
        };
        buffer[block.length..end].clone_into(&mut self.partial_line);
        Ok(block.length > 0)
    }

    fn read_bytes(&mut self, buffer: &mut [u8]) -> Result<usize, IoError> {
        let stream: &mut dyn Read = match &mut self.stream {
            Stream::Terminal(terminal) => terminal,
            Stream::Other(stream) => stream,
        };
        loop {
            match stream.read(buffer) {
                Ok(byte_count) => {
                    self.is_eof = byte_count == 0;
                    return Ok(byte_count);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(IoError::Read { source_name: self.name.clone(), cause }),
            }
        }
    }
}
