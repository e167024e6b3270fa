//! Value iteration, swept outward from home one ring at a time.
//!
//! Ring `d` is the canonical cells with `major + minor = d`. All of their neighbors lie in rings
//! `d - 1` and `d + 1`, so the updates within a ring are independent, and three rings are all the
//! memory needed.
//!
//! ```text
//! minor
//!   2 |       4  5  6
//!   1 |    2  3  4  5
//!   0 | 0  1  2  3  4      each cell shows its ring
//!     +--------------- major
//! ```
//!
//! **Order.** Cells start at infinity, an upper bound. An outward sweep updates a cell just after
//! its neighbors toward home, so one update is enough. The only cycle is on the axis, where
//! `(d, 0)` and `(d, 1)` depend on each other, so that pair is iterated from a finite initial
//! value. Each takes half of its value from the other, so an iteration reduces the error to a
//! quarter. For `d = 1` it is a half, because both unblocked steps from (1, 1) lead to (1, 0) or
//! its reflection.
//!
//! **Convergence.** A second sweep follows one ring behind, when all four neighbors are final. It
//! changes nothing, but measures the residual: the difference between each stored value and its
//! update. Every move costs 1, so if no residual exceeds some `r < 1`, the grid's true value lies
//! between `V / (1 + r)` and `V / (1 - r)`. Here `r` is [`TOLERANCE`], plus less than 1e-12 for the
//! rounding of one update. A larger residual would abort the program before it prints. No input can
//! cause one: a test sweeps the largest grid, and a smaller grid has bitwise equal values and fewer
//! steps to choose from.
//!
//! **Skipping.** A cell's excess is the expected number of moves that the sheep makes from diagonal
//! cells, as [`super::bellman`] explains. If the sheep starts far from the diagonal, it almost
//! always reaches the axis first, follows it, and touches the diagonal only close to home. By then
//! its starting cell is irrelevant. So V tends to `2 major + 1.5` there, and the difference soon
//! falls below the rounding error of an `f64`.
//!
//! From the axis up to a band along the diagonal, each ring's excesses are therefore bitwise equal
//! to those of the previous ring. With a slope of 1 they would grow from ring to ring, and no cell
//! could be skipped. An update with the same inputs returns the same output, so both sweeps start
//! at the first index where the rings differ. That index is found by comparing them, so the result
//! does not depend on the argument above.
//!
//! The band contains the cells from which the sheep may still reach the diagonal. Off the axis,
//! each move changes `major - minor` by +1 or -1 with equal probability. Such a random walk
//! deviates by about `sqrt(d)` in `d` steps, so the band's width is `O(sqrt(d))`, and `d` rings
//! take `O(d^1.5)`.

use super::bellman::{Excess, INFINITE_EXCESS, Neighbors, SLOPE, TOLERANCE, compute_update};
use super::grid::{Grid, get_ring_index};
use crate::{point::CanonicalPoint, simd::Simd};
use std::{ops::Range, slice::Windows};

/// A sliding window of three rings. `current` is the outermost ring whose convergence is verified.
pub struct ValueIteration<'a> {
    grid: &'a Grid,
    inner: Ring,
    current: Ring,
    outer: Ring,
    /// Below this `minor`, the three rings have equal excesses, and so will every later ring. Those
    /// cells are skipped: a reused buffer already has their values.
    stable_length: usize,
    simd: Simd,
}

#[derive(Clone)]
struct Ring {
    index: usize,
    /// The range of `minor` over the cells that are inside the grid.
    minor_range: Range<usize>,
    /// Indexed by `minor`. Infinite outside `minor_range`, except for the ghost cell.
    excesses: Vec<Excess>,
}

impl<'a> ValueIteration<'a> {
    /// Starts with home as the current ring.
    pub fn new(grid: &'a Grid, simd: Simd) -> Self {
        let excesses = vec![INFINITE_EXCESS; grid.get_max_minor() + 2];
        let inner = Ring { index: 0, minor_range: 0..0, excesses };
        let mut home = Ring { minor_range: 0..1, ..inner.clone() };
        home.excesses[0] = 0.0;
        let mut outer = inner.clone();
        outer.reuse_buffer(1, grid);
        outer.update_cells(&home, 0);
        Self { grid, inner, current: home, outer, stable_length: 0, simd }
    }

    /// Advances to the ring of `cell`, and returns the excesses of `cell` and of its neighbors.
    /// Cells must be requested in ascending ring order, because inner rings are discarded.
    #[inline(always)]
    pub fn solve_cell(&mut self, cell: CanonicalPoint) -> (Excess, Neighbors) {
        self.advance_to_ring(get_ring_index(cell));
        let minor = cell.minor as usize;
        let neighbors = get_neighbors(&self.inner.excesses, &self.outer.excesses, minor);
        (self.current.excesses[minor], neighbors)
    }

    /// Advances to the last ring, so that no value depends on a cell whose residual is unverified.
    pub fn verify_remaining_rings(mut self) {
        self.advance_to_ring(self.grid.get_ring_count() - 1);
    }

    #[inline(always)]
    fn advance_to_ring(&mut self, ring_index: usize) {
        for _ in self.current.index..ring_index {
            self.advance_ring();
        }
    }

    fn advance_ring(&mut self) {
        // Rotate the buffers, so that the inner ring's buffer is reused for the outer ring.
        std::mem::swap(&mut self.inner, &mut self.current);
        std::mem::swap(&mut self.current, &mut self.outer);
        let Self { grid, inner, current, outer, stable_length, simd } = self;
        outer.reuse_buffer(current.index + 1, grid);
        simd.run_vectorized(
            #[inline(always)]
            |_| {
                outer.update_cells(current, *stable_length);
                // The last stable cell has an unstable neighbor at the next `minor`.
                let start_minor = stable_length.saturating_sub(1);
                assert!(
                    current.has_converged(inner, outer, start_minor),
                    "no convergence: a residual in ring {} exceeds the tolerance {TOLERANCE:e}",
                    current.index
                );
            },
        );
        let end_minor = inner.minor_range.end.min(outer.minor_range.end);
        while *stable_length < end_minor
            && inner.excesses[*stable_length] == current.excesses[*stable_length]
            && outer.excesses[*stable_length] == current.excesses[*stable_length]
        {
            *stable_length += 1;
        }
    }
}

impl Ring {
    /// Reassigns the buffer to the ring `index`, and resets the cells that are outside that ring.
    fn reuse_buffer(&mut self, index: usize, grid: &Grid) {
        // The ghost cell may follow `minor_range`.
        let stale_range = self.minor_range.start..self.minor_range.end + 1;
        let minor_range = grid.get_minor_range(index);
        let stale_prefix = stale_range.start..minor_range.start.min(stale_range.end);
        let stale_suffix = minor_range.end..stale_range.end;
        for range in [stale_prefix, stale_suffix] {
            // `get_mut` returns `None` for a range whose start exceeds its end.
            self.excesses.get_mut(range).unwrap_or_default().fill(INFINITE_EXCESS);
        }
        self.index = index;
        self.minor_range = minor_range;
    }

    /// Updates the cells with `minor >= start_minor`, while the next outer ring is still infinite.
    #[inline(always)]
    fn update_cells(&mut self, inner: &Self, start_minor: usize) {
        let range = self.get_off_axis_range(start_minor);
        let windows = inner.iter_windows(&range);
        for (excess, inner_window) in self.excesses[range].iter_mut().zip(windows) {
            *excess = compute_update(get_neighbors(inner_window, &[INFINITE_EXCESS; 3], 1));
        }
        if self.is_axis_included(start_minor) {
            self.iterate_axis(inner);
        }
        self.update_ghost_cell();
    }

    /// Updates `(d, 1)` and `(d, 0)` alternately until they reach a fixed point. The loop
    /// terminates: the update is monotonic even with rounding, so the values move in one direction
    /// through finitely many floats.
    fn iterate_axis(&mut self, inner: &Self) {
        // Any finite initial value converges; the previous ring's excess needs few iterations.
        let mut axis_excess = inner.excesses[0];
        loop {
            self.excesses[0] = axis_excess;
            self.update_ghost_cell();
            let adjacent_excess =
                compute_update([self.excesses[1], axis_excess, INFINITE_EXCESS, INFINITE_EXCESS]);
            let outer_excesses = [INFINITE_EXCESS, adjacent_excess];
            axis_excess = compute_update(get_neighbors(&inner.excesses, &outer_excesses, 0));
            if axis_excess == self.excesses[0] {
                break;
            }
        }
    }

    /// Sets the ghost cell: the cell just across the diagonal, which is a neighbor of diagonal
    /// cells. It has the value of its reflection, but its excess is relative to a `major` that is
    /// one less.
    fn update_ghost_cell(&mut self) {
        let last_minor = self.index / 2;
        if self.index % 2 == 1 && self.minor_range.contains(&last_minor) {
            self.excesses[last_minor + 1] = self.excesses[last_minor] + f64::from(SLOPE);
        }
    }

    /// Whether the residual is at most [`TOLERANCE`] in every cell with `minor >= start_minor`.
    #[inline(always)]
    fn has_converged(&self, inner: &Self, outer: &Self, start_minor: usize) -> bool {
        let is_within_tolerance =
            |excess: Excess, neighbors| (excess - compute_update(neighbors)).abs() <= TOLERANCE;
        let range = self.get_off_axis_range(start_minor);
        let windows = inner.iter_windows(&range).zip(outer.iter_windows(&range));
        // The loop has no early exit, so that the compiler can vectorize it.
        let mut has_converged = true;
        for (&excess, (inner_window, outer_window)) in self.excesses[range].iter().zip(windows) {
            let neighbors = get_neighbors(inner_window, outer_window, 1);
            has_converged &= is_within_tolerance(excess, neighbors);
        }
        if self.is_axis_included(start_minor) {
            let neighbors = get_neighbors(&inner.excesses, &outer.excesses, 0);
            has_converged &= is_within_tolerance(self.excesses[0], neighbors);
        }
        has_converged
    }

    /// For each `minor` in `range`, yields the excesses at `minor - 1`, `minor` and `minor + 1`.
    #[inline(always)]
    fn iter_windows(&self, range: &Range<usize>) -> Windows<'_, Excess> {
        self.excesses[range.start - 1..range.end + 1].windows(3)
    }

    /// Returns the part of `minor_range` from `start_minor` on, without the axis. It never starts
    /// at 0, even when empty, so that [`Self::iter_windows`] can read the preceding index.
    fn get_off_axis_range(&self, start_minor: usize) -> Range<usize> {
        let end = self.minor_range.end.max(1);
        self.minor_range.start.max(start_minor).clamp(1, end)..end
    }

    /// The axis cell depends on the cell at `minor = 1`, so it is skipped only if both are stable.
    fn is_axis_included(&self, start_minor: usize) -> bool {
        start_minor < 2 && self.minor_range.contains(&0)
    }
}

/// Returns the neighbors of the cell at `minor` in the ring between `inner` and `outer`.
#[inline(always)]
fn get_neighbors(inner: &[Excess], outer: &[Excess], minor: usize) -> Neighbors {
    // The cell below the axis is the reflection of the cell above it.
    let minor_down = if minor == 0 { outer[1] } else { inner[minor - 1] };
    [inner[minor], minor_down, outer[minor], outer[minor + 1]]
}

#[cfg(test)]
mod tests {
    use super::{CanonicalPoint, Grid, INFINITE_EXCESS, Simd, ValueIteration};
    use crate::point::Point;

    fn build_grid(coordinates: &[(i32, i32)]) -> Grid {
        let cells: Vec<_> = coordinates.iter().map(|&(x, y)| Point::new(x, y)).collect();
        Grid::from_cells(&cells)
    }

    /// Near the axis, an outward step ties with an inward step, so a small decrease makes it
    /// optimal.
    #[test]
    fn detects_neighbor_decreased_by_one_billionth() {
        let grid = build_grid(&[(200, 200)]);
        for simd in Simd::detect_all() {
            for (minor, decrease) in [(1, 1e-9), (9, 1e-9), (9, 1e-11)] {
                let mut solver = ValueIteration::new(&grid, simd);
                solver.solve_cell(CanonicalPoint { major: 150, minor: 0 });
                solver.outer.excesses[minor] -= decrease;
                let has_converged = solver.current.has_converged(&solver.inner, &solver.outer, 0);
                assert_eq!(has_converged, decrease < 1e-10, "{decrease} at {minor}");
            }
        }
    }

    #[test]
    fn detects_corrupted_value_at_every_index() {
        let grid = build_grid(&[(200, 200)]);
        let mut solver = ValueIteration::new(&grid, Simd::detect_widest());
        solver.solve_cell(CanonicalPoint { major: 150, minor: 0 });
        for minor in solver.current.minor_range.clone() {
            for error in [0.0, 1000.0, 1e-9, -1e-9, f64::INFINITY, f64::NAN] {
                let mut corrupted = solver.current.clone();
                corrupted.excesses[minor] += error;
                let has_converged = corrupted.has_converged(&solver.inner, &solver.outer, 0);
                assert_eq!(has_converged, error == 0.0, "{error} at {minor}");
            }
        }
    }

    #[test]
    #[should_panic = "a residual in ring 6 exceeds the tolerance 1e-10"]
    fn panics_on_corrupted_value_beyond_last_case() {
        let grid = build_grid(&[(5, 0)]);
        let mut solver = ValueIteration::new(&grid, Simd::detect_widest());
        solver.solve_cell(CanonicalPoint { major: 5, minor: 0 });
        solver.outer.excesses[1] += 1000.0;
        solver.verify_remaining_rings();
    }

    #[test]
    fn skips_stable_cells_with_bitwise_equal_results() {
        let inputs: [&[_]; _] =
            [&[(4000, 4000)], &[(3000, 1), (700, 650)], &[(2500, 900), (0, 90)]];
        for cells in inputs {
            let grid = build_grid(cells);
            for simd in Simd::detect_all() {
                let mut solver = ValueIteration::new(&grid, simd);
                let mut reference = ValueIteration::new(&grid, simd);
                for ring_index in 1..grid.get_ring_count() {
                    reference.stable_length = 0;
                    reference.advance_ring();
                    solver.advance_ring();
                    let is_equal = solver.outer.excesses == reference.outer.excesses;
                    assert!(is_equal, "{cells:?}, ring {ring_index}");
                    let stable_length = solver.stable_length;
                    assert!(ring_index != 4000 || stable_length > 1500, "{stable_length}");
                }
            }
        }
    }

    #[test]
    fn clears_stale_values_in_reused_buffer() {
        let grid = build_grid(&[(60, 2), (30, 20)]);
        let mut solver = ValueIteration::new(&grid, Simd::detect_widest());
        for ring_index in 2..grid.get_ring_count() {
            solver.advance_ring();
            for (index, &excess) in solver.outer.excesses.iter().enumerate() {
                // The ghost cell represents its reflection.
                let minor = if 2 * index == ring_index + 1 { index - 1 } else { index };
                let is_in_grid = grid.get_minor_range(ring_index).contains(&minor);
                assert_eq!(excess != INFINITE_EXCESS, is_in_grid, "{ring_index}, {index}");
            }
        }
    }
}
