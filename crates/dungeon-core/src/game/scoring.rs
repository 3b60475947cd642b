//! The arithmetic of health, which also serves for totals.

use crate::{Cell, Puzzle};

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
        Self { gains: puzzle.problem().has_potions(), floor: puzzle.floor() }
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

/// What the costs along a route come to, whatever health it starts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Damage {
    pub(crate) total: i64,
    /// The highest that the total has been.
    peak: i64,
}

impl Damage {
    #[inline]
    pub(crate) fn add(&mut self, cost: i64) {
        self.total += cost;
        self.peak = self.peak.max(self.total);
    }

    /// The least starting health, or the total.
    pub(crate) fn value(self, scoring: Scoring) -> i64 {
        scoring.floor.map_or(self.total, |floor| floor + self.peak)
    }
}
