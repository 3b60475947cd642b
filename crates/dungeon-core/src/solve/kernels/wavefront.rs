//! Right and down, a strip of rows at a time.
//!
//! A rolling row makes each cell wait for the one to its right. Here each SIMD lane takes a band of
//! [`BAND`] rows, and runs a block of [`BLOCK`] columns behind the lane below it:
//!
//! ```text
//! lane 0   . . . .  . . . .  x x x x      All lanes step at once. What a band needs from the
//!          . . . .  . . . .  x x x x      one below was finished a block earlier, so the shift
//! lane 1   . . . .  x x x x  ✓ ✓ ✓ ✓      between lanes is off the critical path, and it is paid
//!          . . . .  x x x x  ✓ ✓ ✓ ✓      once for the whole band.
//! lane 2   x x x x  ✓ ✓ ✓ ✓  ✓ ✓ ✓ ✓
//!          x x x x  ✓ ✓ ✓ ✓  ✓ ✓ ✓ ✓
//! ```
//!
//! The grid stays in reading order: each lane's block is loaded and transposed into one vector for
//! each column. Nothing is masked at the edges. Lanes that have not begun start at [`FAR`] and read
//! whatever cells lie there, which cannot bring them near a real value; lanes that have finished
//! only feed columns left of the start.
//!
//! # Constraints
//! Every real value must be far below [`FAR`]; see [`suits`].
//!
//! # Complexity
//! Time in proportion to the cells, and memory for two rows.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x4, i32x8};

use crate::interrupt::InterruptPoll;
use crate::solve::right_down::goal_is_ahead;
use crate::solve::{Scoring, SolveError};
use crate::{Cell, Position, Puzzle, memory};

const LANES: usize = 8;
/// The rows of one lane. More would shift less often, but spill registers and crowd the cache.
const BAND: usize = 2;
const STRIP: usize = LANES * BAND;
/// The columns of one step: as many as can be transposed within each half of a vector.
const BLOCK: usize = 4;
/// The blocks by which the top lane runs behind the bottom one.
const MOST_LAG: usize = LANES - 1;

/// Stands for "out of reach", as does whatever has drifted from it by less than half.
const FAR: i32 = 1 << 30;

type Block = [i32; BLOCK];

/// Whether the grid is large enough to gain, and its values fit the lanes.
#[inline]
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    let is_large = |(height, width)| height >= 4 && width >= 8;
    puzzle.grid().cells().len() >= 256
        && goal_is_ahead(puzzle, puzzle.start())
        && is_large(window(puzzle))
        && is_exact(puzzle)
}

/// A lane's lag must stay within the rows below it, and no chain of cells, real or not, may add up
/// to half of [`FAR`].
pub(super) fn is_exact(puzzle: &Puzzle) -> bool {
    let (height, width) = window(puzzle);
    let longest_chain = (height + width + 2 * LANES * BLOCK) as i64;
    let bounds = puzzle.grid().bounds();
    let largest_cell = i64::from(bounds.high.max(-bounds.low));
    puzzle.grid().cols() >= BLOCK && longest_chain * largest_cell < i64::from(FAR / 2)
}

/// The height and width of the rectangle from the start to the goal.
fn window(puzzle: &Puzzle) -> (usize, usize) {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    (goal.row - start.row + 1, goal.col - start.col + 1)
}

/// The least health, or the least total.
pub(in crate::solve) fn value(
    level: Level,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    match (Scoring::of(puzzle).gains, puzzle.grid().bounds().walls) {
        (true, false) => dispatch!(level, simd => sweep::<_, true, false>(simd, puzzle, poll)),
        (true, true) => dispatch!(level, simd => sweep::<_, true, true>(simd, puzzle, poll)),
        (false, false) => dispatch!(level, simd => sweep::<_, false, false>(simd, puzzle, poll)),
        (false, true) => dispatch!(level, simd => sweep::<_, false, true>(simd, puzzle, poll)),
    }
}

#[inline(always)]
fn sweep<S: Simd, const GAINS: bool, const WALLS: bool>(
    simd: S,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let (height, width) = window(puzzle);
    let at_end = Scoring::of(puzzle).at_end() as i32;
    let far = i32x8::splat(simd, FAR);
    let floor = i32x8::splat(simd, at_end);
    let wall = i32x8::splat(simd, bytemuck::cast(Cell::WALL));

    // The row below the strip, in blocks that end on the goal's column, with room for the lag.
    let blocks = width.div_ceil(BLOCK);
    let mut edge = memory::filled(MOST_LAG + blocks + MOST_LAG, [FAR; BLOCK])?;
    let mut padded = Vec::new();

    for top in (0..height).step_by(STRIP).rev() {
        let strip = Strip::new(puzzle, top, &mut padded)?;
        let edge = &mut edge[..MOST_LAG + strip.steps];
        let mut rights = [far; BAND];
        if top + STRIP >= height {
            let goal = height - 1 - top;
            rights[goal % BAND][goal / BAND] = at_end;
        }
        // The top row of each band, over the last block.
        let mut needs = [far; BLOCK];
        // Left to itself, the compiler steps a pointer for each row, and runs out of registers.
        for step in (0..strip.steps).rev().map(black_box) {
            for (need, below) in needs.iter_mut().zip(edge[step]) {
                *need = need.slide::<1>(i32x8::splat(simd, below));
            }
            for row in (0..BAND).rev() {
                let cells = strip.columns(simd, row, step);
                for col in (0..BLOCK).rev() {
                    let (cell, after) = (cells[col], rights[row].min(needs[col]));
                    let need = if GAINS { (after - cell).max(floor) } else { after + cell };
                    needs[col] = if WALLS { cell.simd_eq(wall).select(far, need) } else { need };
                    rights[row] = needs[col];
                }
            }
            edge[MOST_LAG + step] = needs.map(|need| need[0]);
        }
        poll.advance(width * STRIP)?;
    }
    let value = edge.as_flattened()[(MOST_LAG + blocks) * BLOCK - width];
    Ok((value < FAR / 2).then_some(value.into()))
}

/// The cells that each lane reads, each row shifted by its lag. All are `steps` blocks long.
struct Strip<'a> {
    rows: [[&'a [Block]; LANES]; BAND],
    steps: usize,
}

impl<'a> Strip<'a> {
    /// The strip that begins `top` rows below the start. Its rows below the goal repeat the goal's,
    /// and stay far. The first row of the grid, which may begin in mid-block, is
    /// copied to `padded`.
    #[inline(always)]
    fn new(puzzle: &'a Puzzle, top: usize, padded: &'a mut Vec<i32>) -> Result<Self, SolveError> {
        let (grid, goal) = (puzzle.grid(), puzzle.goal());
        let cells: &[i32] = bytemuck::cast_slice(grid.cells());
        let top = puzzle.start().row + top;
        let last = (goal.row - top).min(STRIP - 1);
        let lag_of = |row: usize| last / BAND - row / BAND;
        let end_of =
            |row| grid.index_of(Position::new(top + row, goal.col)) + 1 + lag_of(row) * BLOCK;
        let steps = window(puzzle).1.div_ceil(BLOCK) + lag_of(0);
        let length = steps * BLOCK;

        if end_of(0) < length {
            *padded = memory::filled(length, 0)?;
            padded[length - end_of(0)..].copy_from_slice(&cells[..end_of(0)]);
        }
        let mut rows: [[&[Block]; LANES]; BAND] = Default::default();
        for (row, lanes) in rows.iter_mut().enumerate() {
            for (lane, blocks) in lanes.iter_mut().enumerate() {
                let end = end_of(last.min(lane * BAND + row));
                let run = if end < length { &padded[..] } else { &cells[end - length..] };
                *blocks = &run.as_chunks().0[..steps];
            }
        }
        Ok(Self { rows, steps })
    }

    /// One row of every band at one step, as a vector for each column.
    #[inline(always)]
    fn columns<S: Simd>(&self, simd: S, row: usize, step: usize) -> [i32x8<S>; BLOCK] {
        // Cutting each row to the same length lets the compiler check bounds outside the loop.
        let block = |lane: usize| self.rows[row][lane][..self.steps][step];
        let mut pairs = [i32x8::splat(simd, 0); BLOCK];
        for (lane, pair) in pairs.iter_mut().enumerate() {
            let upper = i32x4::load_array(simd, block(lane));
            *pair = upper.combine(i32x4::load_array(simd, block(lane + LANES / 2)));
        }
        let (even_left, even_right) = interleave_halves(pairs[0], pairs[2]);
        let (odd_left, odd_right) = interleave_halves(pairs[1], pairs[3]);
        let (first, second) = interleave_halves(even_left, odd_left);
        let (third, fourth) = interleave_halves(even_right, odd_right);
        [first, second, third, fourth]
    }
}

/// Interleaves each half of `a` with the same half of `b`. The compiler cancels the moves between
/// halves, which leaves the cheapest shuffles that there are.
#[inline(always)]
fn interleave_halves<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> (i32x8<S>, i32x8<S>) {
    let (upper, lower) = a.interleave(b);
    let (upper, lower) = (upper.split(), lower.split());
    (upper.0.combine(lower.0), upper.1.combine(lower.1))
}
