//! `--generate`: valid contest inputs that are designed to expose bugs.
//!
//! **Cells.** Uniform random cells almost never hit the edge cases: near the origin, at the maximum
//! coordinate, and along the three boundary lines where a formula changes its case. Each category
//! therefore gets a fixed percentage of the input, with its most effective cells first.
//!
//! **Order.** A solution that keeps state between cases can pass in one order and fail in another.
//! For example, ascending distance fills a memoization table incrementally, which hides a recursion
//! that is too deep. The seeds therefore cycle through three orders, and every input repeats a few
//! cells.
//!
//! **Worst case.** Such a mix takes far less time than a judge's input may. One seed therefore has
//! only cells near the four corners of the coordinate range, to expose a slow solution.

use crate::point::Point;
use crate::problem::Constraints;
use crate::rng::Rng;
use std::collections::BTreeSet;
use std::iter::repeat_with;

pub const WORST_CASE_SEED: u64 = 0;

/// The cells nearest to the origin with all their reflections, for sign and swap errors.
const ALL_REFLECTIONS_PERCENT: usize = 24;
/// The adversarial cells, then one reflection each of the next nearest cells, for wrong base cases.
const NEAR_ORIGIN_PERCENT: usize = 11;
/// Cells at the maximum coordinate, for an overflow or an undersized table.
const MAX_COORDINATE_PERCENT: usize = 15;
/// Cells on and beside the boundary lines, for a formula with a wrong case condition.
const BOUNDARY_LINE_PERCENT: usize = 30;
/// Random cells of every magnitude, for a bug that only mid-range values expose.
const LOG_UNIFORM_PERCENT: usize = 10;
/// Uniform random cells, like most of a judge's.
const UNIFORM_PERCENT: usize = 6;
/// Duplicates of other cells, for stale state from the first occurrence.
const DUPLICATE_PERCENT: usize = 4;

/// The distances of a cell from a boundary line, most effective first.
const LINE_OFFSETS: [i32; 7] = [0, -1, 1, -2, 2, -3, 3];
/// The residues of `major` modulo this value cover those modulo 2, 3, 4 and 6.
const MODULUS: i32 = 12;

/// Returns the cases of the input for `seed`.
pub fn generate_cells(constraints: &Constraints, seed: u64) -> Vec<Point> {
    let rng = &mut Rng::new(seed);
    if seed == WORST_CASE_SEED {
        return generate_corner_cells(constraints, rng);
    }
    let mut cells = generate_distinct_cells(constraints, rng);
    match seed % 3 {
        1 => {} // They are already sorted by distance from the origin.
        2 => cells.reverse(),
        _ => shuffle_cells(&mut cells, rng),
    }
    insert_duplicates(&mut cells, constraints.case_count * DUPLICATE_PERCENT / 100, rng);
    cells
}

/// No cell is a reflection of another, so a solution cannot reuse an answer.
fn generate_corner_cells(constraints: &Constraints, rng: &mut Rng) -> Vec<Point> {
    let Constraints { case_count, max_coordinate, .. } = *constraints;
    let list_row = |minor| (minor..=max_coordinate).map(move |major| Point::new(major, minor));
    let descending_cells = (0..=max_coordinate).rev().flat_map(list_row);
    descending_cells.take(case_count).map(|cell| reflect_randomly(cell, rng)).collect()
}

/// Returns the cells of every category except the duplicates, nearest to the origin first.
fn generate_distinct_cells(constraints: &Constraints, rng: &mut Rng) -> Vec<Point> {
    let max_coordinate = constraints.max_coordinate;
    let mut sampler = CellSampler { constraints, cells: BTreeSet::new() };

    let mut ascending_cells =
        (0..).flat_map(|major| (0..=major).map(move |minor| Point::new(major, minor)));
    sampler.add_cells(ALL_REFLECTIONS_PERCENT, ascending_cells.by_ref().flat_map(list_reflections));
    let next_cells = constraints.adversarial_cells.iter().copied().chain(ascending_cells);
    sampler.add_cells(NEAR_ORIGIN_PERCENT, next_cells.map(|cell| reflect_randomly(cell, rng)));

    let extremes = [Point::new(max_coordinate, 0), Point::new(max_coordinate, max_coordinate)];
    let extremes = extremes.into_iter().flat_map(list_reflections);
    let line_ends = cycle_boundary_lines()
        .map(|(round, line)| reflect_randomly(line.get_cell(max_coordinate - round), rng));
    sampler.add_cells(MAX_COORDINATE_PERCENT, extremes.chain(line_ends));

    // Each round uses the next residue, with a random quotient.
    let first_residue = rng.sample_below(MODULUS as usize) as i32;
    let line_cells = cycle_boundary_lines().map(|(round, line)| {
        let magnitude = rng.sample_log_uniform((max_coordinate - 3 * MODULUS).into()).abs() as i32;
        let major = (magnitude / MODULUS + 1) * MODULUS + (first_residue + round) % MODULUS;
        reflect_randomly(line.get_cell(major), rng)
    });
    sampler.add_cells(BOUNDARY_LINE_PERCENT, line_cells);

    let max_magnitude = max_coordinate.into();
    sampler.add_cells(LOG_UNIFORM_PERCENT, sample_cells(|| rng.sample_log_uniform(max_magnitude)));
    sampler.add_cells(UNIFORM_PERCENT, sample_cells(|| rng.sample_signed(max_magnitude)));
    sampler.cells.into_iter().map(|(_, cell)| cell).collect()
}

struct CellSampler<'a> {
    constraints: &'a Constraints,
    /// Each cell is keyed by its squared norm, so the set is sorted by distance from the origin.
    cells: BTreeSet<(u64, Point)>,
}

impl CellSampler<'_> {
    /// Adds valid, distinct cells from `candidates` until they fill `percent` of the input.
    fn add_cells(&mut self, percent: usize, mut candidates: impl Iterator<Item = Point>) {
        let target_count = self.cells.len() + self.constraints.case_count * percent / 100;
        while self.cells.len() < target_count
            && let Some(cell) = candidates.next()
        {
            if self.constraints.is_cell_valid(cell) {
                self.cells.insert((cell.compute_squared_norm(), cell));
            }
        }
    }
}

/// A line at a fixed `offset` from the axis, from `major = 2 minor`, or from the diagonal.
#[derive(Clone, Copy)]
struct BoundaryLine {
    /// 0 for the axis, 1 for `major = 2 minor` and 2 for the diagonal.
    doubled_slope: i32,
    offset: i32,
}

impl BoundaryLine {
    fn get_cell(self, major: i32) -> Point {
        Point::new(major, major * self.doubled_slope / 2 + self.offset)
    }
}

/// Yields every line with round 0, then every line with round 1, and so on indefinitely.
fn cycle_boundary_lines() -> impl Iterator<Item = (i32, BoundaryLine)> {
    let lines = LINE_OFFSETS
        .map(|offset| [0, 1, 2].map(|doubled_slope| BoundaryLine { doubled_slope, offset }));
    (0..).flat_map(move |round| lines.into_iter().flatten().map(move |line| (round, line)))
}

fn sample_cells(mut sample_coordinate: impl FnMut() -> i64) -> impl Iterator<Item = Point> {
    repeat_with(move || Point::new(sample_coordinate() as i32, sample_coordinate() as i32))
}

/// Either coordinate may be negated, and the two may be swapped.
fn list_reflections(Point { x, y }: Point) -> [Point; 8] {
    [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
        .map(|(x, y)| Point::new(x, y))
}

fn reflect_randomly(cell: Point, rng: &mut Rng) -> Point {
    list_reflections(cell)[rng.sample_below(8)]
}

/// The Fisher-Yates shuffle.
fn shuffle_cells(cells: &mut [Point], rng: &mut Rng) {
    for index in 1..cells.len() {
        cells.swap(index, rng.sample_below(index + 1));
    }
}

/// Duplicates `duplicate_count` cells: half at the end, and half directly after the original.
fn insert_duplicates(cells: &mut Vec<Point>, duplicate_count: usize, rng: &mut Rng) {
    let original_count = cells.len();
    for _ in 0..duplicate_count / 2 {
        cells.push(cells[rng.sample_below(original_count - 1)]);
    }
    for _ in duplicate_count / 2..duplicate_count {
        let index = rng.sample_below(original_count);
        cells.insert(index, cells[index]);
    }
}
