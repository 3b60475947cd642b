use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "worse_sum",
    problem: Problem::MinPathSum,
    about: "It goes on to the dearer neighbour. That gives the greatest total, where the least is \
        asked for.",
    counterexample: "[[0,1],[0,0]]",
    variants: 1,
    needs_choice: true,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward_by(i64::max, |after, cell| after.unwrap_or(0) + cell))
}
