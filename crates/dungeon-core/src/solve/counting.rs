//! Unique Paths: `routes[r][c] = routes[r + 1][c] + routes[r][c + 1]`, exact at any size.
//!
//! # Complexity
//! One addition a cell, of numbers with up to `rows + cols` bits. The count alone keeps one row.

use num_bigint::BigUint;

use super::level::counts;
use super::right_down::goal_is_ahead;
use super::{DpTable, SolveError, filled};
use crate::interrupt::InterruptPoll;
use crate::{Answer, Position, Puzzle};

/// Fills the recurrence backward from the goal to `corner`, and returns the count at `corner`.
fn sweep(
    puzzle: &Puzzle,
    corner: Position,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(Position, &BigUint),
) -> Result<BigUint, SolveError> {
    let goal = puzzle.goal();
    let width = goal.col - corner.col + 1;
    let mut counts = filled(width, BigUint::ZERO, poll)?;
    counts[width - 1] = 1u8.into();

    for row in (corner.row..=goal.row).rev() {
        let cells = &puzzle.grid().row(row)[corner.col..=goal.col];
        let mut right = &BigUint::ZERO;
        for (col, (count, &cell)) in counts.iter_mut().zip(cells).enumerate().rev() {
            if puzzle.blocks(cell) {
                *count = BigUint::ZERO;
            } else {
                *count += right;
            }
            visit(Position::new(row, corner.col + col), count);
            poll.advance(1 + count.iter_u64_digits().len() / 8)?;
            right = count;
        }
    }
    Ok(counts.swap_remove(0))
}

pub(super) fn count(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Answer, SolveError> {
    if !goal_is_ahead(puzzle, puzzle.start()) {
        return Ok(Answer::Number(0));
    }
    sweep(puzzle, puzzle.start(), poll, |_, _| {}).map(Answer::count)
}

pub(super) fn table(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<DpTable, SolveError> {
    let mut table = DpTable::blank(puzzle.grid(), poll)?;
    sweep(puzzle, Position::default(), poll, |at, count| {
        if *count != BigUint::ZERO && goal_is_ahead(puzzle, at) {
            table.set_count(puzzle.grid().index_of(at), count);
        }
    })?;
    Ok(table)
}

pub(super) fn count_level(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Answer, SolveError> {
    let mut total = BigUint::ZERO;
    counts::routes(puzzle, poll, |at, count| {
        if puzzle.is_start(at) {
            total += count;
        }
    })?;
    Ok(Answer::count(total))
}

pub(super) fn level_table(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<DpTable, SolveError> {
    let mut table = DpTable::blank(puzzle.grid(), poll)?;
    counts::routes(puzzle, poll, |at, count| {
        if *count != BigUint::ZERO {
            table.set_count(puzzle.grid().index_of(at), count);
        }
    })?;
    Ok(table)
}
