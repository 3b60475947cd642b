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

use super::SolveError;
use crate::game::{Game, Ledger};

/// The cells that may be filled in all, when a table is filled once for each length of route.
const MOST_FILLS: usize = 100_000_000;

pub(crate) fn ledger(game: Game<'_>) -> Result<Ledger<'_>, SolveError> {
    Ledger::of(game).map_err(|cells| SolveError::TooManyStates { cells })
}
