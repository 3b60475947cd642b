//! Whether the rules fit the grid and each other.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::given::{is_count, is_item};
use super::rule::{A_CAP, A_MOVE_COST, A_PERIOD};
use super::{Measure, Puzzle, PuzzleError, ScalarRules};
use crate::{Carry, Cell, Items, Move, Object, Position};

const MAX_HEALTH: i64 = 10i64.pow(18);

impl Puzzle {
    pub(super) fn check_rules(&self) -> Result<(), PuzzleError> {
        let ScalarRules { problem, health, floor, move_cost, max_health, period, .. } = self.rules;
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
        if self.moves().iter().next().is_none() {
            return Err(PuzzleError::EmptyList { key: "moves" });
        }
        for (key, position) in [("start", self.start()), ("goal", self.goal())] {
            self.grid.require(position).map_err(|cause| PuzzleError::Outside { key, cause })?;
        }
        Ok(())
    }

    /// Whether the moves or the objects could take a route through a cell again and again.
    fn may_repeat_cells(&self) -> bool {
        self.moves().can_loop() || self.objects().iter().any(Object::moves_him_on)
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

    /// Checks the cells and the objects against the problem.
    pub(super) fn check_cells(&self) -> Result<(), PuzzleError> {
        let toggled: HashSet<&str> =
            self.objects().iter().filter_map(|object| object.toggles.as_deref()).collect();
        for (item, _) in self.objects().iter().flat_map(Object::trade) {
            if toggled.contains(item) {
                return Err(PuzzleError::ToggledAndTraded { item: item.to_owned() });
            }
        }
        match self.problem().description().measure {
            Measure::Routes => self.check_countable(),
            Measure::Health { gains: false }
                if let Some((position, number)) = self.first_negative() =>
            {
                Err(PuzzleError::NegativeLoss { position, number })
            }
            Measure::Total
                if self.may_repeat_cells()
                    && let Some((position, number)) = self.first_negative() =>
            {
                Err(PuzzleError::NegativeCost { position, number })
            }
            Measure::Health { .. } | Measure::Total => Ok(()),
        }
    }

    /// The first negative number in the grid, or else in any object.
    fn first_negative(&self) -> Option<(Position, i32)> {
        self.grid.first_outside(0..=Cell::MAX).or_else(|| {
            self.objects().iter().find_map(|object| {
                let mut numbers = object.other_cells().filter_map(Cell::number);
                Some((object.at, numbers.find(|&number| number < 0)?))
            })
        })
    }

    fn check_countable(&self) -> Result<(), PuzzleError> {
        if !self.objects().is_empty() {
            return Err(PuzzleError::NotCounted { key: "objects" });
        }
        if self.move_cost() != 0 {
            return Err(PuzzleError::NotCounted { key: "move_cost" });
        }
        if self.may_repeat_cells() {
            return Err(PuzzleError::EndlessRoutes);
        }
        match self.grid.first_outside(self.allowed_numbers()) {
            Some((position, number)) => Err(PuzzleError::NotBinary { position, number }),
            None => Ok(()),
        }
    }
}

/// What is wrong with an object, if anything. The flags say whether its cell is a start, is a goal,
/// or already has an object.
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
    let grid = plain.grid();
    let period = plain.period();
    let beats = || when.iter().filter_map(|case| case.beats.as_ref());
    let ways = || when.iter().filter_map(|case| case.by);
    let mut counts = [gives, needs, takes]
        .into_iter()
        .chain(when.iter().map(|case| &case.has))
        .flat_map(Items::values);
    let is_gain = |number| if plain.problem().has_potions() { number > 0 } else { number < 0 };
    let faults = [
        (grid[*at].is_wall(), "is in a wall"),
        (is_taken, "shares its cell with another object; combine their properties in one"),
        (is_start && object.is_door(), "is on a start, so it cannot have `needs` or `takes`"),
        (is_start && to.is_some(), "is on a start, so it cannot have `to`"),
        (is_goal && to.is_some(), "is on a goal, so it cannot have `to`"),
        (*to == Some(*at), "has a `to` that leads to itself"),
        (to.is_some_and(|to| grid[to].is_wall()), "has a `to` that leads into a wall"),
        (
            to.is_some() && carries.is_some(),
            "has both `to` and `carries`; put `carries` on the cell to which it leads",
        ),
        (exits.is_some_and(|exits| exits.iter().next().is_none()), "has an empty list of `exits`"),
        (
            exits.is_some_and(|exits| exits.contains(Move::Wait)),
            "has \"W\" among its `exits`; remove it, since waiting needs no exit",
        ),
        (
            ways().any(|by| by.contains(Move::Wait)),
            "has \"W\" in a case's `by`, which takes only directions",
        ),
        (
            *carries == Some(Carry::Toward(Move::Wait)),
            "has \"W\" for `carries`, which must be a direction",
        ),
        (
            period.is_none() && beats().next().is_some(),
            "has `beats`, but the puzzle has no `period`",
        ),
        (
            beats().any(|beats| beats.last().copied() >= period),
            "has `beats` outside the `period`; they are counted from 0",
        ),
        (
            becomes.and_then(Cell::number).is_some_and(is_gain),
            "has a `becomes` that heals or lowers the total; a cell can do that only on the first \
             visit",
        ),
        (!counts.all(is_count), "has a count of items outside 1 to 10⁹"),
        (
            !toggles.as_deref().is_none_or(is_item),
            "has a `toggles` that is not the name of an item",
        ),
        (!looks.are_valid(), "has an invalid `label`, `icon` or `color`"),
    ];
    faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
}
