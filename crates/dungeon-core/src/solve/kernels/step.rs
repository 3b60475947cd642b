//! The recurrence that the kernels use where there are several ends, a cost for moves or a cap.
//!
//! A cell's value is the health that the knight needs before the *move* into it, counted from the
//! floor:
//!
//! ```text
//! value = max(move_cost, after + cost + move_cost)
//! ```
//!
//! `after` is the least value among the next cells, or 0 on a goal. If `after` is above the cap, or
//! the cell is a wall, the value is [`FAR`]. There are no branches, so the compiler can vectorise
//! it.

use crate::solve::Scoring;
use crate::{Cell, Puzzle};

/// Every real value is nearer 0 than this.
pub(super) const MOST: i32 = 1 << 29;
/// Stands for "out of reach".
pub(super) const FAR: i32 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) move_cost: i32,
    /// At most [`MOST`], so that what is far stays far.
    pub(super) cap: i32,
    /// All ones if a cell's number is a gain, so that `cell ^ negation` and a carry negate it
    /// without a branch.
    negation: i32,
    /// The lowest that a value can be.
    least: i32,
}

impl Step {
    /// For a puzzle whose values fit.
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let scoring = Scoring::of(puzzle);
        let move_cost = puzzle.move_cost() as i32;
        let cap = (scoring.cap - scoring.at_end()).min(MOST.into()) as i32;
        Self {
            move_cost,
            cap,
            negation: -i32::from(scoring.gains),
            least: scoring.floor.map_or(i32::MIN, |_| move_cost),
        }
    }

    /// The most by which so many cells can change a value.
    pub(super) fn greatest_change(puzzle: &Puzzle, cells: usize) -> i64 {
        let bounds = puzzle.grid().bounds();
        cells as i64 * (i64::from(bounds.high.max(-bounds.low)) + puzzle.move_cost())
    }

    /// The value before a cell, given the least value `after` it.
    #[inline(always)]
    pub(super) fn before(self, after: i32, cell: i32) -> i32 {
        let cost = (cell ^ self.negation).wrapping_add(self.move_cost - self.negation);
        let is_barred = (cell == bytemuck::cast::<_, i32>(Cell::WALL)) | (after > self.cap);
        if is_barred { FAR } else { after.wrapping_add(cost).max(self.least) }
    }

    /// The least health or total, from the least value of a start.
    pub(super) fn answer(self, puzzle: &Puzzle, value: i64) -> Option<i64> {
        let value = value - i64::from(self.move_cost);
        (value <= self.cap.into()).then(|| value + Scoring::of(puzzle).at_end())
    }
}
