//! Buffers output in memory, so that it takes few system calls.

use super::digits;
use super::line_builder::{LINE_CAPACITY, LineBuilder};
use crate::{point::Point, simd::Simd};

#[derive(Default)]
pub struct OutputBuffer {
    /// It never shrinks, so that each byte is zeroed only once.
    storage: Vec<u8>,
    length: usize,
}

impl OutputBuffer {
    /// Appends one line for each of `items`, formatted by `write_line`.
    #[inline(always)]
    pub fn write_lines<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write_line: impl Fn(T, &mut LineBuilder),
    ) {
        for item in items {
            let mut line = LineBuilder::new(self.reserve_bytes::<LINE_CAPACITY>());
            write_line(item, &mut line);
            self.length += line.push_str("\n").len();
        }
    }

    /// Appends `compute_number(cell)` as a line for each of `cells`, with vector instructions.
    pub fn write_numbers(
        &mut self,
        simd: Simd,
        cells: &[Point],
        compute_number: impl Fn(Point) -> u32,
    ) {
        simd.run_vectorized(
            #[inline(always)]
            |simd| {
                for batch in cells.chunks(digits::NUMBERS_PER_BATCH) {
                    let output = self.reserve_bytes();
                    self.length += digits::write_batch(simd, batch, &compute_number, output);
                }
            },
        );
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.storage[..self.length]
    }

    /// Returns the `N` bytes of spare capacity after the output.
    #[inline(always)]
    fn reserve_bytes<const N: usize>(&mut self) -> &mut [u8; N] {
        if self.storage.len() < self.length + N {
            self.storage.resize(self.length + N.max(4096), 0);
        }
        self.storage[self.length..].first_chunk_mut().expect("the storage has N spare bytes")
    }
}
