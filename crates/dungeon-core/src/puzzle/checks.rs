//! Whether the rules fit the grid and each other.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::given::{is_count, is_item};
use super::rules::{A_CAP, A_MOVE_COST, A_PERIOD};
use super::{Measure, Puzzle, PuzzleError, Rules};
use crate::{Carry, Cell, Items, Move, Object};

const MAX_HEALTH: i64 = 10i64.pow(18);

impl Puzzle {
    pub(super) fn check_rules(&self) -> Result<(), PuzzleError> {
        let Rules { problem, health, floor, move_cost, max_health, period, .. } = self.rules;
        for (key, value) in [("health", health), ("floor", floor), ("max_health", max_health)] {
            if value.is_some() && !problem.has_health() {
                return Err(PuzzleError::NoHealth { key, problem });
            }
        }
        for (key, value, allowed, wanted) in [
            ("health", health, -MAX_HEALTH..=MAX_HEALTH, "a whole number within ±10¹⁸"),
            ("floor", floor, 0..=1, "1 or 0"),
            ("move_cost", move_cost, 0..=Cell::MAX.into(), A_MOVE_COST),
            ("period", period.map(i64::from), 1..=10_000, A_PERIOD),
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

    /// Whether the moves or the objects could take a route through a cell again and again.
    fn may_repeat_cells(&self) -> bool {
        self.move_set().can_loop() || self.objects().iter().any(Object::sends_on)
    }

    /// The numbers that a cell can hold under these rules.
    pub(super) fn allowed_numbers(&self) -> RangeInclusive<i32> {
        match self.problem().description().measure {
            Measure::Routes => 0..=1,
            Measure::Health { gains: false } => 0..=Cell::MAX,
            Measure::Total if self.may_repeat_cells() => 0..=Cell::MAX,
            Measure::Health { gains: true } | Measure::Total => -Cell::MAX..=Cell::MAX,
        }
    }

    pub(super) fn check_cells(&self) -> Result<(), PuzzleError> {
        let toggled = HashSet::<_>::from_iter(
            self.objects().iter().filter_map(|object| object.toggles.as_deref()),
        );
        if let Some((item, _)) =
            self.objects().iter().flat_map(Object::trade).find(|(item, _)| toggled.contains(item))
        {
            return Err(PuzzleError::ToggledAndTraded { item: item.to_owned() });
        }
        let in_object = |object: &Object| {
            object
                .other_cells()
                .find_map(|cell| Some((object.at, cell.number().filter(|&number| number < 0)?)))
        };
        let negative = || {
            self.grid
                .first_outside(self.allowed_numbers())
                .or_else(|| self.objects().iter().find_map(in_object))
        };
        let fault =
            match (self.problem().description().measure, self.may_repeat_cells()) {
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
                (Measure::Routes, false) => (self.grid.first_outside(self.allowed_numbers()))
                    .map(|(position, number)| PuzzleError::NotBinary { position, number }),
                (Measure::Routes, true) => Some(PuzzleError::EndlessRoutes),
            };
        fault.map_or(Ok(()), Err)
    }
}

/// What is wrong with an object, given whether its cell is a start, a goal, and another's.
pub(super) fn object_fault(
    object: &Object,
    plain: &Puzzle,
    [is_start, is_goal, is_taken]: [bool; 3],
) -> Option<&'static str> {
    let Object {
        at,
        gives,
        needs,
        takes,
        to,
        exits,
        symbol: _,
        when,
        becomes,
        toggles,
        carries,
        looks,
    } = object;
    let (grid, period) = (plain.grid(), plain.period());
    let beats = || when.iter().filter_map(|case| case.beats.as_ref());
    let ways = || when.iter().filter_map(|case| case.by);
    let mut counts = [gives, needs, takes]
        .into_iter()
        .chain(when.iter().map(|case| &case.has))
        .flat_map(Items::values);
    let is_gain = |number| if plain.problem().has_potions() { number > 0 } else { number < 0 };
    let faults = [
        (grid[*at].is_wall(), "is in a wall"),
        (is_taken, "shares its cell with another; give one object all the keys"),
        (is_start && object.is_door(), "is on a start, which can have no `needs` or `takes`"),
        (is_start && to.is_some(), "is on a start, which can have no `to`"),
        (is_goal && to.is_some(), "is on a goal, which can have no `to`"),
        (*to == Some(*at), "has a `to` that leads to itself"),
        (to.is_some_and(|to| grid[to].is_wall()), "has a `to` that leads into a wall"),
        (
            to.is_some() && carries.is_some(),
            "has both `to` and `carries`; put `carries` on the cell to which it leads",
        ),
        (exits.is_some_and(|exits| exits.iter().next().is_none()), "has an empty list of `exits`"),
        (
            exits.is_some_and(|exits| exits.contains(Move::Wait)),
            "has \"W\" among its `exits`, which never bar a wait",
        ),
        (
            ways().any(|by| by.contains(Move::Wait)),
            "has \"W\" in a case's `by`, which is for steps alone",
        ),
        (
            *carries == Some(Carry::Toward(Move::Wait)),
            "has \"W\" for `carries`, which is no direction",
        ),
        (
            period.is_none() && beats().next().is_some(),
            "has `beats`, but the puzzle has no `period`",
        ),
        (
            beats().any(|beats| beats.last().copied() >= period),
            "has `beats` outside the `period`, in which they count from 0",
        ),
        (
            becomes.and_then(Cell::number).is_some_and(is_gain),
            "has a `becomes` that heals, or lowers the total, which only a first entry can",
        ),
        (!counts.all(is_count), "has a count of items outside 1 to 10⁹"),
        (!toggles.as_deref().is_none_or(is_item), "has a `toggles` that is no item's name"),
        (!looks.are_valid(), "has a `label`, an `icon` or a `color` that is none"),
    ];
    faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
}
