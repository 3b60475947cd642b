//! The best order of potions by a best-first search, for what the DP over subsets cannot take:
//! routes whose length counts, and more than 20 potions.
//!
//! A *partial route* runs from the start to some station. Its key in the queue is a lower bound on
//! the spare health that any completion needs: the deepest dip so far, or the dip at the goal if
//! every remaining potion lay on the cheapest way there. Keys never fall as a route grows, so the
//! first route to reach the goal is a best one.
//!
//! A partial route is dropped if it is *dominated*: one that was already extended stands on the
//! same station, has drunk the same potions, has made no more moves, and has at least as much
//! health.
//!
//! # Complexity
//! Exponential in the potions at worst, and so held to a budget.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::stations::{Stations, Stop};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;

/// The most potions that a set can hold.
pub(super) const MOST_POTIONS: usize = u128::BITS as usize;

/// The budget, in partial routes kept and in legs tried.
const MOST_PARTIALS: usize = 3_000_000;
const MOST_LEGS: usize = 100_000_000;

#[derive(Clone, Copy)]
struct PartialRoute {
    /// A bit for each potion.
    drunk: u128,
    /// The change of health so far.
    gained: i64,
    moves: u32,
    /// The partial route that this one extends. The first one extends itself.
    before: u32,
    station: u8,
}

pub(super) struct Search<'a> {
    stations: &'a Stations<'a>,
    max_moves: usize,
    partials: Vec<PartialRoute>,
    /// Least spare health first; among equals the healthiest, which soon reaches the goal.
    queue: BinaryHeap<(Reverse<i64>, i64, u32)>,
    /// The `(moves, gained)` of those already extended, by station and potions drunk.
    extended: FxHashMap<(u8, u128), Vec<(u32, i64)>>,
    legs_tried: usize,
    /// The search may use only the budget divided by this.
    divisor: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(stations: &'a Stations<'a>, divisor: usize) -> Self {
        let gained = stations.gain_at_start();
        Self {
            stations,
            max_moves: stations.max_moves.unwrap_or(0),
            partials: vec![PartialRoute {
                drunk: 0,
                gained,
                moves: 0,
                before: 0,
                station: stations.start() as u8,
            }],
            queue: BinaryHeap::from([(Reverse((-gained).max(0)), gained, 0)]),
            extended: FxHashMap::default(),
            legs_tried: 0,
            divisor,
        }
    }

    /// The stops of a best route. Each further call gives the best of those that are shorter.
    pub(super) fn next_best(
        &mut self,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Vec<Stop>>, SolveError> {
        while let Some((Reverse(spare), _, index)) = self.queue.pop() {
            let partial = self.partials[index as usize];
            if !self.can_finish(&partial) || self.is_dominated(&partial) {
                continue;
            }
            if usize::from(partial.station) == self.stations.goal() {
                self.max_moves = (partial.moves as usize).saturating_sub(1);
                return Ok(Some(self.stops(index)));
            }
            let peers = self.extended.entry((partial.station, partial.drunk)).or_default();
            peers.push((partial.moves, partial.gained));
            self.extend(index, spare);
            if self.partials.len() > MOST_PARTIALS / self.divisor
                || self.legs_tried > MOST_LEGS / self.divisor
            {
                let potions = self.stations.potions();
                return Err(match self.stations.max_moves {
                    Some(_) => SolveError::TooManyDetours { potions },
                    None => SolveError::TooManyPotions { potions },
                });
            }
            poll.advance(1024)?;
        }
        Ok(None)
    }

    /// Queues each way to add one leg to a partial route, whose own key is `spare`.
    fn extend(&mut self, index: u32, spare: i64) {
        let stations = self.stations;
        let from = self.partials[index as usize];
        let undrunk = (0..stations.potions()).filter(|potion| from.drunk >> potion & 1 == 0);
        let all_healing: i64 = undrunk.clone().map(|potion| stations.heal(potion)).sum();
        for to in undrunk.chain([stations.goal()]) {
            let is_goal = to == stations.goal();
            for leg in stations.legs(from.station.into(), to) {
                self.legs_tried += 1;
                let lowest = from.gained - leg.loss;
                let next = PartialRoute {
                    drunk: if is_goal { 0 } else { from.drunk | 1 << to },
                    gained: lowest + stations.heal(to),
                    moves: from.moves + leg.moves as u32,
                    before: index,
                    station: to as u8,
                };
                if !self.can_finish(&next) || self.is_dominated(&next) {
                    continue;
                }
                let (at_best, rank) = if is_goal {
                    (lowest, i64::MAX)
                } else {
                    // At best every potion left lies on the cheapest way to the goal.
                    let onward = stations.least_loss(to, stations.goal()).unwrap_or(0);
                    (lowest + all_healing - onward, next.gained)
                };
                let spare = spare.max(-lowest).max(-at_best);
                self.queue.push((Reverse(spare), rank, self.partials.len() as u32));
                self.partials.push(next);
            }
        }
    }

    /// Whether the goal can still be reached within `max_moves`.
    fn can_finish(&self, partial: &PartialRoute) -> bool {
        let station = partial.station.into();
        let goal = self.stations.goal();
        let shortest_leg = || self.stations.legs(station, goal).first().map(|leg| leg.moves);
        let rest = if station == goal { Some(0) } else { shortest_leg() };
        rest.is_some_and(|rest| partial.moves as usize + rest <= self.max_moves)
    }

    fn is_dominated(&self, partial: &PartialRoute) -> bool {
        let peers = self.extended.get(&(partial.station, partial.drunk));
        let dominates =
            |&(moves, gained): &(u32, i64)| moves <= partial.moves && gained >= partial.gained;
        peers.is_some_and(|peers| peers.iter().any(dominates))
    }

    fn stops(&self, mut index: u32) -> Vec<Stop> {
        let mut stops = Vec::new();
        while index != 0 {
            let partial = self.partials[index as usize];
            let length = partial.moves - self.partials[partial.before as usize].moves;
            stops.push((partial.station.into(), length as usize));
            index = partial.before;
        }
        stops.reverse();
        stops
    }
}
