//! The pieces from which the mistakes are made.

use num_bigint::BigUint;

use crate::{Grid, Move, Never, Problem, Puzzle, Rule};

pub(super) type At = (usize, usize);

/// A grid without walls, from its top left to its bottom right.
pub(super) struct PlainGrid(Grid);

impl PlainGrid {
    pub(super) fn of(grid: &Grid) -> Self {
        Self(grid.clone())
    }

    pub(super) fn rows(&self) -> usize {
        self.0.rows()
    }

    pub(super) fn cols(&self) -> usize {
        self.0.cols()
    }

    pub(super) fn goal(&self) -> At {
        (self.rows() - 1, self.cols() - 1)
    }

    pub(super) fn at(&self, (row, col): At) -> i64 {
        self.0.row(row)[col].number().unwrap_or(0).into()
    }

    /// The cells met by going right wherever `prefers_right(right, below)`.
    pub(super) fn greedy_route(&self, prefers_right: impl Fn(i64, i64) -> bool) -> Vec<i64> {
        let (last_row, last_col) = self.goal();
        let route = std::iter::successors(Some((0, 0)), |&(row, col)| {
            let right = (row, col + 1);
            let below = (row + 1, col);
            let goes_right =
                row == last_row || col < last_col && prefers_right(self.at(right), self.at(below));
            ((row, col) != self.goal()).then_some(if goes_right { right } else { below })
        });
        route.map(|at| self.at(at)).collect()
    }

    /// Fills a table from the goal with `before(least value after, cell)`.
    pub(super) fn backward(&self, before: impl Fn(Option<i64>, i64) -> i64) -> i64 {
        self.backward_by(i64::min, None, before)
    }

    /// Fills a table from the goal, using `choose` to pick between the two next cells. A `border`
    /// stands in for infinity beyond the edges.
    pub(super) fn backward_by(
        &self,
        choose: fn(i64, i64) -> i64,
        border: Option<i64>,
        before: impl Fn(Option<i64>, i64) -> i64,
    ) -> i64 {
        let mut values = vec![border; self.cols() + 1];
        for row in (0..self.rows()).rev() {
            for col in (0..self.cols()).rev() {
                let after = values[col].into_iter().chain(values[col + 1]).reduce(choose);
                let after = after.filter(|_| (row, col) != self.goal());
                values[col] = Some(before(after, self.at((row, col))));
            }
        }
        values[0].unwrap_or_default()
    }

    /// The least health for a walk that lacks one of the four moves.
    pub(super) fn walk_without(&self, missing: Move) -> Option<i64> {
        let moves = Move::STRAIGHT.into_iter().filter(|&by| by != missing).collect();
        let walk = Puzzle::new(self.0.clone(), Problem::SafeWalk).ok()?;
        walk.with([Rule::Moves(Some(moves))]).ok()?.min_health(&Never).ok()?
    }

    /// Goes forward from the start, and keeps for each cell only the arrival with the least
    /// `rank(need, sum)`. A tie goes to the arrival from above.
    pub(super) fn forward(&self, rank: impl Fn(i64, i64) -> (i64, i64)) -> i64 {
        let mut arrivals: Vec<Option<(i64, i64)>> = vec![None; self.cols() + 1];
        arrivals[1] = Some((1, 0));
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                let cell = self.at((row, col));
                let entered = arrivals[col + 1]
                    .into_iter()
                    .chain(arrivals[col])
                    .map(|(need, sum)| (need.max(1 - sum - cell), sum + cell));
                arrivals[col + 1] = entered.min_by_key(|&(need, sum)| rank(need, sum));
            }
        }
        arrivals[self.cols()].map_or(0, |(need, _)| need)
    }

    /// The true least loss of a walk with four moves.
    pub(super) fn least_loss(&self) -> i64 {
        let walk = Puzzle::new(self.0.clone(), Problem::SafeWalk).ok();
        walk.and_then(|walk| walk.min_health(&Never).ok()?).map_or(0, |health| health - 1)
    }

    /// Counts routes forward, except where a cell is given its count `outright`.
    pub(super) fn count(&self, outright: fn(&Self, At) -> Option<u8>) -> BigUint {
        let mut counts = vec![BigUint::ZERO; self.cols() + 1];
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                counts[col + 1] = outright(self, (row, col))
                    .map_or_else(|| &counts[col] + &counts[col + 1], Into::into);
            }
        }
        counts.swap_remove(self.cols())
    }
}
