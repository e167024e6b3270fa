//! Parses blocks of lines into cells, and reports errors with their line numbers.
//!
//! The meaning of a line depends on the lines before it, yet two threads must parse two blocks
//! concurrently. A block is therefore first parsed speculatively, on the assumption that it
//! contains only cells and perhaps an `END`. The sequential parser then validates that assumption
//! and commits the result. If the assumption is false, the sequential parser parses the block
//! again, so every error has its true line number.

use super::input_format::{Framing, InputFormat};
use super::{fast_path::FastPath, grammar};
use crate::io::error::{IoError, Mismatch};
use crate::io::message::quote_text;
use crate::{point::Point, simd::Simd};

#[derive(Clone)]
pub struct Parser {
    source_name: String,
    format: InputFormat,
    fast_path: FastPath,
    /// Whether an encoding error includes a hint on how to save the file.
    has_encoding_hint: bool,
    line_count: u64,
    case_count: u64,
    /// Known once the first line or the `END` line has been parsed.
    total_case_count: Option<u64>,
}

impl Parser {
    pub fn new(source_name: String, format: InputFormat, simd: Simd) -> Self {
        Self {
            source_name,
            format,
            fast_path: FastPath::new(simd, format.max_coordinate),
            has_encoding_hint: true,
            line_count: 0,
            case_count: 0,
            total_case_count: None,
        }
    }

    pub fn with_encoding_hint(self, has_encoding_hint: bool) -> Self {
        Self { has_encoding_hint, ..self }
    }

    /// Replaces `cells` with the cells of `block`, or on an error with those before the invalid
    /// line.
    pub fn parse_block(&mut self, block: &[u8], cells: &mut Vec<Point>) -> Result<(), IoError> {
        cells.clear();
        let mut offset = 0;
        while offset < block.len() {
            offset += self.parse_lines(block, offset, cells)?;
        }
        Ok(())
    }

    /// Whether the last case has been parsed.
    pub fn is_complete(&self) -> bool {
        self.total_case_count == Some(self.case_count)
    }

    /// Returns an error if the input must not end here.
    pub fn validate_eof(&self) -> Result<(), IoError> {
        let found = match self.total_case_count {
            None if self.case_count == 0 => "empty input",
            Some(total_case_count) if self.case_count < total_case_count => "the end of the input",
            _ => return Ok(()),
        };
        Err(self.build_error(Mismatch { found: found.into(), expected: self.describe_expected() }))
    }

    /// Returns a parser that can start at any block, because it accepts any number of cells.
    pub fn to_speculative(&self) -> Self {
        Self {
            format: InputFormat { framing: Framing::EndKeyword, ..self.format },
            line_count: 0,
            case_count: 0,
            total_case_count: None,
            ..self.clone()
        }
    }

    /// Advances past the block that `speculative` has parsed, if that block is valid in the current
    /// state. Returns whether it is.
    pub fn try_commit(&mut self, speculative: &Self) -> bool {
        let has_end_keyword = speculative.total_case_count.is_some();
        let is_valid = speculative.case_count <= self.get_remaining_capacity()
            && (!has_end_keyword || self.is_awaiting_end_keyword());
        if is_valid {
            self.line_count += speculative.line_count;
            self.case_count += speculative.case_count;
            if has_end_keyword {
                self.total_case_count = Some(self.case_count);
            }
        }
        is_valid
    }

    /// Parses a batch of lines at `block[offset..]` with the fast path, or else one line with the
    /// grammar. Returns the number of bytes consumed.
    pub fn parse_lines(
        &mut self,
        block: &[u8],
        offset: usize,
        cells: &mut Vec<Point>,
    ) -> Result<usize, IoError> {
        let initial_length = cells.len();
        let capacity = self.get_remaining_capacity();
        let consumed = self.fast_path.parse_batch(block, offset, capacity, cells);
        self.line_count += consumed.line_count as u64;
        self.case_count += (cells.len() - initial_length) as u64;
        match consumed.byte_count {
            0 => self.parse_line(&block[offset..], cells),
            byte_count => Ok(byte_count),
        }
    }

    /// Parses the first line of `bytes` with the grammar. Returns the number of bytes consumed.
    pub fn parse_line(&mut self, bytes: &[u8], cells: &mut Vec<Point>) -> Result<usize, IoError> {
        let (line, length) = grammar::split_first_line(bytes, self.has_encoding_hint);
        let result = line.map(grammar::trim_line).and_then(|text| {
            self.advance_state(text, cells)
                .map_err(|expected| Mismatch { found: quote_text(text), expected })
        });
        result.map_err(|mismatch| self.build_error(mismatch))?;
        self.line_count += 1;
        Ok(length)
    }

    /// Consumes the trimmed line `text`. The error describes the expected line.
    fn advance_state(&mut self, text: &str, cells: &mut Vec<Point>) -> Result<(), String> {
        match (self.total_case_count, self.format.framing) {
            _ if text.is_empty() => {}
            _ if self.is_complete() => return Err(self.describe_expected()),
            _ if grammar::has_thousands_separator(text) => {
                return Err(self.describe_expected() + "; " + grammar::THOUSANDS_SEPARATOR_HINT);
            }
            (None, Framing::CountPrefix { .. }) if grammar::parse_cell(text).is_some() => {
                return Err(self.describe_expected() + "; that first line is missing");
            }
            (None, Framing::CountPrefix { max_case_count }) => {
                let total_case_count = grammar::parse_integer(text)
                    .filter(|count| (0..=max_case_count.into()).contains(count))
                    .ok_or_else(|| self.describe_expected())?;
                self.total_case_count = Some(total_case_count as u64);
            }
            (None, Framing::EndKeyword) if grammar::is_end_keyword(text) => {
                self.total_case_count = Some(self.case_count);
            }
            _ => {
                let cell = grammar::parse_cell(text).ok_or_else(|| self.describe_expected())?;
                cells.push(self.format.validate_cell(cell)?);
                self.case_count += 1;
            }
        }
        Ok(())
    }

    fn is_awaiting_end_keyword(&self) -> bool {
        self.total_case_count.is_none() && self.format.framing == Framing::EndKeyword
    }

    /// Returns the maximum number of consecutive cells that may come next.
    fn get_remaining_capacity(&self) -> u64 {
        if self.is_awaiting_end_keyword() {
            u64::MAX
        } else {
            self.total_case_count.unwrap_or(0) - self.case_count
        }
    }

    fn describe_expected(&self) -> String {
        let cell = format!("two integers \"{}\"", self.format.coordinate_names);
        match (self.total_case_count, self.format.framing) {
            (None, Framing::CountPrefix { max_case_count }) => {
                format!("the number of cases, from 0 to {max_case_count}")
            }
            (None, Framing::EndKeyword) => format!("{cell} or END"),
            (Some(_), Framing::EndKeyword) => "nothing after END".into(),
            (Some(total), _) if self.is_complete() => {
                format!("the end of the input, because the number of cases is {total}")
            }
            (Some(total), _) => format!("{cell} for case {} of {total}", self.case_count + 1),
        }
    }

    fn build_error(&self, mismatch: Mismatch) -> IoError {
        let source_name = self.source_name.clone();
        IoError::Parse { source_name, line_number: self.line_count + 1, mismatch }
    }
}

#[cfg(test)]
mod tests {
    use super::{FastPath, Framing, InputFormat, Parser, Point, Simd};

    /// Both paths return the same cells, so the test distinguishes them by `max_coordinate`.
    #[test]
    fn uses_fast_path_for_plain_lines() {
        let framing = Framing::EndKeyword;
        let format = InputFormat { framing, max_coordinate: 5, coordinate_names: "", prompt: "" };
        let mut parser = Parser::new("input".into(), format, Simd::detect_widest());
        parser.fast_path = FastPath::new(Simd::detect_widest(), 9);
        let block = format!("{0}9 9\n{0}", "1 2\n".repeat(40));
        let mut cells = Vec::new();
        parser.parse_block(block.as_bytes(), &mut cells).unwrap();
        assert_eq!(cells[40], Point::new(9, 9));
    }
}
