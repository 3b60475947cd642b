use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "skips_start",
    problem: Problem::MinPathSum,
    about: "It leaves the first cell out of the sum. Every cell of the route counts, both ends \
        included.",
    counterexample: "[[1]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward(|after, cell| after.unwrap_or(0) + cell) - board.at((0, 0)))
}
