//! Taking loot that is no decision: it can only help, and he can fetch it and be back for nothing.

use std::collections::VecDeque;

use super::legs::{Leg, Legs};
use crate::game::{Knight, Ledger, State, Used};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Route};

pub(super) struct Gatherer<'a> {
    ledger: &'a Ledger<'a>,
    pub(super) loot: u128,
    /// For each door, the last round that passed it.
    passed: Vec<u32>,
    round: u32,
}

impl<'a> Gatherer<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>, loot: u128) -> Self {
        Self { ledger, loot, passed: Vec::new(), round: 0 }
    }

    /// In the latest round.
    pub(super) fn has_passed(&self, door: u32) -> bool {
        self.passed.get(door as usize) == Some(&self.round)
    }

    /// Gives the knight all such loot behind doors that he `may_try`, tells of each door at which
    /// he `takes` some, and returns the number of moves tried.
    pub(super) fn gather(
        &mut self,
        legs: &mut Legs,
        knight: &mut Knight<Used>,
        may_try: impl Fn(u32) -> bool,
        mut takes: impl FnMut(u32),
        poll: &mut InterruptPoll,
    ) -> Result<usize, Interrupted> {
        self.passed.resize(legs.doors(), 0);
        self.round += 1;
        let (mut open, mut free, mut tried) = (vec![knight.state().cell], Vec::<Leg>::new(), 0);
        while let Some(cell) = open.pop().filter(|_| self.loot & !knight.memory.bits != 0) {
            free.clear();
            free.extend(legs.leaving(cell, poll)?.iter().take_while(|leg| leg.cost == 0));
            for leg in &free {
                if self.has_passed(leg.door) || !may_try(leg.door) {
                    continue;
                }
                tried += 2;
                let Some(there) = self.free_move(knight.memory.bits, leg) else { continue };
                // A move that is free now stays so, since loot makes nothing worse.
                let (state, at) =
                    (there.state(), self.ledger.knight(State { cell, ..there.state() }).at);
                let returns = |back: &Leg| {
                    self.ledger.knight(State { cell: back.from, ..state }).at.moved(back.by) == at
                        && self
                            .free_move(state.bits, back)
                            .is_some_and(|home| home.state() == State { cell, ..state })
                };
                if legs
                    .leaving(state.cell, poll)?
                    .iter()
                    .take_while(|leg| leg.cost == 0)
                    .any(returns)
                {
                    if std::mem::replace(&mut knight.memory.bits, state.bits) != state.bits {
                        takes(leg.door);
                    }
                    knight.damage.add(there.damage.total);
                    self.passed[leg.door as usize] = self.round;
                    open.push(state.cell);
                }
            }
            poll.advance(64)?;
        }
        Ok(tried)
    }

    /// The knight after a leg that never hurts, changes nothing but loot, and does not end the route.
    fn free_move(&self, bits: u128, leg: &Leg) -> Option<Knight<Used<'a>>> {
        let (game, mut knight) =
            (self.ledger.game, self.ledger.knight(State { bits, cell: leg.from, time: 0 }));
        game.step(&mut knight, leg.by).ok()?;
        let is_free = knight.damage.is_painless() && (knight.memory.bits ^ bits) & !self.loot == 0;
        (is_free && !game.puzzle.is_goal(knight.at)).then_some(knight)
    }

    /// The doors at which a route uses up cells, with the switches before them, if he gathers
    /// whenever the number of moves that are left is among `trips`.
    pub(super) fn plan(
        &mut self,
        legs: &mut Legs,
        mut knight: Knight<Used>,
        route: &Route,
        trips: &[usize],
        poll: &mut InterruptPoll,
    ) -> Result<VecDeque<(u32, u128)>, Interrupted> {
        let (mut plan, switches) = (VecDeque::new(), self.ledger.switches);
        for (&by, left) in route.moves().iter().zip((0..route.moves().len()).rev()) {
            let (door, before) = (legs.door(knight.at, by), knight.memory.bits);
            self.ledger.game.step(&mut knight, by).expect("loot never does harm");
            if (knight.memory.bits ^ before) & !switches != 0 {
                plan.extend(door.map(|door| (door, before & switches)));
            }
            if trips.contains(&left) {
                let now = knight.memory.bits & switches;
                self.gather(legs, &mut knight, |_| true, |door| plan.push_back((door, now)), poll)?;
            }
        }
        Ok(plan)
    }
}
