use crate::Problem;
use crate::mistakes::board::{At, Board};
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "misses_blocked_goal",
    problem: Problem::UniquePaths,
    about: "It counts the routes into the last cell without looking at it. If the goal is an \
        obstacle, there are none.",
    counterexample: "[[0,1]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Count(answer),
};

/// The count that it gives a cell outright.
fn answer(board: &Board, at: At) -> Option<u8> {
    let is_blocked = board.at(at) == 1 && at != board.goal();
    (is_blocked || at == (0, 0)).then_some((!is_blocked).into())
}
