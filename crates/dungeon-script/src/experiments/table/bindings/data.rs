//! A script's values as the entries of a table, and back.

use dungeon_core::{BigCount, Grid, Puzzle};
use rhai::{Array, Dynamic};

use crate::experiments::table::{Compound, Datum};
use crate::values::{Outcome, convert, describe, fail, object, poll, source_literal};

/// How deep arrays and maps may be nested in an entry. A journal needs two levels of JSON for each
/// of them, and the JSON reader stops at 128.
const MAX_DEPTH: usize = 32;

/// A number, a bool, a text or `()` as an entry.
pub(crate) fn scalar(value: &Dynamic) -> Option<Datum> {
    (value.as_int().map(Datum::Int))
        .or_else(|_| value.as_float().map(Datum::Float))
        .or_else(|_| value.as_bool().map(Datum::Bool))
        .or_else(|_| value.as_unit().map(|()| Datum::Missing))
        .or_else(|_| value.as_char().map(Datum::text))
        .or_else(|_| value.as_immutable_string_ref().map(|text| Datum::text(text.as_str())))
        .ok()
        .or_else(|| value.read_lock::<BigCount>().map(|count| Datum::Count(count.clone().into())))
}

/// Any value that a table can hold as it is.
pub(crate) fn datum(value: &Dynamic) -> Outcome<Datum> {
    datum_at_depth(value, 0)
}

fn datum_at_depth(value: &Dynamic, depth: usize) -> Outcome<Datum> {
    if let Some(scalar) = scalar(value) {
        return Ok(scalar);
    }
    poll()?;
    if depth == MAX_DEPTH {
        return Err(fail(format!("a result is nested more than {MAX_DEPTH} deep")));
    }
    let compound = if let Ok(items) = value.as_array_ref() {
        let items = items.iter().map(|item| datum_at_depth(item, depth + 1));
        Compound::Array(items.collect::<Outcome<_>>()?)
    } else if let Ok(map) = value.as_map_ref() {
        let entries = map.iter().map(|(key, item)| {
            datum_at_depth(item, depth + 1).map(|datum| (key.to_string(), datum))
        });
        Compound::Map(entries.collect::<Outcome<_>>()?)
    } else if let Some(grid) = value.read_lock::<Grid>() {
        Compound::Grid(grid.clone())
    } else if let Some(puzzle) = value.read_lock::<Puzzle>() {
        Compound::Puzzle(puzzle.clone())
    } else if let Some(row) = object(value).and_then(|object| object.as_array()) {
        return datum_at_depth(&row?.into(), depth);
    } else {
        const WANTED: &str =
            "a number, a bool, a string, (), a Grid, a Puzzle, or an array or a map of those";
        return Err(convert::mismatch(WANTED, value));
    };
    Ok(compound.into())
}

/// A value as an entry. One that a table cannot hold, such as a range, becomes its code.
pub(crate) fn datum_or_text(value: &Dynamic) -> Datum {
    datum(value).unwrap_or_else(|_| as_text(value))
}

/// A value of a sweep's param as an entry. Params label rows, so all but scalars become their code.
pub(crate) fn label(value: &Dynamic) -> Datum {
    scalar(value).unwrap_or_else(|| as_text(value))
}

fn as_text(value: &Dynamic) -> Datum {
    Datum::text(source_literal(value).unwrap_or_else(|| describe(value)))
}

pub(crate) fn from_datum(datum: &Datum) -> Dynamic {
    match datum {
        Datum::Missing => Dynamic::UNIT,
        Datum::Bool(truth) => (*truth).into(),
        Datum::Int(int) => (*int).into(),
        Datum::Float(float) => (*float).into(),
        Datum::Text(text) => text.as_str().into(),
        Datum::Count(count) => Dynamic::from(BigCount::clone(count)),
        Datum::Compound(compound) => from_compound(compound),
    }
}

fn from_compound(compound: &Compound) -> Dynamic {
    match compound {
        Compound::Array(items) => items.iter().map(from_datum).collect::<Array>().into(),
        Compound::Map(entries) => {
            convert::map(entries.iter().map(|(key, item)| (key.as_str(), from_datum(item))))
        }
        Compound::Grid(grid) => Dynamic::from(grid.clone()),
        Compound::Puzzle(puzzle) => Dynamic::from(puzzle.clone()),
    }
}
