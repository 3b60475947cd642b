use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "free_start",
    problem: Problem::SafeWalk,
    about: "It does not pay for the first cell. The walk starts on that cell, so it costs health \
        like any other.",
    counterexample: "[[1,0]] 1",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.least_loss() + 1 - board.at((0, 0)))
}
