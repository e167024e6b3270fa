//! The Bellman update: a cell's value from its neighbors' values, under the best dog placement.
//!
//! A cell does not store its value V, but its *excess*, `V - 2 major`. The factor 2 comes from the
//! optimal policy. Off the diagonal, exactly one of the sheep's two unblocked steps decreases
//! `major`, so each unit of `major` costs two moves on average. On the diagonal, neither step
//! decreases it. The excess is therefore the expected number of moves that the sheep makes from
//! diagonal cells. Storing it has two advantages:
//!
//! - It is small. An `f64` near 1,000 accumulates enough rounding error to change the ninth decimal
//!   of some values.
//! - Far from the diagonal it is the same for every cell, so [`super::value_iteration`] can skip
//!   those cells.
//!
//! The update assumes none of this. It adds back the differences in `major` before it compares the
//! neighbors, so any other slope than 2 would give the same V, up to rounding.

use crate::point::Point;
use Direction::{MajorDown, MajorUp, MinorDown, MinorUp};

/// A cell's value minus [`SLOPE`] times its `major`.
pub type Excess = f64;

/// The cost of one unit of `major`, in moves.
pub const SLOPE: u32 = 2;

/// The excess of a cell that is outside the grid, not yet updated, or blocked by a dog.
pub const INFINITE_EXCESS: Excess = f64::INFINITY;

/// The maximum residual that counts as converged, and the maximum difference that counts as a tie.
pub const TOLERANCE: f64 = 1e-10;

/// Returns V, the expected number of moves.
pub fn compute_value(cell: Point, excess: Excess) -> f64 {
    f64::from(SLOPE * cell.to_canonical().major) + excess
}

/// Returns V in billionths of a move, rounded to nearest. The two terms are added as integers,
/// which avoids the rounding of the sum in [`compute_value`].
#[inline(always)]
pub fn compute_billionths(cell: Point, excess: Excess) -> u64 {
    // An excess is never negative, and x86 converts to a signed integer faster.
    let excess = (excess * 1e9 + 0.5) as i64;
    u64::from(SLOPE * cell.to_canonical().major) * 1_000_000_000 + excess as u64
}

/// A step from a canonical cell, named after the coordinate that it decrements or increments.
#[derive(Clone, Copy, Default)]
enum Direction {
    #[default]
    MajorDown,
    MinorDown,
    MajorUp,
    MinorUp,
}

impl Direction {
    fn to_vector(self) -> Point {
        match self {
            MajorDown => Point::new(-1, 0),
            MinorDown => Point::new(0, -1),
            MajorUp => Point::new(1, 0),
            MinorUp => Point::new(0, 1),
        }
    }
}

/// The excesses of the neighbors of a canonical cell, in the order of [`Direction`].
pub type Neighbors = [Excess; 4];

/// Returns the minimum over all six placements, which leaves the two smallest neighbors unblocked.
#[inline(always)]
pub fn compute_update(neighbors: Neighbors) -> Excess {
    let [major_down, minor_down, major_up, minor_up] = normalize_neighbors(neighbors);
    // The best placement leaves unblocked either both steps toward home, or else the better step
    // away from home and the best of the other three.
    let inward_sum = major_down + minor_down;
    let outward_sum =
        min(major_up, minor_up) + min(min(major_down, minor_down), max(major_up, minor_up));
    1.0 + min(inward_sum, outward_sum) / 2.0
}

/// Returns the neighbors' values minus `2 major`, for the `major` of the central cell. Their own
/// excesses are not comparable, because two of them have a different `major`.
#[inline(always)]
fn normalize_neighbors([major_down, minor_down, major_up, minor_up]: Neighbors) -> [f64; 4] {
    [major_down - f64::from(SLOPE), minor_down, major_up + f64::from(SLOPE), minor_up]
}

// One instruction each. `f64::min` and `f64::max` need more, to handle a NaN that cannot occur.
#[inline(always)]
fn min(left: f64, right: f64) -> f64 {
    if right < left { right } else { left }
}

#[inline(always)]
fn max(left: f64, right: f64) -> f64 {
    if right > left { right } else { left }
}

/// The two directions that the dogs block.
#[derive(Clone, Copy, Default)]
pub struct Placement([Direction; 2]);

impl Placement {
    /// The placements that block the cells farthest from home come first, so that they win ties.
    const ALL: [[Direction; 2]; 6] = [
        [MajorUp, MinorUp],
        [MajorUp, MinorDown],
        [MajorUp, MajorDown],
        [MinorUp, MinorDown],
        [MinorUp, MajorDown],
        [MinorDown, MajorDown],
    ];

    /// Returns the placement that attains the minimum in [`compute_update`].
    pub fn find_optimal(neighbors: Neighbors) -> Self {
        let is_optimal = |blocked_directions: &[Direction; 2]| {
            let mut unblocked = neighbors;
            for &direction in blocked_directions {
                unblocked[direction as usize] = INFINITE_EXCESS;
            }
            compute_update(unblocked) <= compute_update(neighbors) + TOLERANCE
        };
        Self(Self::ALL.into_iter().find(is_optimal).expect("one placement attains the minimum"))
    }

    /// Returns the dogs' cells when the sheep is on `cell`, from west to east.
    pub fn get_dog_cells(self, cell: Point) -> [Point; 2] {
        let [first, second] =
            self.0.map(|direction| cell.add_scaled(cell.orient_vector(direction.to_vector()), 1));
        [first.min(second), first.max(second)]
    }
}

#[cfg(test)]
mod tests {
    use super::{Placement, Point, compute_update};

    /// The true values always select the same placement, so this enumerates every order and tie.
    #[test]
    fn blocks_two_worst_neighbors_and_prefers_farther_cells_in_tie() {
        let neighbor_cells = [(4, 2), (5, 1), (6, 2), (5, 3)].map(|(x, y)| Point::new(x, y));
        // Each of the four base-4 digits is one neighbor's value.
        for digits in 0..256 {
            let mut entries =
                [0, 1, 2, 3].map(|index| (digits >> (2 * index) & 3, neighbor_cells[index]));
            let neighbors = entries.map(|(value, cell)| f64::from(value - 2 * cell.x));
            entries.sort_by_key(|&(value, cell)| (value, cell.x.pow(2) + cell.y.pow(2)));
            let [(best_value, _), (second_value, _), (_, third_cell), (_, worst_cell)] = entries;
            let expected_value = 1.0 + f64::from(best_value + second_value) / 2.0;
            assert_eq!(compute_update(neighbors) + 10.0, expected_value);
            let dog_cells = Placement::find_optimal(neighbors).get_dog_cells(Point::new(5, 2));
            assert_eq!(dog_cells, [third_cell.min(worst_cell), third_cell.max(worst_cell)]);
        }
    }
}
