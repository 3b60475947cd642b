//! The arithmetic of health, which also serves for totals.

use crate::{Cell, Puzzle};

/// More health than any route needs.
pub(crate) const AMPLE: i64 = 1 << 61;
/// Above any health, with room to add to it.
const NO_CAP: i64 = 1 << 62;

/// Turns cells into costs, and costs into the value that a solver makes as small as it can.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scoring {
    /// Whether a cell's number is a gain, as in the dungeon, rather than a loss.
    pub(crate) gains: bool,
    /// Health may never be below this. A total has no floor.
    pub(crate) floor: Option<i64>,
    /// Nor above this.
    pub(crate) cap: i64,
}

impl Scoring {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self {
            gains: puzzle.problem().has_potions(),
            floor: puzzle.floor(),
            cap: puzzle.max_health().unwrap_or(NO_CAP),
        }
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
    /// How far the total is above its lowest, where a cap may have cut health.
    recent: i64,
    /// The highest that `recent` has been. No health survives more than the cap allows.
    worst: i64,
}

impl Damage {
    #[inline]
    pub(crate) fn of(cost: i64) -> Self {
        let mut damage = Self::default();
        damage.add(cost);
        damage
    }

    #[inline]
    pub(crate) fn add(&mut self, cost: i64) {
        self.total += cost;
        self.peak = self.peak.max(self.total);
        self.recent = (self.recent + cost).max(0);
        self.worst = self.worst.max(self.recent);
    }

    /// The least starting health, or the total, whatever the cap.
    pub(crate) fn value(self, scoring: Scoring) -> i64 {
        scoring.floor.map_or(self.total, |floor| floor + self.peak)
    }

    /// Whether no cost in it is above 0.
    pub(crate) fn is_painless(self) -> bool {
        self.worst == 0
    }

    /// Whether a knight who starts on `health` lives through it.
    #[inline]
    pub(crate) fn spares(self, health: i64, scoring: Scoring) -> bool {
        scoring
            .floor
            .is_none_or(|floor| (health - self.peak).min(scoring.cap - self.worst) >= floor)
    }

    /// What is left of `health`.
    #[inline]
    pub(crate) fn after(self, health: i64, scoring: Scoring) -> i64 {
        (health - self.total).min(scoring.cap - self.recent)
    }

    /// The value before it, from the value after it, unless the cap rules that out.
    #[inline]
    pub(crate) fn before(self, after: i64, scoring: Scoring) -> Option<i64> {
        let before =
            (after + self.total).max(scoring.floor.map_or(i64::MIN, |floor| floor + self.peak));
        (after + self.recent <= scoring.cap && self.spares(before, scoring)).then_some(before)
    }
}
