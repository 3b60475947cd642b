//! What can be proved about a level without playing it, so that a search has less to try.
//!
//! Each proof lets a second knight copy the moves of a first, and shows that he never fares worse.
//! Each takes [`Object`] apart without `..`, so that a new key does not compile until it is weighed.

use std::collections::HashSet;

use super::{Game, Ledger};
use crate::{Carry, Case, Cell, Change, GridError, Move, Object, Position, Puzzle, Rule};

/// Sets of a ledger's cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reductions {
    /// He who has used more of these, and has the health that they gave, is never worse off.
    pub(crate) loot: u128,
    /// These give nothing, and will never ask more than they do now.
    pub(crate) tolls: u128,
}

impl Ledger<'_> {
    pub(crate) fn reductions(&self) -> Reductions {
        let (game, puzzle) = (self.game, self.game.puzzle);
        if !game.can_loop || self.cells.is_empty() {
            return Reductions::default();
        }
        let stoppers = game.stoppers();
        let (mut risky, mut fleeting) = (HashSet::new(), HashSet::new());
        for object in puzzle.objects() {
            if stoppers.contains(&object.at) || !game.softens_with_items(object) {
                risky.extend(object.asks().map(|(item, _)| item));
            }
            fleeting.extend(object.takes.keys().chain(&object.toggles).map(String::as_str));
        }
        let is_safe = |item: &String| !risky.contains(item.as_str());
        let lasts = |item: &String| is_safe(item) && !fleeting.contains(item.as_str());
        let is_capped = puzzle.max_health().is_some();
        let has_time = puzzle.max_moves().is_none() && puzzle.move_cost() == 0 && self.beats == 1;

        let mut found = Reductions::default();
        for (bit, &at) in self.cells.iter().enumerate() {
            let potion = Object::new(at);
            let object = puzzle.object_at(at).unwrap_or(&potion);
            let Object {
                at: _,
                gives,
                needs,
                takes,
                to,
                exits: _,
                symbol: _,
                when,
                becomes,
                toggles,
                carries,
                looks: _,
            } = object;
            let is_still =
                to.is_none() && toggles.is_none() && carries.is_none() && !stoppers.contains(&at);
            let is_loot = has_time
                && takes.is_empty()
                && gives.keys().all(is_safe)
                // A cap wastes a potion that is drunk early, and a case may heal more later.
                && (!game.may_heal(at) || !is_capped && when.is_empty())
                && becomes.is_none_or(|cell| cell == Cell::ZERO && is_still);
            let is_steady = |case: &Case| {
                case.beats.is_none() && case.by.is_none() && case.has.keys().all(lasts)
            };
            let is_toll = !is_capped
                && is_still
                && gives.is_empty()
                && !game.may_heal(at)
                && needs.keys().all(lasts)
                && takes.keys().all(is_safe)
                && when.iter().all(is_steady);
            found.loot |= u128::from(is_loot) << bit;
            found.tolls |= u128::from(is_toll) << bit;
        }
        found
    }
}

impl Game<'_> {
    /// The cells that could stop a slide by refusing him.
    pub(super) fn stoppers(self) -> HashSet<Position> {
        let carriers = self.puzzle.objects().iter().filter(|object| object.carries.is_some());
        let beside = carriers.flat_map(|carrier| Move::ALL.map(|by| carrier.at.moved(by)));
        let with_end = |at| [Some(at), self.puzzle.object_at(at).and_then(|object| object.to)];
        beside.flat_map(with_end).flatten().collect()
    }

    /// Whether no case that asks for an item is worse than one that it could hide.
    fn softens_with_items(self, object: &Object) -> bool {
        let mut mildest = self.harm(self.puzzle.grid()[object.at]);
        object.when.iter().rev().all(|case| {
            let hidden = std::mem::replace(&mut mildest, self.harm(case.cell));
            mildest = mildest.min(hidden);
            case.has.is_empty() || self.harm(case.cell) <= hidden
        })
    }

    fn harm(self, cell: Cell) -> i64 {
        self.scoring.cost(cell).unwrap_or(i64::MAX)
    }

    /// The level with 0 for every number. It allows just the same routes.
    pub(crate) fn harmless(self) -> Option<Puzzle> {
        let tamed = |cell: Cell| if cell.is_wall() { cell } else { Cell::ZERO };
        let tame = |object: &Object| {
            let Object {
                at: _,
                gives: _,
                needs,
                takes: _,
                to,
                exits: _,
                symbol: _,
                when,
                becomes,
                toggles,
                carries,
                looks: _,
            } = object;
            let bars = when.iter().any(|case| case.cell.is_wall());
            let when = when
                .iter()
                .filter(|_| bars)
                .map(|case| Case { cell: tamed(case.cell), ..case.clone() });
            let recurs =
                bars || !needs.is_empty() || to.is_some() || toggles.is_some() || carries.is_some();
            let becomes = becomes.map(tamed).filter(|cell| cell.is_wall() || recurs);
            Object { when: when.collect(), becomes, ..object.clone() }
        };
        let objects = Change::Objects(self.puzzle.objects().iter().map(tame).collect());
        let rules =
            [Rule::Health(None), Rule::MaxHealth(None), Rule::MoveCost(None)].map(Change::Rule);
        let grid = self.puzzle.grid().try_map(|_| Ok::<_, GridError>(Cell::ZERO)).ok()?;
        self.puzzle.with_grid(grid).ok()?.changed(&[&rules[..], &[objects]].concat()).ok()
    }

    /// The level with every door open and every cell at its mildest, in which he walks where he would
    /// be carried. Each route is one there too, and costs no more. There is none where cells gain.
    pub(crate) fn unlocked(self) -> Option<Puzzle> {
        let (mut grid, mut objects) = (self.puzzle.grid().clone(), Vec::new());
        let (mut moves, mut rules) = (self.puzzle.move_set(), Vec::new());
        if self.has_gains() {
            return None;
        }
        for object in self.puzzle.objects() {
            let &Object {
                at,
                gives: _,
                needs: _,
                takes: _,
                to,
                exits,
                symbol: _,
                when: _,
                becomes,
                toggles: _,
                carries,
                looks: _,
            } = object;
            if to.is_some() && becomes.is_some() {
                return None;
            }
            if let Some(Carry::Toward(by)) = carries {
                moves = moves.iter().chain([by]).collect();
            }
            if carries.is_some() && rules.is_empty() {
                rules.extend([Rule::MoveCost(None), Rule::MaxMoves(None)]);
            }
            let mildest =
                object.other_cells().chain([grid[at]]).min_by_key(|&cell| self.harm(cell));
            grid.set(at, mildest?).ok()?;
            let exits = exits.filter(|_| carries.is_none());
            if to.is_some() || exits.is_some() {
                objects.push(Object { to, exits, ..Object::new(at) });
            }
        }
        let rules = rules.into_iter().chain([Rule::MoveSet(moves)]).map(Change::Rule);
        let changes = Vec::from_iter(rules.chain([Change::Objects(objects)]));
        self.puzzle.clone().changed(&changes).ok()?.with_grid(grid).ok()
    }

    /// The level in which doors only look at this item, and leave it to him.
    pub(crate) fn sparing(self, item: &str) -> Option<Puzzle> {
        let mut objects = self.puzzle.objects().to_vec();
        for object in &mut objects {
            if let Some((item, count)) = object.takes.remove_entry(item) {
                object
                    .needs
                    .entry(item)
                    .and_modify(|needed| *needed = count.max(*needed))
                    .or_insert(count);
            }
        }
        self.puzzle.clone().changed(&[Change::Objects(objects)]).ok()
    }
}
