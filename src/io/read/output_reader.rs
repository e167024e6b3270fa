//! Reads a solution's output line by line. Unlike an input, it may contain no non-ASCII whitespace.

use super::block_reader::{Block, BlockReader};
use super::grammar;
use crate::io::error::{IoError, Mismatch};
use crate::simd::Simd;

/// Matches the only whitespace that both Code Jam and Kattis allow around the tokens of a line.
pub fn is_token_separator(character: char) -> bool {
    character == ' ' || character == '\t'
}

pub struct OutputReader {
    reader: BlockReader,
    block: Block,
    /// The offset of the next line in `block`.
    offset: usize,
    /// Judges reject a BOM, but an editor adds a leading one and a paste drops it. A leading BOM is
    /// therefore skipped, unless the solution itself has printed it.
    should_skip_bom: bool,
    simd: Simd,
}

impl OutputReader {
    pub fn new(reader: BlockReader) -> Self {
        let should_skip_bom = !reader.is_verbatim;
        let simd = Simd::detect_widest();
        Self { reader, block: Block::default(), offset: 0, should_skip_bom, simd }
    }

    /// Skips buffered lines while they equal those of `expected` byte for byte. Returns their count
    /// and their total length in bytes.
    pub fn skip_equal_lines(&mut self, expected: &[u8]) -> (usize, usize) {
        let buffered = &self.block.as_bytes()[self.offset..];
        let (line_count, length) = count_equal_lines(self.simd, buffered, expected);
        self.offset += length;
        (line_count, length)
    }

    /// Skips the next line if it is buffered and is `expected` followed by CRLF. Returns whether it
    /// is.
    #[inline(always)]
    pub fn skip_crlf_line(&mut self, expected: &[u8]) -> bool {
        let buffered = &self.block.as_bytes()[self.offset..];
        let is_equal = buffered
            .split_at_checked(expected.len())
            .is_some_and(|(line, suffix)| suffix.starts_with(b"\r\n") && line == expected);
        if is_equal {
            self.offset += expected.len() + 2;
        }
        is_equal
    }

    /// Calls `visitor` with the next non-empty line, trimmed, or with `None` at EOF.
    #[inline(always)]
    pub fn visit_next_line<T>(
        &mut self,
        visitor: impl FnOnce(Option<Result<&str, Mismatch>>) -> T,
    ) -> Result<T, IoError> {
        loop {
            if self.offset == self.block.as_bytes().len() {
                self.offset = 0;
                if !self.reader.read_block(&mut self.block)? {
                    return Ok(visitor(None));
                }
            }
            let has_encoding_hint = self.reader.has_encoding_hint();
            let buffered = &self.block.as_bytes()[self.offset..];
            let (line, length) = grammar::split_first_line(buffered, has_encoding_hint);
            self.offset += length;
            let should_skip_bom = std::mem::take(&mut self.should_skip_bom);
            let line = line.map(|text| {
                let after_bom = text.strip_prefix(grammar::BYTE_ORDER_MARK);
                after_bom
                    .filter(|_| should_skip_bom)
                    .unwrap_or(text)
                    .trim_matches(is_token_separator)
            });
            if !matches!(line, Ok("")) {
                return Ok(visitor(Some(line)));
            }
        }
    }
}

/// Returns the number of complete lines in the common prefix of `actual` and `expected`, and their
/// total length in bytes.
///
/// It compares 64-byte chunks and ignores a shorter remainder, so it may miss the last few equal
/// lines. The caller continues line by line.
pub fn count_equal_lines(simd: Simd, actual: &[u8], expected: &[u8]) -> (usize, usize) {
    simd.run_vectorized(
        #[inline(always)]
        |simd| {
            let mut line_count = 0;
            let mut length = 0;
            let chunks = actual.as_chunks::<64>().0.iter().zip(expected.as_chunks::<64>().0);
            for (chunk_index, (actual, expected)) in chunks.enumerate() {
                let mut differences = *actual;
                for (difference, byte) in differences.iter_mut().zip(expected) {
                    *difference ^= byte;
                }
                let unequal_mask = simd.compute_mask(&differences, |byte| byte != 0);
                // The bits below the lowest set bit, or all bits if none is set.
                let prefix_mask = unequal_mask.wrapping_sub(1) & !unequal_mask;
                let line_feeds = simd.compute_mask(actual, |byte| byte == b'\n') & prefix_mask;
                if line_feeds != 0 {
                    line_count += line_feeds.count_ones() as usize;
                    length = 64 * (chunk_index + 1) - line_feeds.leading_zeros() as usize;
                }
                if unequal_mask != 0 {
                    break;
                }
            }
            (line_count, length)
        },
    )
}
