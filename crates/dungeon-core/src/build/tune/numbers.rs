//! The numbers that tuning may write, each measured as its *harm*: the health that it takes.

use std::ops::RangeInclusive;

use super::BuildError;
use crate::Cell;

/// Which way a cell is being changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Softer = -1,
    Harsher = 1,
}

impl Direction {
    /// Negates a need or a harm when softening, so that "further in this direction" always means
    /// "larger". Applying it twice gives the number back.
    pub(super) fn orient(self, amount: i64) -> i64 {
        self as i64 * amount
    }
}

/// The allowed harms, as one or more ranges, none of which is empty.
pub(super) struct Numbers(Vec<RangeInclusive<i64>>);

impl Numbers {
    /// `gains` says whether a positive cell heals. If not, negative numbers are left out.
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
        self.last_within(i64::MAX, Direction::Harsher).unwrap_or(0)
    }

    /// The allowed harm that comes next after `harm` in this direction.
    pub(super) fn first_past(&self, harm: i64, direction: Direction) -> Option<i64> {
        self.within(direction.orient(harm) + 1..=i64::MAX, direction)
            .map(|(low, _)| low)
            .min()
            .map(|first| direction.orient(first))
    }

    /// The allowed harm that goes furthest in this direction without passing `harm`.
    pub(super) fn last_within(&self, harm: i64, direction: Direction) -> Option<i64> {
        self.within(i64::MIN..=direction.orient(harm), direction)
            .map(|(_, high)| high)
            .max()
            .map(|last| direction.orient(last))
    }

    /// An allowed harm near the middle of an oriented range, for bisecting it.
    pub(super) fn middle(&self, range: &RangeInclusive<i64>, direction: Direction) -> Option<i64> {
        let span = |(a, b): (i64, i64), (c, d): (i64, i64)| (a.min(c), b.max(d));
        let (low, high) = self.within(range.clone(), direction).reduce(span)?;
        self.last_within(direction.orient(low.midpoint(high)), direction)
    }

    /// The allowed ranges, oriented and cut to an oriented range.
    fn within(
        &self,
        range: RangeInclusive<i64>,
        direction: Direction,
    ) -> impl Iterator<Item = (i64, i64)> {
        let cut = self.0.iter().map(move |own| {
            let a = direction.orient(*own.start());
            let b = direction.orient(*own.end());
            (a.min(b).max(*range.start()), a.max(b).min(*range.end()))
        });
        cut.filter(|(low, high)| low <= high)
    }
}
