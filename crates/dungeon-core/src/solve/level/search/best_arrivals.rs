//! The best knight so far at each entrance of each layer, within one set of used cells. A pass uses
//! it to drop dominated knights.
//!
//! Each record is stamped with the number of its set, so moving to the next set clears them all in
//! constant time.

use std::cmp::Reverse;

use crate::interrupt::InterruptPoll;
use crate::solve::{SolveError, filled};

/// How well off a knight is. More health is better, and among equals fewer moves are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fitness {
    pub(super) health: i64,
    pub(super) moves: Reverse<u32>,
}

pub(super) struct BestArrivals {
    all: Vec<Record>,
    entrances: usize,
    set: u32,
    /// Whether moves are limited, so that a weaker knight who has made fewer is of use too.
    pub(super) is_limited: bool,
}

#[derive(Clone, Copy)]
struct Record {
    best: Fitness,
    /// The fewest moves of any knight who has tried the entrance.
    fewest_moves: u32,
    set: u32,
}

impl BestArrivals {
    pub(super) fn new(
        entrances: usize,
        is_limited: bool,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        Ok(Self { all: filled(entrances, Record::fresh(0), poll)?, entrances, set: 0, is_limited })
    }

    pub(super) fn make_room(&mut self, layers: usize) {
        self.all.resize(layers * self.entrances, Record::fresh(0));
    }

    /// Forgets all records, in constant time.
    pub(super) fn begin_set(&mut self) {
        self.set += 1;
    }

    /// Whether a knight who is at least as well off has come to this entrance.
    #[inline]
    pub(super) fn is_dominated(&mut self, layer: u32, entrance: u32, fitness: Fitness) -> bool {
        let is_limited = self.is_limited;
        self.of(layer, entrance).dominates(fitness, is_limited)
    }

    /// Records a knight at an entrance, unless he is dominated. Returns whether he was recorded.
    #[inline]
    pub(super) fn record_if_better(&mut self, layer: u32, entrance: u32, fitness: Fitness) -> bool {
        let is_limited = self.is_limited;
        let record = self.of(layer, entrance);
        let is_better = !record.dominates(fitness, is_limited);
        if is_better {
            record.best = record.best.max(fitness);
        }
        is_better
    }

    /// Records that a knight has left the queue to try an entrance, and returns whether that is
    /// worth doing. All who have tried it before were at least as healthy, so it is only if he is
    /// the first, or has made fewer moves under a limit.
    #[inline]
    pub(super) fn try_entrance(&mut self, layer: u32, entrance: u32, moves: u32) -> bool {
        let moves = if self.is_limited { moves } else { 0 };
        let record = self.of(layer, entrance);
        let is_better = moves < record.fewest_moves;
        record.fewest_moves = moves.min(record.fewest_moves);
        is_better
    }

    /// Whether any knight in this set has tried the entrance.
    pub(super) fn was_tried(&self, layer: u32, entrance: u32) -> bool {
        let record = self.all[layer as usize * self.entrances + entrance as usize];
        record.set == self.set && record.fewest_moves != u32::MAX
    }

    /// The record of an entrance. One from an earlier set is reset.
    #[inline]
    fn of(&mut self, layer: u32, entrance: u32) -> &mut Record {
        let record = &mut self.all[layer as usize * self.entrances + entrance as usize];
        if record.set != self.set {
            *record = Record::fresh(self.set);
        }
        record
    }
}

impl Record {
    fn fresh(set: u32) -> Self {
        Self { best: Fitness { health: i64::MIN, moves: Reverse(0) }, fewest_moves: u32::MAX, set }
    }

    #[inline]
    fn dominates(&self, other: Fitness, is_limited: bool) -> bool {
        other <= self.best && !(is_limited && other.moves > self.best.moves)
    }
}
