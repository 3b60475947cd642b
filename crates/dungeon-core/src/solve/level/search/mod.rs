//! The general search, which is exact under every rule.
//!
//! # The decision problem
//! One [`pass`] answers the question "is this much health enough?". It searches the states of the
//! game, which are the cell, the set of used cells, the switches and the beat. Of two knights in
//! one state, it keeps only the healthier.
//!
//! # From that to the least health
//! [`Bounds`] holds a lower bound and the best route so far, and closes the gap between them. If
//! something heals, it bisects on the health. If nothing does, the healthiest arrival also needs
//! the least, so one pass is enough.
//!
//! It does this three times, with a growing *beam width*: the number of sets of used cells of each
//! size that a pass follows. Narrow passes find good routes cheaply. The last pass is unlimited,
//! and so exact, and usually has only to show that nothing is better. Easier levels give further
//! bounds.
//!
//! # What keeps it small
//! - [`legs`] contracts the plain floor between the cells that matter.
//! - [`loot`] collects items that can only help, so that the search does not branch on them.
//! - [`heuristic`] steers towards a goal, as in A*.
//!
//! # Complexity
//! Each decision about a cell that acts once can double the work, which is held to a budget.

mod best_arrivals;
mod heuristic;
mod legs;
mod loot;
mod pass;
mod queue;

use self::heuristic::Heuristic;
use self::pass::{MOVE_WORK, Outcome, PassOptions, Search};
use super::budget::Budget;
use super::{shortening, table};
use crate::game::{AMPLE, BitMemory, Game, Knight, Ledger};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Position, Puzzle, Replay, Route};

/// The work allowed, in legs tried. One move counts as [`MOVE_WORK`] legs.
pub(in crate::solve) const BUDGET: usize = 1_000_000_000;
/// The beam widths, in the order in which they are tried.
const WIDTHS: [usize; 3] = [4, 128, usize::MAX];

/// A best route, perhaps with needless loops.
pub(in crate::solve) fn best(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let game = Game::of(puzzle);
    // A heuristic saves work, but its routes are longer, so it suits a route that will be
    // shortened.
    let heuristic =
        if shortening::is_affordable(puzzle) { Heuristic::of(game, poll)? } else { None };
    Bounds::of(game).settle(heuristic, poll)
}

/// The value of a best route. Since any will do, however long, the search may head for a goal.
pub(in crate::solve) fn value(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let game = Game::of(puzzle);
    Ok(Bounds::of(game).settle(Heuristic::of(game, poll)?, poll)?.map(|best| best.value()))
}

/// A best route, or `None` if `work` legs are not enough to settle it.
pub(in crate::solve) fn within(
    puzzle: &Puzzle,
    work: usize,
    poll: &mut InterruptPoll,
) -> Result<Option<Option<Replay>>, SolveError> {
    let mut bounds = Bounds::of(Game::of(puzzle));
    match bounds.close(work, None, false, poll) {
        Err(error) if error.is_past_limit() => Ok(None),
        result => result.map(|()| Some(bounds.best)),
    }
}

/// Finds wins from any point of a game. It keeps what it learns of the level between questions.
pub(super) struct WinFinder<'a>(Search<'a>);

impl<'a> WinFinder<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>, budget: &mut Budget) -> Result<Self, SolveError> {
        budget.spend(ledger.game.puzzle.grid().cells().len())?;
        Search::new(ledger, None, 0, &mut budget.poll).map(Self)
    }

    /// Any moves by which one of these knights wins on this health, and the cell on which he
    /// stands.
    pub(super) fn any_win(
        &mut self,
        knights: &[Knight<BitMemory>],
        health: i64,
        budget: &mut Budget,
    ) -> Result<Option<(Position, Route)>, SolveError> {
        for width in WIDTHS {
            let allowed = (budget.left() * MOVE_WORK) as isize;
            self.0.work_left = allowed;
            let outcome = self.0.pass(
                knights,
                PassOptions { health, width, takes_any_win: true },
                &mut budget.poll,
            );
            budget.spend((allowed - self.0.work_left) as usize / MOVE_WORK)?;
            let Outcome { win: found, is_exact } = outcome?;
            if found.is_some() || is_exact {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// What is known of the answer.
struct Bounds<'a> {
    game: Game<'a>,
    /// No route's value is lower.
    least: i64,
    best: Option<Replay>,
}

impl<'a> Bounds<'a> {
    fn of(game: Game<'a>) -> Self {
        let least = game.scoring.floor.unwrap_or(if game.has_gains() { -AMPLE } else { 0 });
        Self { game, least, best: None }
    }

    /// The highest value that would improve on the best route so far.
    fn most(&self) -> i64 {
        self.best.as_ref().map_or(self.game.scoring.cap.min(AMPLE), |best| best.value() - 1)
    }

    /// Closes the bounds with the whole budget, or refuses with the bounds that were reached.
    fn settle(
        mut self,
        heuristic: Option<Heuristic<'a>>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        match self.close(BUDGET, heuristic, true, poll) {
            Err(SolveError::PastBudget { .. }) => Err(self.refusal()),
            result => result.map(|()| self.best),
        }
    }

    /// Runs passes until the lower bound meets the best route.
    fn close(
        &mut self,
        budget: usize,
        heuristic: Option<Heuristic<'a>>,
        uses_easier_levels: bool,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        let ledger = &super::ledger(self.game)?;
        let mut search = Search::new(ledger, heuristic, budget, poll)?;
        let knights = ledger.starting_knights();
        // If health only falls, the healthiest arrival also needs the least.
        let bisects = self.game.scoring.floor.is_some() && self.game.has_gains();
        for width in WIDTHS {
            // After the narrow passes the route in hand is often the best, which one pass can
            // prove.
            let mut low = self.least;
            let mut tries_just_below = width == usize::MAX;
            while low <= self.most() {
                let is_halved = bisects && self.best.is_some() && !tries_just_below;
                let health = if is_halved { low.midpoint(self.most()) } else { self.most() };
                let Outcome { win: found, is_exact } = search.pass(
                    &knights,
                    PassOptions { health, width, takes_any_win: bisects },
                    poll,
                )?;
                tries_just_below = found.is_none() && width == usize::MAX;
                match found {
                    Some((start, route)) => {
                        self.best = Some(Replay::of_legal_from(self.game.puzzle, start, route));
                        if !bisects {
                            low = self.most() + 1;
                        }
                    }
                    None => low = health + 1,
                }
                // Only a pass that dropped nothing proves a lower bound.
                if is_exact && (!bisects || low > health) {
                    self.least = low;
                }
            }
            if uses_easier_levels && width == WIDTHS[0] && self.least <= self.most() {
                self.bound_by_easier_levels(poll)?;
            }
        }
        Ok(())
    }

    /// Takes a lower bound from the level with its doors open, and a first route from the level
    /// without harm.
    fn bound_by_easier_levels(&mut self, poll: &mut InterruptPoll) -> Result<(), SolveError> {
        let game = self.game;
        if let Some(unlocked) = game.unlocked() {
            self.least = self.least.max(table::value(&unlocked, poll)?.unwrap_or(i64::MAX));
        }
        if self.best.is_none()
            && self.least <= self.most()
            && let Some(harmless) = game.harmless()
        {
            match within(&harmless, BUDGET / 32, poll)? {
                Some(Some(found)) => {
                    let route =
                        Replay::of_legal_from(game.puzzle, found.start(), found.route().clone());
                    self.best = route.min_health().or(route.total()).map(|_| route);
                }
                Some(None) => self.least = i64::MAX,
                None => {}
            }
        }
        Ok(())
    }

    fn refusal(&self) -> SolveError {
        let least = self.least;
        let bounds = match &self.best {
            Some(best) if least == -AMPLE => format!("the answer is at most {}", best.value()),
            Some(best) => format!("the answer is at least {least} and at most {}", best.value()),
            None => "it found no route, but there may be one".to_owned(),
        };
        let advice = self.game.advice_to_simplify();
        SolveError::PastBudget { found: format!(": {bounds}; {advice}").into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Distribution, Moves, Never, Position, Problem, Random, Rule};

    fn any_puzzle(random: &mut Random) -> Option<Puzzle> {
        let rows = 1 + random.below(4);
        let cols = 1 + random.below(5);
        let numbers = [&[-9, -4, -1, 0, 0, 6][..], &[0, 1], &[0, 1, 5, 9]][random.below(3)];
        let cells = numbers.repeat(3).into_iter().map(Cell::of).chain([Cell::WALL]);
        let cells = Distribution::choice(&cells.collect::<Vec<_>>()).ok()?;
        let grid = cells.grid(rows, cols, random, &Never).ok()?;
        let problem = Problem::ALL[random.below(3)];
        let mut anywhere = || Position::new(random.below(rows), random.below(cols));
        let mut rules = vec![
            Rule::Start(Some(anywhere())),
            Rule::Goal(Some(anywhere())),
            Rule::Moves(random.pick(&[Moves::RIGHT_DOWN, Moves::FOUR]).copied()),
            Rule::Floor(problem.has_health().then_some(0)),
            Rule::MaxMoves(Some(random.below(12) as u64)),
        ];
        rules.retain(|_| random.below(2) == 0);
        Puzzle::new(grid, problem).ok()?.with(rules).ok()
    }

    #[test]
    fn it_agrees_with_every_fast_solver() {
        let random = &mut Random::new(1);
        let poll = &mut InterruptPoll::new(&Never);
        let front = |routes: Vec<Replay>| -> Vec<_> {
            routes.iter().map(|found| (found.route().moves().len(), found.value())).collect()
        };
        for puzzle in std::iter::repeat_with(|| any_puzzle(random)).flatten().take(5000) {
            let value = best(&puzzle, poll).unwrap().map(|found| found.value());
            assert_eq!(puzzle.answer(&Never), Ok(value.into()), "{puzzle:?}");
            if let Ok(routes) = puzzle.tradeoff(&Never) {
                assert_eq!(
                    front(crate::solve::tradeoff_by_limits(&puzzle, best, poll).unwrap()),
                    front(routes),
                    "{puzzle:?}"
                );
            }
        }
    }
}
