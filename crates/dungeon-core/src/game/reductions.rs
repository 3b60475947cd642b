//! What can be proved about a level without playing it, so that a search has less to try.
//!
//! There are two kinds of result.
//!
//! [`Reductions`] marks cells on which a search need not branch. *Loot* can only help, so the
//! knight takes it as soon as he can reach it for free. A *toll* can only cost, and its price never
//! rises, so he pays it only when he goes on through it. Each is proved by an exchange argument: a
//! second knight copies the moves of a first, and never fares worse.
//!
//! The methods of [`Game`] here build easier versions of a level, whose answers bound the real one.
//! The functions that classify or rebuild an [`Object`] destructure it without `..`. A new property
//! then does not compile until someone has decided what it means for the proofs.

use std::collections::HashSet;

use super::{Game, Ledger};
use crate::{Carry, Case, Cell, GridError, Move, Object, Position, Puzzle, Rule};

/// Two sets of a ledger's cells, as bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reductions {
    /// Cells whose use can only help, so that using one earlier never makes a knight worse off.
    /// Entering one may still hurt, so the search takes it early only when that is painless.
    pub(crate) loot: u128,
    /// Cells that give nothing, and will never cost more than they do now.
    pub(crate) tolls: u128,
}

impl Ledger<'_> {
    pub(crate) fn reductions(&self) -> Reductions {
        let game = self.game;
        let puzzle = self.game.puzzle;
        // Both arguments need a knight who can make a detour and come back.
        if !game.can_loop || self.cells.is_empty() {
            return Reductions::default();
        }
        let stoppers = game.stoppers();
        // Holding more of these items can do harm: it can open a door that stopped a slide, or make
        // a cell worse.
        let mut risky = HashSet::new();
        // These items can be lost again.
        let mut losable = HashSet::new();
        for object in puzzle.objects() {
            if stoppers.contains(&object.at) || !game.softens_with_items(object) {
                risky.extend(object.asks().map(|(item, _)| item));
            }
            losable.extend(object.takes.keys().chain(&object.toggles).map(String::as_str));
        }
        let is_safe = |item: &String| !risky.contains(item.as_str());
        let lasts = |item: &String| is_safe(item) && !losable.contains(item.as_str());
        let is_capped = puzzle.max_health().is_some();
        // A detour costs nothing but its cells if no rule counts moves and there is no clock.
        let are_detours_free =
            puzzle.max_moves().is_none() && puzzle.move_cost() == 0 && self.beats == 1;

        let mut found = Reductions::default();
        for (bit, &at) in self.cells.iter().enumerate() {
            // A potion is a bare number, which is treated as an object with no properties.
            let bare = Object::new(at);
            let object = puzzle.object_at(at).unwrap_or(&bare);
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
            // Using the cell cannot change where any move ends.
            let is_inert =
                to.is_none() && toggles.is_none() && carries.is_none() && !stoppers.contains(&at);
            let is_loot = are_detours_free
                && takes.is_empty()
                && gives.keys().all(is_safe)
                // A cap wastes a potion that is drunk early, and a case may heal more later.
                && (!game.may_heal(at) || !is_capped && when.is_empty())
                // What it turns into must be floor, with no effect lost that he might want later.
                && becomes.is_none_or(|cell| cell == Cell::ZERO && is_inert);
            let depends_only_on_lasting_items = |case: &Case| {
                case.beats.is_none() && case.by.is_none() && case.has.keys().all(lasts)
            };
            let is_toll = !is_capped
                && is_inert
                && gives.is_empty()
                && !game.may_heal(at)
                // To enter later, he must still hold what it needs.
                && needs.keys().all(lasts)
                // Until he pays, he holds more of what it takes, which must do no harm.
                && takes.keys().all(is_safe)
                // Its cases depend only on items that he keeps and that soften it, so its price
                // can only fall.
                && when.iter().all(depends_only_on_lasting_items);
            found.loot |= u128::from(is_loot) << bit;
            found.tolls |= u128::from(is_toll) << bit;
        }
        found
    }
}

impl Game<'_> {
    /// The cells that could stop a slide by refusing him.
    pub(super) fn stoppers(self) -> HashSet<Position> {
        let mut stoppers = HashSet::new();
        for carrier in self.puzzle.objects().iter().filter(|object| object.carries.is_some()) {
            for by in Move::ALL {
                let next = carrier.at.moved(by);
                stoppers.insert(next);
                stoppers.extend(self.puzzle.object_at(next).and_then(|object| object.to));
            }
        }
        stoppers
    }

    /// Whether holding more items can only make this cell milder. That is so if each case that
    /// tests for an item is no worse than the later cases and the number in the grid.
    fn softens_with_items(self, object: &Object) -> bool {
        let mut mildest_fallback = self.harm(self.puzzle.grid()[object.at]);
        for case in object.when.iter().rev() {
            let harm = self.harm(case.cell);
            if !case.has.is_empty() && harm > mildest_fallback {
                return false;
            }
            mildest_fallback = mildest_fallback.min(harm);
        }
        true
    }

    fn harm(self, cell: Cell) -> i64 {
        self.scoring.cost(cell).unwrap_or(i64::MAX)
    }

    /// The level with 0 for every number, and with its walls kept. It allows just the same routes.
    pub(crate) fn harmless(self) -> Option<Puzzle> {
        let objects = self.puzzle.objects().iter().map(harmless_object).collect();
        let rules = [
            Rule::Health(None),
            Rule::MaxHealth(None),
            Rule::MoveCost(None),
            Rule::Objects(objects),
        ];
        let grid = self.puzzle.grid().try_map(|_| Ok::<_, GridError>(Cell::ZERO)).ok()?;
        self.puzzle.with_grid(grid).ok()?.with(rules).ok()
    }

    /// An easier level, in which every door is open, every cell is at its mildest, and the knight
    /// walks where he would have been carried.
    ///
    /// Every real route is also a route there and costs no more, so its answer is a lower bound. A
    /// level with potions, or with a teleporter that vanishes, has no such version.
    pub(crate) fn unlocked(self) -> Option<Puzzle> {
        let mut grid = self.puzzle.grid().clone();
        let mut objects = Vec::new();
        let mut moves = self.puzzle.moves();
        let mut has_carriers = false;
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
            has_carriers |= carries.is_some();
            let mildest =
                object.other_cells().chain([grid[at]]).min_by_key(|&cell| self.harm(cell));
            grid.set(at, mildest?).ok()?;
            let exits = exits.filter(|_| carries.is_none());
            if to.is_some() || exits.is_some() {
                objects.push(Object { to, exits, ..Object::new(at) });
            }
        }
        let mut rules = Vec::new();
        if has_carriers {
            // A slide is one move there and many here, so moves can no longer be counted.
            rules.extend([Rule::MoveCost(None), Rule::MaxMoves(None)]);
        }
        rules.extend([Rule::Moves(Some(moves)), Rule::Objects(objects)]);
        self.puzzle.clone().with(rules).ok()?.with_grid(grid).ok()
    }

    /// The level in which doors that would take this item only need it, and let him keep it. If
    /// that level has a route and this one has none, the item is too scarce.
    pub(crate) fn without_spending(self, item: &str) -> Option<Puzzle> {
        let mut objects = self.puzzle.objects().to_vec();
        for object in &mut objects {
            if let Some((item, count)) = object.takes.remove_entry(item) {
                let needed = object.needs.entry(item).or_insert(count);
                *needed = count.max(*needed);
            }
        }
        self.puzzle.clone().with([Rule::Objects(objects)]).ok()
    }
}

/// The object with 0 for every number, and without the changes of number that then do nothing.
fn harmless_object(object: &Object) -> Object {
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
    let mut cases = Vec::new();
    let can_be_a_wall = when.iter().any(|case| case.cell.is_wall());
    if can_be_a_wall {
        cases.extend(
            when.iter().map(|case| Case { cell: harmless_cell(case.cell), ..case.clone() }),
        );
    }
    // `becomes` also removes the object's properties, which matters only if they would act again.
    // `gives` and `takes` act on the first entry anyway.
    let acts_on_every_entry = can_be_a_wall
        || !needs.is_empty()
        || to.is_some()
        || toggles.is_some()
        || carries.is_some();
    let becomes = becomes.map(harmless_cell).filter(|cell| cell.is_wall() || acts_on_every_entry);
    Object { when: cases, becomes, ..object.clone() }
}

fn harmless_cell(cell: Cell) -> Cell {
    if cell.is_wall() { cell } else { Cell::ZERO }
}
