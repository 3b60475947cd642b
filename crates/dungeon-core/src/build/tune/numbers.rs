//! The numbers that tuning may write, as the harms that they do.

use std::ops::RangeInclusive;

use super::BuildError;
use crate::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bend {
    Softer = -1,
    Harsher = 1,
}

impl Bend {
    /// Turns a need or a harm into a number that this bend raises.
    pub(super) fn of(self, amount: i64) -> i64 {
        self as i64 * amount
    }
}

/// None of the ranges is empty, and there is one at least.
pub(super) struct Numbers(Vec<RangeInclusive<i64>>);

impl Numbers {
    /// Where cells are not `gains`, none can heal.
    pub(super) fn new(cells: &[RangeInclusive<i64>], gains: bool) -> Result<Self, BuildError> {
        let mut harms = Vec::new();
        for (low, high) in
            cells.iter().filter(|range| !range.is_empty()).cloned().map(RangeInclusive::into_inner)
        {
            Cell::new(low).and(Cell::new(high))?;
            harms.push(if gains { -high..=-low } else { low.max(0)..=high });
        }
        if harms.is_empty() {
            return Err(BuildError::Empty { key: "cells" });
        }
        harms.retain(|range| !range.is_empty());
        if harms.is_empty() { Err(BuildError::OnlyGains) } else { Ok(Self(harms)) }
    }

    pub(super) fn harshest(&self) -> i64 {
        self.last_within(i64::MAX, Bend::Harsher).unwrap_or(0)
    }

    /// The nearest that is bent further than `harm`.
    pub(super) fn first_past(&self, harm: i64, bend: Bend) -> Option<i64> {
        self.within(bend.of(harm) + 1..=i64::MAX, bend)
            .map(|(low, _)| low)
            .min()
            .map(|first| bend.of(first))
    }

    /// The farthest that is bent no further than `harm`.
    pub(super) fn last_within(&self, harm: i64, bend: Bend) -> Option<i64> {
        self.within(i64::MIN..=bend.of(harm), bend)
            .map(|(_, high)| high)
            .max()
            .map(|last| bend.of(last))
    }

    /// One that halves those that the bend turns into this range.
    pub(super) fn middle(&self, range: &RangeInclusive<i64>, bend: Bend) -> Option<i64> {
        let span = |(a, b): (i64, i64), (c, d): (i64, i64)| (a.min(c), b.max(d));
        let (low, high) = self.within(range.clone(), bend).reduce(span)?;
        self.last_within(bend.of(low.midpoint(high)), bend)
    }

    fn within(&self, range: RangeInclusive<i64>, bend: Bend) -> impl Iterator<Item = (i64, i64)> {
        let cut = self.0.iter().map(move |own| {
            let (a, b) = (bend.of(*own.start()), bend.of(*own.end()));
            (a.min(b).max(*range.start()), a.max(b).min(*range.end()))
        });
        cut.filter(|(low, high)| low <= high)
    }
}
