//! How an answer comes about, as data.

mod arithmetic;
mod backward;
mod journey;
mod level;
mod outward;

use crate::interrupt::InterruptPoll;
use crate::solve::Method;
use crate::{Answer, Interrupt, Position, Puzzle, Solution, SolveError};

/// A solution with its working: each cell as the solver settles it, and then the route.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    solution: Solution,
    method: String,
    entries: Vec<TraceEntry>,
    journey: Vec<TraceEntry>,
}

/// One step of a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceEntry {
    stage: String,
    position: Position,
    value: Option<Answer>,
    text: String,
    remark: &'static str,
    sources: Vec<Position>,
}

impl Puzzle {
    /// Solves the puzzle and explains how, for a grid of up to [`Trace::MAX_CELLS`].
    ///
    /// ```
    /// use dungeon_core::{Grid, Never, Puzzle};
    ///
    /// let trace = Puzzle::from(Grid::from_numbers([[0, -3], [-10, 0]])?).trace(&Never)?;
    /// assert_eq!(trace.entries()[3].text(), "need[0][0] = max(1, min(11, 4) − 0) = 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(&self, interrupt: &dyn Interrupt) -> Result<Trace, SolveError> {
        let cells = self.grid().cells().len();
        if cells > Trace::MAX_CELLS {
            return Err(SolveError::TraceTooLarge { cells, limit: Trace::MAX_CELLS });
        }
        let solution = self.solve(interrupt)?;
        let journey = solution.best(interrupt)?.map(journey::entries).unwrap_or_default();
        let (method, entries) = match (solution.table(interrupt)?, Method::for_puzzle(self)) {
            (None, Method::Potions) => (journey::POTIONS.to_owned(), Vec::new()),
            (None, _) => (level::SEARCH.to_owned(), Vec::new()),
            (Some(table), Method::RightDown | Method::Counting) => {
                (backward::method(self), backward::entries(self, table))
            }
            (Some(table), Method::Table | Method::LevelCounting) => {
                (level::method(self), level::entries(self, table))
            }
            (Some(table), _) => (
                outward::method(self),
                outward::entries(self, table, &mut InterruptPoll::new(interrupt))?,
            ),
        };
        Ok(Trace { solution, method, entries, journey })
    }
}

impl Trace {
    /// The largest grid that can be traced.
    pub const MAX_CELLS: usize = 10_000;

    /// What is explained.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// A few sentences on what the table means and how it is filled.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The cells of the table, in the order in which they are settled. Where cells act
    /// once there is no table, and so none.
    pub fn entries(&self) -> &[TraceEntry] {
        &self.entries
    }

    /// The cells of the best route, each with the health or the total after it.
    pub fn journey(&self) -> &[TraceEntry] {
        &self.journey
    }
}

impl TraceEntry {
    /// The heading of the run of entries that this one is in, such as "The last row".
    pub fn stage(&self) -> &str {
        &self.stage
    }

    /// The cell.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Its value, unless the goal is out of reach from it.
    pub fn value(&self) -> Option<&Answer> {
        self.value.as_ref()
    }

    /// The arithmetic.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What follows the arithmetic, such as "; the door opens", if the entry changes its cell.
    pub fn remark(&self) -> &str {
        self.remark
    }

    /// The cells whose values went into this one.
    pub fn sources(&self) -> &[Position] {
        &self.sources
    }
}
