//! A cell of the grid, and the symmetry that both problems share.

/// A cell, or the vector between two cells. `x` grows to the east and `y` to the north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A cell reflected into the octant `0 <= minor <= major`.
///
/// A reflection in an axis or a diagonal changes neither problem's answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct CanonicalPoint {
    /// The larger absolute coordinate.
    pub major: u32,
    /// The smaller absolute coordinate.
    pub minor: u32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn to_canonical(self) -> CanonicalPoint {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        CanonicalPoint { major: x.max(y), minor: x.min(y) }
    }

    /// Applies to `vector` the inverse of the reflections that canonicalize `self`.
    ///
    /// `vector.x` is along `major` and `vector.y` is along `minor`. For example, at the cell
    /// (-2, 7) the vector (1, 0) becomes (0, 1).
    pub fn orient_vector(self, vector: Self) -> Self {
        let Self { x, y } = vector;
        let (x, y) = if self.y.abs() > self.x.abs() { (y, x) } else { (x, y) };
        Self::new(if self.x < 0 { -x } else { x }, if self.y < 0 { -y } else { y })
    }

    /// Returns the squared Euclidean distance from the origin.
    pub fn compute_squared_norm(self) -> u64 {
        let CanonicalPoint { major, minor } = self.to_canonical();
        u64::from(major).pow(2) + u64::from(minor).pow(2)
    }

    /// Returns `self + factor * vector`.
    pub fn add_scaled(self, vector: Self, factor: i32) -> Self {
        Self::new(self.x + vector.x * factor, self.y + vector.y * factor)
    }
}
