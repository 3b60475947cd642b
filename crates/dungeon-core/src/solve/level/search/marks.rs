//! The best knight so far at each door of each layer, within one set of used cells.

use std::cmp::Reverse;

use crate::interrupt::InterruptPoll;
use crate::solve::{SolveError, filled};

/// His health and his moves, of which more is better.
pub(super) type Merit = (i64, Reverse<u32>);

pub(super) struct Marks {
    all: Vec<Mark>,
    doors: usize,
    set: u32,
    /// Whether moves are limited, so that a weaker knight who has made fewer is of use too.
    pub(super) is_limited: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    health: i64,
    moves: Reverse<u32>,
    fewest_moves: u32,
    set: u32,
}

impl Marks {
    pub(super) fn new(
        doors: usize,
        is_limited: bool,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        Ok(Self { all: filled(doors, Mark::fresh(0), poll)?, doors, set: 0, is_limited })
    }

    pub(super) fn make_room(&mut self, layers: usize) {
        self.all.resize(layers * self.doors, Mark::fresh(0));
    }

    /// Forgets them all, in constant time.
    pub(super) fn begin_set(&mut self) {
        self.set += 1;
    }

    /// Whether a knight who is as good has come to this door.
    #[inline]
    pub(super) fn outdo(&mut self, layer: u32, door: u32, merit: Merit) -> bool {
        let is_limited = self.is_limited;
        self.of(layer, door).outdoes(merit, is_limited)
    }

    /// Notes a knight at a door, and says whether he may do better than those before him.
    #[inline]
    pub(super) fn offer(&mut self, layer: u32, door: u32, merit: Merit) -> bool {
        let (is_limited, mark) = (self.is_limited, self.of(layer, door));
        let is_news = !mark.outdoes(merit, is_limited);
        if is_news {
            (mark.health, mark.moves) = merit.max((mark.health, mark.moves));
        }
        is_news
    }

    /// Whether a knight need try a door, given that all who have tried it were as healthy.
    #[inline]
    pub(super) fn admit(&mut self, layer: u32, door: u32, moves: u32) -> bool {
        let (moves, mark) = (if self.is_limited { moves } else { 0 }, self.of(layer, door));
        let is_news = moves < mark.fewest_moves;
        mark.fewest_moves = moves.min(mark.fewest_moves);
        is_news
    }

    pub(super) fn was_tried(&self, layer: u32, door: u32) -> bool {
        let mark = self.all[layer as usize * self.doors + door as usize];
        mark.set == self.set && mark.fewest_moves != u32::MAX
    }

    /// A mark from an earlier set says nothing.
    #[inline]
    fn of(&mut self, layer: u32, door: u32) -> &mut Mark {
        let mark = &mut self.all[layer as usize * self.doors + door as usize];
        if mark.set != self.set {
            *mark = Mark::fresh(self.set);
        }
        mark
    }
}

impl Mark {
    fn fresh(set: u32) -> Self {
        Self { health: i64::MIN, moves: Reverse(0), fewest_moves: u32::MAX, set }
    }

    #[inline]
    fn outdoes(&self, (health, moves): Merit, is_limited: bool) -> bool {
        (health, moves) <= (self.health, self.moves) && !(is_limited && moves > self.moves)
    }
}
