//! A trial's results, as every journal writes them.

use serde_json::{Map, Value, json};

use crate::experiments::table::Datum;

pub(super) fn results_to_json(record: &Record) -> Value {
    let value = |datum: &Datum| match datum {
        // JSON has no such numbers.
        Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
        Datum::Count(count) => json!({ "count": count.to_string() }),
        other => other.to_json(),
    };
    record.iter().map(|(key, datum)| (key, value(datum))).collect()
}

pub(super) fn results_from_json(results: Map<String, Value>) -> Option<Record> {
    let spelt = |value: Value| match value[0].as_str() {
        Some(float) => float.parse().ok().map(Datum::Float),
        None => Datum::big_count(value["count"].as_str()?),
    };
    results
        .into_iter()
        .map(|(key, value)| Some((key, Datum::from_json(value).map_or_else(spelt, Some)?)))
        .collect()
}

/// What one trial gave, by name.
pub(crate) type Record = Vec<(String, Datum)>;
