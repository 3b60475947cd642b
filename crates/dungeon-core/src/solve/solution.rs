//! A solved puzzle, whose route and table are computed only if they are needed.

use std::sync::OnceLock;

use super::method::by_kernel;
use super::{DpTable, Method, Replay, SolveError, counting, four, level, right_down};
use crate::interrupt::InterruptPoll;
use crate::{Answer, Interrupt, Puzzle};

/// A puzzle with its answer. The route and the table are worked out when first asked for.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    method: Method,
    answer: Answer,
    value: Option<i64>,
    /// A best route that was found along with the value, and that may be longer than it need be.
    found: Option<Replay>,
    replay: OnceLock<Option<Replay>>,
    table: OnceLock<Option<DpTable>>,
}

impl Solution {
    pub(super) fn find(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Self, SolveError> {
        let method = Method::for_puzzle(puzzle);
        let table = OnceLock::new();
        let mut found = None;
        let value = match method {
            Method::RightDown => method.value(puzzle, None, poll)?,
            Method::Four if !four::route_is_cheap(puzzle.grid()) => {
                method.value(puzzle, None, poll)?
            }
            Method::Table if let Some(value) = by_kernel(puzzle, None, poll) => value?,
            Method::Table if puzzle.max_moves().is_none() => {
                let table = cached(&table, || level::table::table(puzzle, poll).map(Some))?;
                table.and_then(|table| level::table::best_start(puzzle, table))
            }
            // The others find the route for little more than the value, so it is kept.
            _ => {
                found = method.any_best(puzzle, poll)?;
                found.as_ref().map(Replay::value)
            }
        };
        let answer = method.answer(puzzle, poll, |_| Ok(value))?;
        Ok(Self {
            puzzle: puzzle.clone(),
            method,
            answer,
            value,
            found,
            replay: OnceLock::new(),
            table,
        })
    }

    /// The puzzle that was solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The answer to the puzzle's question.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The least starting health, if the problem has health and there is a route.
    pub fn min_health(&self) -> Option<i64> {
        self.value.filter(|_| self.puzzle.problem().has_health())
    }

    /// A best route with its steps, even if the `health` rule is too little for
    /// it. A count has none.
    ///
    /// The same puzzle always gives the same route. With right and down it steps to the neighbour
    /// that needs less, right if they are equal. Otherwise it is a shortest of the best routes,
    /// wherever a small budget settles that.
    pub fn best(&self, interrupt: &dyn Interrupt) -> Result<Option<&Replay>, SolveError> {
        let puzzle = &self.puzzle;
        let poll = &mut InterruptPoll::new(interrupt);
        cached(&self.replay, || {
            let found = match (self.method, &self.found) {
                _ if self.value.is_none() => None,
                (_, Some(found)) => Some(found.clone()),
                (Method::Table, _)
                    if puzzle.max_moves().is_none()
                        && let Some(table) = self.table(interrupt)? =>
                {
                    level::best_route(puzzle, table, poll)?
                }
                (method, _) => method.any_best(puzzle, poll)?,
            };
            found.map(|found| self.method.shortened(found, poll)).transpose()
        })
    }

    /// The value of each cell. Where cells act once, as potions do with four moves, or change or
    /// carry, there is no such table, since what a cell needs depends on how he comes to it.
    pub fn table(&self, interrupt: &dyn Interrupt) -> Result<Option<&DpTable>, SolveError> {
        let puzzle = &self.puzzle;
        let poll = &mut InterruptPoll::new(interrupt);
        cached(&self.table, || match self.method {
            Method::RightDown => right_down::table(puzzle, poll).map(Some),
            Method::Counting => counting::table(puzzle, poll).map(Some),
            Method::Four | Method::FourLimited => four::table(puzzle, poll).map(Some),
            Method::LevelCounting => counting::level_table(puzzle, poll).map(Some),
            Method::Table => level::table::table(puzzle, poll).map(Some),
            Method::Potions | Method::Search => Ok(None),
        })
    }
}

/// Everything else follows from the puzzle.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }
}

fn cached<T>(
    slot: &OnceLock<Option<T>>,
    work_out: impl FnOnce() -> Result<Option<T>, SolveError>,
) -> Result<Option<&T>, SolveError> {
    if let Some(known) = slot.get() {
        return Ok(known.as_ref());
    }
    let found = work_out()?;
    Ok(slot.get_or_init(|| found).as_ref())
}
