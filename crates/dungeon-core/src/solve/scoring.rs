//! The one model of health, which also serves for totals.

use crate::{Cell, Problem, Puzzle};

/// Turns cells into costs, and costs into the value that a solver makes as small as it can.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scoring {
    /// Whether a cell's number is a gain, as in the dungeon, rather than a loss.
    pub(crate) gains: bool,
    /// Health may never be below this. A total has no floor.
    pub(crate) floor: Option<i64>,
}

impl Scoring {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self { gains: puzzle.problem() == Problem::Dungeon, floor: puzzle.floor() }
    }

    /// What entering `cell` takes from health or adds to the total, unless it is a wall.
    #[inline]
    pub(crate) fn cost(self, cell: Cell) -> Option<i64> {
        let number = i64::from(cell.number()?);
        Some(if self.gains { -number } else { number })
    }

    /// The value once the goal is behind.
    pub(crate) fn at_end(self) -> i64 {
        self.floor.unwrap_or(0)
    }

    /// The value before a cell, from the value after it: `max(floor, after + cost)`.
    #[inline]
    pub(crate) fn before(self, cost: i64, after: i64) -> i64 {
        (after + cost).max(self.floor.unwrap_or(i64::MIN))
    }
}
