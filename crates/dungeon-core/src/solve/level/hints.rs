//! How a game that is under way can still be won.
//!
//! A hint must depend only on the state of the game, and following the hints must end in a win. So
//! each hint has to bring some measure strictly closer to its end. There are two such measures:
//!
//! - the length of a shortest win, which makes the best hints;
//! - the number of cells left to use up, and then the distance to the nearest move that uses one
//!   up, or wins, without losing the game.
//!
//! Switching between them could lead round in a circle, so one is chosen for the whole level: the
//! first, if a shortest win from the start can be found within a small budget.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::shortest::{Query, shortest_from};
use super::winnable::WinTest;
use crate::game::{BitMemory, Game, HintGuide, Knight, Label, Ledger, Relaxation};
use crate::solve::SolveError;
use crate::{Interrupt, Move, Replay, Route};

/// The moves that may be tried for one answer.
const BUDGET: usize = 40_000_000;

impl Replay {
    /// The fewest moves by which the knight still reaches a goal alive, if any do. It is refused
    /// where the level has too many states to try.
    pub fn fewest_winning_moves(
        &self,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Route>, SolveError> {
        if self.is_over() {
            return Ok(self.survived().then(Route::default));
        }
        let ledger = super::ledger(Game::of(self.puzzle()))?;
        let budget = &mut Budget::new(BUDGET, interrupt);
        let relaxation = Relaxation::of(&ledger, None, &mut budget.poll)?;
        let query = Query::on(self.health().unwrap_or(self.health_at_best()));
        let found = shortest_from(&[self.knight_in(&ledger)], &relaxation, query, budget)?;
        Ok(found.map(|(_, route)| route))
    }

    /// Whether the game can still be won. Without a `health` rule, he may have begun with any.
    pub fn can_win(&self, interrupt: &dyn Interrupt) -> Result<bool, SolveError> {
        if self.is_over() {
            return Ok(self.survived());
        }
        let ledger = super::ledger(Game::of(self.puzzle()))?;
        let budget = &mut Budget::new(BUDGET, interrupt);
        let knight = self.knight_in(&ledger);
        let mut search = WinTest::new(&ledger, budget)?;
        Ok(search.any_win(&[knight], self.health_at_best(), budget)?.is_some())
    }

    /// A move such that following the hints wins, unless the game is over or cannot be won.
    pub fn hint(&self, interrupt: &dyn Interrupt) -> Result<Option<Move>, SolveError> {
        if self.is_over() {
            return Ok(None);
        }
        let ledger = super::ledger(Game::of(self.puzzle()))?;
        let guide = self.guide(&ledger, interrupt)?;
        let budget = &mut Budget::new(BUDGET, interrupt);
        let knight = self.knight_in(&ledger);
        if guide.follows_shortest {
            let query = Query::on(self.health_at_best());
            let found = shortest_from(&[knight], &guide.relaxation, query, budget)?;
            return Ok(found.and_then(|(_, route)| route.moves().first().copied()));
        }
        let label = knight.label(self.health_at_best()).expect("he has survived");
        toward_nearest_progress(&ledger, label, budget)
    }

    fn is_over(&self) -> bool {
        self.reached_goal() || !self.survived()
    }

    fn guide(&self, ledger: &Ledger, interrupt: &dyn Interrupt) -> Result<&HintGuide, SolveError> {
        if let Some(guide) = self.hint_guide.get() {
            return Ok(guide);
        }
        let budget = &mut Budget::new(BUDGET / 16, interrupt);
        let relaxation = Relaxation::of(ledger, None, &mut budget.poll)?;
        let query = Query::on(ledger.game.most_health());
        let follows_shortest =
            match shortest_from(&ledger.starting_knights(), &relaxation, query, budget) {
                Err(SolveError::TooManyToTry) => false,
                settled => settled.map(|_| true)?,
            };
        Ok(self.hint_guide.get_or_init(|| HintGuide { relaxation, follows_shortest }))
    }

    /// The knight as the ledger's searches know him, with no damage so far.
    fn knight_in<'a>(&self, ledger: &'a Ledger) -> Knight<BitMemory<'a>> {
        let mut knight = ledger.game.begin(self.start(), ledger.used(0)).expect("it was followed");
        for &by in self.route().moves() {
            ledger.game.step(&mut knight, by).expect("it was followed");
        }
        Knight::on(knight.at, knight.moves, knight.memory)
    }
}

/// The first of the fewest moves that use up a cell or reach a goal, and leave the game winnable.
fn toward_nearest_progress(
    ledger: &Ledger,
    start: Label,
    budget: &mut Budget,
) -> Result<Option<Move>, SolveError> {
    let game = ledger.game;
    let mut test = WinTest::new(ledger, budget)?;
    if !test.can_win(start, budget)? {
        return Ok(None);
    }
    let mut most_health = FxHashMap::default();
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((label, first_move)) = queue.pop_front() {
        for by in game.puzzle.moves().iter() {
            let Some(next) = ledger.after_move(&label, by) else { continue };
            let knight = ledger.knight_of(&next);
            let known = most_health.entry(knight.state()).or_insert(i64::MIN);
            if next.health <= *known {
                continue;
            }
            *known = next.health;
            let first_move = first_move.or(Some(by));
            let has_used_up = (next.bits ^ start.bits) & !ledger.switches != 0;
            if !has_used_up && !game.puzzle.is_goal(knight.at) {
                queue.push_back((next, first_move));
            } else if test.can_win(next, budget)? {
                return Ok(first_move);
            }
        }
        budget.spend(4)?;
    }
    Ok(None)
}
