//! The vector types in which the [wavefront](super::wavefront) runs. Each lane holds one row of the
//! grid.
//!
//! There are three: 8 or 16 lanes of 32 bits, and 16 lanes of 16 bits with saturating arithmetic.
//! Each knows how to transpose a block of cells from rows into columns, and how to apply the
//! recurrence to a column.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x4, i32x8, i32x16};

use super::step::FAR;
use crate::Cell;

pub(super) const MOST_LANES: usize = 16;
/// The columns of one step: as many as can be transposed within each half of a vector.
pub(super) const BLOCK: usize = 4;

pub(super) type Block = [i32; BLOCK];

pub(super) trait Lanes<S: Simd>: SimdInt<S, Element: Into<i64>> {
    /// The same bits as 32-bit words.
    type Words: SimdInt<S, Element = i32, ByteVector = Self::ByteVector>;

    /// The value once the goal is behind, from which all others are counted.
    const END: Self::Element;
    /// Stands for "out of reach". It drifts with the cells, as any value does.
    const FAR: Self::Element;

    /// A block of each row, as a vector for each column.
    fn columns(rows: &[i32x4<S>; MOST_LANES]) -> [Self; BLOCK];

    /// The value before a cell, from the value after it.
    #[inline(always)]
    fn before<const GAINS: bool, const WALLS: bool>(self, cells: Self) -> Self {
        let need = if GAINS { (self - cells).max(Self::END) } else { self + cells };
        let is_wall = cells.simd_eq(Self::from_top(self.token(), bytemuck::cast(Cell::WALL)));
        if WALLS { is_wall.select(Self::splat(self.token(), Self::FAR), need) } else { need }
    }

    /// The vector that has `END + number` in every lane.
    fn splat_from_end(simd: S, number: i32) -> Self;

    /// The recurrence of [`Step`](super::step::Step) on a vector. `least` is `END` plus the cost of
    /// a move.
    #[inline(always)]
    fn before_move<const GAINS: bool, const CAPPED: bool>(
        self,
        cells: Self,
        least: Self,
        cap: Self,
    ) -> Self {
        let simd = self.token();
        let move_cost = least - Self::END;
        let value = if GAINS {
            (self - (cells - move_cost)).max(least)
        } else {
            self + (cells + move_cost)
        };
        let is_wall = cells.simd_eq(Self::from_top(simd, bytemuck::cast(Cell::WALL)));
        let is_barred = if CAPPED { is_wall | self.simd_gt(cap) } else { is_wall };
        is_barred.select(Self::splat(simd, Self::FAR), value)
    }

    /// The word that holds the top lane. A whole word moves to and from memory without a shuffle.
    #[inline(always)]
    fn top(self) -> i32 {
        self.bitcast::<Self::Words>()[0]
    }

    /// The value of the top lane, in a word that [`Self::top`] gave.
    #[inline(always)]
    fn lane_of(word: i32) -> i64 {
        word.into()
    }

    /// The vector that has such a word in every place.
    #[inline(always)]
    fn from_top(simd: S, word: i32) -> Self {
        Self::Words::splat(simd, word).bitcast()
    }
}

impl<S: Simd> Lanes<S> for i32x8<S> {
    type Words = Self;

    const END: i32 = 0;
    const FAR: i32 = FAR;

    #[inline(always)]
    fn splat_from_end(simd: S, number: i32) -> Self {
        Self::splat(simd, number)
    }

    #[inline(always)]
    fn columns(rows: &[i32x4<S>; MOST_LANES]) -> [Self; BLOCK] {
        eight(rows)
    }
}

impl<S: Simd> Lanes<S> for i32x16<S> {
    type Words = Self;

    const END: i32 = i32x8::<S>::END;
    const FAR: i32 = FAR;

    #[inline(always)]
    fn splat_from_end(simd: S, number: i32) -> Self {
        Self::splat(simd, number)
    }

    #[inline(always)]
    fn columns(rows: &[i32x4<S>; MOST_LANES]) -> [Self; BLOCK] {
        let upper = eight(rows);
        let lower = eight(&rows[8..]);
        array::from_fn(|col| upper[col].combine(lower[col]))
    }
}

/// For a dungeon without walls. Values saturate, which at the bottom gives the floor for free.
impl<S: Simd> Lanes<S> for i16x16<S> {
    type Words = i32x8<S>;

    const END: i16 = i16::MIN;
    const FAR: i16 = i16::MAX;

    #[inline(always)]
    fn columns(rows: &[i32x4<S>; MOST_LANES]) -> [Self; BLOCK] {
        merge(every_other(rows), every_other(&rows[1..]))
    }

    #[inline(always)]
    fn before<const GAINS: bool, const WALLS: bool>(self, cells: Self) -> Self {
        const { assert!(GAINS && !WALLS) };
        self.saturating_sub(cells)
    }

    #[inline(always)]
    fn lane_of(word: i32) -> i64 {
        bytemuck::cast::<_, [i16; 2]>(word)[0].into()
    }

    #[inline(always)]
    fn splat_from_end(simd: S, number: i32) -> Self {
        Self::splat(simd, (number + i32::from(i16::MIN)).min(i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn before_move<const GAINS: bool, const CAPPED: bool>(
        self,
        cells: Self,
        least: Self,
        cap: Self,
    ) -> Self {
        let value = self.saturating_sub(cells - (least ^ i16::MIN)).max(least);
        if CAPPED {
            self.simd_gt(cap).select(Self::splat(self.token(), i16::MAX), value)
        } else {
            value
        }
    }
}

/// The columns of the first eight rows.
#[inline(always)]
fn eight<S: Simd>(rows: &[i32x4<S>]) -> [i32x8<S>; BLOCK] {
    let even = interleave_halves(rows[0].combine(rows[4]), rows[2].combine(rows[6]));
    let odd = interleave_halves(rows[1].combine(rows[5]), rows[3].combine(rows[7]));
    merge(even, odd)
}

/// Rows 0, 2 and so on to 14, narrowed and interleaved: two columns in each vector.
#[inline(always)]
fn every_other<S: Simd>(rows: &[i32x4<S>]) -> (i16x16<S>, i16x16<S>) {
    let (even, odd) = interleave_halves(
        rows[0].saturating_narrow(rows[2]).combine(rows[8].saturating_narrow(rows[10])),
        rows[4].saturating_narrow(rows[6]).combine(rows[12].saturating_narrow(rows[14])),
    );
    interleave_halves(even, odd)
}

/// The columns, from those of the even rows and of the odd rows.
#[inline(always)]
fn merge<S: Simd, V: SimdSplit<S>>(even: (V, V), odd: (V, V)) -> [V; BLOCK] {
    let left = interleave_halves(even.0, odd.0);
    let right = interleave_halves(even.1, odd.1);
    [left.0, left.1, right.0, right.1]
}

/// Interleaves each half of `a` with the same half of `b`. The compiler cancels the moves between
/// halves, which leaves the cheapest shuffles that there are.
#[inline(always)]
fn interleave_halves<S: Simd, V: SimdSplit<S>>(a: V, b: V) -> (V, V) {
    let (upper, lower) = a.interleave(b);
    let upper = upper.split();
    let lower = lower.split();
    (upper.0.combine(lower.0), upper.1.combine(lower.1))
}
