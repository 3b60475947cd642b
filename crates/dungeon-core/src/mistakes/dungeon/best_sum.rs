use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "best_sum",
    problem: Problem::Dungeon,
    about: "It takes the answer from the best total alone, which is also what clamping only at the \
        end comes to. Health must last after every cell, and a late potion cannot undo an \
        early death.",
    counterexample: "[[-1,1]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward(|after, cell| after.unwrap_or(1) - cell).max(1))
}
