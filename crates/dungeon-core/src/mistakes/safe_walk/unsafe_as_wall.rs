use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "unsafe_as_wall",
    problem: Problem::SafeWalk,
    about: "It never steps on an unsafe cell. Such a cell only costs a point, and enough health \
        can pay for it.",
    counterexample: "[[0,1]] 2",
    variants: 3,
    needs_choice: false,
    approach: Approach::Value(answer),
};

/// The second variant pays for the start, and the third does not look at it.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    let start = board.at((0, 0));
    (board.least_loss() == if variant == 0 { 0 } else { start }).then_some(if variant == 1 {
        1 + start
    } else {
        1
    })
}
