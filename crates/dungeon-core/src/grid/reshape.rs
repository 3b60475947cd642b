//! New grids from old ones, built a row at a time.

use std::ops::Range;

use super::{Bounds, Cell, Grid, GridError, Position};
use crate::interrupt::InterruptPoll;
use crate::{Interrupt, memory};

impl Grid {
    /// A copy with `cell` throughout a rectangle, which may be empty.
    pub fn filled(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
        cell: Cell,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        if rows.is_empty() || cols.is_empty() {
            return Ok(self.clone());
        }
        self.require(Position::new(rows.end - 1, cols.end - 1))?;
        Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            cells.copy_from_slice(self.row(row));
            if rows.contains(&row) {
                cells[cols.clone()].fill(cell);
            }
        })
    }

    /// The cells of a rectangle.
    pub fn cropped(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        if rows.is_empty() || cols.is_empty() {
            return Err(GridError::Empty);
        }
        self.require(Position::new(rows.end - 1, cols.end - 1))?;
        Self::by_rows(rows.len(), cols.len(), interrupt, |row, cells| {
            cells.copy_from_slice(&self.row(rows.start + row)[cols.clone()]);
        })
    }

    /// A copy with all of `part` laid over it, the top left of `part` on `corner`.
    pub fn pasted(
        &self,
        part: &Self,
        corner: Position,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        self.require(corner)?;
        self.require(Position::new(corner.row + part.rows - 1, corner.col + part.cols - 1))?;
        Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            cells.copy_from_slice(self.row(row));
            if (corner.row..corner.row + part.rows).contains(&row) {
                cells[corner.col..][..part.cols].copy_from_slice(part.row(row - corner.row));
            }
        })
    }

    /// Rows become columns.
    pub fn transposed(&self, interrupt: &dyn Interrupt) -> Result<Self, GridError> {
        Self::by_rows(self.cols, self.rows, interrupt, |col, cells| {
            for (cell, row) in cells.iter_mut().zip(self.iter_rows()) {
                *cell = row[col];
            }
        })
    }

    /// Left becomes right.
    pub fn mirrored(&self, interrupt: &dyn Interrupt) -> Result<Self, GridError> {
        Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            cells.copy_from_slice(self.row(row));
            cells.reverse();
        })
    }

    /// Top becomes bottom.
    pub fn flipped(&self, interrupt: &dyn Interrupt) -> Result<Self, GridError> {
        Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            cells.copy_from_slice(self.row(self.rows - 1 - row));
        })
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

    /// A grid whose rows are each written by `write(row, cells)`.
    pub(super) fn by_rows(
        rows: usize,
        cols: usize,
        interrupt: &dyn Interrupt,
        mut write: impl FnMut(usize, &mut [Cell]),
    ) -> Result<Self, GridError> {
        let mut cells = memory::with_capacity(Self::area(rows, cols)?)?;
        let mut bounds = Bounds::default();
        let mut poll = InterruptPoll::new(interrupt);
        for row in 0..rows {
            cells.resize((row + 1) * cols, Cell::ZERO);
            let written = &mut cells[row * cols..];
            write(row, written);
            bounds = written.iter().copied().fold(bounds, Bounds::with);
            poll.advance(cols)?;
        }
        Ok(Self::within(cols, cells, bounds))
    }
}
