//! A table with the answer from each cell.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{SolveError, filled};
use crate::interrupt::InterruptPoll;
use crate::{Answer, Grid, Position};

/// Marks a cell without a number. No real value comes near it.
const BLANK: i64 = i64::MIN;

/// For each cell, the answer if the knight started there: the health needed before entering it, or
/// the least cost or the number of routes from it. [`Puzzle::distances`](crate::Puzzle::distances)
/// has this form too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DpTable {
    cols: usize,
    numbers: Vec<i64>,
    /// Counts that do not fit `numbers`, by row and then by column.
    big: BTreeMap<usize, Vec<Option<BigUint>>>,
}

impl DpTable {
    pub(crate) fn blank(grid: &Grid, poll: &mut InterruptPoll) -> Result<Self, SolveError> {
        let numbers = filled(grid.cells().len(), BLANK, poll)?;
        Ok(Self { cols: grid.cols(), numbers, big: BTreeMap::new() })
    }

    pub(crate) fn set(&mut self, index: usize, number: i64) {
        self.numbers[index] = number;
    }

    pub(super) fn set_count(&mut self, index: usize, count: &BigUint) {
        if let Ok(number) = count.try_into() {
            return self.set(index, number);
        }
        let row = self.big.entry(index / self.cols).or_insert_with(|| vec![None; self.cols]);
        row[index % self.cols] = Some(count.clone());
    }

    pub(crate) fn number(&self, index: usize) -> Option<i64> {
        Some(self.numbers[index]).filter(|&number| number != BLANK)
    }

    #[inline]
    pub(crate) fn at(&self, position: Position) -> Option<i64> {
        self.number(position.row * self.cols + position.col)
    }

    /// The height, which is the grid's.
    pub fn rows(&self) -> usize {
        self.numbers.len() / self.cols
    }

    /// The width, which is the grid's.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The value at `position`, unless the goal is out of reach from there.
    pub fn get(&self, position: Position) -> Option<Answer> {
        let Position { row, col } = position;
        if row >= self.rows() || col >= self.cols {
            return None;
        }
        match self.number(row * self.cols + col) {
            Some(number) => Some(Answer::Number(number)),
            None => self.big.get(&row)?[col].clone().map(Answer::count),
        }
    }
}
