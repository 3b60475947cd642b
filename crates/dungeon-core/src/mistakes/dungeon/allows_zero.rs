use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "allows_zero",
    problem: Problem::Dungeon,
    about: "It lets health fall to 0. The knight dies at 0, so he needs one more.",
    counterexample: "[[-1]]",
    variants: 3,
    needs_choice: false,
    approach: Approach::Value(answer),
};

/// The second variant never answers less than 1, and the third has the goal right.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    let need = board.backward(|after, cell| match after {
        None if variant == 2 => (1 - cell).max(1),
        after => (after.unwrap_or(0) - cell).max(0),
    });
    Some(if variant == 1 { need.max(1) } else { need })
}
