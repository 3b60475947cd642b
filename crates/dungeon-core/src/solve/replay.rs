//! Following a given route.

use std::collections::HashSet;

use super::Scoring;
use crate::{Cell, Move, Moves, Position, Puzzle, Route, RouteError};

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
        let mut from = self.start();
        if self.blocks(self.grid()[from]) {
            return Err(RouteError::StartBlocked { start: from });
        }
        for (number, &by) in (1..).zip(route.moves()) {
            let is_backward = matches!(by, Move::Left | Move::Up);
            let fault = match self.grid().get(from.moved(by)) {
                _ if from == self.goal() => RouteError::PastGoal { number, by },
                _ if !self.allows_length(number) => RouteError::TooLong { number, by },
                _ if is_backward && self.moves() == Moves::RightDown => {
                    RouteError::Backward { number, by, from }
                }
                None => RouteError::OffGrid { number, by, from },
                Some(cell) if self.blocks(cell) => RouteError::IntoWall { number, by, from },
                Some(_) => {
                    from = from.moved(by);
                    continue;
                }
            };
            return Err(fault);
        }
        Ok(Replay::of_legal(self, route))
    }
}

impl Replay {
    pub(super) fn of_legal(puzzle: &Puzzle, route: Route) -> Self {
        Self { puzzle: puzzle.clone(), value: value_along(puzzle, &route), route }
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

    /// Whether the route ends on the goal.
    pub fn reached_goal(&self) -> bool {
        self.route.positions(self.puzzle.start()).last() == Some(self.puzzle.goal())
    }

    /// Every cell entered, the start included. Health goes on being counted below the floor.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let health = self.starting_health();
        costs(&self.puzzle, &self.route).scan(
            health.unwrap_or(0),
            move |after, (position, cost)| {
                let change = if health.is_some() { -cost } else { cost };
                *after = after.saturating_add(change);
                Some(Step { position, cell: self.puzzle.grid()[position], change, after: *after })
            },
        )
    }
}

/// The least health that a legal route needs, or its total.
pub(super) fn value_along(puzzle: &Puzzle, route: &Route) -> i64 {
    let (total, highest) = costs(puzzle, route).fold((0i64, 0), |(total, highest), (_, cost)| {
        let total = total.saturating_add(cost);
        (total, total.max(highest))
    });
    puzzle.floor().map_or(total, |floor| floor.saturating_add(highest))
}

/// Each cell of a legal route, with what it costs that time.
fn costs(puzzle: &Puzzle, route: &Route) -> impl Iterator<Item = (Position, i64)> {
    let scoring = Scoring::of(puzzle);
    let can_return = puzzle.moves() == Moves::Four;
    let mut drunk = HashSet::new();
    route.positions(puzzle.start()).map(move |at| {
        let cost = scoring.cost(puzzle.grid()[at]).unwrap_or(0);
        let is_empty_potion = can_return && cost < 0 && !drunk.insert(at);
        (at, if is_empty_potion { 0 } else { cost })
    })
}
