//! The one step that the kernels take for any ends, with a cost for moves and a cap.
//!
//! A cell's value is what he needs before the *move* into it, counted from the floor:
//!
//! ```text
//! value = max(fare, after + cost + fare), or far if after > cap
//! ```
//!
//! where `after` is the least value among the next cells, or 0 on a goal.

use crate::solve::Scoring;
use crate::{Cell, Puzzle};

/// Every real value is nearer 0 than this.
pub(super) const MOST: i32 = 1 << 29;
/// Stands for "out of reach".
pub(super) const FAR: i32 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) fare: i32,
    /// At most [`MOST`], so that what is far stays far.
    pub(super) cap: i32,
    /// All ones if a cell's number is a gain.
    negation: i32,
    least: i32,
}

impl Step {
    /// For a puzzle whose values fit.
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let (scoring, fare) = (Scoring::of(puzzle), puzzle.move_cost() as i32);
        let cap = (scoring.cap - scoring.at_end()).min(MOST.into()) as i32;
        Self {
            fare,
            cap,
            negation: -i32::from(scoring.gains),
            least: scoring.floor.map_or(i32::MIN, |_| fare),
        }
    }

    /// The most by which so many cells can change a value.
    pub(super) fn greatest_change(puzzle: &Puzzle, cells: usize) -> i64 {
        let bounds = puzzle.grid().bounds();
        cells as i64 * (i64::from(bounds.high.max(-bounds.low)) + puzzle.move_cost())
    }

    #[inline(always)]
    pub(super) fn before(self, after: i32, cell: i32) -> i32 {
        let cost = (cell ^ self.negation).wrapping_add(self.fare - self.negation);
        let is_barred = (cell == bytemuck::cast::<_, i32>(Cell::WALL)) | (after > self.cap);
        if is_barred { FAR } else { after.wrapping_add(cost).max(self.least) }
    }

    /// The least health or total, from the least value of a start.
    pub(super) fn answer(self, puzzle: &Puzzle, value: i64) -> Option<i64> {
        let value = value - i64::from(self.fare);
        (value <= self.cap.into()).then(|| value + Scoring::of(puzzle).at_end())
    }
}
