//! Whatever a script passes as a puzzle, made into one.

use std::path::Path;

use dungeon_core::{Cell, Grid, GridBuilder, Note, Problem, Puzzle, Reader, Reading, Rule};
use rhai::plugin::*;
use rhai::{Array, Map};

use super::{OrFail, Outcome, convert, fail, fail_with_help, object, runtime, to_json};
use crate::host::options::Overrides;
use crate::values;

pub(crate) fn overrides(rules: &Map) -> Outcome<Overrides> {
    Overrides::parse(&values::options(rules)?).or_fail()
}

/// A Puzzle, the one that a Solution solves, or a Report's counterexample.
pub(crate) fn puzzle_in(p: &Dynamic) -> Option<Puzzle> {
    // This is a fast path, since a sweep may pass millions of bare grids.
    if p.is::<Grid>() { None } else { object(p)?.stands_for() }
}

/// `p` under changed rules.
pub(crate) fn to_puzzle(p: &Dynamic, rules: &[Rule]) -> Outcome<Puzzle> {
    overridden(p, Overrides::of(rules))
}

fn from_grid(p: &Dynamic, rules: &[Rule]) -> Outcome<Puzzle> {
    let puzzle = Puzzle::from(to_grid(p)?).with(rules).or_fail()?;
    let states_problem = rules.iter().any(|rule| matches!(rule, Rule::Problem(_)));
    if !states_problem && runtime().is_typed() && puzzle.grid().is_harmless() {
        runtime().host.note_once(Note::HarmlessDungeon);
    }
    Ok(puzzle)
}

/// `p` as a level to build on. It is not warned about for having no traps yet.
pub(crate) fn to_level(p: &Dynamic) -> Outcome<Puzzle> {
    if puzzle_in(p).is_none() && !p.is_string() && !is_drawn(p) {
        return to_grid(p).map(Puzzle::from);
    }
    overridden(p, Overrides::default())
}

/// `p` under the rules in a script's map.
pub(crate) fn with_rules(p: &Dynamic, rules: &Map) -> Outcome<Puzzle> {
    overridden(p, overrides(rules)?)
}

pub(crate) fn overridden(p: &Dynamic, overrides: Overrides) -> Outcome<Puzzle> {
    let puzzle = match p.as_immutable_string_ref() {
        Ok(text) => read_one(&text, &overrides.reader())?,
        Err(_) if is_drawn(p) => read_rows(p, &overrides.reader())?,
        Err(_) if overrides.legend.is_some() => {
            return Err(convert::mismatch(
                "a map, as text or an array of strings, to go with the legend",
                p,
            ));
        }
        Err(_) if let Some(old) = puzzle_in(p) => old.with(&overrides.rules).or_fail()?,
        Err(_) => from_grid(p, &overrides.rules)?,
    };
    Ok(overrides.with_expected(puzzle))
}

/// The puzzle that `p` is, unless it is only cells. Text is a puzzle if it states a rule.
pub(crate) fn rules_around(p: &Dynamic) -> Option<Puzzle> {
    let Ok(text) = p.as_immutable_string_ref() else { return puzzle_in(p) };
    let reading = Reader::default().read(text.as_str(), runtime().guard()).ok()?;
    reading.into_puzzles().pop().filter(Puzzle::has_own_rules)
}

/// New cells under the rules of `p`, or as a bare Grid if it has none.
pub(crate) fn under_rules_of(p: &Dynamic, cells: Grid) -> Outcome<Dynamic> {
    let Some(puzzle) = rules_around(p) else { return Ok(Dynamic::from(cells)) };
    puzzle.with_grid(cells).map(Dynamic::from).map_err(|error| {
        fail_with_help(error, "the result keeps the puzzle's rules; for bare cells, use p.grid")
    })
}

pub(crate) fn to_grid(p: &Dynamic) -> Outcome<Grid> {
    if let Some(grid) = p.read_lock::<Grid>() {
        return Ok(grid.clone());
    }
    if let Some(puzzle) = puzzle_in(p) {
        return Ok(puzzle.grid().clone());
    }
    if let Ok(text) = p.as_immutable_string_ref() {
        // Only the cells are wanted, and any cells make a dungeon.
        let puzzle = read_one(&text, &Reader::default().rules([Rule::Problem(Problem::Dungeon)]))?;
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

/// The one puzzle in a text.
fn read_one(text: &str, reader: &Reader) -> Outcome<Puzzle> {
    let reading = reader.read(text, runtime().guard()).map_err(|error| {
        if Path::new(text).is_file() {
            fail(format!("this text names a file; read it with load({text:?})"))
        } else {
            fail(format!("in this text, {error}"))
        }
    })?;
    only_puzzle(&reading)
}

/// The puzzle that an array of strings draws.
fn read_rows(rows: &Dynamic, reader: &Reader) -> Outcome<Puzzle> {
    // With each string on a line of its own, the line of an error tells its row.
    let mut lines = Vec::new();
    for row in convert::items(rows)? {
        lines.push(to_json(&row)?);
    }
    let text = format!("[{}]", lines.join(",\n"));
    let reading =
        reader.read(text.as_str(), runtime().guard()).map_err(|error| match error.place() {
            Some((line, _)) if line > 1 => fail(format!("in row {}, {}", line - 1, error.fault())),
            _ => fail(error.fault()),
        })?;
    only_puzzle(&reading)
}

/// The one puzzle that was read. The reader's notes are passed on to the user.
fn only_puzzle(reading: &Reading) -> Outcome<Puzzle> {
    for (note, message) in reading.messages() {
        runtime().note_reading(note, message);
    }
    match reading.entries() {
        [only] => Ok(only.puzzle().clone()),
        all => Err(fail(format!(
            "this text holds {} puzzles; save it to a file, and use load_all",
            all.len()
        ))),
    }
}
