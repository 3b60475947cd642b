//! Right and down, a strip of rows at a time.
//!
//! This computes the recurrence of [`right_down`](crate::solve::right_down), backward from the
//! goal. For the Dungeon Game it is `need = max(END, min(right, below) - cell)`, where
//! [`Lanes::END`] is how a lane stores the health that is needed once the goal is behind.
//!
//! A rolling row makes each cell wait for the one to its right. Here each SIMD lane takes a
//! row, and runs a block of [`BLOCK`] columns behind the lane below it:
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
//! The starts may be any cells of one row, and the goal may be the whole bottom edge. With those,
//! a `move_cost` or a cap, each cell takes the general recurrence of [`Step`], and there is no
//! route.
//!
//! # Constraints
//! A cell from which the goal is out of reach has a *far* value, which drifts as cells are added to
//! it. Any value that stems from a far one, or from one that saturated, is at least [`Lanes::FAR`]
//! less all that cells can take from it. An answer below that is exact, and so is each choice on
//! its route. In 32 bits every real answer is below it. 16 bits are tried first, and may have to be
//! redone. There `END` is `i16::MIN`, `FAR` is `i16::MAX`, and the arithmetic saturates.
//!
//! # Complexity
//! Time in proportion to the cells. The value takes memory for two rows, and the route one or two
//! bits a cell.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x4, i32x8, i32x16};

use super::lanes::{BLOCK, Block, Lanes, MOST_LANES};
use super::step::{MOST, Step};
use crate::interrupt::InterruptPoll;
use crate::solve::right_down::follow;
use crate::solve::{Scoring, SolveError, filled};
use crate::{Places, Position, Puzzle, Route, memory};

// The modes of a sweep. They are const generics, so that each is compiled on its own.
/// The textbook recurrence.
const PLAIN: u8 = 0;
/// The textbook recurrence, recording which way is best from each cell.
const ROUTE: u8 = 1;
/// [`Step`]'s recurrence, for several ends or a cost for moves.
const GENERAL: u8 = 2;
/// [`Step`]'s recurrence with a cap on health.
const CAPPED: u8 = 3;

/// The rectangle from the starts to the goals.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Window<'a> {
    puzzle: &'a Puzzle,
    /// The top left cell.
    corner: Position,
    height: usize,
    width: usize,
    ends_on_bottom: bool,
}

impl<'a> Window<'a> {
    /// The window of a puzzle, if its grid is large enough to gain from this kernel, and its ends
    /// and values suit the lanes.
    #[inline]
    pub(in crate::solve) fn of(puzzle: &'a Puzzle) -> Option<Self> {
        // In a smaller window, filling and draining the lanes costs more than they save.
        if puzzle.grid().cells().len() < 256 {
            return None;
        }
        let window = Self::of_any_size(puzzle);
        window.filter(|window| window.height >= 4 && window.width >= 8)
    }

    /// The window of a puzzle, if the kernel can take it at all. The grid must be wide enough for a
    /// lane's lag, and real values must stay clear of far ones.
    pub(super) fn of_any_size(puzzle: &'a Puzzle) -> Option<Self> {
        let goals = puzzle.lists().and_then(|lists| lists.goals.as_ref());
        let end = match goals {
            Some(Places::Bottom) => puzzle.grid().bottom_right(),
            Some(_) => return None,
            None => puzzle.goal(),
        };
        let corner = puzzle.with_ends(|starts, _| {
            starts.iter().copied().min().filter(|first| starts.iter().all(|at| at.row == first.row))
        })?;
        let height = end.row.checked_sub(corner.row)? + 1;
        let width = end.col.checked_sub(corner.col)? + 1;
        let window = Self { puzzle, corner, height, width, ends_on_bottom: goals.is_some() };
        let fits = puzzle.grid().cols() >= 2 * BLOCK && window.greatest_change() < MOST.into();
        (fits && puzzle.allows_length(height + width - 2)).then_some(window)
    }

    /// Whether 16 bits are worth trying.
    pub(super) fn may_be_narrow(self) -> bool {
        // A grid that no cache holds comes from memory faster in 8 rows at once than in 16.
        self.puzzle.grid().cells().len() < 1 << 23
            && Scoring::of(self.puzzle).gains
            && !self.puzzle.grid().bounds().walls
            // Beyond this, a far value could fall through the whole range of 16 bits.
            && self.greatest_change() < 1 << 16
    }

    /// The most cells, real or not, that one value can pass through.
    fn longest_chain(self) -> usize {
        self.height + self.width + 2 * MOST_LANES * BLOCK
    }

    fn greatest_change(self) -> i64 {
        Step::greatest_change(self.puzzle, self.longest_chain())
    }

    /// The most that cells can take from a far value. It is never negative, since a grid's bounds
    /// always include 0.
    fn greatest_fall(self) -> i64 {
        let bounds = self.puzzle.grid().bounds();
        self.longest_chain() as i64
            * i64::from(if Scoring::of(self.puzzle).gains { bounds.high } else { -bounds.low })
    }
}

/// The least health, or the least total.
pub(in crate::solve) fn value(
    level: Level,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let puzzle = window.puzzle;
    // Where health only falls, a cap rules out no route but by its first health.
    let found = match (puzzle.max_health().filter(|_| Scoring::of(puzzle).gains), puzzle.lists()) {
        (Some(_), _) => with_narrowest_lanes::<CAPPED>(level, window, poll),
        (None, None) if puzzle.move_cost() == 0 => {
            with_narrowest_lanes::<PLAIN>(level, window, poll)
        }
        (None, _) => with_narrowest_lanes::<GENERAL>(level, window, poll),
    };
    Ok(found?.and_then(|(value, _)| Step::of(puzzle).answer(puzzle, value)))
}

/// The same route as the rolling row's. The puzzle must have one start, one goal, no `move_cost`
/// and no cap.
pub(in crate::solve) fn route(
    level: Level,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Option<Route>, SolveError> {
    let found = with_narrowest_lanes::<ROUTE>(level, window, poll)?;
    Ok(found.map(|(_, choices)| follow(window.puzzle, |at| choices.goes_down(window, at))))
}

type Found = Option<(i64, Choices)>;

/// Sweeps in 16 bits if that may be enough, and otherwise, or if it was not, in 32.
fn with_narrowest_lanes<const MODE: u8>(
    level: Level,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    let puzzle = window.puzzle;
    if window.may_be_narrow() {
        let found = sweep_16::<MODE>(level, window, poll)?;
        let step = Step::of(puzzle);
        // The lanes count up from `i16::MIN`, so they hold needs up to `u16::MAX`. If the cap is
        // safely below that, a need that did not fit is over the cap, and 32 bits would not help.
        // A puzzle without a cap has a huge one here.
        if found.is_some()
            || i64::from(step.cap + step.move_cost) < i64::from(u16::MAX) - window.greatest_fall()
        {
            return Ok(found);
        }
    }
    // The general recurrence is compiled only with the test for walls. Fewer copies of `sweep` keep
    // the compile time down.
    dispatch!(level, simd => match (Scoring::of(puzzle).gains, puzzle.grid().bounds().walls) {
        (true, false) if const { MODE < GENERAL } => {
            sweep_32::<_, true, false, MODE>(simd, window, poll)
        }
        (false, false) if const { MODE < GENERAL } => {
            sweep_32::<_, false, false, MODE>(simd, window, poll)
        }
        (false, _) if const { MODE < CAPPED } => {
            sweep_32::<_, false, true, MODE>(simd, window, poll)
        }
        _ => sweep_32::<_, true, true, MODE>(simd, window, poll),
    })
}

/// Sweeps in 16-bit lanes.
fn sweep_16<const MODE: u8>(
    level: Level,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    // Compiled for AVX-512, this is no faster than 32 bits.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let level = level.as_avx2().map_or(level, Level::Avx2);
    dispatch!(level, simd => sweep::<_, i16x16<_>, true, false, MODE>(simd, window, poll))
}

/// Sweeps in 32-bit lanes. Sixteen rows compete for the cache, so they are used only where one
/// vector holds them.
#[inline(always)]
fn sweep_32<S: Simd, const GAINS: bool, const WALLS: bool, const MODE: u8>(
    simd: S,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    if const { S::i32s::LEN == MOST_LANES } {
        sweep::<S, i32x16<S>, GAINS, WALLS, MODE>(simd, window, poll)
    } else {
        sweep::<S, i32x8<S>, GAINS, WALLS, MODE>(simd, window, poll)
    }
}

/// Fills the window strip by strip, from the bottom up. It returns `None` if the value may stem
/// from a far one.
///
/// `GAINS` is whether a cell's number adds to health, as in the Dungeon Game, and is not a cost.
/// `WALLS` is whether to test each cell for being a wall.
#[inline(always)]
fn sweep<S: Simd, V: Lanes<S>, const GAINS: bool, const WALLS: bool, const MODE: u8>(
    simd: S,
    window: Window,
    poll: &mut InterruptPoll,
) -> Result<Found, SolveError> {
    let Window { puzzle, corner, height, width, ends_on_bottom } = window;
    let far = V::splat(simd, V::FAR);
    let end = V::splat(simd, V::END);
    let Step { move_cost, cap, .. } = Step::of(puzzle);
    // No cell can need less than the cost of the move into it.
    let least = V::splat_from_end(simd, move_cost);
    let cap = V::splat_from_end(simd, cap);
    let at_goal =
        V::from_fn(simd, |lane| if lane == (height - 1) % V::LEN { V::END } else { V::FAR });
    // `lower` is the row below the strip, and `upper` receives the strip's top row. Each is `lag`
    // spare blocks, the blocks that end on the goal's column, and `lag` spare blocks again. They
    // share one buffer because that leads the compiler to combine the stores, which is faster.
    let blocks = width.div_ceil(BLOCK);
    let lag = V::LEN - 1;
    let mut edges = memory::filled(2 * (lag + blocks + lag), [far.top(); BLOCK])?;
    let (mut lower, mut upper) = edges.split_at_mut(lag + blocks + lag);
    let strips = if MODE == ROUTE { height.div_ceil(V::LEN) } else { 0 };
    let steps_per_strip = blocks + lag;
    let bits = filled(strips * steps_per_strip, [0; BLOCK], poll)?;
    let mut choices = Choices { lanes: V::LEN, steps: steps_per_strip, bits };
    let mut padded = Vec::new();

    for top in (0..height).step_by(V::LEN).rev() {
        // The bottom strip may have fewer rows than there are lanes. The top lane runs `last`
        // blocks behind the last one, so the strip takes that many extra steps.
        let last = (height - top).min(V::LEN) - 1;
        let steps = blocks + last;
        let rows = rows(window, top, last, V::LEN, &mut padded)?;
        // Cutting all to the same length lets the compiler check bounds outside the loop.
        let mut cut = [&rows[0][..steps]; MOST_LANES];
        for lane in 0..V::LEN {
            cut[lane] = &rows[lane][..steps];
        }
        let from_below = &lower[..steps];
        // The top lane's results come `lag` blocks late, and this offset lines them up again.
        let to_above = &mut upper[lag..][..steps];
        let bits = if MODE == ROUTE { &mut choices.of_strip(top)[..steps] } else { &mut [] };

        let mut right = if top + last + 1 == height { at_goal } else { far };
        // The lane whose cells are all goals, if there is one.
        let on_bottom = if ends_on_bottom { right } else { far }.simd_eq(end);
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
                if MODE == ROUTE {
                    bits[step][col] = right.simd_gt(below).to_bitmask() as u16;
                }
                // The best value after this cell, for the general modes. A route ends on a goal, so
                // that value is `END` there. No need for health is below `END`, so substituting it
                // for `below` is enough, and does not wait for `right`. A total can be lower than
                // `END`, so there the whole minimum is replaced.
                let after = if GAINS {
                    right.min(on_bottom.select(end, below))
                } else {
                    on_bottom.select(end, right.min(below))
                };
                right = match MODE {
                    GENERAL => after.before_move::<GAINS, false>(cells[col], least, cap),
                    CAPPED => after.before_move::<GAINS, true>(cells[col], least, cap),
                    _ => right.min(below).before::<GAINS, WALLS>(cells[col]),
                };
                needs[col] = right;
                to_above[step][col] = right.top();
            }
        }
        std::mem::swap(&mut lower, &mut upper);
        poll.advance(width * V::LEN)?;
    }
    // After the last swap, `lower` has the window's top row. It ends before the final spare blocks.
    let top_row = &lower.as_flattened()[(lag + blocks) * BLOCK - width..][..width];
    let value_at = |start: &Position| Some(V::lane_of(*top_row.get(start.col - corner.col)?));
    let value = puzzle.with_ends(|starts, _| starts.iter().filter_map(value_at).min());
    let is_real = |&value: &i64| value < V::FAR.into() - window.greatest_fall();
    Ok(value.filter(is_real).map(|value| (value - V::END.into(), choices)))
}

/// The cells that each lane reads in the strip that begins `top` rows below the start, each row
/// shifted by its lag. Lanes below the `last` repeat it, and stay far. The first row of the grid,
/// which may begin in mid-block, is copied to `padded`.
#[inline(always)]
fn rows<'a>(
    window: Window<'a>,
    top: usize,
    last: usize,
    lanes: usize,
    padded: &'a mut Vec<i32>,
) -> Result<[&'a [Block]; MOST_LANES], SolveError> {
    let grid = window.puzzle.grid();
    let cells: &[i32] = bytemuck::cast_slice(grid.cells());
    let length = (window.width.div_ceil(BLOCK) + last) * BLOCK;
    let top_right =
        grid.index_of(Position::new(window.corner.row + top, window.corner.col + window.width - 1));
    // A lane's slice ends after the window's right edge in its row, plus one block for each lane
    // below it. The slices are read backward, so those blocks are what delays the lane.
    let end_of = |lane: usize| top_right + 1 + lane * grid.cols() + (last - lane) * BLOCK;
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

    fn goes_down(&self, window: Window, at: Position) -> bool {
        let row = at.row - window.corner.row;
        let strip = row >> self.lanes.ilog2();
        let lane = row & (self.lanes - 1);
        // This lane has the goal's column at an index that is `lane` blocks higher than the top
        // lane's. Count back from just after that column to the cell's own.
        let past_goal = strip * self.steps + window.width.div_ceil(BLOCK) + lane;
        let index = past_goal * BLOCK - (window.corner.col + window.width - at.col);
        self.bits.as_flattened()[index] >> lane & 1 == 1
    }
}
