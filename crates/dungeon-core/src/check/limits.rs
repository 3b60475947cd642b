//! What each judge allows. Every case stays inside it, so that a right solution never fails.

use std::ops::RangeInclusive;

use crate::mistakes::solved;
use crate::{Answer, Grid, Never, Problem, Puzzle, Rule, Rules};

pub(super) type Rows = Vec<Vec<i64>>;

#[derive(Clone, Debug)]
pub(super) struct Limits {
    pub(super) problem: Problem,
    pub(super) side: usize,
    pub(super) cells: RangeInclusive<i64>,
}

impl Limits {
    pub(super) fn of(problem: Problem, max_side: Option<usize>) -> Self {
        let (side, cells) = match problem {
            Problem::Dungeon => (200, -1000..=1000),
            Problem::SafeWalk => (50, 0..=1),
            Problem::MinPathSum => (200, 0..=200),
            Problem::UniquePaths => (100, 0..=1),
        };
        Self { problem, side: side.min(max_side.unwrap_or(side)), cells }
    }

    /// The cases that the judge allows on these cells, each with its answer. A Safe Walk has up
    /// to three: with the health that is just enough, one less, and one more.
    pub(super) fn cases(&self, rows: &Rows) -> Vec<Puzzle> {
        let fits = |grid: &Grid| {
            grid.rows().max(grid.cols()) <= self.side
                && rows.iter().flatten().all(|cell| self.cells.contains(cell))
        };
        let puzzle = Grid::from_numbers(rows)
            .ok()
            .filter(fits)
            .and_then(|grid| Puzzle::new(grid, Rules::new(self.problem)).ok());
        let Some(puzzle) = puzzle else { return Vec::new() };
        if self.problem != Problem::SafeWalk {
            let is_small = |case: &Puzzle| {
                case.expected()
                    .and_then(Answer::number)
                    .is_some_and(|answer| answer <= 2_000_000_000)
            };
            return Some(solved(puzzle)).into_iter().filter(is_small).collect();
        }
        let least = puzzle.min_health(&Never).ok().flatten().unwrap_or(1);
        let healths = [least, least - 1, least + 1].into_iter();
        healths.filter_map(|health| self.walk(&puzzle, health)).collect()
    }

    /// A Safe Walk with this health, if the judge allows it.
    pub(super) fn walk(&self, puzzle: &Puzzle, health: i64) -> Option<Puzzle> {
        let span = (puzzle.grid().rows() + puzzle.grid().cols()) as i64;
        let is_allowed = span > 2 && (1..=span).contains(&health);
        puzzle.clone().with([Rule::Health(Some(health))]).ok().filter(|_| is_allowed).map(solved)
    }
}

pub(super) fn rows_of(puzzle: &Puzzle) -> Rows {
    puzzle
        .grid()
        .iter_rows()
        .map(|row| row.iter().map(|cell| cell.number().unwrap_or(0).into()).collect())
        .collect()
}

pub(super) fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}
