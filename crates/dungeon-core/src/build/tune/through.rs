//! The health needed by the best walk through each cell.
//!
//! On a level where a walk costs the same both ways, that is the cost from the start to the cell
//! plus the cost from the cell to the goal. So two tables answer it for every cell, in place of one
//! solve for each.

use crate::game::{Game, Scoring};
use crate::{DpTable, Interrupt, Moves, Position, Puzzle, Rule, SolveError};

/// Whether a walk costs the same both ways, and needs just the sum of its losses.
pub(super) fn suits(level: &Puzzle) -> bool {
    [Moves::FOUR, Moves::EIGHT].contains(&level.moves())
        && level.objects().is_empty()
        && level.max_moves().is_none()
        && !Game::of(level).has_gains()
}

pub(super) struct ThroughCosts {
    to_goal: Option<DpTable>,
    to_start: Option<DpTable>,
    floor: i64,
}

impl ThroughCosts {
    /// For a level that [`suits`], and has a route.
    pub(super) fn of(level: &Puzzle, interrupt: &dyn Interrupt) -> Result<Self, SolveError> {
        let table = |level: &Puzzle| {
            Ok::<_, SolveError>(level.solve(interrupt)?.table(interrupt)?.cloned())
        };
        let back =
            level.clone().with([Rule::Start(Some(level.goal())), Rule::Goal(Some(level.start()))]);
        let to_start = back.ok().map(|back| table(&back)).transpose()?.flatten();
        Ok(Self { to_goal: table(level)?, to_start, floor: Scoring::of(level).at_end() })
    }

    /// A health that is enough once the harm of this cell has gone from `now` to `then`.
    pub(super) fn need(&self, at: Position, now: i64, then: i64) -> Option<i64> {
        // Each table counts the floor and the cell.
        Some(
            self.to_goal.as_ref()?.at(at)? + self.to_start.as_ref()?.at(at)? - self.floor - 2 * now
                + then,
        )
    }
}
