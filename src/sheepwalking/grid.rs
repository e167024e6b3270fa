//! The bounded region of the grid that a set of cases needs.
//!
//! Cells outside it have infinite cost, which can only increase a value. The policy that the
//! contest's analysis argues to be optimal never leaves the box `|x| <= max(|X|, 1)`,
//! `|y| <= max(|Y|, 1)`, so a grid that contains that box should increase no requested value. That
//! is an argument and not a proof; the tests compare with a wider grid.
//!
//! The grid is stored as one bounding box for each ring, where ring `d` is the cells with
//! `major + minor = d`. A ring's box encloses the boxes of all the cases that reach that ring. The
//! grid therefore narrows beyond each case, and one distant case on the axis needs a strip instead
//! of a square.

use crate::point::{CanonicalPoint, Point};
use std::ops::Range;

pub struct Grid {
    /// The maximum `major` and the maximum `minor` of each ring.
    ring_bounds: Vec<CanonicalPoint>,
}

impl Grid {
    pub fn from_cells(cells: &[Point]) -> Self {
        let mut ring_bounds = vec![CanonicalPoint::default()];
        for cell in cells {
            let CanonicalPoint { major, minor } = cell.to_canonical();
            let bound = CanonicalPoint { major: major.max(1), minor: minor.max(1) };
            let ring_index = get_ring_index(bound);
            if ring_index >= ring_bounds.len() {
                ring_bounds.resize(ring_index + 1, CanonicalPoint::default());
            }
            ring_bounds[ring_index] = merge_bounds(ring_bounds[ring_index], bound);
        }
        // A box that reaches a ring also reaches all inner rings.
        for index in (1..ring_bounds.len()).rev() {
            ring_bounds[index - 1] = merge_bounds(ring_bounds[index - 1], ring_bounds[index]);
        }
        Self { ring_bounds }
    }

    pub fn get_ring_count(&self) -> usize {
        self.ring_bounds.len()
    }

    pub fn get_max_minor(&self) -> usize {
        self.ring_bounds[0].minor as usize
    }

    /// Yields every cell, from the innermost ring outward.
    pub fn iter_cells(&self) -> impl Iterator<Item = CanonicalPoint> {
        (0..self.get_ring_count()).flat_map(|ring_index| {
            self.get_minor_range(ring_index).map(move |minor| CanonicalPoint {
                major: (ring_index - minor) as u32,
                minor: minor as u32,
            })
        })
    }

    /// Returns the range of `minor` over the grid's cells in the ring `ring_index`.
    pub fn get_minor_range(&self, ring_index: usize) -> Range<usize> {
        let Some(bound) = self.ring_bounds.get(ring_index) else { return 0..0 };
        // Along a ring, `major` decreases as `minor` increases, up to the diagonal.
        let min_minor = ring_index.saturating_sub(bound.major as usize);
        let max_minor = (ring_index / 2).min(bound.minor as usize);
        min_minor..max_minor + 1
    }
}

pub fn get_ring_index(cell: CanonicalPoint) -> usize {
    (cell.major + cell.minor) as usize
}

fn merge_bounds(left: CanonicalPoint, right: CanonicalPoint) -> CanonicalPoint {
    CanonicalPoint { major: left.major.max(right.major), minor: left.minor.max(right.minor) }
}
