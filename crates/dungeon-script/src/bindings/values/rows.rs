//! `g[r][c]` in constant time, on grids and DP tables.
//!
//! Rhai runs `g[r][c] = v` as: get the row, set the cell on it, set the row back. A row that wrote
//! to the cells it shares with the grid would copy them all. So it only notes the write, and the
//! grid carries it out once the row has let go.

use std::sync::Arc;

use dungeon_core::{Cell, DpTable, Grid, Never, Position};
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use super::Solved;
use crate::bindings::puzzles::to_grid;
use crate::bindings::{OrFail, Outcome, convert, fail, make_room};
use crate::render::scale::Field;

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
    /// A grid that is being looped over, where a write to the row could have no effect.
    Loop(Grid),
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
            Self::Grid(grid) | Self::Loop(grid) => return Ok(grid.clone()),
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
            Self::Grid(grid) | Self::Loop(grid) => Field::of_grid(grid),
            Self::Dp(dp) => Field::of_table(dp.table()),
        })
    }

    pub(crate) fn get(&self, at: Position) -> Dynamic {
        match self {
            Self::Grid(grid) | Self::Loop(grid) => convert::from_cell(grid[at]),
            Self::Dp(dp) => convert::or_unit(dp.table().get(at).map(convert::from_answer)),
        }
    }

    fn at(&self, at: Array) -> Outcome<Dynamic> {
        convert::position(&at.into(), self.size()).map(|at| self.get(at))
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        match self {
            Self::Grid(grid) | Self::Loop(grid) => (grid.rows(), grid.cols()),
            Self::Dp(dp) => (dp.table().rows(), dp.table().cols()),
        }
    }

    fn row(self, index: INT) -> Outcome<Row> {
        Ok(Row { index: convert::index(index, self.size().0, "row")?, source: self, pending: None })
    }

    pub(super) fn rows(self) -> impl Iterator<Item = Row> {
        (0..self.size().0).map(move |index| Row { source: self.clone(), index, pending: None })
    }

    pub(super) fn to_array(&self) -> Outcome<Array> {
        make_room::<Dynamic>(self.size().0 * self.size().1)?;
        self.clone().rows().map(|row| row.to_array().map(Into::into)).collect()
    }
}

/// One row, as it was when it was taken.
#[derive(Clone)]
pub(crate) struct Row {
    source: Source,
    index: usize,
    pending: Option<(usize, Cell)>,
}

impl Row {
    pub(super) fn len(&self) -> usize {
        self.source.size().1
    }

    fn get(&self, col: usize) -> Dynamic {
        match self.pending {
            Some((written, cell)) if written == col => convert::from_cell(cell),
            _ => self.source.get(Position::new(self.index, col)),
        }
    }

    fn set(&mut self, col: INT, value: &Dynamic) -> Outcome<()> {
        let col = convert::index(col, self.len(), "column")?;
        let grid = match &mut self.source {
            Source::Grid(grid) => grid,
            Source::Loop(_) => {
                return Err(fail(
                    "a row in a loop is a copy, so this would change nothing; write g[r][c] = cell",
                ));
            }
            Source::Dp(_) => {
                return Err(fail("a `.dp` table cannot be changed; copy it with to_array first"));
            }
        };
        if let Some((earlier, cell)) = self.pending.replace((col, convert::cell(value)?)) {
            // A second write: this row is in a variable, and gets cells of its own.
            if grid.rows() > 1 {
                let rows = self.index..self.index + 1;
                *grid = grid.cropped(rows, 0..grid.cols(), &Never).or_fail()?;
                self.index = 0;
            }
            grid.set(Position::new(0, earlier), cell).or_fail()?;
        }
        Ok(())
    }

    fn is_row_of(&self, grid: &Grid, index: usize) -> bool {
        let Source::Grid(own) = &self.source else { return false };
        self.index == index && std::ptr::eq(own.cells(), grid.cells())
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Dynamic> {
        (0..self.len()).map(move |col| self.get(col))
    }

    pub(crate) fn to_array(&self) -> Outcome<Array> {
        make_room::<Dynamic>(self.len())?;
        Ok(self.clone().cells().collect())
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b)| super::equal(&a, &b).unwrap_or(false);
        self.len() == other.len() && self.clone().cells().zip(other.clone().cells()).all(same)
    }
}

fn set_row(grid: &mut Grid, index: INT, value: Dynamic) -> Outcome<()> {
    let index = convert::index(index, grid.rows(), "row")?;
    let own =
        value.read_lock::<Row>().filter(|row| row.is_row_of(grid, index)).map(|row| row.pending);
    let writes: Vec<(usize, Cell)> = match own {
        Some(pending) => pending.into_iter().collect(),
        None => whole_row(&value, grid.cols())?.into_iter().enumerate().collect(),
    };
    // While the row lives it shares the cells, and the first write would copy them.
    drop(value);
    for (col, cell) in writes {
        grid.set(Position::new(index, col), cell).or_fail()?;
    }
    Ok(())
}

fn whole_row(value: &Dynamic, cols: usize) -> Outcome<Vec<Cell>> {
    let items =
        convert::items(value).map_err(|_| convert::mismatch("a row, or g[r][c] = cell", value))?;
    if items.len() != cols {
        return Err(fail(format!("a row of this grid has {cols} cells, not {}", items.len())));
    }
    items.iter().map(convert::cell).collect()
}

pub(super) fn register(module: &mut Module) {
    let get = FuncRegistration::new_index_getter;
    get().set_into_module(module, |grid: &mut Grid, row: INT| Source::Grid(grid.clone()).row(row));
    get().set_into_module(module, |dp: &mut Dp, row: INT| Source::Dp(dp.clone()).row(row));
    get().set_into_module(module, |row: &mut Row, col: INT| {
        convert::index(col, row.len(), "column").map(|col| row.get(col))
    });
    get().set_into_module(module, |grid: &mut Grid, at: Array| Source::Grid(grid.clone()).at(at));
    get().set_into_module(module, |dp: &mut Dp, at: Array| Source::Dp(dp.clone()).at(at));
    let set = FuncRegistration::new_index_setter;
    set().set_into_module(module, |grid: &mut Grid, at: Array, value: Dynamic| {
        let at = convert::position(&at.into(), (grid.rows(), grid.cols()))?;
        grid.set(at, convert::cell(&value)?).or_fail()
    });
    set().set_into_module(module, set_row);
    set().set_into_module(module, |row: &mut Row, col: INT, value: Dynamic| row.set(col, &value));

    module.set_iter(std::any::TypeId::of::<Grid>(), |grid| {
        Box::new(Source::Loop(grid.cast()).rows().map(Dynamic::from))
    });
    module.set_iter(std::any::TypeId::of::<Dp>(), |dp| {
        Box::new(Source::Dp(dp.cast()).rows().map(Dynamic::from))
    });
    module.set_iter(std::any::TypeId::of::<Row>(), |row| Box::new(row.cast::<Row>().cells()));

    // These take copies: after a method that borrows, Rhai writes back, which a constant refuses.
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace();
    function("len").set_into_module(module, |grid: Grid| grid.rows() as INT);
    function("len").set_into_module(module, |dp: Dp| dp.table().rows() as INT);
    function("len").set_into_module(module, |row: Row| row.len() as INT);
    function("contains").set_into_module(module, |row: Row, item: Dynamic| {
        row.cells().any(|cell| super::equal(&cell, &item).unwrap_or(false))
    });
}
