//! Runs value iteration once for all cases, and stores an entry for each case as its ring
//! converges.

use super::bellman::{Excess, Neighbors};
use super::grid::{Grid, get_ring_index};
use super::value_iteration::ValueIteration;
use crate::point::{CanonicalPoint, Point};
use crate::simd::Simd;

/// An entry is a cell's excess, and for `--explain` also its dog placement.
pub enum ValueTable<Entry> {
    /// One entry for each case, in input order.
    ByCase(Vec<Entry>),
    /// One entry for each canonical cell up to some `major`, indexed by [`compute_table_index`].
    ByCell(Vec<Entry>),
}

impl<Entry: Copy + Default> ValueTable<Entry> {
    /// Solves `cells`. `build_entry` receives the excesses of a cell and of its neighbors.
    pub fn new(cells: &[Point], build_entry: impl Fn(Excess, Neighbors) -> Entry) -> Self {
        let radius = cells.iter().map(|cell| cell.to_canonical().major).fold(1, u32::max);
        let cell_count = compute_table_index(CanonicalPoint { major: radius, minor: radius }) + 1;
        // Many cases within a small radius repeat cells. A table of the cells is then much smaller
        // than a list of the cases, and needs no sorting.
        if 2 * cell_count < cells.len() {
            let grid = Grid::from_cells(&[Point::new(radius as i32, radius as i32)]);
            let queries = grid.iter_cells().map(|cell| (compute_table_index(cell), cell));
            Self::ByCell(compute_entries(&grid, queries, cell_count, build_entry))
        } else {
            let indices = sort_indices_by_ring(cells).into_iter().map(|index| index as usize);
            let queries = indices.map(|index| (index, cells[index].to_canonical()));
            let grid = Grid::from_cells(cells);
            Self::ByCase(compute_entries(&grid, queries, cells.len(), build_entry))
        }
    }

    /// `cell` must be the cell at `case_index` among those passed to [`Self::new`].
    #[inline(always)]
    fn get_entry(&self, case_index: usize, cell: Point) -> Entry {
        match self {
            Self::ByCase(entries) => entries[case_index],
            Self::ByCell(entries) => entries[compute_table_index(cell.to_canonical())],
        }
    }

    /// Applies `transform` to each of `cells` and its entry. `cells` starts at the case
    /// `start_index`.
    ///
    /// The lookups are random memory accesses. In a separate loop, the CPU overlaps their cache
    /// misses, which it cannot do if they are interleaved with formatting.
    pub fn map_batch<T>(
        &self,
        start_index: usize,
        cells: &[Point],
        transform: impl Fn(Point, Entry) -> T,
    ) -> Vec<T> {
        cells
            .iter()
            .enumerate()
            .map(|(index, &cell)| transform(cell, self.get_entry(start_index + index, cell)))
            .collect()
    }
}

/// Returns a cell's index in the sequence (0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2) and so on.
#[inline(always)]
fn compute_table_index(CanonicalPoint { major, minor }: CanonicalPoint) -> usize {
    major as usize * (major as usize + 1) / 2 + minor as usize
}

/// Returns `entry_count` entries. `queries` yields each entry's index and cell, inner rings first.
fn compute_entries<Entry: Copy + Default>(
    grid: &Grid,
    queries: impl Iterator<Item = (usize, CanonicalPoint)>,
    entry_count: usize,
    build_entry: impl Fn(Excess, Neighbors) -> Entry,
) -> Vec<Entry> {
    let mut solver = ValueIteration::new(grid, Simd::detect_widest());
    let mut entries = vec![Entry::default(); entry_count];
    for (index, cell) in queries {
        let (excess, neighbors) = solver.solve_cell(cell);
        entries[index] = build_entry(excess, neighbors);
    }
    solver.verify_remaining_rings();
    entries
}

/// Returns the indices of `cells` in ascending ring order. The sort keys are freed before the
/// entries are allocated, which reduces the peak memory.
fn sort_indices_by_ring(cells: &[Point]) -> Vec<u32> {
    let ring_indices = cells.iter().map(|cell| get_ring_index(cell.to_canonical()) as u32);
    let mut pairs: Vec<_> = ring_indices.zip(0..).collect();
    pairs.sort_unstable_by_key(|&(ring_index, _)| ring_index);
    pairs.iter().map(|&(_, case_index)| case_index).collect()
}

#[cfg(test)]
mod tests {
    use super::{Point, sort_indices_by_ring};

    /// The indices are live together with the cells and the entries, so they add to the peak
    /// memory.
    #[test]
    fn sorts_indices_outward_in_four_bytes_per_case() {
        let cells = [(0, -9), (2, 2), (-5, 1), (1, 0)].map(|(x, y)| Point::new(x, y));
        let indices = sort_indices_by_ring(&cells);
        assert_eq!(indices, [3, 1, 2, 0]);
        assert_eq!(indices.capacity() * size_of_val(&indices[0]), 4 * 4);
    }
}
