//! A trial's results, as a journal writes them.
//!
//! Bools, integers, finite floats, texts and `()` are plain JSON. The rest are marked:
//!
//! | result | JSON | since version |
//! |---|---|---|
//! | infinity or NaN | `["inf"]` | 1 |
//! | a count too large for an integer | `{"count": "digits"}` | 1 |
//! | an array, a map, a Grid or a Puzzle | `{"array": …}`, `{"map": …}`, `{"grid": …}`, `{"puzzle": …}` | 3 |
//!
//! Each version only adds forms, so one reader serves them all.

use serde_json::{Map, Value, json};

use crate::experiments::table::{Compound, Datum};

/// What one trial gave, by name.
pub(crate) type Record = Vec<(String, Datum)>;

pub(super) fn results_to_json(record: &Record) -> Value {
    record.iter().map(|(key, datum)| (key, to_json(datum))).collect()
}

pub(super) fn results_from_json<C>(results: Map<String, Value>) -> Option<C>
where
    C: FromIterator<(String, Datum)>,
{
    results.into_iter().map(|(key, value)| Some((key, from_json(value)?))).collect()
}

fn to_json(datum: &Datum) -> Value {
    match datum {
        Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
        Datum::Count(count) => json!({ "count": count.to_string() }),
        Datum::Compound(compound) => compound_to_json(compound),
        plain => plain.to_json(),
    }
}

fn compound_to_json(compound: &Compound) -> Value {
    match compound {
        Compound::Array(items) => json!({ "array": items.iter().map(to_json).collect::<Value>() }),
        Compound::Map(entries) => {
            let members: Value = entries.iter().map(|(key, item)| (key, to_json(item))).collect();
            json!({ "map": members })
        }
        Compound::Grid(grid) => json!({ "grid": Compound::level_json(grid.json()) }),
        Compound::Puzzle(puzzle) => json!({ "puzzle": Compound::level_json(puzzle.json()) }),
    }
}

fn from_json(value: Value) -> Option<Datum> {
    match value {
        Value::Array(items) => items.first()?.as_str()?.parse().ok().map(Datum::Float),
        Value::Object(members) => {
            let (tag, content) = members.into_iter().next()?;
            marked_from_json(&tag, content)
        }
        plain => Datum::from_json(plain),
    }
}

fn marked_from_json(tag: &str, content: Value) -> Option<Datum> {
    let compound = match (tag, content) {
        ("count", Value::String(digits)) => return Datum::big_count(&digits),
        ("array", Value::Array(items)) => {
            Compound::Array(items.into_iter().map(from_json).collect::<Option<_>>()?)
        }
        ("map", Value::Object(members)) => Compound::Map(results_from_json(members)?),
        ("grid", json) => Compound::grid_from_json(&json)?,
        ("puzzle", json) => Compound::puzzle_from_json(&json)?,
        _ => return None,
    };
    Some(compound.into())
}
