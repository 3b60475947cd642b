//! Grids from the numbers of others, cell by cell.

use std::ops::RangeInclusive;

use super::{Cell, Grid, GridError, Position};
use crate::Interrupt;

/// What [`Grid::calculated`] does with two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Operator {
    Plus,
    Minus,
    Times,
}

/// The other side of an [`Operator`], and where it stands.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// A grid of the same size, on the right.
    Grid(&'a Grid),
    /// A number on the left.
    Left(i64),
    /// A number on the right.
    Right(i64),
}

// The methods without a closure are compiled here, and so are fast however their caller is built.
impl Grid {
    /// The sum, the difference or the product, cell by cell. A wall stays a wall.
    pub fn calculated(
        &self,
        operator: Operator,
        operand: Operand,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        match operator {
            Operator::Plus => self.with_operand(operand, i64::saturating_add, interrupt),
            Operator::Minus => self.with_operand(operand, i64::saturating_sub, interrupt),
            Operator::Times => self.with_operand(operand, i64::saturating_mul, interrupt),
        }
    }

    fn with_operand(
        &self,
        operand: Operand,
        apply: impl Fn(i64, i64) -> i64,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        match operand {
            Operand::Grid(other) => self.combined(other, apply, interrupt),
            Operand::Left(number) => self.combined(self, |own, _| apply(number, own), interrupt),
            Operand::Right(number) => self.combined(self, |own, _| apply(own, number), interrupt),
        }
    }

    /// A copy with `to` in place of each of these numbers, or else of each wall.
    pub fn replaced_within(
        &self,
        numbers: Option<RangeInclusive<i64>>,
        to: Cell,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        let Some(range) = numbers else { return self.replaced(Cell::is_wall, to, interrupt) };
        self.replaced(
            |cell| cell.number().is_some_and(|n| range.contains(&n.into())),
            to,
            interrupt,
        )
    }

    /// What `combine` makes of each pair of numbers. A wall in either grid stays a wall.
    ///
    /// ```
    /// use dungeon_core::{Grid, Never};
    ///
    /// let grid = Grid::from_numbers([[1, -2]])?;
    /// assert_eq!(grid.combined(&grid, |a, b| a * b, &Never)?, Grid::from_numbers([[1, 4]])?);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn combined(
        &self,
        other: &Self,
        combine: impl Fn(i64, i64) -> i64,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        self.require_size_of(other)?;
        let mut fault = None;
        let grid = Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            for (cell, (a, b)) in cells.iter_mut().zip(self.row(row).iter().zip(other.row(row))) {
                let number = a.number().zip(b.number()).map(|(a, b)| combine(a.into(), b.into()));
                match number.map_or(Ok(Cell::WALL), Cell::new) {
                    Ok(new) => *cell = new,
                    Err(error) => _ = fault.get_or_insert(error),
                }
            }
        });
        fault.map_or(grid, Err)
    }

    /// A copy with `to` in place of each cell that is `wanted`.
    pub fn replaced(
        &self,
        wanted: impl Fn(Cell) -> bool,
        to: Cell,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, GridError> {
        Self::by_rows(self.rows, self.cols, interrupt, |row, cells| {
            for (cell, &old) in cells.iter_mut().zip(self.row(row)) {
                *cell = if wanted(old) { to } else { old };
            }
        })
    }

    /// The number of each cell that is no wall, in reading order.
    pub fn numbers(&self) -> impl Iterator<Item = i64> + Clone {
        self.cells.iter().filter_map(|cell| cell.number()).map(i64::from)
    }

    /// The positions at which the two differ, in reading order.
    pub fn differences(&self, other: &Self) -> Result<impl Iterator<Item = Position>, GridError> {
        self.require_size_of(other)?;
        let pairs = self.cells.iter().zip(other.cells()).enumerate();
        Ok(pairs.filter(|(_, (a, b))| a != b).map(|(index, _)| self.position_of(index)))
    }

    fn require_size_of(&self, other: &Self) -> Result<(), GridError> {
        let sizes = [self, other].map(|grid| (grid.rows, grid.cols));
        if sizes[0] == sizes[1] { Ok(()) } else { Err(GridError::DifferentSizes { sizes }) }
    }
}
