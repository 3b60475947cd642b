//! Collects items that can only help, so that the search does not branch on them.
//!
//! *Loot* is a cell whose use never makes anything worse (see `game/reductions.rs`). If the knight
//! can fetch some and come back without losing health, there is no reason not to. So he takes all
//! such loot at once, by a flood fill over free legs that have a free way back. A hundred coins on
//! harmless floor then make one state and not 2¹⁰⁰.
//!
//! The route that the search finds lacks those trips. [`LootCollector::plan`] lists the pieces in
//! order, and one more pass walks from each to the next.

use std::collections::VecDeque;

use super::legs::{Leg, Legs};
use crate::game::{BitMemory, Knight, Ledger, State};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Route};

pub(super) struct LootCollector<'a> {
    ledger: &'a Ledger<'a>,
    pub(super) loot: u128,
    /// For each entrance, the last call of `collect` that went through it.
    passed: Vec<u32>,
    round: u32,
}

impl<'a> LootCollector<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>, loot: u128) -> Self {
        Self { ledger, loot, passed: Vec::new(), round: 0 }
    }

    /// Whether the latest call of `collect` went through this entrance.
    pub(super) fn has_passed(&self, entrance: u32) -> bool {
        self.passed.get(entrance as usize) == Some(&self.round)
    }

    /// Gives the knight all the loot that he can fetch for free, through entrances that `may_try`
    /// allows. It calls `takes` with each entrance at which he gets some, and returns the number of
    /// moves tried.
    pub(super) fn collect(
        &mut self,
        legs: &mut Legs,
        knight: &mut Knight<BitMemory>,
        may_try: impl Fn(u32) -> bool,
        mut takes: impl FnMut(u32),
        poll: &mut InterruptPoll,
    ) -> Result<usize, Interrupted> {
        self.passed.resize(legs.entrances(), 0);
        self.round += 1;
        let mut open = vec![knight.state().cell];
        let mut free = Vec::<Leg>::new();
        let mut tried = 0;
        while let Some(cell) = open.pop().filter(|_| self.loot & !knight.memory.bits != 0) {
            free.clear();
            free.extend(legs.leaving(cell, poll)?.iter().take_while(|leg| leg.cost == 0));
            for leg in &free {
                if self.has_passed(leg.entrance) || !may_try(leg.entrance) {
                    continue;
                }
                tried += 2;
                let Some(there) = self.free_move(knight.memory.bits, leg) else { continue };
                // A move that is free now stays so, since loot makes nothing worse.
                let state = there.state();
                let ways_back = legs.leaving(state.cell, poll)?.iter();
                if ways_back
                    .take_while(|back| back.cost == 0)
                    .any(|back| self.leads_back(back, state, cell))
                {
                    if knight.memory.bits != state.bits {
                        knight.memory.bits = state.bits;
                        takes(leg.entrance);
                    }
                    knight.damage.add(there.damage.total);
                    self.passed[leg.entrance as usize] = self.round;
                    open.push(state.cell);
                }
            }
            poll.advance(64)?;
        }
        Ok(tried)
    }

    /// Whether a leg takes a knight in this `state` back to `cell` for free.
    fn leads_back(&self, leg: &Leg, state: State, cell: u32) -> bool {
        let grid = self.ledger.game.puzzle.grid();
        grid.position_of(leg.from as usize).moved(leg.by) == grid.position_of(cell as usize)
            && self
                .free_move(state.bits, leg)
                .is_some_and(|back| back.state() == State { cell, ..state })
    }

    /// The knight after a leg that never hurts, changes nothing but loot, and does not end the
    /// route.
    fn free_move(&self, bits: u128, leg: &Leg) -> Option<Knight<BitMemory<'a>>> {
        let game = self.ledger.game;
        let mut knight = self.ledger.knight(State { bits, cell: leg.from, time: 0 });
        game.step(&mut knight, leg.by).ok()?;
        let is_free = knight.damage.is_painless() && (knight.memory.bits ^ bits) & !self.loot == 0;
        (is_free && !game.puzzle.is_goal(knight.at)).then_some(knight)
    }

    /// The entrances at which a route uses up cells, in order, each with the switches before it.
    /// Loot is collected whenever the number of moves left is among `trips`.
    pub(super) fn plan(
        &mut self,
        legs: &mut Legs,
        mut knight: Knight<BitMemory>,
        route: &Route,
        trips: &[usize],
        poll: &mut InterruptPoll,
    ) -> Result<VecDeque<(u32, u128)>, Interrupted> {
        let mut plan = VecDeque::new();
        let switches = self.ledger.switches;
        for (&by, left) in route.moves().iter().zip((0..route.moves().len()).rev()) {
            let entrance = legs.entrance(knight.at, by);
            let before = knight.memory.bits;
            self.ledger.game.step(&mut knight, by).expect("loot never does harm");
            let has_used_a_cell = (knight.memory.bits ^ before) & !switches != 0;
            if has_used_a_cell && let Some(entrance) = entrance {
                plan.push_back((entrance, before & switches));
            }
            if trips.contains(&left) {
                let now = knight.memory.bits & switches;
                self.collect(
                    legs,
                    &mut knight,
                    |_| true,
                    |entrance| plan.push_back((entrance, now)),
                    poll,
                )?;
            }
        }
        Ok(plan)
    }
}
