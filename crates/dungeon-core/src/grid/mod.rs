//! Rectangles of cells.

mod arithmetic;
mod builder;
mod cell;
mod error;
pub(crate) mod labels;
mod position;
mod reshape;
mod text;

use std::fmt;
use std::ops::{Index, RangeInclusive};
use std::sync::Arc;

pub use arithmetic::{Operand, Operator};
pub use builder::GridBuilder;
pub(crate) use cell::Bounds;
pub use cell::Cell;
pub use error::GridError;
pub use position::Position;

use crate::memory;

/// A rectangle of one or more [`Cell`]s. A clone is free: cells are copied on the first write.
///
/// ```
/// use dungeon_core::{Cell, Grid, Position};
///
/// let open = Grid::from_numbers([[0, -3], [-10, 0]])?;
/// let mut blocked = open.clone();
/// blocked.set(Position::new(0, 1), Cell::WALL)?;
/// assert_eq!(open[Position::new(0, 1)].number(), Some(-3));
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Arc<Vec<Cell>>,
    bounds: Bounds,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const MAX_CELLS: usize = 250_000_000;

    /// A grid with `cell` everywhere.
    pub fn new(rows: usize, cols: usize, cell: Cell) -> Result<Self, GridError> {
        let cells = memory::filled(Self::area(rows, cols)?, cell)?;
        Ok(Self::within(cols, cells, Bounds::default().with(cell)))
    }

    /// A grid without walls, from its rows.
    pub fn from_numbers<R: AsRef<[i64]>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, GridError> {
        let mut builder = GridBuilder::default();
        for row in rows {
            let cells: Result<Vec<_>, _> = row.as_ref().iter().map(|&n| Cell::new(n)).collect();
            builder.push_row(&cells?)?;
        }
        builder.finish()
    }

    /// A grid whose cells are computed in reading order, up to the first error.
    pub fn try_from_fn<E: From<GridError>>(
        rows: usize,
        cols: usize,
        mut cell_at: impl FnMut(Position) -> Result<Cell, E>,
    ) -> Result<Self, E> {
        let mut cells = memory::with_capacity(Self::area(rows, cols)?).map_err(GridError::from)?;
        for row in 0..rows {
            for col in 0..cols {
                cells.push(cell_at(Position::new(row, col))?);
            }
        }
        Ok(Self::from_cells(cols, cells))
    }

    /// The number of cells in a grid of this size, if there can be one.
    pub fn area(rows: usize, cols: usize) -> Result<usize, GridError> {
        match rows.checked_mul(cols) {
            Some(0) => Err(GridError::Empty),
            Some(area) if area <= Self::MAX_CELLS => Ok(area),
            _ => Err(GridError::TooLarge { rows, cols }),
        }
    }

    /// `cells` are one or more whole rows.
    pub(crate) fn from_cells(cols: usize, cells: Vec<Cell>) -> Self {
        let bounds = Bounds::of(&cells);
        Self::within(cols, cells, bounds)
    }

    /// Like [`Self::from_cells`], for a caller who knows the bounds.
    pub(crate) fn within(cols: usize, cells: Vec<Cell>, bounds: Bounds) -> Self {
        debug_assert!(!cells.is_empty() && cells.len().is_multiple_of(cols));
        Self { rows: cells.len() / cols, cols, cells: Arc::new(cells), bounds }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If the grid has no such row.
    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// The rows, from the top.
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        self.cells.chunks_exact(self.cols)
    }

    /// The cell at `position`, if that is in the grid.
    pub fn get(&self, position: Position) -> Option<Cell> {
        self.contains(position).then(|| self.cells[self.index_of(position)])
    }

    /// Changes one cell, in constant time unless a clone shares the cells.
    pub fn set(&mut self, position: Position, cell: Cell) -> Result<(), GridError> {
        self.require(position)?;
        let index = self.index_of(position);
        Arc::make_mut(&mut self.cells)[index] = cell;
        self.bounds = self.bounds.with(cell);
        Ok(())
    }

    /// The positions of the cells that are `wanted`, in reading order.
    pub fn positions(&self, wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = Position> {
        let found = self.cells.iter().enumerate().filter(move |&(_, &cell)| wanted(cell));
        found.map(|(index, _)| self.position_of(index))
    }

    /// Whether no cell is negative. Such a grid is seldom meant as a dungeon.
    pub fn is_harmless(&self) -> bool {
        self.first_outside(0..=Cell::MAX).is_none()
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.first_outside(0..=1).is_none()
    }

    /// The first number that is not in `range`. The bounds often spare the search.
    pub(crate) fn first_outside(&self, range: RangeInclusive<i32>) -> Option<(Position, i32)> {
        if range.contains(&self.bounds.low) && range.contains(&self.bounds.high) {
            return None;
        }
        let outside = |cell: Cell| cell.number().is_some_and(|number| !range.contains(&number));
        let position = self.positions(outside).next()?;
        Some((position, self[position].number()?))
    }

    pub(crate) fn contains(&self, position: Position) -> bool {
        position.row < self.rows && position.col < self.cols
    }

    /// Fails unless `position` is in the grid.
    pub fn require(&self, position: Position) -> Result<(), GridError> {
        if self.contains(position) {
            return Ok(());
        }
        Err(GridError::Outside { position, rows: self.rows, cols: self.cols })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(crate) fn bottom_right(&self) -> Position {
        Position::new(self.rows - 1, self.cols - 1)
    }

    pub(crate) fn index_of(&self, position: Position) -> usize {
        position.row * self.cols + position.col
    }

    pub(crate) fn position_of(&self, index: usize) -> Position {
        Position::new(index / self.cols, index % self.cols)
    }
}

impl Index<Position> for Grid {
    type Output = Cell;

    fn index(&self, position: Position) -> &Cell {
        &self.row(position.row)[position.col]
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.cols == other.cols && self.cells == other.cells
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.json())
    }
}
