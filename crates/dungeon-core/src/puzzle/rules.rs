use super::{Moves, Problem, Rule};
use crate::Position;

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
    pub(super) problem: Problem,
    pub(super) moves: Option<Moves>,
    pub(super) start: Option<Position>,
    pub(super) goal: Option<Position>,
    pub(super) health: Option<i64>,
    pub(super) floor: Option<i64>,
    pub(super) max_moves: Option<u64>,
}

impl Rules {
    /// The usual rules of a problem.
    pub fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// These rules with some changed.
    ///
    /// A change of problem counts first, wherever it stands. It resets the moves, and drops the
    /// rules that the new problem cannot take.
    #[must_use]
    pub fn with(mut self, changes: impl AsRef<[Rule]>) -> Self {
        let changes = changes.as_ref();
        if let Some(problem) = stated_problem(changes).filter(|&new| new != self.problem) {
            (self.problem, self.moves) = (problem, None);
            if !problem.has_health() {
                (self.health, self.floor) = (None, None);
            }
        }
        for &change in changes {
            match change {
                Rule::Problem(_) => {}
                Rule::Moves(moves) => self.moves = moves,
                Rule::Start(start) => self.start = start,
                Rule::Goal(goal) => self.goal = goal,
                Rule::Health(health) => self.health = health,
                Rule::Floor(floor) => self.floor = floor,
                Rule::MaxMoves(max_moves) => self.max_moves = max_moves,
            }
        }
        self
    }

    /// The rules that are set, apart from the problem.
    pub fn settings(&self) -> impl Iterator<Item = Rule> + use<> {
        let settings = [
            self.moves.and(Some(Rule::Moves(self.moves))),
            self.start.and(Some(Rule::Start(self.start))),
            self.goal.and(Some(Rule::Goal(self.goal))),
            self.health.and(Some(Rule::Health(self.health))),
            self.floor.and(Some(Rule::Floor(self.floor))),
            self.max_moves.and(Some(Rule::MaxMoves(self.max_moves))),
        ];
        settings.into_iter().flatten()
    }

    /// Unsets whatever only repeats a default, so that rules that mean the same are equal.
    pub(crate) fn without_defaults(self, bottom_right: Position) -> Self {
        Self {
            moves: self.moves.filter(|&moves| moves != self.problem.default_moves()),
            start: self.start.filter(|&start| start != Position::default()),
            goal: self.goal.filter(|&goal| goal != bottom_right),
            floor: self.floor.filter(|&floor| floor != 1),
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
