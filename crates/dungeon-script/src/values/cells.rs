//! Whatever has a value for each cell: a grid, or a table of answers.

use std::sync::Arc;

use dungeon_core::{Cell, DpTable, Grid, Never, Position, Solution};
use rhai::{Array, Dynamic, INT};

use super::{Outcome, convert, fail, make_room, poll, to_grid};
use crate::render::scale::Field;

/// Shared, so that a route or a table is worked out once for all copies.
pub(crate) type Solved = Arc<Solution>;

/// A number or `()` for each cell.
#[derive(Clone)]
pub(crate) enum Dp {
    /// Its table has been worked out.
    Of(Solved),
    Own(Arc<DpTable>),
}

impl Dp {
    pub(crate) fn table(&self) -> &DpTable {
        match self {
            Self::Of(solution) => solution.table(&Never).ok().flatten().expect("it has a table"),
            Self::Own(table) => table,
        }
    }
}

impl PartialEq for Dp {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table(), other.table()) || self.table() == other.table()
    }
}

#[derive(Clone)]
pub(crate) enum Source {
    Grid(Grid),

    Dp(Dp),
}

impl Source {
    /// A `.dp`, or else whatever stands for a grid.
    pub(crate) fn of(value: &Dynamic) -> Outcome<Self> {
        let table = value.read_lock::<Dp>().map(|dp| Self::Dp(dp.clone()));
        table.map_or_else(|| to_grid(value).map(Self::Grid), Ok)
    }

    /// A table's `()` becomes a wall.
    pub(crate) fn into_grid(self) -> Outcome<Grid> {
        let (rows, cols) = self.size();
        let table = match &self {
            Self::Grid(grid) => return Ok(grid.clone()),
            Self::Dp(dp) => dp.table(),
        };
        make_room::<Cell>(rows * cols)?;
        let cell = |at| {
            table
                .get(at)
                .map_or(Ok(Cell::WALL), |value| Cell::new(value.number().unwrap_or(INT::MAX)))
        };
        Grid::try_from_fn(rows, cols, cell)
            .map_err(|_| fail("this table has numbers past a cell's ±1,000,000,000; use to_array"))
    }

    /// Its numbers, to be shown as colours.
    pub(crate) fn field(&self) -> Outcome<Field> {
        let (rows, cols) = self.size();
        make_room::<f64>(rows * cols)?;
        Ok(match self {
            Self::Grid(grid) => Field::of_grid(grid),
            Self::Dp(dp) => Field::of_table(dp.table()),
        })
    }

    pub(crate) fn get(&self, at: Position) -> Dynamic {
        match self {
            Self::Grid(grid) => convert::from_cell(grid[at]),
            Self::Dp(dp) => convert::or_unit(dp.table().get(at).map(convert::from_answer)),
        }
    }

    pub(crate) fn at(&self, at: Array) -> Outcome<Dynamic> {
        convert::position(&at.into(), self.size()).map(|at| self.get(at))
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        match self {
            Self::Grid(grid) => (grid.rows(), grid.cols()),
            Self::Dp(dp) => (dp.table().rows(), dp.table().cols()),
        }
    }

    pub(crate) fn to_array(&self) -> Outcome<Array> {
        let (rows, cols) = self.size();
        make_room::<Dynamic>(rows * cols)?;
        let row = |row| (0..cols).map(|col| self.get(Position::new(row, col))).collect();
        (0..rows).map(|index| poll().map(|()| row(index))).collect()
    }
}
