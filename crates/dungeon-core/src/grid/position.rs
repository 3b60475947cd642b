use std::fmt;

use crate::Move;
use crate::moves::Sweep;

/// A place in a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows below the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Position {
    /// The position `[row, col]`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The number of moves to `other` if nothing is in the way.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// One move on. Leaving by the top or the left wraps to a position that no grid contains.
    pub(crate) fn moved(self, by: Move) -> Self {
        let (rows, cols) = by.offset();
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    /// What sorts positions into the order of a sweep.
    pub(crate) fn rank(self, sweep: Sweep) -> (isize, isize) {
        sweep.rank((self.row as isize, self.col as isize))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}
