//! The answer from every cell, under any rules, as long as no cell acts once or changes.
//!
//! The state of a game is then just its cell. If the moves cannot loop, the table is filled in one
//! sweep backward from the goals. If they can, no cell heals, so Dijkstra's algorithm settles the
//! cells outward from the goals, the cheapest first.
//!
//! # Complexity
//! Linear in the cells. With `max_moves`, the table is filled once for each move, as in
//! Bellman–Ford.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use super::MOST_FILLS;
use crate::game::{Damage, Game};
use crate::interrupt::InterruptPoll;
use crate::solve::four::RadixQueue;
use crate::solve::{DpTable, SolveError, filled};
use crate::{Move, Never, Object, Position, Puzzle};

/// The table as if there were no `max_moves`.
pub(in crate::solve) fn unlimited(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<DpTable, SolveError> {
    let game = Game::of(puzzle);
    let grid = puzzle.grid();
    let mut table = DpTable::blank(grid, poll)?;
    let Some(sweep) = puzzle.sweep() else {
        settle(game, poll, |at, value| {
            table.set(grid.index_of(at), value);
            ControlFlow::Continue(())
        })?;
        return Ok(table);
    };
    for (row, col) in sweep.backward(grid.rows(), grid.cols()) {
        let at = Position::new(row, col);
        if let Some(value) = fill_cell(game, at, &table) {
            table.set(grid.index_of(at), value);
        }
        poll.advance(8)?;
    }
    Ok(table)
}

/// The least value of a start, as if there were no `max_moves`.
pub(in crate::solve) fn value(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    if !puzzle.can_loop() {
        return Ok(best_start(puzzle, &unlimited(puzzle, poll)?));
    }
    let mut least = None;
    settle(Game::of(puzzle), poll, |at, value| {
        least = puzzle.is_start(at).then_some(value);
        if least.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(least)
}

pub(in crate::solve) fn table(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<DpTable, SolveError> {
    let game = Game::of(puzzle);
    let grid = puzzle.grid();
    let area = grid.cells().len();
    // No best route stands on a cell twice.
    let Some(most) = puzzle.max_moves().filter(|&most| most < area as u64) else {
        return unlimited(puzzle, poll);
    };
    let mut table = DpTable::blank(grid, poll)?;
    for moves in 0..=most as usize {
        let mut longer = DpTable::blank(grid, poll)?;
        for at in grid.positions(|_| true) {
            if let Some(value) = fill_cell(game, at, &table) {
                longer.set(grid.index_of(at), value);
            }
        }
        if longer == table {
            break;
        } else if moves * area > MOST_FILLS {
            return Err(SolveError::TooManyWalks { budget: MOST_FILLS });
        }
        table = longer;
    }
    Ok(table)
}

pub(in crate::solve) fn best_start(puzzle: &Puzzle, table: &DpTable) -> Option<i64> {
    puzzle.starts().into_iter().filter_map(|start| table.at(start)).min()
}

/// The least value among the cells that a move can reach.
#[inline]
pub(super) fn best_next(game: Game, from: Position, table: &DpTable) -> Option<i64> {
    game.exits(from).filter(|&(_, next)| next != from).filter_map(|(_, next)| table.at(next)).min()
}

#[inline]
fn before_move(game: Game, after: i64) -> Option<i64> {
    Damage::of(game.puzzle.move_cost()).before(after, game.scoring)
}

/// The value before entering a cell, from the values of the cells after it.
#[inline]
fn fill_cell(game: Game, at: Position, table: &DpTable) -> Option<i64> {
    let knight = game.arrive(at).ok()?;
    let after = if game.puzzle.is_goal(knight.at) {
        game.scoring.at_end()
    } else {
        before_move(game, best_next(game, knight.at, table)?)?
    };
    knight.damage.before(after, game.scoring)
}

/// Dijkstra's algorithm backward from the goals. It visits each cell with its value, the least
/// first.
///
/// Costs lie on the cells, so the first neighbour to be settled is a cell's best, and each cell
/// joins the queue once.
fn settle(
    game: Game,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(Position, i64) -> ControlFlow<()>,
) -> Result<(), SolveError> {
    let puzzle = game.puzzle;
    let grid = game.puzzle.grid();
    let mut teleporters: HashMap<Position, Vec<Position>> = HashMap::new();
    for &Object { at, .. } in puzzle.objects() {
        if let Some(knight) = game.arrive(at).ok().filter(|knight| knight.at != at) {
            teleporters.entry(knight.at).or_default().push(at);
        }
    }
    // Queues the cells whose entry leaves the knight standing on `at`.
    let enqueue_entries = |at: Position, after: i64, queue: &mut RadixQueue| {
        for &entry in [&at].into_iter().chain(teleporters.get(&at).into_iter().flatten()) {
            let knight = game.arrive(entry).ok().filter(|knight| knight.at == at);
            if let Some(value) = knight.and_then(|knight| knight.damage.before(after, game.scoring))
            {
                queue.push(value as u64, grid.index_of(entry) as u32);
            }
        }
    };
    let mut queue = RadixQueue::new();
    let mut reached = FixedBitSet::with_capacity(grid.cells().len());
    for goal in puzzle.goals() {
        enqueue_entries(goal, game.scoring.at_end(), &mut queue);
    }
    let ways_back: Vec<_> =
        puzzle.moves().steps().iter().map(|by| (by, by.opposite().offset())).collect();
    while let Some((value, cell)) = queue.pop() {
        let at = grid.position_of(cell as usize);
        if visit(at, value as i64).is_break() {
            break;
        }
        let Some(after) = before_move(game, value as i64) else { continue };
        for &(by, (down, right)) in &ways_back {
            let from =
                Position::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right));
            if grid.contains(from) && !reached[grid.index_of(from)] && game.may_leave(from, by) {
                reached.insert(grid.index_of(from));
                enqueue_entries(from, after, &mut queue);
            }
        }
        poll.advance(16)?;
    }
    Ok(())
}

/// The cells of a small table with their values, in the order in which they are settled.
pub(crate) fn settling_order(puzzle: &Puzzle, table: &DpTable) -> Vec<(i64, Position)> {
    let mut order = Vec::new();
    let _ = settle(Game::of(puzzle), &mut InterruptPoll::new(&Never), |at, _| {
        if let Some(value) = table.at(at) {
            order.push((value, at));
        }
        ControlFlow::Continue(())
    });
    // A limit on moves can raise a cell above its place.
    order.sort_by_key(|&(value, _)| value);
    order
}

/// The shortest of the routes that always go to a best neighbour, whatever `max_moves` says.
pub(super) fn route(
    puzzle: &Puzzle,
    table: &DpTable,
    poll: &mut InterruptPoll,
) -> Result<Option<(Position, Vec<Move>)>, SolveError> {
    let game = Game::of(puzzle);
    let grid = puzzle.grid();
    let Some(least) = best_start(puzzle, table) else { return Ok(None) };
    let mut queue: VecDeque<_> =
        puzzle.starts().into_iter().filter(|&start| table.at(start) == Some(least)).collect();
    // Each cell stood on, with the cell and the move before it. A start is its own.
    let mut came_from = filled(grid.cells().len(), None, poll)?;
    for &start in &queue {
        came_from[grid.index_of(start)] = Some((grid.index_of(start) as u32, Move::Right));
    }
    while let Some(at) = queue.pop_front() {
        if puzzle.is_goal(at) {
            let mut cell = grid.index_of(at);
            let mut moves = Vec::new();
            while let Some((before, by)) =
                came_from[cell].filter(|&(before, _)| before as usize != cell)
            {
                moves.push(by);
                cell = before as usize;
            }
            moves.reverse();
            return Ok(Some((grid.position_of(cell), moves)));
        }
        let best = best_next(game, at, table);
        for (by, next) in game.exits(at).filter(|&(_, next)| next != at && table.at(next) == best) {
            let Ok(knight) = game.arrive(next) else { continue };
            if let slot @ None = &mut came_from[grid.index_of(knight.at)] {
                *slot = Some((grid.index_of(at) as u32, by));
                queue.push_back(knight.at);
            }
        }
        poll.advance(16)?;
    }
    Ok(None)
}
