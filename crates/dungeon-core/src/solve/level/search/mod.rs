//! The general search, which is exact under every rule.
//!
//! One [`pass`] tells whether a health is enough, and the least one is found by bisection. Narrow
//! passes, which follow only the most promising knights, come first: they find good routes cheaply,
//! so that a full pass has only to show that nothing is better, if a lower bound does not.
//!
//! # Complexity
//! Each decision about a cell that acts once can double the work, which is held to a budget.

mod gather;
mod guide;
mod legs;
mod marks;
mod pass;
mod queue;

use self::guide::Guide;
use self::pass::{MOVE_WORK, Search, Terms};
use super::budget::Budget;
use super::{shortening, table};
use crate::game::{AMPLE, Game, Knight, Ledger, Used};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Position, Puzzle, Replay, Route};

/// In legs tried, of which a move counts as several.
pub(in crate::solve) const BUDGET: usize = 1_000_000_000;
/// How many sets of used cells of one size a pass follows.
const WIDTHS: [usize; 3] = [4, 128, usize::MAX];

/// A best route, perhaps with needless loops.
pub(in crate::solve) fn best(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let game = Game::of(puzzle);
    // A guide saves work, but its routes are longer, so it suits a route that will be shortened.
    let guide = if shortening::is_affordable(puzzle) { Guide::of(game, poll)? } else { None };
    Bounds::of(game).settle(guide, poll)
}

/// The value of a best route. Since any will do, however long, the search may head for a goal.
pub(in crate::solve) fn value(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let game = Game::of(puzzle);
    Ok(Bounds::of(game).settle(Guide::of(game, poll)?, poll)?.map(|best| best.value()))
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
pub(super) struct Onward<'a>(Search<'a>);

impl<'a> Onward<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>, budget: &mut Budget) -> Result<Self, SolveError> {
        budget.spend(ledger.game.puzzle.grid().cells().len())?;
        Search::new(ledger, None, 0, &mut budget.poll).map(Self)
    }

    /// Any moves by which one of these knights wins on this health, and the cell on which he stands.
    pub(super) fn any_win(
        &mut self,
        knights: &[Knight<Used>],
        health: i64,
        budget: &mut Budget,
    ) -> Result<Option<(Position, Route)>, SolveError> {
        for width in WIDTHS {
            let allowed = (budget.left() * MOVE_WORK) as isize;
            self.0.work_left = allowed;
            let outcome =
                self.0.pass(knights, Terms { health, width, any: true }, &mut budget.poll);
            budget.spend((allowed - self.0.work_left) as usize / MOVE_WORK)?;
            let (found, is_exact) = outcome?;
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

    /// The highest value that would be news.
    fn most(&self) -> i64 {
        self.best.as_ref().map_or(self.game.scoring.cap.min(AMPLE), |best| best.value() - 1)
    }

    fn settle(
        mut self,
        guide: Option<Guide<'a>>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        match self.close(BUDGET, guide, true, poll) {
            Err(SolveError::PastBudget { .. }) => Err(self.refusal()),
            result => result.map(|()| self.best),
        }
    }

    fn close(
        &mut self,
        budget: usize,
        guide: Option<Guide<'a>>,
        may_borrow: bool,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        let ledger = &super::ledger(self.game)?;
        let (mut search, knights) = (Search::new(ledger, guide, budget, poll)?, ledger.beginners());
        // If health only falls, the healthiest arrival also needs the least.
        let bisects = self.game.scoring.floor.is_some() && self.game.has_gains();
        for width in WIDTHS {
            // After the narrow passes the route in hand is often the best, which one pass can prove.
            let (mut low, mut is_close) = (self.least, width == usize::MAX);
            while low <= self.most() {
                let is_halved = bisects && self.best.is_some() && !is_close;
                let health = if is_halved { low.midpoint(self.most()) } else { self.most() };
                let (found, is_exact) =
                    search.pass(&knights, Terms { health, width, any: bisects }, poll)?;
                is_close = found.is_none() && width == usize::MAX;
                match found {
                    Some((start, route)) => {
                        self.best = Some(Replay::of_legal_from(self.game.puzzle, start, route));
                        low = if bisects { low } else { self.most() + 1 };
                    }
                    None => low = health + 1,
                }
                self.least = if is_exact && (!bisects || low > health) { low } else { self.least };
            }
            if may_borrow && width == WIDTHS[0] && self.least <= self.most() {
                self.borrow(poll)?;
            }
        }
        Ok(())
    }

    /// Takes bounds from easier levels.
    fn borrow(&mut self, poll: &mut InterruptPoll) -> Result<(), SolveError> {
        let game = self.game;
        if let Some(unlocked) = game.unlocked() {
            self.least = self.least.max(table::value(&unlocked, poll)?.unwrap_or(i64::MAX));
        }
        if let Some(harmless) =
            (self.best.is_none() && self.least <= self.most()).then(|| game.harmless()).flatten()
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
    use crate::{Cell, Distribution, Moves, Never, Position, Problem, Random, Rule, Rules};

    fn any_puzzle(random: &mut Random) -> Option<Puzzle> {
        let (rows, cols) = (1 + random.below(4), 1 + random.below(5));
        let numbers = [&[-9, -4, -1, 0, 0, 6][..], &[0, 1], &[0, 1, 5, 9]][random.below(3)];
        let cells = numbers.repeat(3).into_iter().map(Cell::of).chain([Cell::WALL]);
        let cells = Distribution::choice(&cells.collect::<Vec<_>>()).ok()?;
        let grid = cells.grid(rows, cols, random, &Never).ok()?;
        let problem = Problem::ALL[random.below(3)];
        let mut anywhere = || Position::new(random.below(rows), random.below(cols));
        let mut rules = vec![
            Rule::Start(Some(anywhere())),
            Rule::Goal(Some(anywhere())),
            Rule::Moves(random.pick(&[Moves::RightDown, Moves::Four]).copied()),
            Rule::Floor(problem.has_health().then_some(0)),
            Rule::MaxMoves(Some(random.below(12) as u64)),
        ];
        rules.retain(|_| random.below(2) == 0);
        Puzzle::new(grid, Rules::new(problem).with(rules)).ok()
    }

    #[test]
    fn it_agrees_with_every_fast_solver() {
        let (random, poll) = (&mut Random::new(1), &mut InterruptPoll::new(&Never));
        let front = |routes: Vec<Replay>| -> Vec<_> {
            routes.iter().map(|found| (found.route().moves().len(), found.value())).collect()
        };
        for puzzle in std::iter::repeat_with(|| any_puzzle(random)).flatten().take(5000) {
            let value = best(&puzzle, poll).unwrap().map(|found| found.value());
            assert_eq!(puzzle.answer(&Never), Ok(value.into()), "{puzzle:?}");
            if let Ok(routes) = puzzle.tradeoff(&Never) {
                assert_eq!(
                    front(crate::solve::shorten(&puzzle, best, poll).unwrap()),
                    front(routes),
                    "{puzzle:?}"
                );
            }
        }
    }
}
