use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded stream of random numbers, the same on every machine and in every release.
///
/// ```
/// use dungeon_core::Random;
///
/// assert_eq!(Random::new(7).between(1..=6), Random::new(7).between(1..=6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A float from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of the numbers in `range`, all equally likely.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "cannot draw from an empty range");
        let offset = match range.end().abs_diff(*range.start()).checked_add(1) {
            Some(span) => multiply(self.unbiased(span), span).0,
            None => self.bits(),
        };
        range.start().wrapping_add_unsigned(offset)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.between(0..=count as i64 - 1) as usize
    }

    /// Bits whose product with `span` has an exactly uniform high word (Lemire's method).
    fn unbiased(&mut self, span: u64) -> u64 {
        loop {
            let bits = self.bits();
            let low = bits.wrapping_mul(span);
            if low >= span || low >= span.wrapping_neg() % span {
                return bits;
            }
        }
    }
}

/// The high and the low word of a product.
#[inline]
pub(super) fn multiply(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}
