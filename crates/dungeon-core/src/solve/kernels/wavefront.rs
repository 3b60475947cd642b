//! Right and down, a strip of rows at a time.
//!
//! A rolling row makes each cell wait for the one to its right. Here each SIMD lane takes a row,
//! and runs a block of [`BLOCK`] columns behind the lane below it:
//!
//! ```text
//! lane 0   . . . .  . . . .  x x x x      All lanes step at once. What a lane needs from the
//! lane 1   . . . .  x x x x  ✓ ✓ ✓ ✓      one below was finished a block earlier, so the shift
//! lane 2   x x x x  ✓ ✓ ✓ ✓  ✓ ✓ ✓ ✓      between lanes is off the critical path.
//! ```
//!
//! The grid stays in reading order: a block of each row is loaded, and transposed into a vector for
//! each column. Nothing is masked at the edges. Lanes that have not begun start far and read
//! whatever cells lie there; lanes that have finished only feed columns left of the start.
//!
//! # Constraints
//! Whatever stems from a far value, or from one that saturated, is at least [`Lanes::FAR`] less all
//! that cells can take from it. An answer below that is exact, and so is each choice on its route.
//! In 32 bits every real answer is below it; 16 bits are tried first, and may have to be redone.
//!
//! # Complexity
//! Time in proportion to the cells. The value takes memory for two rows, and the route one or two
//! bits a cell.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x4, i32x8, i32x16};

use super::lanes::{BLOCK, Block, Lanes, MOST_LANES};
use crate::interrupt::InterruptPoll;
use crate::solve::right_down::{follow, goal_is_ahead};
use crate::solve::{Scoring, SolveError, filled};
use crate::{Position, Puzzle, Route, memory};

/// Whether the grid is large enough to gain, and its values fit the lanes.
#[inline]
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    let is_large = |(height, width)| height >= 4 && width >= 8;
    puzzle.grid().cells().len() >= 256
        && goal_is_ahead(puzzle, puzzle.start())
        && is_large(window(puzzle))
        && is_exact(puzzle)
}

/// A lane's lag must stay within the rows around it, and real values must never meet far ones.
pub(super) fn is_exact(puzzle: &Puzzle) -> bool {
    puzzle.grid().cols() >= 2 * BLOCK && greatest_change(puzzle) < 1 << 29
}

/// Whether 16 bits are worth trying.
pub(super) fn may_be_narrow(puzzle: &Puzzle) -> bool {
    // A grid that no cache holds comes from memory faster in 8 rows at once than in 16.
    puzzle.grid().cells().len() < 1 << 23
        && Scoring::of(puzzle).gains
        && !puzzle.grid().bounds().walls
        && greatest_change(puzzle) < 1 << 16
}

/// The most cells, real or not, that one value can pass through.
fn longest_chain(puzzle: &Puzzle) -> i64 {
    let (height, width) = window(puzzle);
    (height + width + 2 * MOST_LANES * BLOCK) as i64
}

fn greatest_change(puzzle: &Puzzle) -> i64 {
    let bounds = puzzle.grid().bounds();
    longest_chain(puzzle) * i64::from(bounds.high.max(-bounds.low))
}

fn greatest_fall(puzzle: &Puzzle) -> i64 {
    let bounds = puzzle.grid().bounds();
    longest_chain(puzzle)
        * i64::from(if Scoring::of(puzzle).gains { bounds.high } else { -bounds.low })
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
    Ok(narrowest::<false>(level, puzzle, poll)?.map(|(value, _)| value))
}

/// The same route as the rolling row's.
pub(in crate::solve) fn route(
    level: Level,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Route>, SolveError> {
    let found = narrowest::<true>(level, puzzle, poll)?;
    Ok(found.map(|(_, choices)| follow(puzzle, |at| choices.goes_down(puzzle, at))))
}

type Found = Option<(i64, Choices)>;

fn narrowest<const ROUTE: bool>(
    level: Level,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    if may_be_narrow(puzzle)
        && let found @ Some(_) = narrow::<ROUTE>(level, puzzle, poll)?
    {
        return Ok(found);
    }
    dispatch!(level, simd => match (Scoring::of(puzzle).gains, puzzle.grid().bounds().walls) {
        (true, false) => wide::<_, true, false, ROUTE>(simd, puzzle, poll),
        (true, true) => wide::<_, true, true, ROUTE>(simd, puzzle, poll),
        (false, false) => wide::<_, false, false, ROUTE>(simd, puzzle, poll),
        (false, true) => wide::<_, false, true, ROUTE>(simd, puzzle, poll),
    })
}

/// In 16 bits.
fn narrow<const ROUTE: bool>(
    level: Level,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    // Compiled for AVX-512, this is no faster than 32 bits.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let level = level.as_avx2().map_or(level, Level::Avx2);
    dispatch!(level, simd => sweep::<_, i16x16<_>, true, false, ROUTE>(simd, puzzle, poll))
}

/// In 32 bits. Sixteen rows compete for the cache, and are worth it only where one vector holds them.
#[inline(always)]
fn wide<S: Simd, const GAINS: bool, const WALLS: bool, const ROUTE: bool>(
    simd: S,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    if const { S::i32s::LEN == MOST_LANES } {
        sweep::<S, i32x16<S>, GAINS, WALLS, ROUTE>(simd, puzzle, poll)
    } else {
        sweep::<S, i32x8<S>, GAINS, WALLS, ROUTE>(simd, puzzle, poll)
    }
}

/// Finds nothing if the value may stem from a far one.
#[inline(always)]
fn sweep<S: Simd, V: Lanes<S>, const GAINS: bool, const WALLS: bool, const ROUTE: bool>(
    simd: S,
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    let (height, width) = window(puzzle);
    let far = V::splat(simd, V::FAR);
    let at_goal =
        V::from_fn(simd, |lane| if lane == (height - 1) % V::LEN { V::END } else { V::FAR });
    // The row below the strip and its top row, in blocks that end on the goal's column, with room
    // for the lag. In a single buffer, the compiler gathers the stores with shuffles.
    let (blocks, lag) = (width.div_ceil(BLOCK), V::LEN - 1);
    let mut edges = memory::filled(2 * (lag + blocks + lag), [far.top(); BLOCK])?;
    let (mut lower, mut upper) = edges.split_at_mut(lag + blocks + lag);
    let (strips, steps) = (if ROUTE { height.div_ceil(V::LEN) } else { 0 }, blocks + lag);
    let bits = filled(strips * steps, [0; BLOCK], poll)?;
    let mut choices = Choices { lanes: V::LEN, steps, bits };
    let mut padded = Vec::new();

    for top in (0..height).step_by(V::LEN).rev() {
        let last = (height - top).min(V::LEN) - 1;
        let steps = blocks + last;
        let rows = rows(puzzle, top, last, V::LEN, &mut padded)?;
        // Cutting all to the same length lets the compiler check bounds outside the loop.
        let mut cut = [&rows[0][..steps]; MOST_LANES];
        for lane in 0..V::LEN {
            cut[lane] = &rows[lane][..steps];
        }
        let (from_below, to_above) = (&lower[..steps], &mut upper[lag..][..steps]);
        let bits = if ROUTE { &mut choices.of_strip(top)[..steps] } else { &mut [] };

        let mut right = if top + last + 1 == height { at_goal } else { far };
        let mut needs = [far; BLOCK];
        // Left to itself, the compiler steps a pointer for each row, and runs out of registers.
        for step in (0..steps).rev().map(black_box) {
            let mut loaded = [i32x4::splat(simd, 0); MOST_LANES];
            for lane in 0..V::LEN {
                loaded[lane] = i32x4::load_array(simd, cut[lane][step]);
            }
            let cells = V::columns(&loaded);
            for col in (0..BLOCK).rev() {
                let below = needs[col].slide::<1>(V::from_top(simd, from_below[step][col]));
                if ROUTE {
                    bits[step][col] = right.simd_gt(below).to_bitmask() as u16;
                }
                right = right.min(below).before::<GAINS, WALLS>(cells[col]);
                needs[col] = right;
                to_above[step][col] = right.top();
            }
        }
        (lower, upper) = (upper, lower);
        poll.advance(width * V::LEN)?;
    }
    let value = lower.as_flattened()[(lag + blocks) * BLOCK - width];
    let value = V::from_top(simd, value)[0].into();
    let is_real = value < V::FAR.into() - greatest_fall(puzzle);
    Ok(is_real.then(|| (value - V::END.into() + Scoring::of(puzzle).at_end(), choices)))
}

/// The cells that each lane reads in the strip that begins `top` rows below the start, each row
/// shifted by its lag. Lanes below the `last` repeat it, and stay far. The first row of the grid,
/// which may begin in mid-block, is copied to `padded`.
#[inline(always)]
fn rows<'a>(
    puzzle: &'a Puzzle,
    top: usize,
    last: usize,
    lanes: usize,
    padded: &'a mut Vec<i32>,
) -> Result<[&'a [Block]; MOST_LANES], SolveError> {
    let grid = puzzle.grid();
    let cells: &[i32] = bytemuck::cast_slice(grid.cells());
    let length = (window(puzzle).1.div_ceil(BLOCK) + last) * BLOCK;
    let corner = grid.index_of(Position::new(puzzle.start().row + top, puzzle.goal().col));
    let end_of = |lane: usize| corner + 1 + lane * grid.cols() + (last - lane) * BLOCK;
    if end_of(0) < length {
        *padded = memory::filled(length, 0)?;
        padded[length - end_of(0)..].copy_from_slice(&cells[..end_of(0)]);
    }
    let mut rows: [&[Block]; MOST_LANES] = Default::default();
    for (lane, row) in rows[..lanes].iter_mut().enumerate() {
        let end = end_of(lane.min(last));
        *row = if end < length { &padded[..] } else { &cells[end - length..] }.as_chunks().0;
    }
    Ok(rows)
}

/// For each strip and each column of each step, a bit for each lane: whether down beats right.
struct Choices {
    lanes: usize,
    steps: usize,
    bits: Vec<[u16; BLOCK]>,
}

impl Choices {
    fn of_strip(&mut self, top: usize) -> &mut [[u16; BLOCK]] {
        &mut self.bits[top / self.lanes * self.steps..]
    }

    fn goes_down(&self, puzzle: &Puzzle, at: Position) -> bool {
        let row = at.row - puzzle.start().row;
        let (strip, lane) = (row >> self.lanes.ilog2(), row & (self.lanes - 1));
        let past_goal = strip * self.steps + window(puzzle).1.div_ceil(BLOCK) + lane;
        let index = past_goal * BLOCK - 1 - (puzzle.goal().col - at.col);
        self.bits.as_flattened()[index] >> lane & 1 == 1
    }
}
