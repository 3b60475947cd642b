use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "adds_cell",
    problem: Problem::Dungeon,
    about: "It adds each cell to the need where it should subtract it. A trap must raise the \
        health needed, and a potion lower it.",
    counterexample: "[[-1]]",
    variants: 2,
    needs_choice: false,
    approach: Approach::Value(answer),
};

/// The second variant has the sign right on the goal.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    Some(board.backward(|after, cell| {
        after.map_or(if variant == 0 { 1 + cell } else { 1 - cell }, |after| after + cell).max(1)
    }))
}
