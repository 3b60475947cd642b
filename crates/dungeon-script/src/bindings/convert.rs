//! Script values to Rust ones and back, with errors in the user's words.

use std::ops::{Range, RangeInclusive};

use dungeon_core::{Answer, BigCount, Cell, Grid, GridError, Position};
use rhai::{Array, Dynamic, EvalAltResult, INT, Map};
use serde_json::Value;

use super::values::{Row, describe, source_literal, to_value};
use super::{OrFail, Outcome, fail, make_room, poll, within};
use crate::experiment::Datum;
use crate::options::Options;

/// The error for a value that is not what was `wanted`.
pub(super) fn mismatch(wanted: &str, found: &Dynamic) -> Box<EvalAltResult> {
    fail(format!("expected {wanted}, found {}", describe(found)))
}

/// An integer, or a float that is one.
pub(super) fn whole(value: &Dynamic) -> Option<INT> {
    const EXACT: f64 = (1u64 << 62) as f64;
    let float =
        || value.as_float().ok().filter(|float| float.fract() == 0.0 && float.abs() < EXACT);
    value.as_int().ok().or_else(|| float().map(|float| float as INT))
}

pub(super) fn number(value: &Dynamic) -> Outcome<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|int| int as f64));
    number.map_err(|_| mismatch("a number", value))
}

/// A number of things, such as rows.
pub(super) fn count(name: &str, value: INT) -> Outcome<usize> {
    value.try_into().map_err(|_| fail(format!("`{name}` cannot be negative, but it is {value}")))
}

/// The size of a new grid, for which there is room.
pub(super) fn size(rows: INT, cols: INT) -> Outcome<(usize, usize)> {
    let (rows, cols) = (count("rows", rows)?, count("cols", cols)?);
    make_room::<Cell>(Grid::area(rows, cols).or_fail()?)?;
    Ok((rows, cols))
}

pub(super) fn cell(value: &Dynamic) -> Outcome<Cell> {
    if let Some(number) = whole(value) {
        return Cell::new(number).or_fail();
    }
    let is_wall = value.as_char() == Ok('#')
        || value.as_immutable_string_ref().is_ok_and(|text| *text == "#");
    if is_wall {
        Ok(Cell::WALL)
    } else {
        Err(mismatch("a cell (a whole number, or \"#\" for a wall)", value))
    }
}

pub(super) fn from_cell(cell: Cell) -> Dynamic {
    cell.number().map_or_else(|| "#".into(), |number| INT::from(number).into())
}

/// A `[row, col]` in a grid of this size. A negative one counts from the end.
pub(super) fn position(value: &Dynamic, (rows, cols): (usize, usize)) -> Outcome<Position> {
    let pair = value.as_array_ref().ok().and_then(|pair| match &pair[..] {
        [row, col] => whole(row).zip(whole(col)),
        _ => None,
    });
    let (row, col) = pair.ok_or_else(|| mismatch("a position, [row, col]", value))?;
    Ok(Position::new(index(row, rows, "row")?, index(col, cols, "column")?))
}

/// Takes an option out of its map, for one that is not plain data or may be large.
pub(super) fn take(options: &mut Map, key: &str) -> Option<Dynamic> {
    options.remove(key).map(Dynamic::flatten).filter(|value| !value.is_unit())
}

/// An option that is an array of positions in `grid`.
pub(super) fn take_positions(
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

pub(super) fn from_positions(all: impl IntoIterator<Item = Position>) -> Outcome<Array> {
    all.into_iter().map(|at| poll().map(|()| from_position(at))).collect()
}

pub(super) fn from_position(at: Position) -> Dynamic {
    vec![at.row as INT, at.col as INT].into()
}

pub(super) fn from_answer(answer: Answer) -> Dynamic {
    match answer {
        Answer::Number(number) => number.into(),
        Answer::Enough(enough) => enough.into(),
        Answer::Big(count) => Dynamic::from(count),
        _ => Dynamic::UNIT,
    }
}

pub(super) fn or_unit(value: Option<impl Into<Dynamic>>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Into::into)
}

/// The items of an array or a row.
pub(super) fn items(value: &Dynamic) -> Outcome<Array> {
    if let Some(row) = value.read_lock::<Row>() {
        return row.to_array();
    }
    // The argument was a copy already, which may have broken the memory limit.
    poll()?;
    value.as_array_ref().map(|array| array.clone()).map_err(|_| mismatch("an array", value))
}

/// The items of an array or a row, or the numbers of a range.
pub(super) fn members(value: &Dynamic) -> Outcome<Array> {
    let Some(range) = range(value) else { return items(value) };
    make_room::<[Dynamic; 2]>(range.size_hint().0)?;
    Ok(range.map(Into::into).collect())
}

/// The items of an array, or any other value alone.
pub(super) fn one_or_many(value: Dynamic) -> Array {
    value.try_cast_result().unwrap_or_else(|only| vec![only])
}

/// Either kind of range, with both ends included.
pub(super) fn range(value: &Dynamic) -> Option<RangeInclusive<INT>> {
    let exclusive = || {
        let Range { start, end } = value.read_lock::<Range<INT>>()?.clone();
        Some(end.checked_sub(1).map_or(RangeInclusive::new(1, 0), |last| start..=last))
    };
    value.read_lock::<RangeInclusive<INT>>().map(|range| range.clone()).or_else(exclusive)
}

/// Whether it is a `range(from, to, step)`, whose type Rhai keeps private.
pub(super) fn is_stepped_range(value: &Dynamic) -> bool {
    value.type_name().contains("StepRange")
}

/// An index among `length` rows or columns. A negative one counts from the end.
pub(super) fn index(index: INT, length: usize, axis: &str) -> Outcome<usize> {
    let from_start = if index < 0 { index + length as INT } else { index };
    let inside = usize::try_from(from_start).ok().filter(|&index| index < length);
    inside.ok_or_else(|| {
        fail(format!("there is no {axis} {index}: the {axis}s are 0 to {}", length as INT - 1))
    })
}

/// The rows or columns that an index or a range picks. `a..` runs to the end.
pub(super) fn span(value: &Dynamic, length: usize, axis: &str) -> Outcome<Range<usize>> {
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

/// The entries of a map, for the parsers that the command line and files share.
pub(super) fn options(map: &Map) -> Outcome<Options> {
    let mut options = Options::default();
    for (key, value) in map {
        options.set(key, to_value(value)?);
    }
    Ok(options)
}

/// The same, if they are all options of this function.
pub(super) fn checked_options(function: &str, map: &Map) -> Outcome<Options> {
    let options = options(map)?;
    options.allow_only("option", super::option_keys(function)).or_fail().map(|()| options)
}

pub(super) fn from_json(value: Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| or_unit(number.as_f64()), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.into_iter().map(from_json).collect::<Array>().into(),
        Value::Object(members) => members
            .into_iter()
            .map(|(key, value)| (key.into(), from_json(value)))
            .collect::<Map>()
            .into(),
    }
}

pub(super) fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Dynamic)>) -> Dynamic {
    Dynamic::from_map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

/// A value that a table can hold as it is.
pub(super) fn datum(value: &Dynamic) -> Option<Datum> {
    (value.as_int().map(Datum::Int))
        .or_else(|_| value.as_float().map(Datum::Float))
        .or_else(|_| value.as_bool().map(Datum::Bool))
        .or_else(|_| value.as_unit().map(|()| Datum::Missing))
        .or_else(|_| value.as_char().map(Datum::text))
        .or_else(|_| value.as_immutable_string_ref().map(|text| Datum::text(text.as_str())))
        .ok()
        .or_else(|| value.read_lock::<BigCount>().map(|count| Datum::Count(count.clone().into())))
}

/// Any other value, such as a range, goes into a table as its code.
pub(super) fn datum_or_text(value: &Dynamic) -> Datum {
    datum(value)
        .unwrap_or_else(|| Datum::text(source_literal(value).unwrap_or_else(|| describe(value))))
}

pub(super) fn from_datum(datum: &Datum) -> Dynamic {
    match datum {
        Datum::Missing => Dynamic::UNIT,
        Datum::Bool(truth) => (*truth).into(),
        Datum::Int(int) => (*int).into(),
        Datum::Float(float) => (*float).into(),
        Datum::Text(text) => text.as_str().into(),
        Datum::Count(count) => Dynamic::from(BigCount::clone(count)),
    }
}

/// One error type for a closure that fails and a grid that cannot be made.
pub(super) struct Failure(pub(super) Box<EvalAltResult>);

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
