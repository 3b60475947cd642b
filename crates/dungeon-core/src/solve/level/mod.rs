//! The solvers for any rules, which know them only through [`Game`].

pub(super) mod budget;
pub(super) mod counts;
mod hints;
mod loops;
mod obstacle;
pub(super) mod search;
pub(super) mod shortening;
pub(super) mod shortest;
pub(super) mod table;
pub(super) mod winnable;

use super::{DpTable, SolveError};
use crate::game::{Game, Ledger};
use crate::interrupt::InterruptPoll;
use crate::{Puzzle, Replay};

/// The most cells that may be filled in all, when a table is filled once for each length of route.
const MOST_FILLS: usize = 100_000_000;

pub(crate) fn ledger(game: Game<'_>) -> Result<Ledger<'_>, SolveError> {
    Ledger::of(game).map_err(|cells| SolveError::TooManyStates { cells })
}

/// A best route, read from the [`table::unlimited`] table. If that route is longer than `max_moves`
/// allows, the general search takes over.
pub(super) fn best_route(
    puzzle: &Puzzle,
    table: &DpTable,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let Some((start, moves)) = table::route(puzzle, table, poll)? else { return Ok(None) };
    if !puzzle.allows_length(moves.len()) {
        return search::best(puzzle, poll);
    }
    Ok(Some(Replay::of_legal_from(puzzle, start, moves.into_iter().collect())))
}
