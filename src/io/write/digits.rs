//! Converts integers to decimal digits without branches, so that the compiler can vectorize it.

use crate::point::Point;
use crate::simd::{DigitRow, Simd};

/// The count of numbers that are formatted before they are copied out. They fit the L1 cache.
pub const NUMBERS_PER_BATCH: usize = 256;

/// [`encode_group`] of every group. For a single number, this table is faster than the arithmetic.
pub static GROUP_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut group = 0;
    while group < table.len() {
        table[group] = encode_group(group as u32);
        group += 1;
    }
    table
};

/// Returns the four ASCII digits of `group`, which is below 10,000, with the first in the low byte.
#[inline(always)]
const fn encode_group(group: u32) -> u32 {
    // In this range, multiplying by 5243 / 2^19 divides by 100, and by 103 / 2^10 divides by 10.
    // So 1234 becomes 12 and 34 in the two halves of a word, and one product then splits both.
    let hundreds = (group * 5243) >> 19;
    let pairs = hundreds | (group - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f;
    tens | (pairs - tens * 10) << 8 | u32::from_le_bytes(*b"0000")
}

/// Returns `number` in base 10,000, most significant group first.
#[inline(always)]
pub fn split_groups(number: u32) -> [u32; 3] {
    let (high, upper) = (number / 100_000_000, number / 10_000);
    [high, upper - high * 10_000, number - upper * 10_000]
}

/// Writes `compute_number(cell)` as a line for each of up to [`NUMBERS_PER_BATCH`] `cells`. Returns
/// the number of bytes written to `output`.
///
/// Each number is first formatted with twelve digits in its own row, so that all numbers take the
/// same instructions. Joining the rows then drops the leading zeros.
#[inline(always)]
pub fn write_batch(
    simd: Simd,
    cells: &[Point],
    compute_number: impl Fn(Point) -> u32,
    output: &mut [u8; NUMBERS_PER_BATCH * size_of::<DigitRow>()],
) -> usize {
    let mut numbers = [0; NUMBERS_PER_BATCH];
    for (number, &cell) in numbers.iter_mut().zip(cells) {
        *number = compute_number(cell);
    }
    let mut rows = [DigitRow::default(); NUMBERS_PER_BATCH + 1];
    for (row, &number) in rows.iter_mut().zip(&numbers) {
        let [high, middle, low] = split_groups(number).map(encode_group);
        let words = [high, middle, low, b'\n'.into()];
        for (bytes, word) in row.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_le_bytes();
        }
    }
    simd.join_rows(&rows[..=cells.len()], output)
}
