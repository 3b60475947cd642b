//! Four moves where every cell costs 0 or 1, on a grid of up to 64×64, which covers LeetCode's
//! sizes.
//!
//! This is a 0-1 breadth-first search on a bitboard. `reached` has the cells that can be reached
//! with the present loss. It is flooded through the safe cells until it stops growing. Then it
//! takes one step into any open cell, which raises the loss by 1.
//!
//! Each row is a `u64`, so the whole board fits in registers, and spreading every cell at once
//! costs less than keeping a list of [`tiles`](super::tiles).
//!
//! # Complexity
//! A constant for each move of the best route.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bits::safe_and_open;
use crate::{Grid, Position, Puzzle};

/// Row `r` is lane `r / 8` of vector `r % 8`, so most rows have their neighbours in the same lane.
type Rows<S> = [u64x8<S>; 8];

pub(in crate::solve) fn suits(grid: &Grid) -> bool {
    grid.rows().max(grid.cols()) <= 64
}

/// The least total from a start to a goal, unless that is more than `most`.
pub(in crate::solve) fn total(level: Level, puzzle: &Puzzle, most: i64) -> Option<i64> {
    puzzle.with_ends(|starts, goals| dispatch!(level, simd => search(simd, puzzle.grid(), [starts, goals], most)))
}

#[inline(always)]
fn search<S: Simd>(simd: S, grid: &Grid, ends: [&[Position]; 2], most: i64) -> Option<i64> {
    let mut safe = [[0; 8]; 8];
    let mut open = [[0; 8]; 8];
    let mut marked = [[[0; 8]; 8]; 2];
    for row in 0..grid.rows() {
        for col in (0..grid.cols()).step_by(16) {
            let bits =
                safe_and_open(simd, &grid.cells()[row * grid.cols() + col..], grid.cols() - col);
            safe[row % 8][row / 8] |= bits.0 << col;
            open[row % 8][row / 8] |= bits.1 << col;
        }
    }
    for (ends, marked) in ends.into_iter().zip(&mut marked) {
        for &Position { row, col } in ends {
            marked[row % 8][row / 8] |= 1 << col;
        }
    }
    let safe = load(simd, &safe);
    let open = load(simd, &open);
    let starts = load(simd, &marked[0]);
    let goal = load(simd, &marked[1]);
    let mut reached = starts;
    for index in 0..8 {
        reached[index] &= safe[index];
    }

    for loss in 0..=most {
        while spread::<S, true>(&mut reached, &safe) {}
        let mut arrived = u64x8::splat(simd, 0);
        for index in 0..8 {
            arrived |= reached[index] & goal[index];
        }
        if arrived.simd_ne(0).any_true() {
            return Some(loss);
        }
        // Every open neighbour left is harmful.
        if !spread::<S, false>(&mut reached, &open) && loss > 0 {
            break;
        }
        // A start that is harmful is reached with a loss of 1.
        if loss == 0 {
            for index in 0..8 {
                reached[index] |= starts[index] & open[index];
            }
        }
    }
    None
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[[u64; 8]; 8]) -> Rows<S> {
    let mut rows = [u64x8::splat(simd, 0); 8];
    for index in 0..8 {
        rows[index] = u64x8::from_slice(simd, &words[index]);
    }
    rows
}

/// Adds the neighbours that are `allowed`, and tells whether there were any. A `FLOOD` may go
/// further than one move, since all of its moves are free.
#[inline(always)]
fn spread<S: Simd, const FLOOD: bool>(reached: &mut Rows<S>, allowed: &Rows<S>) -> bool {
    let old = *reached;
    let none = u64x8::splat(old[0].simd, 0);
    let mut above = none.slide::<7>(old[7]);
    let mut changed = none;
    for index in 0..8 {
        let row = old[index];
        let below = if index < 7 { old[index + 1] } else { old[0].slide::<1>(none) };
        reached[index] = row | (above | below | row << 1 | row >> 1) & allowed[index];
        changed |= reached[index] ^ row;
        above = if FLOOD { reached[index] } else { row };
    }
    changed.simd_ne(0).any_true()
}
