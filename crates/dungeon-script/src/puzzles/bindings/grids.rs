//! Making grids. Each function returns a new one: a closure that has captured a variable would
//! otherwise change a copy, silently.

use dungeon_core::{Cell, Grid, GridError, Position};
use rhai::plugin::*;
use rhai::{Array, FnPtr, INT};

use crate::strict::with_unreachable_cell;
use crate::values::convert::{self, Failure};
use crate::values::{
    OrFail, Outcome, Source, fail, fail_with_help, make_room, rules_around, runtime, to_grid,
    under_rules_of, within,
};
use crate::workarounds::callback::Callback;
use crate::workarounds::predicates::truth;

/// The grid of `p`, once there is room for a copy.
fn original(p: &Dynamic) -> Outcome<Grid> {
    let grid = Source::of(p)?.into_grid()?;
    make_room::<Cell>(grid.cells().len())?;
    Ok(grid)
}

/// Refuses a puzzle whose rules would be lost if its cells were moved about.
fn refuse_rules(p: &Dynamic, function: &str) -> Outcome<()> {
    if rules_around(p).is_some_and(|puzzle| puzzle.has_own_rules()) {
        return Err(fail_with_help(
            format!("`{function}` moves cells, and would lose this puzzle's rules"),
            format!(
                "turned(p, …) keeps the rules; for the bare cells, give p.grid to `{function}`"
            ),
        ));
    }
    Ok(())
}

#[export_module]
pub(crate) mod functions {
    /// Creates a Grid. With one argument, it is the grid of a puzzle, an array of rows or text.
    /// With a size, it is filled with zeros, with one cell, or with the results of a closure
    /// `|r, c|`.
    ///
    /// A cell is a whole number within ±1,000,000,000, or `"#"` for a wall. A Grid has `.rows` and
    /// `.cols`, and `for row in g` visits its rows. Read or write a cell with `g[r][c]`, or with
    /// `g[at]` for a position `[row, col]`. A negative index counts from the end. Assigning a Grid
    /// makes an independent copy, which costs nothing until one of them is changed.
    ///
    /// `+`, `-` and `*` work cell by cell, between two Grids or with a whole number. Walls stay
    /// walls. All of this also works on a Puzzle, which keeps its rules.
    ///
    /// If `p` is a `.dp` table, its `()` entries become walls.
    ///
    /// ```text
    /// >> let g = grid(2, 3, |r, c| r * 10 - c);
    /// >> g[0][-1] = "#";
    /// >> g
    ///  0 -1  #
    /// 10  9  8
    /// >> -g * 2 + 1
    ///   1   3   #
    /// -19 -17 -15
    /// ```
    #[rhai_fn(return_raw)]
    pub fn grid(p: Dynamic) -> Outcome<Grid> {
        Source::of(&p)?.into_grid()
    }

    #[rhai_fn(name = "grid", return_raw)]
    pub fn zeros(rows: INT, cols: INT) -> Outcome<Grid> {
        uniform(rows, cols, Dynamic::ZERO)
    }

    #[rhai_fn(name = "grid", return_raw)]
    pub fn uniform(rows: INT, cols: INT, cell: Dynamic) -> Outcome<Grid> {
        let (rows, cols) = convert::size(rows, cols)?;
        Grid::new(rows, cols, convert::cell(&cell)?).or_fail()
    }

    #[rhai_fn(name = "grid", return_raw)]
    pub fn computed(
        context: NativeCallContext,
        rows: INT,
        cols: INT,
        cell_at: FnPtr,
    ) -> Outcome<Grid> {
        let (rows, cols) = convert::size(rows, cols)?;
        let cell_at = Callback::new(&context, cell_at);
        let compute = |at: Position| {
            let arguments = [at.row, at.col].map(|index| (index as INT).into());
            let value = cell_at.call(arguments)?;
            Ok(convert::cell(&value).map_err(|error| within(format!("cell {at}"), *error))?)
        };
        Grid::try_from_fn(rows, cols, compute).map_err(|Failure(error)| error)
    }

    /// Returns a copy of `g` in which a rectangle is filled with `cell`. Each of `rows` and `cols`
    /// is an index or a range.
    ///
    /// ```text
    /// >> filled(grid(2, 4), 0, 1..=2, "#")
    /// 0 # # 0
    /// 0 0 0 0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn filled(g: Dynamic, rows: Dynamic, cols: Dynamic, cell: Dynamic) -> Outcome<Dynamic> {
        let cells = original(&g)?;
        let rows = convert::span(&rows, cells.rows(), "row")?;
        let cols = convert::span(&cols, cells.cols(), "column")?;
        let filled = cells.filled(rows, cols, convert::cell(&cell)?, runtime().guard());
        under_rules_of(&g, filled.or_fail()?)
    }

    /// Returns the given rows and columns of `g`. Each of `rows` and `cols` is an index or a range.
    ///
    /// ```text
    /// >> cropped([[1, 2, 3], [4, 5, 6]], -1, 1..)
    /// 5 6
    /// ```
    #[rhai_fn(return_raw)]
    pub fn cropped(g: Dynamic, rows: Dynamic, cols: Dynamic) -> Outcome<Grid> {
        refuse_rules(&g, "cropped")?;
        let g = to_grid(&g)?;
        let rows = convert::span(&rows, g.rows(), "row")?;
        let cols = convert::span(&cols, g.cols(), "column")?;
        make_room::<Cell>(rows.len() * cols.len())?;
        g.cropped(rows, cols, runtime().guard()).or_fail()
    }

    /// Returns a copy of `g` with the grid `part` pasted over it. The top left cell of `part` goes
    /// on `[row, col]`, and all of it must fit.
    ///
    /// ```text
    /// >> pasted(grid(2, 3), [[7, 8]], 1, 1)
    /// 0 0 0
    /// 0 7 8
    /// ```
    #[rhai_fn(return_raw)]
    pub fn pasted(g: Dynamic, part: Dynamic, row: INT, col: INT) -> Outcome<Dynamic> {
        let cells = original(&g)?;
        let row = convert::index(row, cells.rows(), "row")?;
        let col = convert::index(col, cells.cols(), "column")?;
        match cells.pasted(&to_grid(&part)?, Position::new(row, col), runtime().guard()) {
            Err(error @ GridError::Outside { .. }) => {
                Err(fail(format!("the part does not fit: its cell {error}")))
            }
            result => under_rules_of(&g, result.or_fail()?),
        }
    }

    /// Returns `g` with its rows and columns exchanged.
    ///
    /// ```text
    /// >> transposed([[1, 2]])
    /// 1
    /// 2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn transposed(g: Dynamic) -> Outcome<Grid> {
        refuse_rules(&g, "transposed")?;
        original(&g)?.transposed(runtime().guard()).or_fail()
    }

    /// Returns `g` mirrored left to right. To mirror a level together with its rules, use `turned`.
    ///
    /// ```text
    /// >> mirrored([[1, 2, 3]])
    /// 3 2 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mirrored(g: Dynamic) -> Outcome<Grid> {
        refuse_rules(&g, "mirrored")?;
        original(&g)?.mirrored(runtime().guard()).or_fail()
    }

    /// Returns `g` upside down. To flip a level together with its rules, use `turned`.
    ///
    /// ```text
    /// >> flipped([[1], [2]])
    /// 2
    /// 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn flipped(g: Dynamic) -> Outcome<Grid> {
        refuse_rules(&g, "flipped")?;
        original(&g)?.flipped(runtime().guard()).or_fail()
    }

    /// Returns a copy of `g` in which each number is replaced by the result of the closure
    /// `|cell|`. Walls are left alone.
    ///
    /// ```text
    /// >> map_cells([[1, "#", -3]], |cell| cell * 2)
    ///  2  # -6
    /// ```
    #[rhai_fn(return_raw)]
    pub fn map_cells(context: NativeCallContext, g: Dynamic, change: FnPtr) -> Outcome<Dynamic> {
        let change = Callback::new(&context, change);
        let replace = |number: i32| {
            let value = change.call([INT::from(number).into()])?;
            Ok(convert::cell(&value)?)
        };
        let mapped = original(&g)?.try_map(replace).map_err(|Failure(error)| error)?;
        under_rules_of(&g, mapped)
    }

    /// Lists the positions of the cells that equal `cell`, or for which a closure `|cell|` is true.
    /// They are in reading order. It also works on a `.dp` table.
    ///
    /// ```text
    /// >> positions([[0, "#"], ["#", 5]], "#")
    /// [[0, 1], [1, 0]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn positions(g: Dynamic, cell: Dynamic) -> Outcome<Array> {
        let g = grid(g)?;
        let wanted = convert::cell(&cell)?;
        let found = || g.positions(|cell| cell == wanted);
        make_room::<[Dynamic; 5]>(found().count())?;
        convert::from_positions(found())
    }

    #[rhai_fn(name = "positions", return_raw)]
    pub fn positions_where(context: NativeCallContext, g: Dynamic, test: FnPtr) -> Outcome<Array> {
        let g = Source::of(&g)?;
        let mut found = Array::new();
        let (rows, cols) = g.size();
        let test = Callback::new(&context, test);
        for at in (0..rows * cols).map(|index| Position::new(index / cols, index % cols)) {
            let cell = g.get(at);
            let answer = if cell.is_unit() {
                with_unreachable_cell(|| test.call([cell]))
            } else {
                test.call([cell])
            };
            if truth(answer?)? {
                found.push(convert::from_position(at));
            }
        }
        Ok(found)
    }

    /// Returns a copy of `g` in which every cell that matches `from` is replaced by `to`. `from` is
    /// a cell or a range.
    ///
    /// ```text
    /// >> replaced([[1, -7, 0, -3]], -9..=-1, "#")
    /// 1 # 0 #
    /// ```
    #[rhai_fn(return_raw)]
    pub fn replaced(g: Dynamic, from: Dynamic, to: Dynamic) -> Outcome<Dynamic> {
        let cells = original(&g)?;
        let to = convert::cell(&to)?;
        let numbers = match convert::range(&from) {
            None => convert::cell(&from)?.number().map(|number| number.into()..=number.into()),
            range => range,
        };
        under_rules_of(&g, cells.replaced_within(numbers, to, runtime().guard()).or_fail()?)
    }

    /// Lists the cells in which two grids or puzzles of the same size differ.
    ///
    /// ```text
    /// >> changes([[1, 2]], [[1, "#"]])
    /// [#{at: [0, 1], from: 2, to: "#"}]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn changes(a: Dynamic, b: Dynamic) -> Outcome<Array> {
        let a = grid(a)?;
        let b = grid(b)?;
        make_room::<[u8; 600]>(a.differences(&b).or_fail()?.count())?;
        let change = |at| {
            let [from, to] = [a[at], b[at]].map(convert::from_cell);
            convert::map([("at", convert::from_position(at)), ("from", from), ("to", to)])
        };
        Ok(a.differences(&b).or_fail()?.map(change).collect())
    }

    /// Converts a value to an array. A Grid or a `.dp` table becomes an array of rows, a Table
    /// becomes an array of maps, and a row or a range becomes an array of its numbers.
    ///
    /// ```text
    /// >> to_array(grid(2, 2, "#"))
    /// [["#", "#"], ["#", "#"]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_array(value: Dynamic) -> Outcome<Array> {
        convert::to_array(&value)
    }
}
