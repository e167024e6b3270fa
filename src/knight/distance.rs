//! The minimum number of knight moves to a cell, in closed form.
//!
//! Canonicalize the cell so that `0 <= minor <= major`. The line `major = 2 minor`, along the move
//! (2, 1), splits the cells into two regions. In each region, one limit on the progress of a move
//! gives a lower bound. The knight also changes color with every move, so the number of moves has
//! the parity of `major + minor`. A route then shows that the bound is tight: it makes a few extra
//! moves for a remainder `r`, and covers the rest with the two moves that make the most progress.
//!
//! **The diagonal region**, `major <= 2 minor`. Write `major + minor = 3q + r`. A move adds at most
//! 3 to that sum, so with the parity it takes at least `q + r` moves. In this route, the last two
//! columns add up to `q`:
//!
//! | `r` | Extra moves      | Moves of (2, 1)             | Moves of (1, 2)             |
//! |-----|------------------|-----------------------------|-----------------------------|
//! | 0   | none             | `(2 major - minor) / 3`     | `(2 minor - major) / 3`     |
//! | 1   | (2, -1)          | `(2 major - minor - 5) / 3` | `(2 minor - major + 4) / 3` |
//! | 2   | (2, -1), (-1, 2) | `(2 major - minor - 1) / 3` | `(2 minor - major - 1) / 3` |
//!
//! **The axis region**, `major > 2 minor`. Write `major - 2 minor = 4q + r`. A move adds at most 2
//! to `major`, so with the parity it takes at least `minor + 2q + r` moves:
//!
//! | `r` | Extra moves              | Moves of (2, 1) | Moves of (2, -1) |
//! |-----|--------------------------|-----------------|------------------|
//! | 0   | none                     | `minor + q`     | `q`              |
//! | 1   | (1, 2)                   | `minor + q - 1` | `q + 1`          |
//! | 2   | (1, 2), (1, -2)          | `minor + q`     | `q`              |
//! | 3   | (2, 1), (2, 1), (-1, -2) | `minor + q`     | `q`              |
//!
//! **The exceptions** are the cells where a count is negative. In each table, the row for `r = 1`
//! requires -1 moves of (2, 1) at exactly one cell: (2, 2) in the first, and (1, 0) in the second.
//! No two moves reach (2, 2), and no single move reaches (1, 0). Both take the next count of the
//! correct parity.
//!
//! The tests compare the formula with breadth-first search, and check the shortest-path recurrence
//! up to the maximum coordinate.

use crate::point::{CanonicalPoint, Point};

/// Takes constant time. `major + minor` fits a `u32` for any coordinates above `i32::MIN`.
#[inline(always)]
pub fn compute_distance(cell: Point) -> u32 {
    let CanonicalPoint { major, minor } = cell.to_canonical();
    if major == 1 && minor == 0 {
        3
    } else if major == 2 && minor == 2 {
        4
    } else if major <= 2 * minor {
        (major + minor) / 3 + (major + minor) % 3
    } else {
        let line_offset = major - 2 * minor;
        minor + line_offset / 4 * 2 + line_offset % 4
    }
}
