//! How a game that is under way can still be won.

use super::shortest::{Budget, shortest};
use super::{loops, search};
use crate::game::{AMPLE, Game, Knight, Ledger, Used};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Interrupt, Move, Replay, Route};

/// In moves tried, for a shortest way: a fraction of a second.
const BUDGET: usize = 4_000_000;

impl Replay {
    /// Moves by which the knight still reaches a goal alive from here, if any do.
    pub fn winning_moves(&self, interrupt: &dyn Interrupt) -> Result<Option<Route>, SolveError> {
        self.win_on(self.health().unwrap_or(AMPLE), interrupt)
    }

    /// The fewest such moves. It is refused where the level has too many states to try.
    pub fn fewest_winning_moves(
        &self,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Route>, SolveError> {
        self.fewest_on(self.health().unwrap_or(AMPLE), interrupt)
    }

    /// Whether the game can still be won. Without a `health` rule, he may have begun with any.
    pub fn can_win(&self, interrupt: &dyn Interrupt) -> Result<bool, SolveError> {
        Ok(self.hint(interrupt)?.is_some() || self.survived() && self.reached_goal())
    }

    /// A move such that following the hints wins, unless the game is over or cannot be won.
    pub fn hint(&self, interrupt: &dyn Interrupt) -> Result<Option<Move>, SolveError> {
        // Hints that each came from a long route of their own could lead to and fro.
        if self.plan.get().is_none() {
            let route = self.win_on(self.health_at_best(), interrupt)?;
            _ = self.plan.set(route.map(|route| route.moves().iter().copied().collect()));
        }
        Ok(self.plan.get().into_iter().flatten().find_map(|plan| plan.first().copied()))
    }

    fn win_on(&self, health: i64, interrupt: &dyn Interrupt) -> Result<Option<Route>, SolveError> {
        match self.fewest_on(health, interrupt) {
            Err(SolveError::TooManyToTry) => {}
            settled => return settled,
        }
        let (ledger, poll) =
            (&super::ledger(Game::of(self.puzzle()))?, &mut InterruptPoll::new(interrupt));
        let knight = self.knight_in(ledger);
        let Some(route) = search::onward(knight, health, poll)? else { return Ok(None) };
        Ok(Some(loops::cut(knight, health, route.moves().to_vec(), poll)?.into_iter().collect()))
    }

    fn fewest_on(
        &self,
        health: i64,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Route>, SolveError> {
        if self.reached_goal() || !self.survived() {
            return Ok(self.survived().then(Route::default));
        }
        let (ledger, budget) =
            (&super::ledger(Game::of(self.puzzle()))?, &mut Budget::new(BUDGET, interrupt));
        Ok(shortest(&[self.knight_in(ledger)], health, usize::MAX, budget)?.map(|(_, route)| route))
    }

    fn knight_in<'a>(&self, ledger: &'a Ledger) -> Knight<Used<'a>> {
        let mut knight = ledger.game.begin(self.start(), ledger.used(0)).expect("it was followed");
        for &by in self.route().moves() {
            ledger.game.step(&mut knight, by).expect("it was followed");
        }
        Knight::on(knight.at, knight.moves, knight.memory)
    }
}
