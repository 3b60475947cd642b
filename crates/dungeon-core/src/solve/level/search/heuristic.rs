//! A lower bound on the health that a knight has yet to lose, by which the search heads for a goal,
//! as A* does.
//!
//! It is the table of the [unlocked](Game::unlocked) level, where no move costs more than here. The
//! bound is consistent, so the first knight to reach an entrance is still the healthiest.

use crate::game::Game;
use crate::interrupt::InterruptPoll;
use crate::solve::level::table;
use crate::solve::{DpTable, SolveError};
use crate::{Move, Position};

pub(super) struct Heuristic<'a> {
    game: Game<'a>,
    table: DpTable,
}

impl<'a> Heuristic<'a> {
    /// The heuristic for a level. One whose routes cannot loop has none, since its cells have an
    /// order already.
    pub(super) fn of(game: Game<'a>, poll: &mut InterruptPoll) -> Result<Option<Self>, SolveError> {
        let unlocked = game.puzzle.can_loop().then(|| game.unlocked()).flatten();
        unlocked.map(|level| Ok(Self { game, table: table::unlimited(&level, poll)? })).transpose()
    }

    /// The least loss from this move to a goal, or `None` if the move can lead to no goal.
    #[inline]
    pub(super) fn loss(&self, from: Position, by: Move) -> Option<i64> {
        let value = match by {
            Move::Wait => table::best_next(self.game, from, &self.table),
            _ => self.table.at(from.moved(by)),
        };
        Some(value? - self.game.scoring.at_end())
    }
}
