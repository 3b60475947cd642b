//! Following a given route.

use std::collections::HashSet;

use super::{Game, Memory, Refusal};
use crate::{Cell, Position, Puzzle, Route, RouteError};

impl Memory for HashSet<Position> {
    fn use_up(&mut self, at: Position) -> bool {
        self.insert(at)
    }
}

/// One cell entered on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    position: Position,
    cell: Cell,
    change: i64,
    after: i64,
}

impl Step {
    /// Where the cell is.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The cell as the grid has it, even if it is a potion already drunk.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What the cell added to the health or the total.
    pub fn change(&self) -> i64 {
        self.change
    }

    /// The health after the cell, or the total so far for the problems without health.
    pub fn after(&self) -> i64 {
        self.after
    }
}

/// A legal route through a puzzle, and what happens along it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    puzzle: Puzzle,
    route: Route,
    end: Position,
    /// The least starting health, or the total.
    value: i64,
}

impl Puzzle {
    /// Follows `route` from the start. It need not be a good one, nor reach the goal.
    ///
    /// ```
    /// use dungeon_core::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, -3], [-10, 0]])?);
    /// assert_eq!(puzzle.replay("DR".parse()?)?.min_health(), Some(11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, route: Route) -> Result<Replay, RouteError> {
        let (game, start) = (Game::of(self), self.start());
        let mut knight =
            game.begin(start, HashSet::new()).map_err(|_| RouteError::StartBlocked { start })?;
        for (number, &by) in (1..).zip(route.moves()) {
            let from = knight.at;
            game.step(&mut knight, by).map_err(|refusal| match refusal {
                Refusal::PastGoal => RouteError::PastGoal { number, by },
                Refusal::TooLong => RouteError::TooLong { number, by },
                Refusal::NotAmongMoves => RouteError::Backward { number, by, from },
                Refusal::OffGrid => RouteError::OffGrid { number, by, from },
                Refusal::Wall => RouteError::IntoWall { number, by, from },
            })?;
        }
        let value = knight.damage.value(game.scoring);
        Ok(Replay { puzzle: self.clone(), route, end: knight.at, value })
    }
}

impl Replay {
    /// A route that a solver found.
    pub(crate) fn of_legal(puzzle: &Puzzle, route: Route) -> Self {
        puzzle.replay(route).expect("a solver's route keeps the rules")
    }

    pub(crate) fn value(&self) -> i64 {
        self.value
    }

    /// The puzzle that the route runs through.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The route followed.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The least starting health that this route needs, for the problems that have health.
    pub fn min_health(&self) -> Option<i64> {
        self.puzzle.problem().has_health().then_some(self.value)
    }

    /// The sum of the route's cells, for the problems without health.
    pub fn total(&self) -> Option<i64> {
        (!self.puzzle.problem().has_health()).then_some(self.value)
    }

    /// The health before the first cell: the puzzle's, or else the least that the route needs.
    pub fn starting_health(&self) -> Option<i64> {
        self.puzzle.health().or(self.min_health())
    }

    /// Whether health never fell below the floor.
    pub fn survived(&self) -> bool {
        self.starting_health() >= self.min_health()
    }

    /// The place among the [`steps`](Self::steps) of the one on which the knight dies.
    pub fn fatal_step(&self) -> Option<usize> {
        let floor = self.puzzle.floor().filter(|_| !self.survived())?;
        Some(self.steps().position(|step| step.after < floor).unwrap_or(0))
    }

    /// The steps up to his death, that one included.
    pub fn steps_alive(&self) -> impl Iterator<Item = Step> {
        self.steps().take(self.fatal_step().map_or(usize::MAX, |fatal| fatal + 1))
    }

    /// Whether the route ends on the goal.
    pub fn reached_goal(&self) -> bool {
        self.end == self.puzzle.goal()
    }

    /// Every cell entered, the start included. Health goes on being counted below the floor.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let (game, health) = (Game::of(&self.puzzle), self.starting_health());
        let mut knight = game.begin(self.puzzle.start(), HashSet::new()).expect("it was followed");
        let mut before = health.unwrap_or(0);
        [None].into_iter().chain(self.route.moves().iter().map(Some)).map(move |by| {
            by.map_or(Ok(()), |&by| game.step(&mut knight, by)).expect("it was followed");
            let total = knight.damage.total;
            let after = health.map_or(total, |health| health - total);
            let change = after - std::mem::replace(&mut before, after);
            Step { position: knight.at, cell: self.puzzle.grid()[knight.at], change, after }
        })
    }
}
