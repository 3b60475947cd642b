//! Puzzles made to order.

mod dungeon;
mod error;
mod walk;

use std::ops::RangeInclusive;

pub use error::DesignError;

use crate::interrupt::InterruptPoll;
use crate::{Answer, Cell, Grid, Interrupt, Mistake, Problem, Puzzle, Random};

const MAX_CELLS: usize = 250_000;

/// The cells that may be drawn, over all attempts: a second or two.
const BUDGET: usize = 12_000_000;

/// What a puzzle should be like.
///
/// ```
/// use dungeon_core::{Design, Never, Problem, Random};
///
/// let order = Design::new(Problem::Dungeon, 6, 6, 12..=12);
/// let order = order.one_route(true).defeats("greedy".parse()?);
/// assert_eq!(order.build(&mut Random::new(1), &Never)?.min_health(&Never)?, Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Design {
    problem: Problem,
    rows: usize,
    cols: usize,
    min_health: RangeInclusive<i64>,
    cells: Option<RangeInclusive<i64>>,
    one_route: bool,
    defeats: Vec<Mistake>,
}

impl Design {
    /// A dungeon or a Safe Walk of this size, whose least health is in this range.
    pub fn new(
        problem: Problem,
        rows: usize,
        cols: usize,
        min_health: RangeInclusive<i64>,
    ) -> Self {
        Self { problem, rows, cols, min_health, cells: None, one_route: false, defeats: Vec::new() }
    }

    /// The numbers that a dungeon's cells may have; by default −9 to 9.
    #[must_use]
    pub fn cells(self, cells: RangeInclusive<i64>) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// Whether one route alone may survive a dungeon on its least health.
    #[must_use]
    pub fn one_route(self, one_route: bool) -> Self {
        Self { one_route, ..self }
    }

    /// Adds a mistake that must get the least health wrong.
    #[must_use]
    pub fn defeats(mut self, mistake: Mistake) -> Self {
        self.defeats.push(mistake);
        self
    }

    /// Makes such a puzzle. Each property is verified by the solvers, and the least health is its
    /// expected answer.
    pub fn build(
        &self,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Puzzle, DesignError> {
        let healths = self.possible_healths()?;
        let area = self.rows * self.cols;
        let mut poll = InterruptPoll::new(interrupt);
        // The first mistake that no attempt has yet defeated along with all those before it.
        let mut undefeated = None;
        for attempt in 0..BUDGET / (area + 30) {
            poll.advance(16 * area)?;
            let health = random.between(healths.clone());
            let grid = if self.problem.has_potions() {
                dungeon::draw(self, health, attempt, random)
            } else {
                walk::draw(self, health, random)
            };

            let Some(puzzle) = grid.and_then(|grid| Puzzle::new(grid, self.problem).ok()) else {
                continue;
            };
            let answer = puzzle.answer(interrupt)?;
            if !answer.number().is_some_and(|least| self.min_health.contains(&least))
                || self.one_route && puzzle.surviving_routes(interrupt)? != Answer::Number(1)
            {
                continue;
            }
            match self
                .defeats
                .iter()
                .position(|mistake| mistake.variant_answer(&puzzle, 0) == answer)
            {
                None => return Ok(puzzle.expecting(Some(answer))),
                right => undefeated = undefeated.max(right),
            }
        }
        Err(match undefeated {
            Some(index) => DesignError::MistakeTooHard { name: self.defeats[index].name() },
            None if self.one_route => DesignError::OneRouteTooHard,
            None => DesignError::HealthTooHard,
        })
    }

    fn cell_range(&self) -> (i64, i64) {
        self.cells.clone().map_or((-9, 9), RangeInclusive::into_inner)
    }

    /// The wanted healths that some such puzzle could have, or why there are none.
    fn possible_healths(&self) -> Result<RangeInclusive<i64>, DesignError> {
        if Grid::area(self.rows, self.cols)? > MAX_CELLS {
            return Err(DesignError::TooLarge);
        }
        let (low, high) = self.cell_range();
        let length = (self.rows + self.cols - 1) as i64;
        Cell::new(low).and(Cell::new(high))?;
        let (least, most) = match self.problem.has_potions() {
            _ if !self.problem.has_health() => {
                return Err(DesignError::NoHealth { problem: self.problem });
            }
            true if low > high => return Err(DesignError::EmptyRange { key: "cells" }),
            true => (1 + length * (-high).max(0), 1 + length * (-low).max(0)),
            false if self.cells.is_some() => return Err(DesignError::DungeonOnly { key: "cells" }),
            false if self.one_route => return Err(DesignError::DungeonOnly { key: "one_route" }),
            false => (1, 1 + length),
        };
        if self.min_health.is_empty() {
            return Err(DesignError::EmptyRange { key: "min_health" });
        }
        let healths = least.max(*self.min_health.start())..=most.min(*self.min_health.end());
        if healths.is_empty() {
            return Err(DesignError::HealthOutOfReach { least, most });
        }

        let has_choice = self.rows > 1 && self.cols > 1;
        let all_routes_tie = *healths.start() == most;
        if self.one_route && has_choice && all_routes_tie {
            return Err(DesignError::RoutesTie);
        }
        for mistake in &self.defeats {
            let name = mistake.name();
            if mistake.problem() != self.problem {
                return Err(DesignError::OtherProblem { name, problem: mistake.problem() });
            }
            if mistake.recipe.needs_choice && (!has_choice || all_routes_tie) {
                return Err(DesignError::NoChoice { name });
            }
        }
        Ok(healths)
    }
}
