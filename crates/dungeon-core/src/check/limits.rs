//! What LeetCode allows for each problem. Every case stays inside it, so that a right solution
//! never fails.

use std::ops::RangeInclusive;

use crate::mistakes::solved;
use crate::{Answer, Cell, Grid, Never, Problem, Puzzle, Rule};

const LARGEST_ANSWER: i64 = 2_000_000_000;
/// The most potions in a case whose routes can loop, since each can double the work of any
/// solution.
const MOST_POTIONS: usize = 8;

pub(super) type Rows = Vec<Vec<i64>>;

#[derive(Clone, Debug)]
pub(super) struct Limits {
    pub(super) problem: Problem,
    pub(super) side: usize,
    pub(super) cells: RangeInclusive<i64>,
    /// A variant's rules. There are none for the usual problem.
    pub(super) rules: Vec<Rule>,
}

impl Limits {
    pub(super) fn of(problem: Problem, max_side: Option<usize>) -> Self {
        let leetcode = &problem.description().leetcode;
        let side = leetcode.side.min(max_side.unwrap_or(leetcode.side));
        Self { problem, side, cells: leetcode.cells.clone(), rules: Vec::new() }
    }

    /// These limits without a variant's rules.
    pub(super) fn usual(&self) -> Self {
        Self { rules: Vec::new(), ..self.clone() }
    }

    /// The cases that LeetCode allows on these cells, each with its answer. A Safe Walk has up
    /// to three: with the health that is just enough, one less, and one more.
    pub(super) fn cases(&self, rows: &Rows) -> Vec<Puzzle> {
        let Some(puzzle) = self.puzzle(rows) else { return Vec::new() };
        if !self.problem.takes_health() || puzzle.health().is_some() {
            let fits = |answer: &Answer| match answer {
                Answer::NoRoute | Answer::Enough(_) => true,
                _ => answer.number().is_some_and(|answer| answer <= LARGEST_ANSWER),
            };
            let case = solved(puzzle);
            return if case.expected().is_some_and(fits) { vec![case] } else { Vec::new() };
        }
        let least = puzzle.min_health(&Never).ok().flatten().unwrap_or(1);
        let healths = [least, least - 1, least + 1].into_iter();
        healths.filter_map(|health| self.walk(&puzzle, health)).collect()
    }

    fn puzzle(&self, rows: &Rows) -> Option<Puzzle> {
        let grid = Grid::from_numbers(rows).ok()?;
        let fits = grid.rows().max(grid.cols()) <= self.side
            && rows.iter().flatten().all(|cell| self.cells.contains(cell))
            && (!self.problem.counts_routes() || counts_fit(rows));
        let puzzle =
            Puzzle::new(grid, self.problem).ok().filter(|_| fits)?.with(&self.rules).ok()?;
        let has_potions = puzzle.can_loop() && self.problem.has_potions();
        (!has_potions
            || puzzle.grid().numbers().filter(|&number| number > 0).count() <= MOST_POTIONS)
            .then_some(puzzle)
    }

    /// A Safe Walk with this health, if LeetCode allows it.
    pub(super) fn walk(&self, puzzle: &Puzzle, health: i64) -> Option<Puzzle> {
        let span = (puzzle.grid().rows() + puzzle.grid().cols()) as i64;
        let is_allowed = span > 2 && (1..=span).contains(&health);
        puzzle.clone().with([Rule::Health(Some(health))]).ok().filter(|_| is_allowed).map(solved)
    }
}

/// Whether the counts of routes stay as small as in LeetCode's tests, even in dead ends. There,
/// counting from the start fits in 32 bits, and counting from the goal fits in 64.
fn counts_fit(rows: &Rows) -> bool {
    let turned: Rows = rows.iter().rev().map(|row| row.iter().rev().copied().collect()).collect();
    largest_count(rows) <= i32::MAX as u64 && largest_count(&turned) <= i64::MAX as u64
}

/// The most routes that lead from the top left corner to any one cell.
fn largest_count(rows: &Rows) -> u64 {
    let mut counts = vec![0u64; rows[0].len()];
    counts[0] = 1;
    let mut largest = 0;
    for row in rows {
        let mut from_left = 0;
        for (count, &cell) in counts.iter_mut().zip(row) {
            *count = if cell == 0 { count.saturating_add(from_left) } else { 0 };
            from_left = *count;
            largest = largest.max(*count);
        }
    }
    largest
}

pub(super) fn rows_of(puzzle: &Puzzle) -> Rows {
    let number = |cell: &Cell| cell.number().unwrap_or(0).into();
    puzzle.grid().iter_rows().map(|row| row.iter().map(number).collect()).collect()
}

pub(super) fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}
