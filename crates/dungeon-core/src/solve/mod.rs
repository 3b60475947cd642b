//! The solvers, and the choice among them.
//!
//! Start with `right_down.rs`, which has the textbook recurrence of the Dungeon Game. `method.rs`
//! picks a solver for each puzzle:
//!
//! | puzzle | solver |
//! |---|---|
//! | right and down | `right_down`, or the SIMD `kernels` |
//! | counting routes | `counting` |
//! | four moves, nothing heals | `four`: shortest paths |
//! | four moves with potions | `potions`: the best order to drink them |
//! | any rules, nothing acts once | `level::table` |
//! | anything else | `level::search` |

mod counting;
mod dp_table;
pub(crate) mod four;
mod kernels;
mod level;
mod method;
mod potions;
pub(crate) mod right_down;
mod solution;
mod survivors;

pub use dp_table::DpTable;
pub(crate) use level::budget::Budget;
pub(crate) use level::ledger;
pub(crate) use level::shortest::{Query, shortest_win};
pub(crate) use level::table::settling_order;
pub(crate) use level::winnable::WinTest;
pub use solution::Solution;

pub(crate) use self::method::Method;
use crate::game::Scoring;
use crate::interrupt::InterruptPoll;
use crate::{Answer, Interrupt, Interrupted, OutOfMemory, Problem, Puzzle, Replay, Rule, memory};

impl Puzzle {
    /// The answer alone, by the fastest path.
    pub fn answer(&self, interrupt: &dyn Interrupt) -> Result<Answer, SolveError> {
        let method = Method::for_puzzle(self);
        let poll = &mut InterruptPoll::new(interrupt);
        method.answer(self, poll, |poll| method.value(self, self.health(), poll))
    }

    /// The same answer without the tuned kernels, to check or time them against.
    pub fn textbook_answer(&self, interrupt: &dyn Interrupt) -> Result<Answer, SolveError> {
        let method = Method::for_puzzle(self);
        let poll = &mut InterruptPoll::new(interrupt);
        method.answer(self, poll, |poll| method.textbook_value(self, poll))
    }

    /// The least starting health, whatever the `health` rule says, or `None` if there is no route.
    pub fn min_health(&self, interrupt: &dyn Interrupt) -> Result<Option<i64>, SolveError> {
        self.require_health()?;
        Method::for_puzzle(self).value(self, None, &mut InterruptPoll::new(interrupt))
    }

    /// Whether some route reaches a goal, and the knight survives it on any `health` rule.
    pub fn is_winnable(&self, interrupt: &dyn Interrupt) -> Result<bool, SolveError> {
        Ok(match self.answer(interrupt)? {
            Answer::NoRoute | Answer::Enough(false) => false,
            count => !(self.problem().counts_routes() && count.number() == Some(0)),
        })
    }

    /// The answer, with a route and a table to be had on request.
    pub fn solve(&self, interrupt: &dyn Interrupt) -> Result<Solution, SolveError> {
        Solution::find(self, &mut InterruptPoll::new(interrupt))
    }

    /// A best route alone, perhaps with needless loops, which is less work than [`Self::solve`].
    pub(crate) fn best_route(
        &self,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Replay>, SolveError> {
        Method::for_puzzle(self).any_best(self, &mut InterruptPoll::new(interrupt))
    }

    /// A best route for each length at which less health becomes enough, shortest first.
    ///
    /// ```
    /// use dungeon_core::{Grid, Never, Problem, Puzzle};
    ///
    /// let grid = Grid::from_numbers([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]])?;
    /// let routes = Puzzle::new(grid, Problem::SafeWalk)?.tradeoff(&Never)?;
    /// let pairs = routes.iter().map(|best| (best.route().moves().len(), best.min_health()));
    /// assert!(pairs.eq([(5, Some(2)), (7, Some(1))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tradeoff(&self, interrupt: &dyn Interrupt) -> Result<Vec<Replay>, SolveError> {
        self.require_health()?;
        let poll = &mut InterruptPoll::new(interrupt);
        match Method::for_puzzle(self) {
            Method::Four | Method::FourLimited => four::tradeoff(self, poll),
            Method::Potions => potions::tradeoff(self, poll),
            Method::Table | Method::Search => tradeoff_by_limits(
                self,
                |puzzle, poll| Method::for_puzzle(puzzle).best(puzzle, poll),
                poll,
            ),
            method => Ok(method.best(self, poll)?.into_iter().collect()),
        }
    }

    /// The answer to the puzzle's question, given the least health or total.
    pub(crate) fn answer_from(&self, value: Option<i64>) -> Answer {
        match self.health() {
            Some(health) => Answer::Enough(value.is_some_and(|need| need <= health)),
            None => value.into(),
        }
    }

    fn require_health(&self) -> Result<(), SolveError> {
        let problem = self.problem();
        if problem.has_health() { Ok(()) } else { Err(SolveError::NoHealth { problem }) }
    }
}

/// A best route for each length at which the least health falls. It solves the puzzle again and
/// again, each time with a `max_moves` one below the length of the last route.
fn tradeoff_by_limits(
    puzzle: &Puzzle,
    best: impl Fn(&Puzzle, &mut InterruptPoll) -> Result<Option<Replay>, SolveError>,
    poll: &mut InterruptPoll,
) -> Result<Vec<Replay>, SolveError> {
    let mut routes = Vec::<Replay>::new();
    let mut limited = puzzle.clone();
    while let Some(found) = best(&limited, poll)? {
        routes.pop_if(|longer| longer.value() == found.value());
        routes.push(Replay::of_legal_from(puzzle, found.start(), found.route().clone()));
        let Some(shorter) = (found.route().moves().len() as u64).checked_sub(1) else { break };
        limited = limited.with([Rule::MaxMoves(Some(shorter))]).expect("any limit is valid");
    }
    routes.reverse();
    Ok(routes)
}

/// Why a question got no answer. That there is no route is an answer, not one of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("{problem} has no health; solve(p) answers every problem")]
    NoHealth { problem: Problem },
    #[error(
        "with four moves, {potions} potions are past the search's budget, which always covers 20; \
         use fewer potions, or the moves \"right_down\""
    )]
    TooManyPotions { potions: usize },
    #[error(
        "with four moves, {potions} potions together with a limit on the route's length are past \
         the search's budget; use fewer potions, a lower `max_moves`, or ask for the least health \
         without `max_moves`"
    )]
    TooManyDetours { potions: usize },
    #[error(
        "comparing routes by length on this grid is past the budget of {budget} partial routes; \
         use a lower `max_moves`, or a smaller grid"
    )]
    TooManyWalks { budget: usize },
    #[error(
        "{cells} cells that act once are past the search's limit of 128; remove some potions, \
         switches, or objects that give, take or become"
    )]
    TooManyStates { cells: usize },
    #[error("the search is past its budget{found}")]
    PastBudget { found: Box<str> },
    #[error("this level has too many states to try them all; make it smaller or simpler")]
    TooManyToTry,
    #[error(
        "surviving routes are counted only for moves that cannot loop, such as \"right_down\"; \
                  with others, and with waits or `carries`, there can be infinitely many"
    )]
    NeedsRightDown,
    #[error(
        "counting these routes is past the budget of {budget} pairs of a cell and a health; \
         use a lower `health`, smaller numbers or a smaller grid"
    )]
    TooManyHealths { budget: usize },
    #[error(
        "a trace of {cells} cells is too long to follow; the limit is {limit}, so crop the grid"
    )]
    TraceTooLarge { cells: usize, limit: usize },
}

impl SolveError {
    /// Whether a search gave up because it reached one of its own limits.
    pub fn is_past_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManyPotions { .. }
                | Self::TooManyDetours { .. }
                | Self::TooManyWalks { .. }
                | Self::TooManyStates { .. }
                | Self::PastBudget { .. }
                | Self::TooManyToTry
        )
    }
}

/// `vec![value; len]`. Its pages are touched only if the interrupt, which may be watching the
/// memory in use, allows it.
fn filled<T: Clone>(len: usize, value: T, poll: &mut InterruptPoll) -> Result<Vec<T>, SolveError> {
    let mut items = memory::with_capacity(len)?;
    poll.advance(len)?;
    items.resize(len, value);
    Ok(items)
}
