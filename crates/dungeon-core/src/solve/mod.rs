//! The solvers, and the choice among them.

mod counting;
mod dp_table;
mod error;
pub(crate) mod four;
mod kernels;
mod method;
mod potions;
mod replay;
pub(crate) mod right_down;
mod scoring;
mod solution;
mod survivors;

pub use dp_table::DpTable;
pub use error::SolveError;
pub use replay::{Replay, Step};
pub(crate) use scoring::Scoring;
pub use solution::Solution;

use self::method::Method;
use crate::interrupt::Pace;
use crate::{Answer, Interrupt, Puzzle, Route};

/// A route to the goal, and the health that it needs or its total.
struct Plan {
    value: i64,
    route: Route,
}

impl Plan {
    fn along(puzzle: &Puzzle, route: Route) -> Self {
        Self { value: replay::value_along(puzzle, &route), route }
    }
}

impl Puzzle {
    /// The answer alone, by the fastest path.
    pub fn answer(&self, interrupt: &dyn Interrupt) -> Result<Answer, SolveError> {
        let pace = &mut Pace::new(interrupt);
        match Method::for_puzzle(self) {
            Method::Counting => counting::count(self, pace),
            method => Ok(self.answer_from(method.value(self, self.health(), pace)?)),
        }
    }

    /// The same answer without the tuned kernels, to check or time them against.
    pub fn textbook_answer(&self, interrupt: &dyn Interrupt) -> Result<Answer, SolveError> {
        let pace = &mut Pace::new(interrupt);
        match Method::for_puzzle(self) {
            Method::Counting => counting::count(self, pace),
            method => Ok(self.answer_from(method.textbook_value(self, pace)?)),
        }
    }

    /// The least starting health, whatever the `health` rule says, or `None` if there is no route.
    pub fn min_health(&self, interrupt: &dyn Interrupt) -> Result<Option<i64>, SolveError> {
        self.require_health()?;
        Method::for_puzzle(self).value(self, None, &mut Pace::new(interrupt))
    }

    /// The answer, with a route and a table to be had on request.
    pub fn solve(&self, interrupt: &dyn Interrupt) -> Result<Solution, SolveError> {
        Solution::find(self, &mut Pace::new(interrupt))
    }

    /// A best route for each length at which less health becomes enough, shortest first.
    ///
    /// ```
    /// use dungeon_core::{Grid, Never, Problem, Puzzle, Rules};
    ///
    /// let grid = Grid::from_numbers([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]])?;
    /// let routes = Puzzle::new(grid, Rules::new(Problem::SafeWalk))?.tradeoff(&Never)?;
    /// let pairs = routes.iter().map(|best| (best.route().moves().len(), best.min_health()));
    /// assert!(pairs.eq([(5, Some(2)), (7, Some(1))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tradeoff(&self, interrupt: &dyn Interrupt) -> Result<Vec<Replay>, SolveError> {
        self.require_health()?;
        let pace = &mut Pace::new(interrupt);
        let plans = match Method::for_puzzle(self) {
            Method::Four | Method::FourLimited => four::tradeoff(self, pace)?,
            Method::Potions => potions::tradeoff(self, pace)?,
            method => method.plan(self, pace)?.into_iter().collect(),
        };
        Ok(plans.into_iter().map(|plan| Replay::of_legal(self, plan.route)).collect())
    }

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
