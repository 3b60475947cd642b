use crate::mistakes::board::Board;
use crate::Problem;
use crate::mistakes::{Approach, Mistake};

pub(in crate::mistakes) const MISTAKE: Mistake = Mistake {
    name: "allows_zero",
    problem: Problem::Dungeon,
    about: "It lets health fall to 0. The knight dies at 0, so he needs one more.",
    counterexample: "[[-1]]",
    variants: 2,
    needs_choice: false,
    approach: Approach::Value(answer),
};

/// The second variant never answers less than 1.
fn answer(board: &Board, variant: usize) -> Option<i64> {
Some(board.backward(|after, cell| (after.unwrap_or(0) - cell).max(0)).max(variant as i64))
}
