//! Puzzles made to order.

mod dungeon;
mod error;
mod feasibility;
mod walk;

use std::ops::RangeInclusive;

pub use error::DesignError;

use crate::interrupt::Pace;
use crate::{Answer, Interrupt, Mistake, Problem, Puzzle, Random, Rules};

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

/// A demand that an attempt did not meet, in the order in which they are verified.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    Health,
    OneRoute,
    /// By its place in `defeats`.
    Mistake(usize),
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
        let mut pace = Pace::new(interrupt);
        let mut nearest = Miss::Health;
        for attempt in 0..BUDGET / (area + 30) {
            pace.advance(16 * area)?;
            let health = random.between(healths.clone());
            let grid = match self.problem {
                Problem::Dungeon => dungeon::draw(self, health, attempt, random),
                _ => walk::draw(self, health, random),
            };
            let rules = Rules::new(self.problem);
            let Some(puzzle) = grid.and_then(|grid| Puzzle::new(grid, rules).ok()) else {
                continue;
            };
            match self.verify(&puzzle, interrupt)? {
                Ok(answer) => return Ok(puzzle.expecting(Some(answer))),
                Err(miss) => nearest = nearest.max(miss),
            }
        }
        Err(match nearest {
            Miss::Mistake(index) => {
                DesignError::MistakeTooHard { name: self.defeats[index].name() }
            }
            _ if self.one_route => DesignError::OneRouteTooHard,
            _ => DesignError::HealthTooHard,
        })
    }

    /// The puzzle's answer, or the first demand that it does not meet.
    fn verify(
        &self,
        puzzle: &Puzzle,
        interrupt: &dyn Interrupt,
    ) -> Result<Result<Answer, Miss>, DesignError> {
        let answer = puzzle.answer(interrupt)?;
        if !answer.number().is_some_and(|least| self.min_health.contains(&least)) {
            return Ok(Err(Miss::Health));
        }
        if self.one_route && puzzle.surviving_routes(interrupt)? != Answer::Number(1) {
            return Ok(Err(Miss::OneRoute));
        }
        let is_right = |mistake: &Mistake| mistake.variant_answer(puzzle, 0) == answer;
        Ok(self.defeats.iter().position(is_right).map(Miss::Mistake).map_or(Ok(answer), Err))
    }

    fn cell_range(&self) -> (i64, i64) {
        self.cells.clone().map_or((-9, 9), RangeInclusive::into_inner)
    }
}
