//! What each judge allows. Every case stays inside it, so that a right solution never fails.

use std::ops::RangeInclusive;

use crate::mistakes::solved;
use crate::{Answer, Cell, Grid, Never, Problem, Puzzle, Rule, Rules};

const LARGEST_ANSWER: i64 = 2_000_000_000;

pub(super) type Rows = Vec<Vec<i64>>;

#[derive(Clone, Debug)]
pub(super) struct Limits {
    pub(super) problem: Problem,
    pub(super) side: usize,
    pub(super) cells: RangeInclusive<i64>,
}

impl Limits {
    pub(super) fn of(problem: Problem, max_side: Option<usize>) -> Self {
        let judge = &problem.description().judge;
        let side = judge.side.min(max_side.unwrap_or(judge.side));
        Self { problem, side, cells: judge.cells.clone() }
    }

    /// The cases that the judge allows on these cells, each with its answer. A Safe Walk has up
    /// to three: with the health that is just enough, one less, and one more.
    pub(super) fn cases(&self, rows: &Rows) -> Vec<Puzzle> {
        let Some(puzzle) = self.puzzle(rows) else { return Vec::new() };
        if !self.problem.takes_health() {
            let case = solved(puzzle);
            let answer = case.expected().and_then(Answer::number);
            return Vec::from_iter(
                answer.is_some_and(|answer| answer <= LARGEST_ANSWER).then_some(case),
            );
        }
        let least = puzzle.min_health(&Never).ok().flatten().unwrap_or(1);
        let healths = [least, least - 1, least + 1].into_iter();
        healths.filter_map(|health| self.walk(&puzzle, health)).collect()
    }

    fn puzzle(&self, rows: &Rows) -> Option<Puzzle> {
        let grid = Grid::from_numbers(rows).ok()?;
        let fits = grid.rows().max(grid.cols()) <= self.side
            && rows.iter().flatten().all(|cell| self.cells.contains(cell));
        Puzzle::new(grid, Rules::new(self.problem)).ok().filter(|_| fits)
    }

    /// A Safe Walk with this health, if the judge allows it.
    pub(super) fn walk(&self, puzzle: &Puzzle, health: i64) -> Option<Puzzle> {
        let span = (puzzle.grid().rows() + puzzle.grid().cols()) as i64;
        let is_allowed = span > 2 && (1..=span).contains(&health);
        puzzle.clone().with([Rule::Health(Some(health))]).ok().filter(|_| is_allowed).map(solved)
    }
}

pub(super) fn rows_of(puzzle: &Puzzle) -> Rows {
    let number = |cell: &Cell| cell.number().unwrap_or(0).into();
    puzzle.grid().iter_rows().map(|row| row.iter().map(number).collect()).collect()
}

pub(super) fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}
