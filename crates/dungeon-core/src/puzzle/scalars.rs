//! The rules that are a single value each. They are `Copy`, so a solver can take them apart.

use super::{Problem, Rule, stated_problem};
use crate::{Moves, Position};

/// A rule that is `None` has its default. The default of the whole is the Dungeon Game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ScalarRules {
    pub(crate) problem: Problem,
    pub(crate) moves: Option<Moves>,
    pub(crate) start: Option<Position>,
    pub(crate) goal: Option<Position>,
    pub(crate) health: Option<i64>,
    pub(crate) floor: Option<i64>,
    pub(crate) max_moves: Option<u64>,
    pub(crate) move_cost: Option<i64>,
    pub(crate) max_health: Option<i64>,
    pub(crate) period: Option<u32>,
}

impl ScalarRules {
    /// The usual rules of a problem.
    pub(super) fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// These rules with the scalar ones among `changes` applied.
    ///
    /// A change of problem counts first, wherever it stands. It keeps every rule that was stated,
    /// except those about health if the new problem has none.
    pub(super) fn with(mut self, changes: &[Rule]) -> Self {
        if let Some(problem) = stated_problem(changes).filter(|&new| new != self.problem) {
            let kept: Vec<Rule> = self.settings().filter(|rule| rule.applies_to(problem)).collect();
            self = Self::new(problem).with(&kept);
        }
        for change in changes {
            match *change {
                Rule::Moves(moves) => self.moves = moves,
                Rule::Start(start) => self.start = start,
                Rule::Goal(goal) => self.goal = goal,
                Rule::Health(health) => self.health = health,
                Rule::Floor(floor) => self.floor = floor,
                Rule::MaxMoves(max_moves) => self.max_moves = max_moves,
                Rule::MoveCost(move_cost) => self.move_cost = move_cost,
                Rule::MaxHealth(max_health) => self.max_health = max_health,
                Rule::Period(period) => self.period = period,
                Rule::Problem(_)
                | Rule::Starts(_)
                | Rule::Goals(_)
                | Rule::Objects(_)
                | Rule::Name(_)
                | Rule::Message(_) => {}
            }
        }
        self
    }

    /// The rules that are set, apart from the problem.
    pub(super) fn settings(&self) -> impl Iterator<Item = Rule> + use<> {
        let settings = [
            self.moves.map(Some).map(Rule::Moves),
            self.start.map(Some).map(Rule::Start),
            self.goal.map(Some).map(Rule::Goal),
            self.health.map(Some).map(Rule::Health),
            self.floor.map(Some).map(Rule::Floor),
            self.max_moves.map(Some).map(Rule::MaxMoves),
            self.move_cost.map(Some).map(Rule::MoveCost),
            self.max_health.map(Some).map(Rule::MaxHealth),
            self.period.map(Some).map(Rule::Period),
        ];
        settings.into_iter().flatten()
    }

    /// Unsets whatever only repeats a default, so that rules that mean the same are equal.
    pub(super) fn without_defaults(self, bottom_right: Position) -> Self {
        Self {
            moves: self.moves.filter(|&moves| moves != self.problem.description().moves),
            start: self.start.filter(|&start| start != Position::default()),
            goal: self.goal.filter(|&goal| goal != bottom_right),
            floor: self.floor.filter(|&floor| floor != 1),
            move_cost: self.move_cost.filter(|&cost| cost != 0),
            ..self
        }
    }
}
