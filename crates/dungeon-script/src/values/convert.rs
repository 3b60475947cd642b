//! Script values to Rust ones and back, with errors in the user's words.

use std::ops::Range;

use dungeon_core::{Cell, Grid, GridError, Position, Puzzle};
use rhai::{Array, Dynamic, EvalAltResult, INT, Map};

use super::{OrFail, Outcome, describe, fail, make_room, object, poll, within};

pub(crate) use super::plain::*;

/// The error for a value that is not what was `wanted`.
pub(crate) fn mismatch(wanted: &str, found: &Dynamic) -> Box<EvalAltResult> {
    fail(format!("expected {wanted}, found {}", describe(found)))
}

pub(crate) fn number(value: &Dynamic) -> Outcome<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|int| int as f64));
    number.map_err(|_| mismatch("a number", value))
}

/// A number of things, such as rows.
pub(crate) fn count(name: &str, value: INT) -> Outcome<usize> {
    value.try_into().map_err(|_| fail(format!("`{name}` cannot be negative, but it is {value}")))
}

/// The size of a new grid, for which there is room.
pub(crate) fn size(rows: INT, cols: INT) -> Outcome<(usize, usize)> {
    let rows = count("rows", rows)?;
    let cols = count("cols", cols)?;
    make_room::<Cell>(Grid::area(rows, cols).or_fail()?)?;
    Ok((rows, cols))
}

pub(crate) fn is_wall(value: &Dynamic) -> bool {
    value.as_char() == Ok('#') || value.as_immutable_string_ref().is_ok_and(|text| *text == "#")
}

pub(crate) fn cell(value: &Dynamic) -> Outcome<Cell> {
    if let Some(number) = whole(value) {
        return Cell::new(number).or_fail();
    }
    if is_wall(value) {
        Ok(Cell::WALL)
    } else {
        Err(mismatch("a cell (a whole number, or \"#\" for a wall)", value))
    }
}

/// A `[row, col]` in a grid of this size. A negative one counts from the end.
pub(crate) fn position(value: &Dynamic, (rows, cols): (usize, usize)) -> Outcome<Position> {
    let pair = value.as_array_ref().ok().and_then(|pair| match &pair[..] {
        [row, col] => whole(row).zip(whole(col)),
        _ => None,
    });
    let (row, col) = pair.ok_or_else(|| mismatch("a position, [row, col]", value))?;
    Ok(Position::new(index(row, rows, "row")?, index(col, cols, "column")?))
}

/// An option that is an array of positions in `grid`.
pub(crate) fn take_positions(
    options: &mut Map,
    key: &str,
    grid: &Grid,
) -> Outcome<Option<Vec<Position>>> {
    let each =
        |all| items(&all)?.iter().map(|at| position(at, (grid.rows(), grid.cols()))).collect();
    take(options, key)
        .map(each)
        .transpose()
        .map_err(|error: Box<EvalAltResult>| within(format!("in `{key}`"), *error))
}

pub(crate) fn from_positions(all: impl IntoIterator<Item = Position>) -> Outcome<Array> {
    all.into_iter().map(|at| poll().map(|()| from_position(at))).collect()
}

/// The items of an array or a row.
pub(crate) fn items(value: &Dynamic) -> Outcome<Array> {
    if let Some(items) = object(value).and_then(|object| object.as_array()) {
        return items;
    }
    // The argument was a copy already, which may have broken the memory limit.
    poll()?;
    value.as_array_ref().map(|array| array.clone()).map_err(|_| mismatch("an array", value))
}

/// The items of an array or a row, or the numbers of a range.
pub(crate) fn members(value: &Dynamic) -> Outcome<Array> {
    if is_stepped_range(value) {
        return super::stepped_ranges::items(value);
    }
    let Some(range) = range(value) else { return items(value) };
    make_room::<[Dynamic; 2]>(range.size_hint().0)?;
    Ok(range.map(Into::into).collect())
}

/// An index among `length` rows or columns. A negative one counts from the end.
pub(crate) fn index(index: INT, length: usize, axis: &str) -> Outcome<usize> {
    let from_start = if index < 0 { index + length as INT } else { index };
    let inside = usize::try_from(from_start).ok().filter(|&index| index < length);
    inside.ok_or_else(|| {
        fail(format!("there is no {axis} {index}: the {axis}s are 0 to {}", length as INT - 1))
    })
}

/// The rows or columns that an index or a range picks. `a..` runs to the end.
pub(crate) fn span(value: &Dynamic, length: usize, axis: &str) -> Outcome<Range<usize>> {
    if let Some(single) = whole(value) {
        return index(single, length, axis).map(|index| index..index + 1);
    }
    let (first, last) =
        range(value).ok_or_else(|| mismatch("an index or a range", value))?.into_inner();
    let last = if last >= INT::MAX - 1 { -1 } else { last };
    // `n..n` is empty wherever it lies, but `0..=-1` is everything.
    let is_empty = value.read_lock::<Range<INT>>().is_some_and(|range| range.start == range.end);
    if is_empty {
        Ok(0..0)
    } else {
        Ok(index(first, length, axis)?..index(last, length, axis)? + 1)
    }
}

/// One error type for a closure that fails and a grid that cannot be made.
pub(crate) struct Failure(pub(crate) Box<EvalAltResult>);

impl From<GridError> for Failure {
    fn from(error: GridError) -> Self {
        Self(fail(error))
    }
}

impl From<Box<EvalAltResult>> for Failure {
    fn from(error: Box<EvalAltResult>) -> Self {
        Self(error)
    }
}

/// The items of any kind of list, or the rows of a puzzle's grid.
pub(crate) fn to_array(value: &Dynamic) -> Outcome<Array> {
    if let Some(puzzle) = value.read_lock::<Puzzle>() {
        return to_array(&Dynamic::from(puzzle.grid().clone()));
    }
    object(value).and_then(|object| object.items()).unwrap_or_else(|| members(value))
}
