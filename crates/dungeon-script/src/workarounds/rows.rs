//! Rhai runs `g[r][c] = v` as: get the row, set the cell on it, set the row back. A row that wrote
//! to the cells it shares with the grid would copy them all. So it only notes the write, and the
//! grid carries it out once the row has let go.

use std::any::TypeId;
use std::io::{self, Write};

use dungeon_core::{Cell, Grid, Never, Position, Puzzle, counted};
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use crate::render::Style;
use crate::values::{
    Dp, Getter, Kind, OrFail, Outcome, Source, changing_a_constant, convert, equal, fail,
    make_room, register_index_setter, shown, write_list,
};

/// A value whose cells a script reads and writes by index: a Grid or a Puzzle.
trait Cells: Clone + Send + Sync + 'static {
    fn grid(&self) -> &Grid;

    fn write(&mut self, at: Position, cell: Cell) -> Outcome<()>;

    fn source(&self) -> Source {
        Source::Grid(self.grid().clone())
    }
}

impl Cells for Grid {
    fn grid(&self) -> &Grid {
        self
    }

    fn write(&mut self, at: Position, cell: Cell) -> Outcome<()> {
        self.set(at, cell).or_fail()
    }
}

impl Cells for Puzzle {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn write(&mut self, at: Position, cell: Cell) -> Outcome<()> {
        self.set_cell(at, cell).or_fail()
    }
}

/// One row, as it was when it was taken.
#[derive(Clone)]
pub(crate) struct Row {
    source: Source,
    index: usize,
    pending: Option<(usize, Cell)>,
}

/// The rows, as a loop gets them.
pub(crate) fn rows(source: Source) -> impl Iterator<Item = Dynamic> {
    (0..source.size().0)
        .map(move |index| Dynamic::from(Row { source: source.clone(), index, pending: None }))
}

impl Row {
    fn of(source: Source, index: INT) -> Outcome<Self> {
        let index = convert::index(index, source.size().0, "row")?;
        Ok(Self { source, index, pending: None })
    }

    pub(crate) fn len(&self) -> usize {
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

    pub(crate) fn cells(self) -> impl Iterator<Item = Dynamic> {
        (0..self.len()).map(move |col| self.get(col))
    }

    pub(crate) fn to_array(&self) -> Outcome<Array> {
        make_room::<Dynamic>(self.len())?;
        Ok(self.clone().cells().collect())
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b)| equal(&a, &b).unwrap_or(false);
        self.len() == other.len() && self.clone().cells().zip(other.clone().cells()).all(same)
    }
}

fn set_row<T: Cells>(cells: &mut Dynamic, index: INT, value: Dynamic) -> Outcome<()> {
    let is_constant = cells.is_read_only();
    let mut cells = cells.write_lock::<T>().ok_or_else(|| fail("this grid is in use"))?;
    let grid = cells.grid();
    let index = convert::index(index, grid.rows(), "row")?;
    let own =
        value.read_lock::<Row>().filter(|row| row.is_row_of(grid, index)).map(|row| row.pending);
    let writes: Vec<(usize, Cell)> = match own {
        Some(pending) => pending.into_iter().collect(),
        None => whole_row(&value, grid.cols())?.into_iter().enumerate().collect(),
    };
    if is_constant && !writes.is_empty() {
        return Err(changing_a_constant());
    }
    // While the row lives it shares the cells, and the first write would copy them.
    drop(value);
    for (col, cell) in writes {
        cells.write(Position::new(index, col), cell)?;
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

fn register_for_cells<T: Cells>(module: &mut Module) {
    let get = FuncRegistration::new_index_getter;
    get().set_into_module(module, |cells: &mut T, row: INT| Row::of(cells.source(), row));
    get().set_into_module(module, |cells: &mut T, at: Array| cells.source().at(at));
    let set_at = |cells: &mut T, at: Array, value: Dynamic| {
        let at = convert::position(&at.into(), (cells.grid().rows(), cells.grid().cols()))?;
        cells.write(at, convert::cell(&value)?)
    };
    FuncRegistration::new_index_setter().set_into_module(module, set_at);
    let types = [TypeId::of::<T>(), TypeId::of::<INT>()];
    register_index_setter(module, types, |_, cells, index, row| {
        set_row::<T>(cells, index.cast(), row)
    });
    module.set_iter(TypeId::of::<T>(), |cells| Box::new(rows(cells.cast::<T>().source())));
    let len = |cells: T| cells.grid().rows() as INT;
    FuncRegistration::new("len").in_global_namespace().set_into_module(module, len);
}

pub(crate) fn register(module: &mut Module) {
    register_for_cells::<Grid>(module);
    register_for_cells::<Puzzle>(module);
    let get = FuncRegistration::new_index_getter;
    get().set_into_module(module, |dp: &mut Dp, row: INT| Row::of(Source::Dp(dp.clone()), row));
    get().set_into_module(module, |dp: &mut Dp, at: Array| Source::Dp(dp.clone()).at(at));
    get().set_into_module(module, |row: &mut Row, col: INT| {
        convert::index(col, row.len(), "column").map(|col| row.get(col))
    });
    let set = |row: &mut Row, col: INT, value: Dynamic| row.set(col, &value);
    FuncRegistration::new_index_setter().set_into_module(module, set);

    module.set_iter(TypeId::of::<Dp>(), |dp| Box::new(rows(Source::Dp(dp.cast()))));
    module.set_iter(TypeId::of::<Row>(), |row| Box::new(row.cast::<Row>().cells()));

    // These take copies: after a method that borrows, Rhai would write the row back.
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace();
    function("len").set_into_module(module, |dp: Dp| dp.table().rows() as INT);
    function("len").set_into_module(module, |row: Row| row.len() as INT);
    function("contains").set_into_module(module, |row: Row, item: Dynamic| {
        row.cells().any(|cell| equal(&cell, &item).unwrap_or(false))
    });
}

impl Kind for Row {
    const NAME: &str = "Row";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[("len", |row| Ok((row.len() as INT).into()))];
    const IS_ARRAY: bool = true;

    fn show(&self, style: Style) -> Outcome<String> {
        shown(&self.to_array()?.into(), style)
    }

    fn summary(&self) -> String {
        counted(self.len(), "cell")
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        write_list(self.clone().cells(), out)
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(self.to_array())
    }
}
