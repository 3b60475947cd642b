//! One rule of a puzzle, and how it is written in scripts and files.

use serde_json::{Value, json};

use super::given::{Given, names, natural, pair, position, whole};
use super::{Object, Places, Problem, PuzzleError};
use crate::{Moves, Position, UnknownName};

pub(super) const A_MOVE_COST: &str = "a whole number from 0 to 10⁹";
pub(super) const A_PERIOD: &str = "a whole number from 1 to 10,000";
pub(super) const A_CAP: &str = "a whole number from the `floor` to 10¹⁸";

/// A setting for one rule. `None` returns the rule to its default.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The health lost, or the cost added, by each move: 0 to 10⁹.
    MoveCost(Option<i64>),
    /// Health never rises above this, nor starts above it.
    MaxHealth(Option<i64>),

    /// The number of beats in a round, 1 to 10,000. Move n is on beat n mod this.
    Period(Option<u32>),
    /// Several starts, of which the knight takes the best.
    Starts(Places),
    /// Several goals. A route ends on the first that it reaches.
    Goals(Places),
    /// All the objects.
    Objects(Vec<Object>),
    /// What the puzzle is called. It changes no answer.
    Name(Option<String>),
    /// What a player is told when the level opens. It changes no answer.
    Message(Option<String>),
}

impl Rule {
    /// The rules' names in scripts and files.
    pub const KEYS: &[&str] = &[
        "problem",
        "moves",
        "start",
        "goal",
        "health",
        "floor",
        "max_moves",
        "move_cost",
        "max_health",
        "period",
        "objects",
        "name",
        "message",
    ];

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
        let is_several = !value.is_null() && position(value).is_none();
        Ok(match key {
            "problem" => {
                Self::Problem(given.name()?.map(str::parse).transpose()?.unwrap_or_default())
            }
            "moves" => Self::Moves(given.moves()?),
            "start" if is_several => Self::Starts(Places::parse(&given)?),
            "goal" if is_several => Self::Goals(Places::parse(&given)?),
            "start" => Self::Start(position(value)),
            "goal" => Self::Goal(position(value)),
            "health" => Self::Health(given.read("a whole number within ±10¹⁸", whole)?),
            "floor" => Self::Floor(given.read("1 or 0", whole)?),
            "max_moves" => Self::MaxMoves(given.read("a whole number, 0 or more", natural)?),
            "move_cost" => Self::MoveCost(given.read(A_MOVE_COST, whole)?),
            "max_health" => Self::MaxHealth(given.read(A_CAP, whole)?),
            "period" => Self::Period(given.read(A_PERIOD, natural)?),
            "objects" => {
                let objects =
                    given.read("an array of maps", Value::as_array)?.into_iter().flatten();
                Self::Objects(objects.map(Object::parse).collect::<Result<_, _>>()?)
            }
            "name" => Self::Name(given.name()?.map(str::to_owned)),
            "message" => {
                Self::Message(given.read("text in quotes", Value::as_str)?.map(str::to_owned))
            }
            _ => return Err(UnknownName::new("rule", key, Self::KEYS).into()),
        })
    }

    /// Whether it is a name or a message, which change no answer.
    pub fn is_wording(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Message(_))
    }

    /// Whether a puzzle keeps this rule when its problem changes to `problem`.
    ///
    /// Only the rules about health are ever lost, since they mean nothing without it.
    pub(crate) fn applies_to(&self, problem: Problem) -> bool {
        problem.has_health()
            || !matches!(self, Self::Health(_) | Self::Floor(_) | Self::MaxHealth(_))
    }

    /// The rule's name in scripts and files.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Problem(_) => "problem",
            Self::Moves(_) => "moves",
            Self::Start(_) | Self::Starts(_) => "start",
            Self::Goal(_) | Self::Goals(_) => "goal",
            Self::Health(_) => "health",
            Self::Floor(_) => "floor",
            Self::MaxMoves(_) => "max_moves",
            Self::MoveCost(_) => "move_cost",
            Self::MaxHealth(_) => "max_health",
            Self::Period(_) => "period",
            Self::Objects(_) => "objects",
            Self::Name(_) => "name",
            Self::Message(_) => "message",
        }
    }

    /// The key and value that [`Self::parse`] reads back.
    pub fn to_json(&self) -> (&'static str, Value) {
        let value = match self {
            Self::Problem(problem) => json!(problem.name()),
            Self::Moves(None) => Value::Null,
            Self::Moves(Some(moves)) => moves.name().map_or_else(|| names(*moves), Value::from),
            Self::Start(at) | Self::Goal(at) => json!(at.map(pair)),
            Self::Starts(places) | Self::Goals(places) => places.to_json(),
            Self::Health(number)
            | Self::Floor(number)
            | Self::MoveCost(number)
            | Self::MaxHealth(number) => json!(number),
            Self::MaxMoves(max_moves) => json!(max_moves),
            Self::Period(period) => json!(period),
            Self::Objects(objects) => objects.iter().map(Object::to_json).collect(),
            Self::Name(text) | Self::Message(text) => json!(text),
        };
        (self.key(), value)
    }
}

/// The problem that `rules` name, if they do.
pub(crate) fn stated_problem(rules: &[Rule]) -> Option<Problem> {
    rules.iter().rev().find_map(|rule| match rule {
        Rule::Problem(problem) => Some(*problem),
        _ => None,
    })
}
