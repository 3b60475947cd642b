//! Values as scripts, files and the command line give them, and as they are written back.

use serde_json::Value;

use super::PuzzleError;
use crate::words::excerpt;
use crate::{Answer, Move, MoveSet, Moves, Position};

pub(crate) struct Given<'a> {
    pub(crate) key: &'a str,
    pub(crate) value: &'a Value,
}

impl<'a> Given<'a> {
    /// `null` is `None`.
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

    pub(super) fn name(&self) -> Result<Option<&'a str>, PuzzleError> {
        self.read("a name in quotes", Value::as_str)
    }

    /// The name of a set, or some moves in an array or between commas.
    pub(super) fn moves(&self) -> Result<Option<MoveSet>, PuzzleError> {
        let names = |value: &'a Value| match value {
            Value::Array(items) if !items.is_empty() => items.iter().map(Value::as_str).collect(),
            _ => Some(Vec::from_iter(value.as_str()?.split(',').map(str::trim))),
        };
        let parse = |names: Vec<&str>| match names[..] {
            [name] if self.value.is_string() && name.len() > 2 => {
                name.parse::<Moves>().map(MoveSet::from)
            }
            _ => names.into_iter().map(str::parse::<Move>).collect(),
        };
        let wanted = r#"a name in quotes, or one or more moves such as ["R", "DR"]"#;
        Ok(self.read(wanted, names)?.map(parse).transpose()?)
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
    value.as_str()?.parse().ok().filter(|character: &char| !character.is_control())
}

pub(super) fn pair(at: Position) -> Value {
    [at.row, at.col].as_slice().into()
}

pub(super) fn names(moves: MoveSet) -> Value {
    moves.iter().map(Move::name).collect()
}
