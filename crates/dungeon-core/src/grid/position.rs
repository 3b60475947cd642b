use std::fmt;

use crate::Move;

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
        let Self { row, col } = self;
        match by {
            Move::Right => Self::new(row, col + 1),
            Move::Down => Self::new(row + 1, col),
            Move::Left => Self::new(row, col.wrapping_sub(1)),
            Move::Up => Self::new(row.wrapping_sub(1), col),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}
