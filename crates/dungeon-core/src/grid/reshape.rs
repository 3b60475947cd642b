//! New grids from old ones.

use std::ops::Range;

use super::{Cell, Grid, GridError, Position};

impl Grid {
    /// A copy with `cell` throughout a rectangle, which may be empty.
    pub fn filled(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
        cell: Cell,
    ) -> Result<Self, GridError> {
        if rows.is_empty() || cols.is_empty() {
            return Ok(self.clone());
        }
        self.require(Position::new(rows.end - 1, cols.end - 1))?;
        self.pasted(
            &Self::new(rows.len(), cols.len(), cell)?,
            Position::new(rows.start, cols.start),
        )
    }

    /// The cells of a rectangle.
    pub fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Result<Self, GridError> {
        if rows.is_empty() || cols.is_empty() {
            return Err(GridError::Empty);
        }
        self.require(Position::new(rows.end - 1, cols.end - 1))?;
        self.sampled(rows.len(), cols.len(), |row, col| (rows.start + row, cols.start + col))
    }

    /// A copy with all of `part` laid over it, the top left of `part` on `corner`.
    pub fn pasted(&self, part: &Self, corner: Position) -> Result<Self, GridError> {
        self.require(corner)?;
        self.require(Position::new(corner.row + part.rows - 1, corner.col + part.cols - 1))?;
        Self::try_from_fn(self.rows, self.cols, |at| {
            let inside =
                Position::new(at.row.wrapping_sub(corner.row), at.col.wrapping_sub(corner.col));
            Ok(part.get(inside).unwrap_or(self[at]))
        })
    }

    /// Rows become columns.
    pub fn transposed(&self) -> Result<Self, GridError> {
        self.sampled(self.cols, self.rows, |row, col| (col, row))
    }

    /// Left becomes right.
    pub fn mirrored(&self) -> Result<Self, GridError> {
        self.sampled(self.rows, self.cols, |row, col| (row, self.cols - 1 - col))
    }

    /// Top becomes bottom.
    pub fn flipped(&self) -> Result<Self, GridError> {
        self.sampled(self.rows, self.cols, |row, col| (self.rows - 1 - row, col))
    }

    /// A copy with each number replaced, and the walls left alone.
    pub fn try_map<E: From<GridError>>(
        &self,
        mut replace: impl FnMut(i32) -> Result<Cell, E>,
    ) -> Result<Self, E> {
        Self::try_from_fn(self.rows, self.cols, |at| {
            self[at].number().map_or(Ok(Cell::WALL), &mut replace)
        })
    }

    fn sampled(
        &self,
        rows: usize,
        cols: usize,
        source: impl Fn(usize, usize) -> (usize, usize),
    ) -> Result<Self, GridError> {
        Self::try_from_fn(rows, cols, |at| {
            let (row, col) = source(at.row, at.col);
            Ok(self[Position::new(row, col)])
        })
    }
}
