//! Conversions that cannot fail.

use std::ops::{Range, RangeInclusive};

use dungeon_core::{Answer, Cell, Position};
use rhai::{Array, Dynamic, INT, Map};
use serde_json::Value;

/// An integer, or a float that is one.
pub(crate) fn whole(value: &Dynamic) -> Option<INT> {
    const EXACT: f64 = (1u64 << 62) as f64;
    let float =
        || value.as_float().ok().filter(|float| float.fract() == 0.0 && float.abs() < EXACT);
    value.as_int().ok().or_else(|| float().map(|float| float as INT))
}

/// Either kind of range, with both ends included.
pub(crate) fn range(value: &Dynamic) -> Option<RangeInclusive<INT>> {
    let exclusive = || {
        let Range { start, end } = value.read_lock::<Range<INT>>()?.clone();
        Some(end.checked_sub(1).map_or(RangeInclusive::new(1, 0), |last| start..=last))
    };
    value.read_lock::<RangeInclusive<INT>>().map(|range| range.clone()).or_else(exclusive)
}

/// Whether it is a `range(from, to, step)`, whose type Rhai keeps private.
pub(crate) fn is_stepped_range(value: &Dynamic) -> bool {
    value.type_name().contains("StepRange")
}

/// The items of an array, or any other value alone.
pub(crate) fn one_or_many(value: Dynamic) -> Array {
    value.try_cast_result().unwrap_or_else(|only| vec![only])
}

/// Takes an option out of its map, for one that is not plain data or may be large.
pub(crate) fn take(options: &mut Map, key: &str) -> Option<Dynamic> {
    options.remove(key).map(Dynamic::flatten).filter(|value| !value.is_unit())
}

pub(crate) fn or_unit(value: Option<impl Into<Dynamic>>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Into::into)
}

pub(crate) fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Dynamic)>) -> Dynamic {
    Dynamic::from_map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub(crate) fn from_cell(cell: Cell) -> Dynamic {
    cell.number().map_or_else(|| "#".into(), |number| INT::from(number).into())
}

pub(crate) fn from_position(at: Position) -> Dynamic {
    vec![at.row as INT, at.col as INT].into()
}

pub(crate) fn from_answer(answer: Answer) -> Dynamic {
    match answer {
        Answer::Number(number) => number.into(),
        Answer::Enough(enough) => enough.into(),
        Answer::Big(count) => Dynamic::from(count),
        _ => Dynamic::UNIT,
    }
}

pub(crate) fn from_json(value: Value) -> Dynamic {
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

/// The JSON of a number, a bool, a text or `()`.
pub(crate) fn scalar(value: &Dynamic) -> Option<Value> {
    (value.as_int().map(Value::from))
        .or_else(|_| value.as_float().map(Value::from))
        .or_else(|_| value.as_bool().map(Value::from))
        .or_else(|_| value.as_unit().map(Value::from))
        .or_else(|_| value.as_char().map(|character| character.to_string().into()))
        .or_else(|_| value.as_immutable_string_ref().map(|text| text.as_str().into()))
        .ok()
}
