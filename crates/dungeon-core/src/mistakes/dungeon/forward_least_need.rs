use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "forward_least_need",
    problem: Problem::Dungeon,
    about: "It goes forward and keeps, for each cell, the arrival that has needed least so far. \
        That arrival may be too weak for a trap ahead, which a dearer one would have survived.",
    counterexample: "[[0,-1,2,-1],[0,0,0,-2]]",
    variants: 2,
    needs_choice: true,
    approach: Approach::Value(answer),
};

/// The variants break a tie by the larger sum, or not at all.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    Some(board.forward(|need, sum| (need, if variant == 0 { -sum } else { 0 })))
}
