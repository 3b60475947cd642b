//! Grids, DP tables and their rows, with `g[r][c]` in constant time.
//!
//! Rhai runs `g[r][c] = v` as: get the row, set the cell on it, set the row back. A row that wrote
//! to the cells it shares with the grid would copy them all. So it only notes the write, and the
//! grid carries it out once the row has let go.

use dungeon_core::{Cell, DpTable, Grid, Never, Position};
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use super::saving::json_line;
use super::{Content, Getter, Kind, Solved};
use crate::bindings::{OrFail, Outcome, convert, fail, make_room};
use crate::render::{Style, picture, text};

/// A Solution's `.dp`, whose table has been worked out.
#[derive(Clone, PartialEq)]
pub(super) struct Dp(pub(super) Solved);

impl Dp {
    fn table(&self) -> &DpTable {
        self.0.table(&Never).ok().flatten().expect("a Dp is made only from a solution with a table")
    }
}

#[derive(Clone)]
enum Source {
    Grid(Grid),
    /// A grid that is being looped over, where a write to the row could have no effect.
    Loop(Grid),
    Dp(Dp),
}

impl Source {
    fn size(&self) -> (usize, usize) {
        match self {
            Self::Grid(grid) | Self::Loop(grid) => (grid.rows(), grid.cols()),
            Self::Dp(dp) => (dp.table().rows(), dp.table().cols()),
        }
    }

    fn row(self, index: INT) -> Outcome<Row> {
        Ok(Row { index: convert::index(index, self.size().0, "row")?, source: self, pending: None })
    }

    fn rows(self) -> impl Iterator<Item = Row> {
        (0..self.size().0).map(move |index| Row { source: self.clone(), index, pending: None })
    }

    fn to_array(&self) -> Outcome<Array> {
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
    fn len(&self) -> usize {
        self.source.size().1
    }

    fn get(&self, col: usize) -> Dynamic {
        let at = Position::new(self.index, col);
        match (&self.source, self.pending) {
            (_, Some((written, cell))) if written == col => convert::from_cell(cell),
            (Source::Grid(grid) | Source::Loop(grid), _) => convert::from_cell(grid[at]),
            (Source::Dp(dp), _) => convert::or_unit(dp.table().get(at).map(convert::from_answer)),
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
        matches!(&self.source, Source::Grid(own) if self.index == index && std::ptr::eq(own.cells(), grid.cells()))
    }

    fn cells(self) -> impl Iterator<Item = Dynamic> {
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
        None => {
            let items = convert::items(&value)
                .map_err(|_| convert::mismatch("a row, or g[r][c] = cell", &value))?;
            if items.len() != grid.cols() {
                return Err(fail(format!(
                    "a row of this grid has {} cells, not {}",
                    grid.cols(),
                    items.len()
                )));
            }
            items
                .iter()
                .enumerate()
                .map(|(col, item)| Ok((col, convert::cell(item)?)))
                .collect::<Outcome<_>>()?
        }
    };
    // While the row lives it shares the cells, and the first write would copy them.
    drop(value);
    writes
        .into_iter()
        .try_for_each(|(col, cell)| grid.set(Position::new(index, col), cell).or_fail())
}

pub(super) fn register(module: &mut Module) {
    let get = FuncRegistration::new_index_getter;
    get().set_into_module(module, |grid: &mut Grid, row: INT| Source::Grid(grid.clone()).row(row));
    get().set_into_module(module, |dp: &mut Dp, row: INT| Source::Dp(dp.clone()).row(row));
    get().set_into_module(module, |row: &mut Row, col: INT| {
        convert::index(col, row.len(), "column").map(|col| row.get(col))
    });
    let set = FuncRegistration::new_index_setter;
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

fn size(count: usize) -> Outcome<Dynamic> {
    Ok((count as INT).into())
}

impl Kind for Grid {
    const NAME: &str = "Grid";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("rows", |grid| size(grid.rows())),
        ("cols", |grid| size(grid.cols())),
        ("len", |grid| size(grid.rows())),
    ];
    const FORMATS: &[&str] = &["json", "csv", "svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        if style.width.is_none() {
            make_room::<[u8; 16]>(self.cells().len())?;
        }
        Ok(text::grid(self, style))
    }

    fn summary(&self) -> String {
        format!("{}×{}", self.rows(), self.cols())
    }

    fn json(&self) -> Outcome<Content> {
        let grid = self.clone();
        Ok(Box::new(std::fmt::from_fn(move |f| write!(f, "{}", grid.json()))))
    }

    fn saved(&self, format: &str) -> Outcome<Content> {
        let grid = self.clone();
        match format {
            "csv" => Ok(Box::new(std::fmt::from_fn(move |f| write!(f, "{}", grid.csv())))),
            "svg" => Ok(Box::new(picture::grid(self).or_fail()?)),
            _ => json_line(Kind::json(self)),
        }
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(Source::Grid(self.clone()).to_array())
    }
}

impl Kind for Dp {
    const NAME: &str = "DpTable";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("rows", |dp| size(dp.table().rows())),
        ("cols", |dp| size(dp.table().cols())),
        ("len", |dp| size(dp.table().rows())),
    ];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::dp_table(self.table(), style))
    }

    fn summary(&self) -> String {
        Kind::summary(self.0.puzzle().grid())
    }

    fn json(&self) -> Outcome<Content> {
        super::to_json(&Source::Dp(self.clone()).to_array()?.into())
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(Source::Dp(self.clone()).to_array())
    }
}

impl Kind for Row {
    const NAME: &str = "Row";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[("len", |row| size(row.len()))];

    fn show(&self, style: Style) -> Outcome<String> {
        super::shown(&self.to_array()?.into(), style)
    }

    fn summary(&self) -> String {
        crate::render::counted(self.len(), "cell")
    }

    fn json(&self) -> Outcome<Content> {
        super::to_json(&self.to_array()?.into())
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(self.to_array())
    }
}
