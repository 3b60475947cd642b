//! Whether the rules fit the grid and each other.

use super::rules::{A_CAP, A_MOVE_COST};
use super::{Measure, Puzzle, PuzzleError, Rules};
use crate::Cell;

const MAX_HEALTH: i64 = 10i64.pow(18);

impl Puzzle {
    pub(super) fn check_rules(&self) -> Result<(), PuzzleError> {
        let Rules { problem, health, floor, move_cost, max_health, .. } = self.rules;
        for (key, value) in [("health", health), ("floor", floor), ("max_health", max_health)] {
            if value.is_some() && !problem.has_health() {
                return Err(PuzzleError::NoHealth { key, problem });
            }
        }
        for (key, value, allowed, wanted) in [
            ("health", health, -MAX_HEALTH..=MAX_HEALTH, "a whole number within ±10¹⁸"),
            ("floor", floor, 0..=1, "1 or 0"),
            ("move_cost", move_cost, 0..=Cell::MAX.into(), A_MOVE_COST),
            ("max_health", max_health, floor.unwrap_or(1)..=MAX_HEALTH, A_CAP),
            ("health", health, i64::MIN..=max_health.unwrap_or(i64::MAX), "at most `max_health`"),
        ] {
            if let Some(found) = value.filter(|value| !allowed.contains(value)) {
                return Err(PuzzleError::BadValue {
                    key: key.to_owned(),
                    wanted,
                    found: found.to_string(),
                });
            }
        }
        if self.move_set().iter().next().is_none() {
            return Err(PuzzleError::EmptyList { key: "moves" });
        }
        for (key, position) in [("start", self.start()), ("goal", self.goal())] {
            self.grid.require(position).map_err(|cause| PuzzleError::Outside { key, cause })?;
        }
        Ok(())
    }

    pub(super) fn check_cells(&self) -> Result<(), PuzzleError> {
        let negative = || self.grid.first_outside(0..=Cell::MAX);
        let has_teleporter = self.objects().iter().any(|object| object.to.is_some());
        let fault =
            match (
                self.problem().description().measure,
                self.move_set().can_loop() || has_teleporter,
            ) {
                (Measure::Health { gains: true }, _) | (Measure::Total, false) => None,
                (Measure::Health { gains: false }, _) => negative()
                    .map(|(position, number)| PuzzleError::NegativeLoss { position, number }),
                (Measure::Total, true) => negative()
                    .map(|(position, number)| PuzzleError::NegativeCost { position, number }),
                (Measure::Routes, _) if !self.objects().is_empty() => {
                    Some(PuzzleError::NotCounted { key: "objects" })
                }
                (Measure::Routes, _) if self.move_cost() != 0 => {
                    Some(PuzzleError::NotCounted { key: "move_cost" })
                }
                (Measure::Routes, false) => (self.grid.first_outside(0..=1))
                    .map(|(position, number)| PuzzleError::NotBinary { position, number }),
                (Measure::Routes, true) => Some(PuzzleError::EndlessRoutes),
            };
        fault.map_or(Ok(()), Err)
    }
}
