use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "walk_allows_zero",
    problem: Problem::SafeWalk,
    about: "It lets health fall to 0. Health must stay at 1 or more, on the goal too.",
    counterexample: "[[0,1]] 1",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.least_loss())
}
