//! Settings of any kind: the rules, and the lists and the name that are not `Copy`.

use serde_json::{Value, json};

use super::given::{Given, pair, position};
use super::{Object, PuzzleError, Rule};
use crate::words::choose;
use crate::{Grid, Position};

/// A setting for a [`Puzzle`](super::Puzzle), in place of the one that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A rule that is a single value.
    Rule(Rule),
    /// The cells of which the knight takes the best to start on.
    Starts(Places),
    /// The cells on the first of which a route ends.
    Goals(Places),
    /// All the objects.
    Objects(Vec<Object>),
    /// What the puzzle is called, which is no rule.
    Name(Option<String>),
    /// What a player is told when the level opens, which is no rule either.
    Message(Option<String>),
}

/// Several cells. Walls and repeats among them are passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the edges of the grid")]
pub enum Places {
    Top,
    Bottom,
    Left,
    Right,
    /// One or more.
    List(Vec<Position>),
}

impl Change {
    /// The names in scripts and files.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        Rule::KEYS.iter().copied().chain(["objects", "name", "message"])
    }

    /// Reads a setting as scripts, files and the command line give it. `null` is the default.
    pub fn parse(key: &str, value: &Value) -> Result<Self, PuzzleError> {
        let given = Given { key, value };
        let is_several = !value.is_null() && position(value).is_none();
        Ok(match key {
            "start" if is_several => Self::Starts(Places::parse(&given)?),
            "goal" if is_several => Self::Goals(Places::parse(&given)?),
            "objects" => {
                let objects =
                    given.read("an array of maps", Value::as_array)?.into_iter().flatten();
                Self::Objects(objects.map(Object::parse).collect::<Result<_, _>>()?)
            }
            "name" => Self::Name(given.name()?.map(str::to_owned)),
            "message" => {
                Self::Message(given.read("text in quotes", Value::as_str)?.map(str::to_owned))
            }
            _ => Self::Rule(Rule::parse(key, value)?),
        })
    }

    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.key(),
            Self::Starts(_) => "start",
            Self::Goals(_) => "goal",
            Self::Objects(_) => "objects",
            Self::Name(_) => "name",
            Self::Message(_) => "message",
        }
    }

    /// The key and value that [`Self::parse`] reads back.
    pub fn to_json(&self) -> (&'static str, Value) {
        let value = match self {
            Self::Rule(rule) => return rule.to_json(),
            Self::Starts(places) | Self::Goals(places) => places.to_json(),
            Self::Objects(objects) => objects.iter().map(Object::to_json).collect(),
            Self::Name(text) | Self::Message(text) => json!(text),
        };
        (self.key(), value)
    }

    /// Whether it is only words, which change no answer.
    pub fn is_wording(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Message(_))
    }

    /// The rule, if it is one.
    pub fn rule(&self) -> Option<Rule> {
        if let Self::Rule(rule) = self { Some(*rule) } else { None }
    }
}

impl From<Rule> for Change {
    fn from(rule: Rule) -> Self {
        Self::Rule(rule)
    }
}

impl Places {
    const EDGES: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
    const NAMES: [&str; 4] = ["top", "bottom", "left", "right"];

    fn parse(given: &Given) -> Result<Self, PuzzleError> {
        if let Some(name) =
            given.value.as_str().filter(|name| name.chars().all(char::is_alphabetic))
        {
            let index = choose("edge", name, &[0, 1, 2, 3], |index: usize| Self::NAMES[index])?;
            return Ok(Self::EDGES[index].clone());
        }
        let list = given.value.as_array().filter(|list| !list.is_empty());
        let wanted = "[row, col], counted from 0, an array of such, or an edge such as \"top\"";
        list.and_then(|list| list.iter().map(position).collect())
            .map(Self::List)
            .ok_or_else(|| given.bad(wanted))
    }

    fn to_json(&self) -> Value {
        match self {
            Self::List(list) => list.iter().copied().map(pair).collect(),
            _ => json!(self.edge()),
        }
    }

    /// The name of the edge, if it is one.
    pub fn edge(&self) -> Option<&'static str> {
        Self::EDGES.iter().position(|edge| edge == self).map(|index| Self::NAMES[index])
    }

    pub(super) fn cells(&self, grid: &Grid) -> Vec<Position> {
        let row = |row| (0..grid.cols()).map(|col| Position::new(row, col)).collect();
        let col = |col| (0..grid.rows()).map(|row| Position::new(row, col)).collect();
        match self {
            Self::Top => row(0),
            Self::Bottom => row(grid.rows() - 1),
            Self::Left => col(0),
            Self::Right => col(grid.cols() - 1),
            Self::List(list) => list.clone(),
        }
    }
}
