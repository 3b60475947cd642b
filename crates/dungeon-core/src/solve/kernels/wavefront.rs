//! Right and down, a strip of rows at a time.
//!
//! A rolling row makes each cell wait for the one to its right. Here each SIMD lane takes one row
//! of a strip, and runs [`LAG`] columns behind the lane below it, so all lanes can step at once:
//!
//! ```text
//! lane 0   . . . . x ←        `right` is a lane's own last value, and `below` is the next
//! lane 1   . . x ← . .        lane's value from two steps ago. With a lag of two, that
//! lane 2   x ← . . . .        shift between lanes is off the critical path.
//! ```
//!
//! A square of cells is loaded row by row, each row offset by its lag, and transposed into one
//! vector for each step. Nothing is masked at the edges. Lanes that have not begun start at
//! [`FAR`] and read whatever cells lie there, which cannot bring them near a real value; lanes
//! that have finished only feed columns left of the start.
//!
//! # Constraints
//! Every real value must be far below [`FAR`]; see [`suits`].
//!
//! # Complexity
//! Time in proportion to the cells, and memory for one row.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::interrupt::Pace;
use crate::solve::right_down::goal_is_ahead;
use crate::solve::{Scoring, SolveError};
use crate::{Cell, Puzzle, memory};

const LAG: usize = 2;
const MOST_LANES: usize = 16;
/// How many cells ahead each row is fetched.
const LOOK_AHEAD: usize = 64;

/// Stands for "out of reach", as does whatever has drifted from it by less than half.
const FAR: i32 = 1 << 30;

/// Whether the grid is large enough to gain, and its values fit the lanes.
#[inline]
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    let is_large = |(height, width)| height >= 4 && width >= 8;
    puzzle.grid().cells().len() >= 256
        && goal_is_ahead(puzzle, puzzle.start())
        && is_large(window(puzzle))
        && is_exact(puzzle)
}

/// No chain of cells, real or not, may add up to half of [`FAR`].
pub(super) fn is_exact(puzzle: &Puzzle) -> bool {
    let ((height, width), bounds) = (window(puzzle), puzzle.grid().bounds());
    let longest_chain = (height + width + 2 * LAG * MOST_LANES) as i64;
    longest_chain * i64::from(bounds.high.max(-bounds.low)) < i64::from(FAR / 2)
}

fn window(puzzle: &Puzzle) -> (usize, usize) {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    (goal.row - start.row + 1, goal.col - start.col + 1)
}

/// The least health, or the least total.
pub(in crate::solve) fn value(
    level: Level,
    puzzle: &Puzzle,
    pace: &mut Pace,
) -> Result<Option<i64>, SolveError> {
    match (Scoring::of(puzzle).gains, puzzle.grid().bounds().walls) {
        (true, false) => dispatch!(level, simd => sweep::<_, true, false>(simd, puzzle, pace)),
        (true, true) => dispatch!(level, simd => sweep::<_, true, true>(simd, puzzle, pace)),
        (false, false) => dispatch!(level, simd => sweep::<_, false, false>(simd, puzzle, pace)),
        (false, true) => dispatch!(level, simd => sweep::<_, false, true>(simd, puzzle, pace)),
    }
}

#[inline(always)]
fn sweep<S: Simd, const GAINS: bool, const WALLS: bool>(
    simd: S,
    puzzle: &Puzzle,
    pace: &mut Pace,
) -> Result<Option<i64>, SolveError> {
    let lanes = S::i32s::LEN;
    let (grid, (height, width)) = (puzzle.grid(), window(puzzle));
    let cells: &[i32] = bytemuck::cast_slice(grid.cells());
    let end = Scoring::of(puzzle).at_end() as i32;
    let [far, floor, wall] = [FAR, end, bytemuck::cast(Cell::WALL)];
    let (far, floor, wall) =
        (S::i32s::splat(simd, far), S::i32s::splat(simd, floor), S::i32s::splat(simd, wall));

    // The row below the strip, from the goal's column leftward, behind room for the top lane's lag.
    let margin = LAG * (lanes - 1);
    let mut edge = memory::filled(width + 2 * margin + lanes, FAR)?;
    let mut copy = [0; MOST_LANES * MOST_LANES];
    let mut rows_left = height;
    while rows_left > 0 {
        // The bottom strip takes the odd rows; its spare lanes lie below the goal and stay far.
        let used = (rows_left - 1) % lanes + 1;
        let (mut older, mut newer) = (far, far);
        if rows_left == height {
            *(if used < lanes { &mut older[used] } else { &mut edge[margin] }) = end;
        }
        rows_left -= used;
        let top_lag = LAG * (used - 1);
        let top_right = (puzzle.start().row + rows_left) * grid.cols() + puzzle.goal().col;
        let stride = grid.cols().wrapping_sub(LAG);

        for step in (0..width + top_lag).step_by(lanes) {
            let first = (top_right + top_lag + 1).wrapping_sub(step + lanes);
            let square = Square { first, stride, used };
            let is_inside = first.max(square.row(lanes)) < cells.len().saturating_sub(lanes);
            let (source, square) =
                if is_inside { (cells, square) } else { square.copy_into(&mut copy, cells, lanes) };
            let columns = transposed(simd, source, square);
            (0..lanes).for_each(|lane| {
                prefetch(
                    cells,
                    first.wrapping_add(lane.wrapping_mul(stride)).wrapping_sub(LOOK_AHEAD),
                )
            });
            let mut below = [0; MOST_LANES];
            below[..lanes].copy_from_slice(&edge[margin + step..][..lanes]);
            let finished = &mut edge[margin + step - top_lag..][..lanes];
            for index in 0..lanes {
                let cell = columns[lanes - 1 - index];
                let after = newer.min(older.slide::<1>(S::i32s::splat(simd, below[index])));
                let need = if GAINS { (after - cell).max(floor) } else { after + cell };
                (older, newer) =
                    (newer, if WALLS { cell.simd_eq(wall).select(far, need) } else { need });
                finished[index] = newer[0];
            }
        }
        pace.advance(width * used)?;
    }
    Ok(Some(edge[margin + width - 1]).filter(|&value| value < FAR / 2).map(i64::from))
}

/// Where the rows of a square begin. Spare lanes repeat the last row that is used.
#[derive(Clone, Copy)]
struct Square {
    first: usize,
    stride: usize,
    used: usize,
}

impl Square {
    #[inline(always)]
    fn row(self, lane: usize) -> usize {
        self.first.wrapping_add(lane.min(self.used - 1).wrapping_mul(self.stride))
    }

    /// A copy of a square that reaches past either end of the grid, with zeros there.
    #[cold]
    fn copy_into<'a>(self, copy: &'a mut [i32], cells: &[i32], lanes: usize) -> (&'a [i32], Self) {
        for (lane, row) in copy.chunks_mut(lanes).enumerate().take(self.used) {
            let at = self.row(lane);
            match cells.get(at..at.wrapping_add(lanes)) {
                Some(inside) => row.copy_from_slice(inside),
                None => (0..lanes).for_each(|col| {
                    row[col] = cells.get(at.wrapping_add(col)).copied().unwrap_or(0)
                }),
            }
        }
        (copy, Self { first: 0, stride: lanes, ..self })
    }
}

/// The columns of a square that lies inside `cells`.
#[inline(always)]
fn transposed<S: Simd>(simd: S, cells: &[i32], square: Square) -> [S::i32s; MOST_LANES] {
    let lanes = S::i32s::LEN;
    let mut vectors = [S::i32s::splat(simd, 0); MOST_LANES];
    // The `min` changes nothing, but it lets the compiler drop a bounds check from each load.
    let last = cells.len().checked_sub(lanes).expect("the square lies inside");
    for (lane, vector) in vectors[..lanes].iter_mut().enumerate() {
        *vector = S::i32s::from_slice(simd, &cells[square.row(lane).min(last)..][..lanes]);
    }
    // Each perfect shuffle moves one bit of the row number into the column number.
    for _ in 0..lanes.ilog2() {
        let rows = vectors;
        for pair in 0..lanes / 2 {
            (vectors[2 * pair], vectors[2 * pair + 1]) =
                rows[pair].interleave(rows[pair + lanes / 2]);
        }
    }
    vectors
}

/// Asks for a cell to be brought into the cache. The hardware does not foresee so many rows being
/// read backward at once.
#[inline(always)]
fn prefetch(cells: &[i32], at: usize) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "there is no safe prefetch")]
    // SAFETY: a prefetch is only a hint, which may name any address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(cells.as_ptr().wrapping_add(at).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (cells, at);
}
