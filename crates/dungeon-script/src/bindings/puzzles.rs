//! Whatever a script passes as a puzzle, made into one.

use std::path::Path;
use std::sync::Arc;

use dungeon_core::{Cell, Change, Grid, GridBuilder, Legend, Note, Puzzle, Reader, Rule};
use rhai::plugin::*;
use rhai::{Array, Map};

use super::runtime::runtime;
use super::values::{Solved, to_json, to_value};
use super::{OrFail, Outcome, convert, fail};
use crate::check::Checked;
use crate::options::Overrides;

pub(super) fn overrides(rules: &Map) -> Outcome<Overrides> {
    Overrides::parse(&convert::options(rules)?).or_fail()
}

/// A Puzzle, the one that a Solution solves, or a Report's counterexample.
pub(super) fn puzzle_in(p: &Dynamic) -> Option<Puzzle> {
    if let Some(solution) = p.read_lock::<Solved>() {
        return Some(solution.puzzle().clone());
    }
    if let Some(checked) = p.read_lock::<Arc<Checked>>() {
        return Some(checked.report.failure()?.counterexample().clone());
    }
    p.read_lock::<Puzzle>().map(|puzzle| puzzle.clone())
}

/// `p` under changed rules.
pub(super) fn to_puzzle(p: &Dynamic, rules: &[Change]) -> Outcome<Puzzle> {
    if let Some(puzzle) = puzzle_in(p) {
        return puzzle.changed(rules).or_fail();
    }
    if let Ok(text) = p.as_immutable_string_ref() {
        return read_one(&text, &Reader::default().changes(rules.to_vec()), |_| true);
    }
    let puzzle = Puzzle::from(to_grid(p)?).changed(rules).or_fail()?;
    let states_problem = rules.iter().any(|rule| matches!(rule, Change::Rule(Rule::Problem(_))));
    if !states_problem && runtime().is_typed() && puzzle.grid().is_harmless() {
        runtime().host.note_once(Note::HarmlessDungeon);
    }
    Ok(puzzle)
}

/// `p` as something to build on, which is no mistake if it is still harmless.
pub(super) fn to_level(p: &Dynamic) -> Outcome<Puzzle> {
    if puzzle_in(p).is_none() && !p.is_string() && !is_drawn(p) {
        return to_grid(p).map(Puzzle::from);
    }
    overridden(p, Overrides::default())
}

/// `p` under the rules in a script's map.
pub(super) fn with_rules(p: &Dynamic, rules: &Map) -> Outcome<Puzzle> {
    overridden(p, overrides(rules)?)
}

pub(super) fn overridden(p: &Dynamic, overrides: Overrides) -> Outcome<Puzzle> {
    let puzzle = match p.as_immutable_string_ref() {
        Ok(text) => read_one(&text, &overrides.reader(), |_| true)?,
        Err(_) if overrides.legend.is_some() || is_drawn(p) => {
            let wanted = || {
                convert::mismatch("a map, as text or an array of strings, to go with the legend", p)
            };
            read_one(
                &to_json(Some(p).filter(|p| is_drawn(p)).ok_or_else(wanted)?)?,
                &overrides.reader(),
                |_| true,
            )?
        }
        Err(_) => to_puzzle(p, &overrides.rules)?,
    };
    Ok(overrides.with_expected(puzzle))
}

pub(super) fn to_grid(p: &Dynamic) -> Outcome<Grid> {
    if let Some(grid) = p.read_lock::<Grid>() {
        return Ok(grid.clone());
    }
    if let Some(puzzle) = puzzle_in(p) {
        return Ok(puzzle.grid().clone());
    }
    if let Ok(text) = p.as_immutable_string_ref() {
        let puzzle = read_one(&text, &Reader::default(), |note| *note != Note::HarmlessDungeon)?;
        return Ok(puzzle.grid().clone());
    }
    const WANTED: &str = "a puzzle, a grid, an array of rows or text";
    from_rows(&*p.as_array_ref().map_err(|_| convert::mismatch(WANTED, p))?)
}

/// Whether it is the rows of a map.
fn is_drawn(p: &Dynamic) -> bool {
    p.as_array_ref().is_ok_and(|rows| rows.first().is_some_and(Dynamic::is_string))
}

fn from_rows(rows: &Array) -> Outcome<Grid> {
    if rows.first().is_some_and(|first| first.is::<Puzzle>() || first.is::<Grid>()) {
        return Err(fail(
            "expected one puzzle, found an array of them; take each with `for` or `map`",
        ));
    }
    let mut grid = GridBuilder::default();
    for (r, row) in rows.iter().enumerate() {
        let items = convert::items(row).map_err(|_| {
            convert::mismatch(&format!("row {r} to be an array, as in [[1, 2], [3, 4]]"), row)
        })?;
        let cell = |(c, item)| {
            convert::cell(item).map_err(|error| super::within(format!("cell [{r}, {c}]"), *error))
        };
        let cells: Vec<Cell> = items.iter().enumerate().map(cell).collect::<Outcome<_>>()?;
        grid.push_row(&cells).or_fail()?;
    }
    grid.finish().or_fail()
}

fn read_one(text: &str, reader: &Reader, matters: fn(&Note) -> bool) -> Outcome<Puzzle> {
    let runtime = runtime();
    let reading = reader.read(text, runtime.guard()).map_err(|error| {
        if Path::new(text).is_file() {
            fail(format!("this text names a file; read it with load({text:?})"))
        } else {
            fail(format!("in this text, {error}"))
        }
    })?;
    for (note, message) in reading.messages().filter(|(note, _)| matters(note)) {
        runtime.note_reading(note, message);
    }
    match reading.entries() {
        [only] => Ok(only.puzzle().clone()),
        all => Err(fail(format!(
            "this text holds {} puzzles; save it to a file, and use load_all",
            all.len()
        ))),
    }
}

#[export_module]
pub(super) mod functions {
    /// A Puzzle: a grid with its rules. Here and below, `p` is a Puzzle, a Grid, an array of rows,
    /// or text in any form that can be loaded. A Solution stands for its puzzle, and a Report for
    /// its counterexample.
    ///
    /// The rules are `problem`, `moves`, `start`, `goal`, `health`, `floor`, `max_moves`,
    /// `move_cost`, `max_health` and `objects`, and `()` removes one. The map may also set `name`
    /// and `expected`, and give text a `format` or a `legend`. A Puzzle has `.grid`, `.rules`,
    /// `.name`, `.has_expected` and `.expected`. Only `.grid` can be written, as in `p.grid[0][1] = -3`,
    /// which copies it.
    ///
    /// ```text
    /// >> puzzle([[0, 1], [1, 1]], #{problem: "safe_walk", health: 2, expected: false})
    /// Safe Walk, 2×2, health 2, expected false
    /// 0 1
    /// 1 1
    /// >> puzzle("dungeon = [[0,-3],[-10,0]]").rules.goal
    /// [1, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn puzzle(p: Dynamic) -> Outcome<Puzzle> {
        overridden(&p, Overrides::default())
    }

    #[rhai_fn(name = "puzzle", return_raw)]
    pub fn puzzle_with(p: Dynamic, rules: Map) -> Outcome<Puzzle> {
        with_rules(&p, &rules)
    }

    /// A puzzle's map, which reads back equal with the same legend and rules. A cell for which the
    /// legend has no character is an error.
    ///
    /// ```text
    /// >> to_text([[0, -3], ["#", 0]], #{"^": -3})
    /// S^
    /// #G
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_text(p: Dynamic) -> Outcome<String> {
        Legend::default().draw(&puzzle(p)?).or_fail()
    }

    #[rhai_fn(name = "to_text", return_raw)]
    pub fn to_text_with(p: Dynamic, legend: Dynamic) -> Outcome<String> {
        Legend::parse(&to_value(&legend)?).or_fail()?.draw(&puzzle(p)?).or_fail()
    }
}
