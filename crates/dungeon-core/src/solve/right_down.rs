//! The textbook solver for moves right and down: backward from the goal, one rolling row.
//!
//! ```text
//! need[r][c] = max(floor, min(need[r + 1][c], need[r][c + 1]) − cell[r][c])
//! ```
//!
//! Safe Walk adds its cells instead, and Minimum Path Sum also drops the `max`.
//!
//! # Constraints
//! A route has at most 2.5·10⁸ cells of at most 10⁹ each, so every value fits an `i64`.
//!
//! # Complexity
//! Time in proportion to the cells. The value alone takes memory for a row, and the route one bit
//! for each cell.

use super::{DpTable, Scoring, SolveError, filled};
use crate::interrupt::InterruptPoll;
use crate::{Move, Position, Puzzle, Route};

/// Greater than every real value, so that `min` never picks it.
const OUT_OF_REACH: i64 = i64::MAX;

/// Works backward over the rectangle from `corner` to the goal, and returns the value at `corner`.
/// `visit` gets each cell from which the goal can be reached, with its value and its best move.
#[inline]
fn sweep(
    puzzle: &Puzzle,
    corner: Position,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(Position, i64, Move),
) -> Result<Option<i64>, SolveError> {
    let scoring = Scoring::of(puzzle);
    let goal = puzzle.goal();
    let width = goal.col - corner.col + 1;
    let mut needs = filled(width, OUT_OF_REACH, poll)?;
    needs[width - 1] = scoring.at_end();

    for row in (corner.row..=goal.row).rev() {
        let cells = &puzzle.grid().row(row)[corner.col..=goal.col];
        let mut right = OUT_OF_REACH;
        for (col, (need, &cell)) in needs.iter_mut().zip(cells).enumerate().rev() {
            let below = *need;
            let after = right.min(below);
            *need = match scoring.cost(cell) {
                Some(cost) if after != OUT_OF_REACH => {
                    let need = scoring.before(cost, after);
                    let best = if right <= below { Move::Right } else { Move::Down };
                    visit(Position::new(row, corner.col + col), need, best);
                    need
                }
                _ => OUT_OF_REACH,
            };
            right = *need;
        }
        poll.advance(width)?;
    }
    Ok(Some(needs[0]).filter(|&need| need != OUT_OF_REACH))
}

/// Whether the goal lies right of and below `from`, and near enough.
pub(crate) fn goal_is_ahead(puzzle: &Puzzle, from: Position) -> bool {
    let goal = puzzle.goal();
    from.row <= goal.row && from.col <= goal.col && puzzle.allows_length(from.distance(goal))
}

/// The least health, or the least total.
#[inline(never)]
pub(crate) fn value(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Option<i64>, SolveError> {
    if !goal_is_ahead(puzzle, puzzle.start()) {
        return Ok(None);
    }
    sweep(puzzle, puzzle.start(), poll, |_, _, _| {})
}

/// The route that always steps to the neighbour of lower value, right if they are equal.
pub(super) fn route(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Route>, SolveError> {
    let grid = puzzle.grid();
    let start = puzzle.start();
    if !goal_is_ahead(puzzle, start) {
        return Ok(None);
    }
    let mut goes_down = filled(grid.cells().len().div_ceil(8), 0u8, poll)?;
    let value = sweep(puzzle, start, poll, |at, _, best| {
        let index = grid.index_of(at);
        goes_down[index / 8] |= u8::from(best == Move::Down) << (index % 8);
    })?;
    let goes_down = |at| {
        let index = grid.index_of(at);
        goes_down[index / 8] >> (index % 8) & 1 == 1
    };
    Ok(value.map(|_| follow(puzzle, goes_down)))
}

/// The route that makes these choices, from the start to the goal.
pub(super) fn follow(puzzle: &Puzzle, goes_down: impl Fn(Position) -> bool) -> Route {
    let mut at = puzzle.start();
    (0..puzzle.start().distance(puzzle.goal()))
        .map(|_| {
            let best = if goes_down(at) { Move::Down } else { Move::Right };
            at = at.moved(best);
            best
        })
        .collect()
}

/// The value of every cell, as if the knight started there.
pub(crate) fn table(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<DpTable, SolveError> {
    let mut table = DpTable::blank(puzzle.grid(), poll)?;
    sweep(puzzle, Position::default(), poll, |at, need, _| {
        if goal_is_ahead(puzzle, at) {
            table.set(puzzle.grid().index_of(at), need);
        }
    })?;
    Ok(table)
}
