//! The fast path, which parses plain lines and leaves all others to the grammar.
//!
//! A plain line is empty, or two integers of up to ten digits, each with an optional `-`, among
//! spaces and tabs. It ends in LF or CRLF. Every byte of it is validated, in two passes.
//!
//! **Match.** Load 64 bytes from the start of a line, and compute a bit mask for each byte class.
//! A mask of cursors, one for each line, then advances through all of those lines in parallel.
//! Adding a class to the cursors carries each past its run of that class, and `&` drops a cursor
//! that is on an unexpected byte. A line is plain if its cursor reaches its LF, shown here as `$`.
//!
//! ```text
//! bytes     12 -345$7 x$-6 78$
//! starts    ^       ^   ^
//! x ends      ^      ^    ^
//! y ends           ^         ^
//! ```
//!
//! **Decode.** The twelve bytes before the end of each number are copied to three columns of words.
//! Every number then has the same layout and needs no branch, so the compiler vectorizes the loop.

use crate::point::Point;
use crate::simd::{LOOKBEHIND_BYTES, Simd};

const WINDOW_BYTES: usize = 64;
const MAX_NUMBERS_PER_WINDOW: usize = WINDOW_BYTES / "0 ".len();
/// The number of lines that are matched before they are decoded. Their columns fit the L1 cache.
///
/// Empty lines count too. If a batch is rejected, for example for a number out of range, the parser
/// parses one line with the grammar and retries from the next. An unbounded batch would make that
/// quadratic.
const LINES_PER_BATCH: usize = 256;

/// Each number has one word in each column: its last four bytes, the four before, and four more.
type Columns = [[u32; 2 * LINES_PER_BATCH + MAX_NUMBERS_PER_WINDOW]; 3];

#[derive(Clone)]
pub struct FastPath {
    simd: Simd,
    max_coordinate: u32,
    columns: Box<Columns>,
}

/// The part of a block that the fast path has consumed.
#[derive(Default)]
pub struct Consumed {
    pub byte_count: usize,
    pub line_count: usize,
}

/// The plain lines at the start of a window, as bit masks.
struct LineMasks {
    line_feeds: u64,
    /// The byte that follows each number.
    number_ends: u64,
}

impl FastPath {
    pub fn new(simd: Simd, max_coordinate: u32) -> Self {
        Self { simd, max_coordinate, columns: Box::new([[0; _]; _]) }
    }

    /// Parses one batch of plain lines at `block[offset..]`, and appends their cells to `cells`.
    ///
    /// It consumes nothing near either end of the block, because it loads whole windows and their
    /// lookbehind. It also consumes nothing if a number exceeds `max_coordinate` or the batch has
    /// more than `max_cell_count` cells, so that every error comes from the grammar.
    pub fn parse_batch(
        &mut self,
        block: &[u8],
        offset: usize,
        max_cell_count: u64,
        cells: &mut Vec<Point>,
    ) -> Consumed {
        self.simd.run_vectorized(
            #[inline(always)]
            |simd| {
                let (consumed, number_count) = fill_columns(simd, block, offset, &mut self.columns);
                let max_magnitude = decode_columns(&mut self.columns, number_count);
                if max_magnitude > self.max_coordinate || number_count as u64 / 2 > max_cell_count {
                    return Consumed::default();
                }
                let pairs = self.columns[0][..number_count].as_chunks().0.iter();
                cells.extend(pairs.map(|&[x, y]| Point::new(x.cast_signed(), y.cast_signed())));
                consumed
            },
        )
    }
}

/// Fills `columns` from the plain lines at `block[offset..]`. Also returns the count of numbers.
#[inline(always)]
fn fill_columns(
    simd: Simd,
    block: &[u8],
    offset: usize,
    columns: &mut Columns,
) -> (Consumed, usize) {
    // `remaining` always starts `LOOKBEHIND_BYTES` before the next line.
    let input = if offset < LOOKBEHIND_BYTES { &[] } else { &block[offset - LOOKBEHIND_BYTES..] };
    let mut remaining = input;
    let mut line_count = 0;
    let mut number_count = 0;
    while line_count < LINES_PER_BATCH
        && let Some(bytes) = remaining.first_chunk::<{ LOOKBEHIND_BYTES + WINDOW_BYTES }>()
        && let Some(window) = bytes.last_chunk()
        && let Some(LineMasks { line_feeds, number_ends }) = match_lines(simd, window)
        && let [Some(low), Some(middle), Some(high)] =
            columns.each_mut().map(|column| column[number_count..].first_chunk_mut())
    {
        simd.gather_suffixes(bytes, number_ends, [low, middle, high]);
        number_count += number_ends.count_ones() as usize;
        line_count += line_feeds.count_ones() as usize;
        // The next window starts after the last matched line.
        remaining = &remaining[WINDOW_BYTES - line_feeds.leading_zeros() as usize..];
    }
    (Consumed { byte_count: input.len() - remaining.len(), line_count }, number_count)
}

/// Bit `i` of every mask represents `window[i]`. Returns `None` if the first line is not plain or
/// does not end within `window`.
#[inline(always)]
fn match_lines(simd: Simd, window: &[u8; WINDOW_BYTES]) -> Option<LineMasks> {
    let mut line_feeds = simd.compute_mask(window, |byte| byte == b'\n');
    let digits = simd.compute_mask(window, |byte| byte.is_ascii_digit());
    let minus_signs = simd.compute_mask(window, |byte| byte == b'-');
    let whitespace = simd.compute_mask(window, |byte| byte == b' ' || byte == b'\t');
    let carriage_returns = simd.compute_mask(window, |byte| byte == b'\r');
    // The starts of runs of 2, 4, 8 and 11 digits. Each run is two shorter, possibly overlapping
    // runs.
    let two_digits = digits & (digits >> 1);
    let four_digits = two_digits & (two_digits >> 2);
    let eight_digits = four_digits & (four_digits >> 4);
    let eleven_digits = eight_digits & (eight_digits >> 3);

    let skip_run = |cursors: u64, class: u64| cursors.wrapping_add(class) & !class;
    let skip_optional = |cursors: u64, class: u64| cursors.wrapping_add(cursors & class);
    let skip_number = |cursors: u64| {
        skip_run(skip_optional(cursors, minus_signs) & digits & !eleven_digits, digits)
    };
    let x_starts = skip_run(line_feeds << 1 | 1, whitespace);
    let x_ends = skip_number(x_starts);
    let y_ends = skip_number(skip_run(x_ends & whitespace, whitespace));
    // On an empty line, the first cursor is already at the end.
    let line_ends = skip_run(y_ends, whitespace) | x_starts;
    let unmatched_lines = line_feeds & !skip_optional(line_ends, carriage_returns);
    if unmatched_lines != 0 {
        // Keep only the lines before the first unmatched line. The next window starts after the
        // last line that is kept, so branchless code would make it depend on all of the matching
        // above. With a branch, the CPU predicts that all lines are plain and runs speculatively.
        mark_cold_path();
        line_feeds &= (1 << unmatched_lines.trailing_zeros()) - 1;
    }
    let complete_lines = u64::MAX.checked_shr(line_feeds.leading_zeros())?;
    Some(LineMasks { line_feeds, number_ends: (x_ends | y_ends) & complete_lines })
}

/// Prevents the compiler from converting the enclosing branch to a conditional move.
#[cold]
fn mark_cold_path() {}

/// Decodes `number_count` numbers into the first column, and returns their maximum magnitude.
#[inline(always)]
fn decode_columns([low, middle, high]: &mut Columns, number_count: usize) -> u32 {
    let mut max_magnitude = 0;
    for ((low, &middle), &high) in low[..number_count].iter_mut().zip(&*middle).zip(&*high) {
        let (bits, magnitude) = decode_number([*low, middle, high]);
        *low = bits;
        max_magnitude = max_magnitude.max(magnitude);
    }
    max_magnitude
}

/// Returns a number's two's complement bits and its magnitude. If the number overflows an `i32`,
/// the magnitude exceeds `i32::MAX`.
///
/// It reads four bytes at a time, backward from the last digit, up to the byte before the number.
/// Matching has shown that this byte is a minus sign, whitespace or a line ending, so a few bits
/// classify it: only digits have bit 4 set, and only the minus sign has both bits 2 and 5.
#[inline(always)]
fn decode_number(words: [u32; 3]) -> (u32, u32) {
    // 1 until a word contains a non-digit. The words after that one contribute nothing.
    let mut is_in_number = 1;
    let mut minus_sign = 0;
    let mut groups = [0; 3];
    for (group, word) in groups.iter_mut().zip(words) {
        let non_digits = (!word >> 4) & 0x0101_0101;
        // `non_digits` is 1 in each byte that is not a digit. Subtracting 1 clears the lowest such
        // byte and fills the bytes below it, which are the number's digits, with ones.
        let borrowed = non_digits.wrapping_sub(is_in_number);
        minus_sign |= non_digits & !borrowed & (word >> 2) & (word >> 5);
        is_in_number &= u32::from(non_digits == 0);

        let digits = word & borrowed & !non_digits & 0x0f0f_0f0f;
        // For the digits `abcd`, the first product forms the numbers `ab` and `cd` side by side,
        // and the second forms `100 ab + cd` in the upper half.
        let pairs = (digits.wrapping_mul(256 + 10) >> 8) & 0x00ff_00ff;
        *group = pairs.wrapping_mul(65_536 + 100) >> 16;
    }
    let [low, middle, high] = groups;
    // `high` is clamped, so that the sum cannot wrap around to a valid coordinate.
    let magnitude = low + middle * 10_000 + high.min(41) * 100_000_000;
    let bits = if minus_sign == 0 { magnitude } else { magnitude.wrapping_neg() };
    (bits, magnitude)
}
