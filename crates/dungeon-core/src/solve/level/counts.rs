//! Counting the routes of a level whose moves cannot loop.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::MOST_FILLS;
use crate::game::{BitMemory, Game, Knight};
use crate::interrupt::InterruptPoll;
use crate::moves::Sweep;
use crate::solve::{SolveError, filled};
use crate::{Position, Puzzle};

const MOST_STATES: usize = 5_000_000;

/// Calls `visit` with the number of routes from each cell.
pub(in crate::solve) fn routes(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(Position, &BigUint),
) -> Result<(), SolveError> {
    let game = Game::of(puzzle);
    let grid = puzzle.grid();
    let sweep = puzzle.sweep().expect("routes are counted only where they cannot loop");
    let cells =
        || sweep.backward(grid.rows(), grid.cols()).map(|(row, col)| Position::new(row, col));
    let count = |at: Position, onward: &[BigUint]| match puzzle.is_goal(at) {
        _ if puzzle.blocks(grid[at]) => BigUint::ZERO,
        true => 1u8.into(),
        false => game.exits(at).map(|(_, next)| &onward[grid.index_of(next)]).sum(),
    };
    let area = grid.cells().len();
    let mut counts = filled(area, BigUint::ZERO, poll)?;
    let Some(most) = puzzle.max_moves().filter(|&most| most < area as u64) else {
        // No move reaches further than the next line, so the counts beyond it are let go.
        let line = if sweep.is_by_columns { grid.rows() } else { grid.cols() };
        let mut done = std::iter::repeat_n(None, 2 * line).chain(cells().map(Some));
        for at in cells() {
            let routes = count(at, &counts);
            visit(at, &routes);
            poll.advance(8 + routes.iter_u64_digits().len())?;
            counts[grid.index_of(at)] = routes;
            if let Some(old) = done.next().flatten() {
                counts[grid.index_of(old)] = BigUint::ZERO;
            }
        }
        return Ok(());
    };
    for moves in 0..=most as usize {
        let longer: Vec<_> = grid.positions(|_| true).map(|at| count(at, &counts)).collect();
        poll.advance(8 * area)?;
        if longer == counts {
            break;
        } else if moves * area > MOST_FILLS / 4 {
            return Err(SolveError::TooManyWalks { budget: MOST_FILLS / 4 });
        }
        counts = longer;
    }
    for at in cells() {
        visit(at, &counts[grid.index_of(at)]);
    }
    Ok(())
}

/// The number of routes that survive on `health`. It goes forward through the cells, and counts
/// together all routes that are in the same state with the same health.
pub(in crate::solve) fn survivors(
    puzzle: &Puzzle,
    sweep: Sweep,
    health: i64,
    poll: &mut InterruptPoll,
) -> Result<BigUint, SolveError> {
    let game = Game::of(puzzle);
    let ledger = super::ledger(game)?;

    let mut states = BTreeMap::new();
    let mut survivors = BigUint::ZERO;
    for knight in ledger.starting_knights() {
        count_in(&mut states, sweep, knight, health, &1u8.into());
    }
    for _ in 0..MOST_STATES {
        let Some(((_, at, health, moves, used), routes)) = states.pop_first() else {
            return Ok(survivors);
        };
        for by in puzzle.moves().iter() {
            let mut knight = Knight::on(at, moves, ledger.used(used));
            if game.step(&mut knight, by).is_ok() {
                count_in(&mut states, sweep, knight, health, &routes);
            }
        }
        if puzzle.is_goal(at) {
            survivors += routes;
        }
        poll.advance(256)?;
    }
    Err(SolveError::TooManyHealths { budget: MOST_STATES })
}

/// The number of routes in each state. The key is the cell's rank in the sweep, the cell, the
/// health, the moves made and the used cells.
type States = BTreeMap<((isize, isize), Position, i64, usize, u128), BigUint>;

/// Adds `routes` to the state of a knight who had this `health` before his move, if he survives it.
fn count_in(
    states: &mut States,
    sweep: Sweep,
    knight: Knight<BitMemory>,
    health: i64,
    routes: &BigUint,
) {
    let scoring = knight.memory.ledger.game.scoring;
    if knight.damage.is_survivable(health, scoring) {
        let moves = knight.exact_state().time as usize;
        let health = knight.damage.after(health, scoring);
        let state = (knight.at.rank(sweep), knight.at, health, moves, knight.memory.bits);
        *states.entry(state).or_default() += routes;
    }
}
