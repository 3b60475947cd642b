//! A grid and its rules.

mod error;
mod problem;
mod rules;

pub use error::PuzzleError;
pub(crate) use problem::Measure;
pub use problem::Problem;
pub(crate) use rules::stated_problem;
pub use rules::{Rule, Rules};
use serde_json::Value;

use crate::{Answer, Cell, Grid, Moves, Position};

/// A grid with rules that fit it, and perhaps the answer that someone expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    grid: Grid,
    rules: Rules,
    expected: Option<Answer>,
}

impl Puzzle {
    const MAX_HEALTH: u64 = 10u64.pow(18);

    /// Checks that the rules fit the grid and each other.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, PuzzleError> {
        let mut puzzle = Self { grid, rules, expected: None };
        puzzle.check_rules()?;
        puzzle.check_cells()?;
        puzzle.rules = rules.without_defaults(puzzle.grid.bottom_right());
        Ok(puzzle)
    }

    /// This puzzle under changed rules, as by [`Rules::with`]. If that changes anything, the
    /// expected answer is dropped.
    pub fn with(self, changes: impl AsRef<[Rule]>) -> Result<Self, PuzzleError> {
        let changed = Self::new(self.grid, self.rules.with(changes))?;
        let expected = self.expected.filter(|_| changed.rules == self.rules);
        Ok(changed.expecting(expected))
    }

    /// This puzzle with another expected answer.
    #[must_use]
    pub fn expecting(self, expected: Option<Answer>) -> Self {
        Self { expected, ..self }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules, of which only those that differ from the default are set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every rule that has a value, the defaults included, as a key and its JSON.
    pub fn rules_in_force(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let (start, goal) = (Some(self.start()), Some(self.goal()));
        let rules =
            Rules { moves: Some(self.moves()), start, goal, floor: self.floor(), ..self.rules };
        [Rule::Problem(self.problem())].into_iter().chain(rules.settings()).map(Rule::to_json)
    }

    /// The answer that came with the puzzle.
    pub fn expected(&self) -> Option<&Answer> {
        self.expected.as_ref()
    }

    /// What is asked.
    pub fn problem(&self) -> Problem {
        self.rules.problem
    }

    /// The moves allowed.
    pub fn moves(&self) -> Moves {
        self.rules.moves.unwrap_or(self.problem().description().moves)
    }

    /// The first cell of every route.
    pub fn start(&self) -> Position {
        self.rules.start.unwrap_or_default()
    }

    /// The cell on which a route ends.
    pub fn goal(&self) -> Position {
        self.rules.goal.unwrap_or(self.grid.bottom_right())
    }

    /// The starting health, if the question is whether that is enough.
    pub fn health(&self) -> Option<i64> {
        self.rules.health
    }

    /// The least health that counts as alive, for the problems that have health.
    pub fn floor(&self) -> Option<i64> {
        self.problem().has_health().then_some(self.rules.floor.unwrap_or(1))
    }

    /// The length of the longest route allowed.
    pub fn max_moves(&self) -> Option<u64> {
        self.rules.max_moves
    }

    /// Whether `cell` cannot be entered: it is a wall, or an obstacle of Unique Paths.
    pub fn blocks(&self, cell: Cell) -> bool {
        cell.is_wall() || self.problem().counts_routes() && cell != Cell::ZERO
    }

    pub(crate) fn allows_length(&self, moves: usize) -> bool {
        self.max_moves().is_none_or(|most| moves as u64 <= most)
    }

    fn check_rules(&self) -> Result<(), PuzzleError> {
        let Rules { problem, health, floor, .. } = self.rules;
        for (key, value) in [("health", health), ("floor", floor)] {
            if value.is_some() && !problem.has_health() {
                return Err(PuzzleError::NoHealth { key, problem });
            }
        }
        let bad = |key: &str, wanted, found: i64| {
            Err(PuzzleError::BadValue { key: key.to_owned(), wanted, found: found.to_string() })
        };
        if let Some(health) = health.filter(|health| health.unsigned_abs() > Self::MAX_HEALTH) {
            return bad("health", "a whole number within ±10¹⁸", health);
        }
        if let Some(floor) = floor.filter(|floor| !matches!(floor, 0 | 1)) {
            return bad("floor", "1 or 0", floor);
        }
        for (key, position) in [("start", self.start()), ("goal", self.goal())] {
            self.grid.require(position).map_err(|cause| PuzzleError::Outside { key, cause })?;
        }
        Ok(())
    }

    fn check_cells(&self) -> Result<(), PuzzleError> {
        let negative = || self.grid.first_outside(0..=Cell::MAX);
        let fault =
            match (self.problem().description().measure, self.moves().can_loop()) {
                (Measure::Health { gains: true }, _) | (Measure::Total, false) => None,
                (Measure::Health { gains: false }, _) => negative()
                    .map(|(position, number)| PuzzleError::NegativeLoss { position, number }),
                (Measure::Total, true) => negative()
                    .map(|(position, number)| PuzzleError::NegativeCost { position, number }),
                (Measure::Routes, false) => (self.grid.first_outside(0..=1))
                    .map(|(position, number)| PuzzleError::NotBinary { position, number }),
                (Measure::Routes, true) => Some(PuzzleError::EndlessRoutes),
            };
        fault.map_or(Ok(()), Err)
    }
}

/// The Dungeon Game, whose rules fit every grid.
impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid, rules: Rules::default(), expected: None }
    }
}
