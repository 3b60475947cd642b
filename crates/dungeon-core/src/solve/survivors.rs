//! Counting the right-and-down routes that survive.
//!
//! Going forward, each cell keeps how many routes arrive with each health. Two bounds keep those
//! lists short: a health below the cell's need is dropped, and all those on which every way
//! onward survives are merged into one.
//!
//! # Complexity
//! In proportion to the pairs of a cell and a health, which can grow exponentially.

use num_bigint::BigUint;

use super::level::counts;
use super::{Method, Scoring, SolveError, filled, right_down};
use crate::interrupt::InterruptPoll;
use crate::{Answer, Interrupt, Move, Position, Puzzle};

const BUDGET: usize = 30_000_000;

/// Numbers of routes, by rising health.
type Arrivals = Vec<(i64, BigUint)>;

impl Puzzle {
    /// How many routes survive on the `health` rule, or else on the least health.
    ///
    /// ```
    /// use dungeon_core::{Answer, Grid, Never, Puzzle};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, 0, 0], [-1, 0, 0]])?);
    /// assert_eq!(puzzle.surviving_routes(&Never)?, Answer::Number(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn surviving_routes(&self, interrupt: &dyn Interrupt) -> Result<Answer, SolveError> {
        self.require_health()?;
        let sweep = self.sweep().ok_or(SolveError::NeedsRightDown)?;
        let poll = &mut InterruptPoll::new(interrupt);
        if Method::for_puzzle(self) == Method::RightDown {
            return count(self, poll).map(Answer::count);
        }
        let health = match self.health() {
            Some(health) => Some(health),
            None => self.min_health(interrupt)?,
        };
        match health {
            Some(health) => counts::survivors(self, sweep, health, poll).map(Answer::count),
            None => Ok(Answer::Number(0)),
        }
    }
}

fn count(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<BigUint, SolveError> {
    let grid = puzzle.grid();
    let scoring = Scoring::of(puzzle);
    let start = puzzle.start();
    let goal = puzzle.goal();
    let needs = right_down::table(puzzle, poll)?;
    let Some(least) = needs.number(grid.index_of(start)) else { return Ok(BigUint::ZERO) };
    let ample = ample_health(puzzle, |index| needs.number(index).is_some(), poll)?;

    let mut columns: Vec<Arrivals> = filled(grid.cols(), Vec::new(), poll)?;
    columns[start.col].push((puzzle.health().unwrap_or(least), 1u8.into()));
    let mut work = 0;
    for row in start.row..=goal.row {
        for col in start.col..=goal.col {
            let index = grid.index_of(Position::new(row, col));
            let mut arrivals = std::mem::take(&mut columns[col]);
            let (Some(need), Some(cost)) = (needs.number(index), scoring.cost(grid.cells()[index]))
            else {
                continue;
            };
            if col > start.col {
                arrivals.extend_from_slice(&columns[col - 1]);
            }
            columns[col] = enter(arrivals, need..=ample[index], cost);
            let words =
                columns[col].first().map_or(0, |(_, routes)| routes.iter_u64_digits().len());
            let spent = columns[col].len().saturating_sub(1) * (1 + words / 2);
            work += spent;
            if work > BUDGET {
                return Err(SolveError::TooManyHealths { budget: BUDGET });
            }
            poll.advance(16 * (1 + spent))?;
        }
    }
    Ok(columns[goal.col].iter().map(|(_, routes)| routes).sum())
}

/// The arrivals after they have paid for a cell. Healths below the range are dropped, and those
/// above it are merged.
fn enter(mut arrivals: Arrivals, matters: std::ops::RangeInclusive<i64>, cost: i64) -> Arrivals {
    arrivals.retain(|(health, _)| health >= matters.start());
    for (health, _) in &mut arrivals {
        *health = (*health).min(*matters.end()) - cost;
    }
    // The stable sort merges the two sorted halves in linear time.
    arrivals.sort_by_key(|&(health, _)| health);
    arrivals.dedup_by(|(health, routes), (kept_health, kept)| {
        let same = health == kept_health;
        if same {
            *kept += &*routes;
        }
        same
    });
    arrivals
}

/// For each cell that `leads_to_goal`, the health on which every route from it survives.
fn ample_health(
    puzzle: &Puzzle,
    leads_to_goal: impl Fn(usize) -> bool,
    poll: &mut InterruptPoll,
) -> Result<Vec<i64>, SolveError> {
    let grid = puzzle.grid();
    let scoring = Scoring::of(puzzle);
    let mut ample = filled(grid.cells().len(), scoring.at_end(), poll)?;
    for index in (0..ample.len()).rev().filter(|&index| leads_to_goal(index)) {
        let next = [Move::Right, Move::Down].map(|by| grid.position_of(index).moved(by));
        let onward =
            next.into_iter().filter(|&at| grid.contains(at)).map(|at| ample[grid.index_of(at)]);
        let cost = scoring.cost(grid.cells()[index]).unwrap_or(0);
        ample[index] = scoring.before(cost, onward.max().unwrap_or(scoring.at_end()));
        poll.advance(4)?;
    }
    Ok(ample)
}
