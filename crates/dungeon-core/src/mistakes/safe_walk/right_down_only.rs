use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "right_down_only",
    problem: Problem::SafeWalk,
    about: "It only goes right and down. A walk may also go left and up, and a longer one can lose \
        less health.",
    counterexample: "[[0,1,0,0,0],[0,0,0,1,0]] 1",
    variants: 1,
    needs_choice: true,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward(|after, cell| after.unwrap_or(1) + cell))
}
