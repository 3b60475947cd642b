//! The random stream that a script draws on.

use std::hash::{BuildHasher, RandomState};

use dungeon_core::Random;

use super::Host;

/// Seeds below this are short enough to type again.
const SHORT: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stream {
    random: Random,
    /// The seed from which it started.
    pub(crate) seed: u64,
    /// Whether the seed was made up, because the user chose none.
    pub(crate) is_auto_seeded: bool,
    pub(crate) is_used: bool,
}

impl Stream {
    pub(crate) fn new(seed: Option<u64>) -> Self {
        let made_up = || RandomState::new().hash_one(()) % SHORT;
        let is_auto_seeded = seed.is_none();
        let seed = seed.unwrap_or_else(made_up);
        Self { random: Random::new(seed), seed, is_auto_seeded, is_used: false }
    }

    /// The stream of an earlier run whose seed nobody chose.
    pub(crate) fn taken_over(seed: u64) -> Self {
        Self { is_auto_seeded: true, ..Self::new(Some(seed)) }
    }

    /// The seed of a check's cases. The first is the stream's own, so that `--seed` repeats it.
    pub(crate) fn seed_for_check(&mut self) -> u64 {
        let is_first = !self.is_used;
        let drawn = self.draw_seed();
        if is_first { self.seed } else { drawn }
    }

    pub(crate) fn draw_seed(&mut self) -> u64 {
        self.random().bits() % SHORT
    }

    /// How many draws lead from this stream to `later`, if it is at most `limit`.
    pub(crate) fn draws_until(&self, later: &Self, limit: u64) -> Option<u64> {
        let mut random = self.random.clone();
        for draws in 0..=limit {
            if random == later.random {
                return Some(draws);
            }
            random.bits();
        }
        None
    }

    /// Prints the seed before the first draw, if it was made up.
    pub(crate) fn announce(&self, host: &Host) {
        if self.is_auto_seeded && !self.is_used {
            host.note_once(format_args!(
                "the seed is {0}; repeat this run with --seed {0}",
                self.seed
            ));
        }
    }

    /// The generator, after the seed has been announced if that is due.
    pub(crate) fn for_drawing(&mut self, host: &Host) -> &mut Random {
        self.announce(host);
        self.random()
    }

    pub(crate) fn random(&mut self) -> &mut Random {
        self.is_used = true;
        &mut self.random
    }
}
