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
    /// Health never rises above this.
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

    /// The value that the recurrence starts from, after the goal has been entered.
    pub(crate) fn at_end(self) -> i64 {
        self.floor.unwrap_or(0)
    }

    /// The value before a cell, from the value after it: `max(floor, after + cost)`.
    #[inline]
    pub(crate) fn before(self, cost: i64, after: i64) -> i64 {
        (after + cost).max(self.floor.unwrap_or(i64::MIN))
    }
}

/// A summary of the costs along a route, from which the outcome for any starting health follows.
///
/// Without a cap, health after the route is `health - total`, and its lowest point is `health -
/// peak`. With a cap, health is also at most `cap - recent`, since it was at most the cap when the
/// total was lowest. So its lowest point is the smaller of `health - peak` and `cap - worst`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Damage {
    pub(crate) total: i64,
    /// The highest that the total has been.
    peak: i64,
    /// How far the total is above the lowest that it has been.
    recent: i64,
    /// The highest that `recent` has been.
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

    /// The least starting health that the route needs if there is no cap, or else its total.
    pub(crate) fn value(self, scoring: Scoring) -> i64 {
        scoring.floor.map_or(self.total, |floor| floor + self.peak)
    }

    /// Whether no cost in it is above 0.
    pub(crate) fn is_painless(self) -> bool {
        self.worst == 0
    }

    /// Whether a knight who starts on `health` lives through it.
    #[inline]
    pub(crate) fn is_survivable(self, health: i64, scoring: Scoring) -> bool {
        scoring
            .floor
            .is_none_or(|floor| (health - self.peak).min(scoring.cap - self.worst) >= floor)
    }

    /// What is left of `health`.
    #[inline]
    pub(crate) fn after(self, health: i64, scoring: Scoring) -> i64 {
        (health - self.total).min(scoring.cap - self.recent)
    }

    /// The least health before these costs that leaves `after`, or `None` if the cap makes that
    /// impossible.
    #[inline]
    pub(crate) fn before(self, after: i64, scoring: Scoring) -> Option<i64> {
        let before =
            (after + self.total).max(scoring.floor.map_or(i64::MIN, |floor| floor + self.peak));
        (after + self.recent <= scoring.cap && self.is_survivable(before, scoring))
            .then_some(before)
    }
}
