//! Byte operations that the compiler cannot vectorize, each with a portable fallback.

use super::dispatch::{InstructionSet, Simd};
#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64::*, mem::transmute};

/// The number of bytes that [`Simd::gather_suffixes`] needs before its window.
pub const LOOKBEHIND_BYTES: usize = 16;

/// Twelve ASCII digits, one terminator byte, and three bytes of padding.
pub type DigitRow = [u8; 16];

impl Simd {
    /// Returns a mask whose bit `i` is `predicate(bytes[i])`.
    #[inline(always)]
    pub fn compute_mask(self, bytes: &[u8; 64], predicate: impl Fn(u8) -> bool) -> u64 {
        let mut flags = [0; 64];
        for (flag, &byte) in flags.iter_mut().zip(bytes) {
            *flag = if predicate(byte) { 0xff } else { 0 };
        }
        match self.0 {
            InstructionSet::Portable => flags.as_chunks().0.iter().rev().fold(0, |mask, &chunk| {
                // Keep bit `i` of byte `i`; the product sums all eight bytes in the top byte.
                let bits = u64::from_le_bytes(chunk) & 0x8040_2010_0804_0201;
                mask << 8 | bits.wrapping_mul(0x0101_0101_0101_0101) >> 56
            }),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` proves AVX2, and any 64 bytes are a valid pair of vectors.
            InstructionSet::Avx2 => unsafe {
                let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(flags);
                let (low, high) = (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high));
                u64::from(low as u32) | u64::from(high as u32) << 32
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` proves AVX-512BW, and any 64 bytes are a valid vector.
            InstructionSet::Avx512 => unsafe {
                _mm512_movepi8_mask(transmute::<[u8; 64], __m512i>(flags))
            },
        }
    }

    /// Copies the 12 bytes that precede each of up to 32 offsets in a window.
    ///
    /// The window is the last 64 of `bytes`, and the set bits of `end_mask` are the offsets. Each
    /// suffix fills one row of the three `columns`, as big-endian words with the last word first.
    /// Rows after the last suffix may be overwritten too.
    ///
    /// ```text
    /// bytes before an offset   "7 -123456789"
    /// its row                  "6789"  "2345"  "7 -1"
    /// ```
    #[inline(always)]
    pub fn gather_suffixes(
        self,
        bytes: &[u8; LOOKBEHIND_BYTES + 64],
        mut end_mask: u64,
        mut columns: [&mut [u32; 32]; 3],
    ) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` proves VBMI and VBMI2. The loads stay within `bytes`, and any 64
            // bytes are valid as a vector and as words.
            InstructionSet::Avx512 => unsafe {
                let lookbehind = _mm512_broadcast_i32x4(_mm_loadu_si128(bytes.as_ptr().cast()));
                let window = _mm512_loadu_si512(bytes[LOOKBEHIND_BYTES..].as_ptr().cast());
                // The offsets of the set bits, packed into consecutive bytes.
                let offsets = _mm512_maskz_compress_epi8(end_mask, build_index_vector(0, 1));
                for half in 0..2 {
                    // Sixteen offsets, each repeated once for each byte of its word.
                    let offsets =
                        _mm512_permutexvar_epi8(build_index_vector(16 * half as u8, 4), offsets);
                    for (column_index, column) in (0..).zip(&mut columns) {
                        // The distance from the offset back to each byte of this column's word.
                        let distances = _mm512_set1_epi32(0x0403_0201 + column_index * 0x0404_0404);
                        // A negative index selects from the end of `lookbehind`.
                        let indices = _mm512_sub_epi8(offsets, distances);
                        let words = _mm512_permutex2var_epi8(window, indices, lookbehind);
                        column.as_chunks_mut().0[half] = transmute::<__m512i, [u32; 16]>(words);
                    }
                    if end_mask.count_ones() <= 16 {
                        break;
                    }
                }
            },
            _ => {
                // Copying six rows unconditionally costs less than one branch per row.
                for first_row in [0, 6, 12, 18, 24, 30] {
                    for row in first_row..(first_row + 6).min(32) {
                        let offset = end_mask.trailing_zeros() as usize;
                        let suffix = &bytes[offset..][..LOOKBEHIND_BYTES];
                        let words = suffix.as_chunks().0.iter().rev();
                        for (column, &word) in columns.iter_mut().zip(words) {
                            column[row] = u32::from_be_bytes(word);
                        }
                        end_mask &= end_mask.wrapping_sub(1);
                    }
                    if end_mask == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Concatenates `rows` into `output` without their leading zeros and padding, and returns the
    /// length in bytes. `output` must have 16 bytes per row. The last row is not copied: it only
    /// allows a 16-byte read from the middle of the row before it.
    #[inline(always)]
    pub fn join_rows(self, rows: &[DigitRow], output: &mut [u8]) -> usize {
        let mut length = 0;
        #[cfg(target_arch = "x86_64")]
        let mut rows = rows;
        #[cfg(target_arch = "x86_64")]
        while let (InstructionSet::Avx512, Some((chunk, remaining_rows @ [_, ..]))) =
            (self.0, rows.split_first_chunk::<4>())
        {
            // The first byte of each row, in a mask over the 64 bytes of four rows.
            const ROW_STARTS: u64 = 0x0001_0001_0001_0001;
            // SAFETY: `self` proves VBMI2, and any 64 bytes are a valid vector.
            unsafe {
                let chunk = transmute::<[DigitRow; 4], __m512i>(*chunk);
                // The last digit is always significant, so that 0 keeps one digit.
                let significant =
                    _mm512_cmpneq_epi8_mask(chunk, _mm512_set1_epi8(b'0' as i8)) | ROW_STARTS << 11;
                // In each row, subtracting 1 sets the bits below the first significant byte. The
                // other bytes are kept, up to the thirteenth.
                let keep_mask = (significant | !(significant - ROW_STARTS)) & (ROW_STARTS * 0x1fff);
                let joined = _mm512_maskz_compress_epi8(keep_mask, chunk);
                let joined = transmute::<__m512i, [u8; 64]>(joined);
                output[length..length + 64].copy_from_slice(&joined);
                length += keep_mask.count_ones() as usize;
            }
            rows = remaining_rows;
        }
        for pair in rows.windows(2) {
            const LAST_DIGIT: u128 = 1 << (8 * 11);
            let nonzero_digits = u128::from_le_bytes(pair[0]) ^ u128::from_le_bytes([b'0'; 16]);
            let zero_count = (nonzero_digits | LAST_DIGIT).trailing_zeros() as usize / 8;
            // The next row overwrites the excess bytes.
            output[length..length + 16].copy_from_slice(&pair.as_flattened()[zero_count..][..16]);
            length += 13 - zero_count;
        }
        length
    }
}

/// Returns the ascending bytes from `first_index`, each repeated `repeat_count` times.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn build_index_vector(first_index: u8, repeat_count: u8) -> __m512i {
    let mut bytes = [0; 64];
    for (lane, byte) in (0..).zip(&mut bytes) {
        *byte = first_index + lane / repeat_count;
    }
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { transmute::<[u8; 64], __m512i>(bytes) }
}
