//! Values as scripts, files and the command line give them, and as they are written back.

use serde_json::{Value, json};

use super::PuzzleError;
use crate::words::excerpt;
use crate::{Answer, Cell, Items, Move, Moves, Position};

/// A key and its value, as a user gave them.
pub(crate) struct Given<'a> {
    pub(crate) key: &'a str,
    pub(crate) value: &'a Value,
}

impl<'a> Given<'a> {
    /// Converts the value, or says that it must be what is `wanted`. `null` gives `None`.
    pub(crate) fn read<T>(
        &self,
        wanted: &'static str,
        convert: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, PuzzleError> {
        if self.value.is_null() {
            return Ok(None);
        }
        convert(self.value).map(Some).ok_or_else(|| self.bad(wanted))
    }

    pub(crate) fn bad(&self, wanted: &'static str) -> PuzzleError {
        let found = excerpt(&self.value.to_string());
        PuzzleError::BadValue { key: self.key.to_owned(), wanted, found }
    }

    pub(super) fn items(&self) -> Result<Items, PuzzleError> {
        let wanted = "an item's name, or a map such as #{coin: 2} with counts from 1 to 10⁹";
        self.read(wanted, items).map(Option::unwrap_or_default)
    }

    pub(crate) fn cell(&self) -> Result<Option<Cell>, PuzzleError> {
        self.read(r##"a whole number within ±10⁹, or "#""##, cell)
    }

    pub(super) fn name(&self) -> Result<Option<&'a str>, PuzzleError> {
        self.read("a name in quotes", Value::as_str)
    }

    /// Moves, and the names of sets of them, in an array or between commas.
    pub(super) fn moves(&self) -> Result<Option<Moves>, PuzzleError> {
        let wanted = r#"a name in quotes, or one or more moves such as ["R", "DR"]"#;
        let Some(names) = self.read(wanted, list_of_names)? else { return Ok(None) };
        let mut moves = Vec::new();
        for name in names {
            if name.len() <= 2 {
                moves.push(name.parse::<Move>()?);
            } else {
                moves.extend(name.parse::<Moves>()?.iter());
            }
        }
        Ok(Some(moves.into_iter().collect()))
    }
}

/// The names in an array, or between the commas of a text.
fn list_of_names(value: &Value) -> Option<Vec<&str>> {
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().map(Value::as_str).collect(),
        _ => Some(value.as_str()?.split(',').map(str::trim).collect()),
    }
}

pub(super) fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| Answer::from_json(value)?.number())
}

pub(super) fn natural<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    whole(value)?.try_into().ok()
}

pub(super) fn position(value: &Value) -> Option<Position> {
    let [row, col] = value.as_array()?.as_slice() else { return None };
    Some(Position::new(natural(row)?, natural(col)?))
}

pub(crate) fn character(value: &Value) -> Option<char> {
    one_character(value.as_str()?)
}

/// An emoji may come with a mark for its style, which people do not count.
pub(crate) fn one_character(text: &str) -> Option<char> {
    let bare = text.strip_suffix(['\u{fe0e}', '\u{fe0f}']).filter(|bare| !bare.is_empty());
    bare.unwrap_or(text).parse().ok().filter(|character: &char| !character.is_control())
}

pub(crate) fn cell(value: &Value) -> Option<Cell> {
    if value == "#" { Some(Cell::WALL) } else { Cell::new(whole(value)?).ok() }
}

pub(super) fn is_count(count: &i64) -> bool {
    (1..=1_000_000_000).contains(count)
}

pub(super) fn is_item(name: &str) -> bool {
    !name.is_empty() && !name.contains(char::is_control)
}

fn items(value: &Value) -> Option<Items> {
    let item = |name: &str, count: Option<i64>| {
        Some((name.to_owned(), count.filter(|count| is_item(name) && is_count(count))?))
    };
    match value {
        Value::String(name) => item(name, Some(1)).map(|item| Items::from([item])),
        _ => value.as_object()?.iter().map(|(name, count)| item(name, whole(count))).collect(),
    }
}

pub(super) fn items_json(items: &Items) -> Value {
    match items.iter().collect::<Vec<_>>()[..] {
        [] => Value::Null,
        [(name, 1)] => json!(name),
        _ => json!(items),
    }
}

pub(super) fn cell_json(cell: Cell) -> Value {
    cell.number().map_or(json!("#"), Value::from)
}

/// An object of those keys whose values are set.
pub(super) fn members(keys: &[&str], values: impl IntoIterator<Item = Value>) -> Value {
    keys.iter().copied().zip(values).filter(|(_, value)| !value.is_null()).collect()
}

pub(super) fn pair(at: Position) -> Value {
    [at.row, at.col].as_slice().into()
}

pub(super) fn names(moves: Moves) -> Value {
    moves.iter().map(Move::name).collect()
}
