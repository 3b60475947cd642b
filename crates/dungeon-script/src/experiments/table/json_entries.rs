//! How a table's entries are written in JSON, for its reader and its writer alike.
//!
//! Arrays and maps are plain JSON, so that other programs can read them. What JSON has no type for
//! is an object with one key that begins with `$`:
//!
//! | entry | JSON |
//! |---|---|
//! | a Grid | `{"$grid": [[0, -3]]}` |
//! | a Puzzle | `{"$puzzle": {…}}`, with the puzzle's own format version inside |
//! | a map that would look like one of these | `{"$map": {…}}` |
//!
//! A count that is too large for an integer is a string of its digits.

use std::io;

use serde_json::{Map, Value, json};

use super::{Compound, Datum};
use crate::values::require_finite;

pub(super) fn to_json(datum: &Datum) -> io::Result<Value> {
    match datum {
        Datum::Float(float) => require_finite(*float).map(|()| datum.to_json()),
        Datum::Compound(compound) => compound_to_json(compound),
        scalar => Ok(scalar.to_json()),
    }
}

fn compound_to_json(compound: &Compound) -> io::Result<Value> {
    match compound {
        Compound::Array(items) => items.iter().map(to_json).collect(),
        Compound::Map(entries) => {
            let mut members = Map::new();
            for (key, item) in entries {
                members.insert(key.clone(), to_json(item)?);
            }
            Ok(if tagged(&members).is_some() { json!({ "$map": members }) } else { members.into() })
        }
        Compound::Grid(grid) => Ok(json!({ "$grid": Compound::level_json(grid.json()) })),
        Compound::Puzzle(puzzle) => Ok(json!({ "$puzzle": Compound::level_json(puzzle.json()) })),
    }
}

/// A tagged value that does not hold what its tag says.
#[derive(Debug, thiserror::Error)]
#[error("an entry is marked as `{0}`, but it is damaged or comes from a later release")]
pub(crate) struct DamagedEntry(String);

pub(super) fn from_json(value: Value) -> Result<Datum, DamagedEntry> {
    let compound = match value {
        Value::Array(items) => {
            Compound::Array(items.into_iter().map(from_json).collect::<Result<_, _>>()?)
        }
        Value::Object(members) => object_from_json(members)?,
        Value::String(text) => {
            return Ok(Datum::big_count(&text).unwrap_or_else(|| Datum::text(text)));
        }
        scalar => return Ok(Datum::from_json(scalar).unwrap_or_default()),
    };
    Ok(compound.into())
}

fn object_from_json(members: Map<String, Value>) -> Result<Compound, DamagedEntry> {
    let Some((tag, content)) = tagged(&members) else { return map_from_json(members) };
    let compound = match (tag, content) {
        ("$grid", _) => Compound::grid_from_json(content),
        ("$puzzle", _) => Compound::puzzle_from_json(content),
        (_, Value::Object(inner)) => Some(map_from_json(inner.clone())?),
        _ => None,
    };
    compound.ok_or_else(|| DamagedEntry(tag.to_owned()))
}

fn map_from_json(members: Map<String, Value>) -> Result<Compound, DamagedEntry> {
    let entries = members.into_iter().map(|(key, value)| Ok((key, from_json(value)?)));
    entries.collect::<Result<_, _>>().map(Compound::Map)
}

/// The tag and the content of an object whose only key is a tag.
fn tagged(members: &Map<String, Value>) -> Option<(&str, &Value)> {
    let (key, content) = members.iter().next().filter(|_| members.len() == 1)?;
    ["$grid", "$puzzle", "$map"].contains(&key.as_str()).then_some((key, content))
}
