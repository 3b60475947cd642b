//! The rules, one at a time and as a set, and how each is written.

use serde_json::{Value, json};

use super::given::{Given, names, natural, pair, position, whole};
use super::{Problem, PuzzleError};
use crate::{MoveSet, Moves, Position, UnknownName};

pub(super) const A_MOVE_COST: &str = "a whole number from 0 to 10⁹";
pub(super) const A_PERIOD: &str = "a whole number from 1 to 10,000";
pub(super) const A_CAP: &str = "a whole number from the `floor` to 10¹⁸";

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
    /// The health lost, or the cost added, by each move: 0 to 10⁹.
    MoveCost(Option<i64>),
    /// Health never rises above this, nor starts above it.
    MaxHealth(Option<i64>),
    /// The moves allowed, where they have no name.
    MoveSet(MoveSet),
    /// The number of beats in a round, 1 to 10,000. Move n is on beat n mod this.
    Period(Option<u32>),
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
        Ok(match key {
            "problem" => {
                Self::Problem(given.name()?.map(str::parse).transpose()?.unwrap_or_default())
            }
            "moves" => given.moves()?.map_or(Self::Moves(None), Self::of_moves),
            "start" => Self::Start(given.read("[row, col], counted from 0", position)?),
            "goal" => Self::Goal(given.read("[row, col], counted from 0", position)?),
            "health" => Self::Health(given.read("a whole number within ±10¹⁸", whole)?),
            "floor" => Self::Floor(given.read("1 or 0", whole)?),
            "max_moves" => Self::MaxMoves(given.read("a whole number, 0 or more", natural)?),
            "move_cost" => Self::MoveCost(given.read(A_MOVE_COST, whole)?),
            "max_health" => Self::MaxHealth(given.read(A_CAP, whole)?),
            "period" => Self::Period(given.read(A_PERIOD, natural)?),
            _ => return Err(UnknownName::new("rule", key, Self::KEYS).into()),
        })
    }

    fn of_moves(moves: MoveSet) -> Self {
        match moves.kind() {
            Moves::Custom => Self::MoveSet(moves),
            named => Self::Moves(Some(named)),
        }
    }

    /// Whether a puzzle keeps this rule when its problem changes to `problem`.
    ///
    /// Only the rules about health are ever lost, since they mean nothing without it.
    pub(crate) fn applies_to(self, problem: Problem) -> bool {
        problem.has_health()
            || !matches!(self, Self::Health(_) | Self::Floor(_) | Self::MaxHealth(_))
    }

    pub(crate) fn key(self) -> &'static str {
        self.to_json().0
    }

    /// The key and value that [`Self::parse`] reads back.
    pub fn to_json(self) -> (&'static str, Value) {
        match self {
            Self::Problem(problem) => ("problem", json!(problem.name())),
            Self::MoveSet(moves) => ("moves", names(moves)),
            Self::Moves(moves) => ("moves", json!(moves.map(Moves::name))),
            Self::Start(start) => ("start", json!(start.map(pair))),
            Self::Goal(goal) => ("goal", json!(goal.map(pair))),
            Self::Health(health) => ("health", json!(health)),
            Self::Floor(floor) => ("floor", json!(floor)),
            Self::MaxMoves(max_moves) => ("max_moves", json!(max_moves)),
            Self::MoveCost(move_cost) => ("move_cost", json!(move_cost)),
            Self::MaxHealth(max_health) => ("max_health", json!(max_health)),
            Self::Period(period) => ("period", json!(period)),
        }
    }
}

/// A set of [`Rule`]s, not yet tied to a grid. The default is the Dungeon Game.
///
/// ```
/// use dungeon_core::{Problem, Rule, Rules};
///
/// let walk = Rules::new(Problem::SafeWalk).with([Rule::Health(Some(2))]);
/// assert_eq!(walk.with([Rule::Problem(Problem::MinPathSum)]), Rules::new(Problem::MinPathSum));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) problem: Problem,
    pub(crate) moves: Option<MoveSet>,
    pub(crate) start: Option<Position>,
    pub(crate) goal: Option<Position>,
    pub(crate) health: Option<i64>,
    pub(crate) floor: Option<i64>,
    pub(crate) max_moves: Option<u64>,
    pub(crate) move_cost: Option<i64>,
    pub(crate) max_health: Option<i64>,
    pub(crate) period: Option<u32>,
}

impl Rules {
    /// The usual rules of a problem.
    pub fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// These rules with some changed.
    ///
    /// A change of problem counts first, wherever it stands. It keeps every rule that was stated,
    /// except those about health if the new problem has none.
    #[must_use]
    pub fn with(mut self, changes: impl AsRef<[Rule]>) -> Self {
        let changes = changes.as_ref();
        if let Some(problem) = stated_problem(changes).filter(|&new| new != self.problem) {
            let kept: Vec<Rule> = self.settings().filter(|rule| rule.applies_to(problem)).collect();
            self = Self::new(problem).with(kept);
        }
        for &change in changes {
            match change {
                Rule::Problem(_) => {}
                Rule::Moves(moves) => self.moves = moves.map(MoveSet::from),
                Rule::MoveSet(moves) => self.moves = Some(moves),
                Rule::Start(start) => self.start = start,
                Rule::Goal(goal) => self.goal = goal,
                Rule::Health(health) => self.health = health,
                Rule::Floor(floor) => self.floor = floor,
                Rule::MaxMoves(max_moves) => self.max_moves = max_moves,
                Rule::MoveCost(move_cost) => self.move_cost = move_cost,
                Rule::MaxHealth(max_health) => self.max_health = max_health,
                Rule::Period(period) => self.period = period,
            }
        }
        self
    }

    /// The rules that are set, apart from the problem.
    pub fn settings(&self) -> impl Iterator<Item = Rule> + use<> {
        let settings = [
            self.moves.map(Rule::of_moves),
            self.start.and(Some(Rule::Start(self.start))),
            self.goal.and(Some(Rule::Goal(self.goal))),
            self.health.and(Some(Rule::Health(self.health))),
            self.floor.and(Some(Rule::Floor(self.floor))),
            self.max_moves.and(Some(Rule::MaxMoves(self.max_moves))),
            self.move_cost.and(Some(Rule::MoveCost(self.move_cost))),
            self.max_health.and(Some(Rule::MaxHealth(self.max_health))),
            self.period.and(Some(Rule::Period(self.period))),
        ];
        settings.into_iter().flatten()
    }

    /// Unsets whatever only repeats a default, so that rules that mean the same are equal.
    pub(crate) fn without_defaults(self, bottom_right: Position) -> Self {
        Self {
            moves: self.moves.filter(|&moves| moves != self.problem.description().moves.into()),
            start: self.start.filter(|&start| start != Position::default()),
            goal: self.goal.filter(|&goal| goal != bottom_right),
            floor: self.floor.filter(|&floor| floor != 1),
            move_cost: self.move_cost.filter(|&cost| cost != 0),
            ..self
        }
    }
}

/// The problem that `rules` name, if they do.
pub(crate) fn stated_problem(rules: &[Rule]) -> Option<Problem> {
    rules.iter().rev().find_map(|rule| match rule {
        Rule::Problem(problem) => Some(*problem),
        _ => None,
    })
}
