//! One rule, and how it is written.

use serde_json::{Value, json};

use super::{Moves, Problem, PuzzleError};
use crate::spelling::excerpt;
use crate::{Answer, Position, UnknownName};

/// A setting for one rule. `None` returns the rule to its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// What is asked.
    Problem(Problem),
    /// The moves allowed; by default those of the problem.
    Moves(Option<Moves>),
    /// The first cell; by default the top left.
    Start(Option<Position>),
    /// The last cell; by default the bottom right.
    Goal(Option<Position>),
    /// Turns the question into "is this much enough?". Within ±10¹⁸.
    Health(Option<i64>),
    /// The least health that counts as alive: 1, or else 0.
    Floor(Option<i64>),
    /// The length of the longest route allowed.
    MaxMoves(Option<u64>),
}

impl Rule {
    /// The rules' names in scripts and files.
    pub const KEYS: &[&str] =
        &["problem", "moves", "start", "goal", "health", "floor", "max_moves"];

    /// Reads a rule as scripts, files and the command line give it. `null` is the default.
    ///
    /// ```
    /// use dungeon_core::Rule;
    ///
    /// assert_eq!(Rule::parse("health", &2.into()), Ok(Rule::Health(Some(2))));
    /// assert!(Rule::parse("helth", &2.into()).unwrap_err().to_string().contains("`health`"));
    /// ```
    pub fn parse(key: &str, value: &Value) -> Result<Self, PuzzleError> {
        let given = Given { key, value };
        Ok(match key {
            "problem" => {
                Self::Problem(given.name()?.map(str::parse).transpose()?.unwrap_or_default())
            }
            "moves" => Self::Moves(given.name()?.map(str::parse).transpose()?),
            "start" => Self::Start(given.read("[row, col], counted from 0", position)?),
            "goal" => Self::Goal(given.read("[row, col], counted from 0", position)?),
            "health" => Self::Health(given.read("a whole number within ±10¹⁸", whole)?),
            "floor" => Self::Floor(given.read("1 or 0", whole)?),
            "max_moves" => Self::MaxMoves(given.read("a whole number, 0 or more", natural)?),
            _ => return Err(UnknownName::new("rule", key, Self::KEYS).into()),
        })
    }

    pub(crate) fn key(self) -> &'static str {
        self.to_json().0
    }

    /// The key and value that [`Self::parse`] reads back.
    pub fn to_json(self) -> (&'static str, Value) {
        let pair = |at: Position| [at.row, at.col];
        match self {
            Self::Problem(problem) => ("problem", json!(problem.name())),
            Self::Moves(moves) => ("moves", json!(moves.map(Moves::name))),
            Self::Start(start) => ("start", json!(start.map(pair))),
            Self::Goal(goal) => ("goal", json!(goal.map(pair))),
            Self::Health(health) => ("health", json!(health)),
            Self::Floor(floor) => ("floor", json!(floor)),
            Self::MaxMoves(max_moves) => ("max_moves", json!(max_moves)),
        }
    }
}

struct Given<'a> {
    key: &'a str,
    value: &'a Value,
}

impl<'a> Given<'a> {
    fn read<T>(
        &self,
        wanted: &'static str,
        convert: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, PuzzleError> {
        if self.value.is_null() {
            return Ok(None);
        }
        convert(self.value).map(Some).ok_or_else(|| PuzzleError::BadValue {
            key: self.key.to_owned(),
            wanted,
            found: excerpt(&self.value.to_string()),
        })
    }

    fn name(&self) -> Result<Option<&'a str>, PuzzleError> {
        self.read("a name in quotes", Value::as_str)
    }
}

fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| Answer::from_json(value)?.number())
}

fn natural<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    whole(value)?.try_into().ok()
}

fn position(value: &Value) -> Option<Position> {
    let [row, col] = value.as_array()?.as_slice() else { return None };
    Some(Position::new(natural(row)?, natural(col)?))
}
