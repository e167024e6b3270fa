//! A shortest route, as a count for each move.
//!
//! The order of the moves is irrelevant on an infinite board. Almost all of a long route consists
//! of the two basis moves, whose directions enclose the cell. Two linear equations give their
//! counts.
//!
//! Reducing those counts slightly leaves a few moves to find. For these, any move that decreases
//! the distance is part of a shortest route. One greedy pass over the eight moves finds them all:
//! since the order is irrelevant, a move that would decrease the distance later also does so
//! earlier.

use super::distance::compute_distance;
use crate::point::{CanonicalPoint, Point};

/// The moves, oriented for a canonical cell. Only the first three can be basis moves.
const MOVES: [Point; 8] = [
    Point::new(2, 1),
    Point::new(1, 2),
    Point::new(2, -1),
    Point::new(-1, 2),
    Point::new(1, -2),
    Point::new(-2, 1),
    Point::new(-1, -2),
    Point::new(-2, -1),
];

/// Subtracted from each basis count, because a shortest route may not use the full count.
const BASIS_COUNT_MARGIN: u32 = 1;

/// Returns the count and the vector of each move in a shortest route to `cell`, in constant time.
pub fn find_route(cell: Point) -> impl Iterator<Item = (u32, Point)> {
    let basis_counts = compute_basis_counts(cell.to_canonical());
    let mut counts = basis_counts.map(|count| count.saturating_sub(BASIS_COUNT_MARGIN));
    let vectors = MOVES.map(|vector| cell.orient_vector(vector));
    // The displacement that `counts` does not cover yet.
    let mut remainder = cell;
    for (&count, vector) in counts.iter().zip(vectors) {
        remainder = remainder.add_scaled(vector, -(count as i32));
    }
    let mut distance = compute_distance(remainder);
    for (count, vector) in counts.iter_mut().zip(vectors) {
        while distance > 0 && compute_distance(remainder.add_scaled(vector, -1)) < distance {
            remainder = remainder.add_scaled(vector, -1);
            distance -= 1;
            *count += 1;
        }
    }
    counts.into_iter().zip(vectors).filter(|&(count, _)| count > 0)
}

/// Returns the fractional count of each of [`MOVES`] that reaches the cell, rounded down.
fn compute_basis_counts(CanonicalPoint { major, minor }: CanonicalPoint) -> [u32; 8] {
    let [shared_count, diagonal_count, axis_count] = if major <= 2 * minor {
        [(2 * major - minor) / 3, (2 * minor - major) / 3, 0]
    } else {
        [(major + 2 * minor) / 4, 0, (major - 2 * minor) / 4]
    };
    [shared_count, diagonal_count, axis_count, 0, 0, 0, 0, 0]
}
