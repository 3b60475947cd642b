use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "free_goal",
    problem: Problem::SafeWalk,
    about: "It does not pay for the last cell. Health must still be 1 or more after entering the \
        goal.",
    counterexample: "[[0,1]] 1",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.least_loss() + 1 - board.at(board.goal()))
}
