//! Formats one line of output, several times as fast as `write!`.

use super::digits::{GROUP_DIGITS, split_groups};
use crate::point::Point;

/// The line length is a `u8`, so with this capacity the compiler can prove that a write of up to 16
/// bytes is in bounds, and omits the bounds checks.
pub const LINE_CAPACITY: usize = 256 + 16;
const BILLION: u64 = 1_000_000_000;

/// Builds a line of at most 255 bytes.
pub struct LineBuilder<'a> {
    buffer: &'a mut [u8; LINE_CAPACITY],
    length: u8,
}

impl<'a> LineBuilder<'a> {
    pub fn new(buffer: &'a mut [u8; LINE_CAPACITY]) -> Self {
        Self { buffer, length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) -> &mut Self {
        self.push_prefix(text.as_bytes(), text.len() as u32)
    }

    #[inline(always)]
    pub fn push_u32(&mut self, number: u32) -> &mut Self {
        let [high, middle, low] = split_groups(number);
        match number {
            ..10_000 => self.push_leading_group(number),
            10_000..100_000_000 => self.push_leading_group(middle).push_digits(low, 4),
            _ => self.push_leading_group(high).push_digits(middle, 4).push_digits(low, 4),
        }
    }

    #[inline(always)]
    pub fn push_i32(&mut self, number: i32) -> &mut Self {
        self.push_prefix(b"-", (number < 0).into()).push_u32(number.unsigned_abs())
    }

    /// Appends `billionths / 10^9` with nine decimals.
    #[inline(always)]
    pub fn push_fixed_point(&mut self, billionths: u64) -> &mut Self {
        let [high, middle, low] = split_groups((billionths % BILLION) as u32);
        self.push_u32((billionths / BILLION) as u32).push_str(".");
        self.push_digits(high, 1).push_digits(middle, 4).push_digits(low, 4)
    }

    #[inline(always)]
    pub fn push_point(&mut self, Point { x, y }: Point) -> &mut Self {
        self.push_str("(").push_i32(x).push_str(", ").push_i32(y).push_str(")")
    }

    /// Appends `group` without leading zeros.
    #[inline(always)]
    fn push_leading_group(&mut self, group: u32) -> &mut Self {
        // Setting the low bit gives 0 one digit, and changes no other number's digit count.
        self.push_digits(group, (group as u16 | 1).ilog10() + 1)
    }

    /// Appends the last `digit_count` of the four digits of `group`.
    #[inline(always)]
    fn push_digits(&mut self, group: u32, digit_count: u32) -> &mut Self {
        let digits = GROUP_DIGITS[group as usize] >> (8 * (4 - digit_count));
        self.push_prefix(&digits.to_le_bytes(), digit_count)
    }

    /// Appends `bytes[..byte_count]`. It copies all of `bytes`, because a fixed-size copy is one
    /// instruction, and the next write overwrites the excess.
    #[inline(always)]
    fn push_prefix(&mut self, bytes: &[u8], byte_count: u32) -> &mut Self {
        self.buffer[usize::from(self.length)..][..bytes.len()].copy_from_slice(bytes);
        self.length += byte_count as u8;
        self
    }
}
