//! Whatever a script passes as a puzzle, made into one.

use std::path::Path;

use dungeon_core::{Cell, Change, Grid, GridBuilder, Note, Puzzle, Reader, Rule};
use rhai::plugin::*;
use rhai::{Array, Map};

use super::{OrFail, Outcome, convert, fail, object, runtime, to_json};
use crate::host::options::Overrides;
use crate::values;

pub(crate) fn overrides(rules: &Map) -> Outcome<Overrides> {
    Overrides::parse(&values::options(rules)?).or_fail()
}

/// A Puzzle, the one that a Solution solves, or a Report's counterexample.
pub(crate) fn puzzle_in(p: &Dynamic) -> Option<Puzzle> {
    // A bare grid comes by the million.
    if p.is::<Grid>() { None } else { object(p)?.stands_for() }
}

/// `p` under changed rules.
pub(crate) fn to_puzzle(p: &Dynamic, rules: &[Change]) -> Outcome<Puzzle> {
    overridden(p, Overrides::of(rules))
}

fn from_grid(p: &Dynamic, rules: &[Change]) -> Outcome<Puzzle> {
    let puzzle = Puzzle::from(to_grid(p)?).changed(rules).or_fail()?;
    let states_problem = rules.iter().any(|rule| matches!(rule, Change::Rule(Rule::Problem(_))));
    if !states_problem && runtime().is_typed() && puzzle.grid().is_harmless() {
        runtime().host.note_once(Note::HarmlessDungeon);
    }
    Ok(puzzle)
}

/// `p` as something to build on, which is no mistake if it is still harmless.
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
    let (mut puzzle, notes) = match p.as_immutable_string_ref() {
        Ok(text) => read_one(&text, &overrides.reader())?,
        Err(_) if is_drawn(p) => read_one(&to_json(p)?, &overrides.reader())?,
        Err(_) if overrides.legend.is_some() => {
            return Err(convert::mismatch(
                "a map, as text or an array of strings, to go with the legend",
                p,
            ));
        }
        Err(_) if let Some(old) = puzzle_in(p) => {
            let rules = old.stated_rules();
            let new = old.changed(&overrides.rules).or_fail()?;
            let dropped = rules.dropped_for(&new, &overrides.rules);
            let notes = dropped.map(|rule| Note::Dropped { rule, problem: new.problem() });
            let notes = notes.map(|note| (note.clone(), note.to_string())).collect();
            (new, notes)
        }
        Err(_) => (from_grid(p, &overrides.rules)?, Vec::new()),
    };
    for (note, message) in notes {
        if let Note::Dropped { rule: moves @ (Rule::Moves(_) | Rule::MoveSet(_)), .. } = note
            && overrides.keeps_moves
            && let Ok(kept) = puzzle.clone().with([moves])
        {
            puzzle = kept;
        } else {
            runtime().note_reading(&note, message);
        }
    }
    Ok(overrides.with_expected(puzzle))
}

pub(crate) fn to_grid(p: &Dynamic) -> Outcome<Grid> {
    if let Some(grid) = p.read_lock::<Grid>() {
        return Ok(grid.clone());
    }
    if let Some(puzzle) = puzzle_in(p) {
        return Ok(puzzle.grid().clone());
    }
    if let Ok(text) = p.as_immutable_string_ref() {
        let (puzzle, notes) = read_one(&text, &Reader::default())?;
        for (note, message) in notes.iter().filter(|(note, _)| *note != Note::HarmlessDungeon) {
            runtime().note_reading(note, message);
        }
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

/// The puzzle, and each note with its message.
fn read_one(text: &str, reader: &Reader) -> Outcome<(Puzzle, Vec<(Note, String)>)> {
    let reading = reader.read(text, runtime().guard()).map_err(|error| {
        if Path::new(text).is_file() {
            fail(format!("this text names a file; read it with load({text:?})"))
        } else {
            fail(format!("in this text, {error}"))
        }
    })?;
    let notes = reading.messages().map(|(note, message)| (note.clone(), message));
    match reading.entries() {
        [only] => Ok((only.puzzle().clone(), notes.collect())),
        all => Err(fail(format!(
            "this text holds {} puzzles; save it to a file, and use load_all",
            all.len()
        ))),
    }
}
