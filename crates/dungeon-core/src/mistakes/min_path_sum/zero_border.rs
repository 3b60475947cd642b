use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "zero_border",
    problem: Problem::MinPathSum,
    about: "It takes the cells beyond the edge to cost 0. A route can then begin anywhere along \
        the edge, so the border must be infinite.",
    counterexample: "[[1,0]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    let mut costs = vec![0; board.cols() + 1];
    for row in 0..board.rows() {
        for col in 0..board.cols() {
            costs[col + 1] = costs[col].min(costs[col + 1]) + board.at((row, col));
        }
    }
    costs.pop()
}
