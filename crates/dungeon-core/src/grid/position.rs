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
    pub fn moved(self, by: Move) -> Self {
        let (rows, cols) = by.offset();
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    /// What sorts positions into the order of a sweep.
    pub(crate) fn rank(self, sweep: Sweep) -> (isize, isize) {
        sweep.rank((self.row as isize, self.col as isize))
    }
}

impl Sweep {
    /// The line of a cell in a grid of this size, and its place in that line.
    pub(crate) fn place(self, at: Position, size: (usize, usize)) -> (usize, usize) {
        let Position { row, col } = self.flipped(at, size);
        if self.is_by_columns { (col, row) } else { (row, col) }
    }

    /// The reverse of that.
    #[inline]
    pub(crate) fn cell(self, (line, place): (usize, usize), size: (usize, usize)) -> Position {
        self.flipped(
            if self.is_by_columns {
                Position::new(place, line)
            } else {
                Position::new(line, place)
            },
            size,
        )
    }

    #[inline]
    fn flipped(self, at: Position, (rows, cols): (usize, usize)) -> Position {
        let flip = |index, count: usize, sign| if sign > 0 { index } else { count - 1 - index };
        Position::new(flip(at.row, rows, self.signs.0), flip(at.col, cols, self.signs.1))
    }

    /// Each row and column of a grid, the last in this order first.
    pub(crate) fn backward(self, rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
        let (lines, length) = if self.is_by_columns { (cols, rows) } else { (rows, cols) };
        let cells = (0..lines).rev().flat_map(move |line| {
            (0..length).rev().map(move |place| self.cell((line, place), (rows, cols)))
        });
        cells.map(|at| (at.row, at.col))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}
