//! Turns a best route into a shortest of the best routes, where a small budget allows.

use super::budget::Budget;
use super::loops;
use super::shortest::{Query, shortest_win};
use crate::game::{Game, Ledger};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Puzzle, Replay};

/// The moves that may be tried.
const BUDGET: usize = 3_000_000;

/// Whether the bounds for a level take no more than a part of the budget.
pub(super) fn is_affordable(puzzle: &Puzzle) -> bool {
    puzzle.grid().cells().len() <= BUDGET / 16
}

/// A shortest route that is as good as `best`, or else `best` without its needless loops.
pub(in crate::solve) fn shortened(
    best: Replay,
    poll: &mut InterruptPoll,
) -> Result<Replay, SolveError> {
    let puzzle = best.puzzle();
    let game = Game::of(puzzle);
    // Past the ledger's limit, a route is found only if it makes no detour.
    let Ok(ledger) = Ledger::of(game) else { return Ok(best) };
    if best.length() == 0 {
        return Ok(best);
    }
    if is_affordable(puzzle) {
        let query = Query { most_moves: best.length() - 1, ..Query::on(best.value()) };
        match shortest_win(&ledger, query, &mut Budget::new(BUDGET, poll.interrupt())) {
            Ok(Some((start, route))) => return Ok(Replay::of_legal_from(puzzle, start, route)),
            Ok(None) => return Ok(best),
            Err(error) if error.is_past_limit() => {}
            Err(error) => return Err(error),
        }
    }
    let knight = game.begin(best.start(), ledger.used(0)).expect("it was followed");
    let moves = loops::cut(knight, best.value(), best.route().moves().to_vec(), poll)?;
    Ok(Replay::of_legal_from(puzzle, best.start(), moves.into_iter().collect()))
}
