//! One finished trial, as a line of JSON.

use dungeon_core::Answer;
use serde_json::{Map, Value, json};

use crate::experiment::{Datum, Record};

pub(super) fn write(index: usize, record: &Record) -> String {
    let value = |datum: &Datum| match datum {
        // JSON has no such numbers.
        Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
        Datum::Count(count) => json!({ "count": count.to_string() }),
        other => other.to_json(),
    };
    let results: Value = record.iter().map(|(key, datum)| (key, value(datum))).collect();
    format!("{}\n", json!([index, results]))
}

/// The index and the record, unless the line is torn.
pub(super) fn read(line: &[u8]) -> Option<(usize, Record)> {
    let (index, results): (usize, Map<String, Value>) = serde_json::from_slice(line).ok()?;
    let record = results.into_iter().map(|(key, value)| Some((key, datum(value)?)));
    Some((index, record.collect::<Option<_>>()?))
}

fn datum(value: Value) -> Option<Datum> {
    match value {
        Value::Null => Some(Datum::Missing),
        Value::Bool(truth) => Some(Datum::Bool(truth)),
        Value::String(text) => Some(Datum::text(text)),
        Value::Number(number) => {
            number.as_i64().map(Datum::Int).or(number.as_f64().map(Datum::Float))
        }
        Value::Array(spelt) => spelt.first()?.as_str()?.parse().ok().map(Datum::Float),
        Value::Object(object) => match Answer::from_json(object.get("count")?)? {
            Answer::Big(count) => Some(Datum::Count(count.into())),
            _ => None,
        },
    }
}
