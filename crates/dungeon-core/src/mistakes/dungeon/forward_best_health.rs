use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "forward_best_health",
    problem: Problem::Dungeon,
    about: "It goes forward and keeps, for each cell, the arrival with the most health. That \
        arrival may have needed more at the start, and the extra health may never be of use.",
    counterexample: "[[0,-1,2],[0,0,0]]",
    variants: 6,
    needs_choice: true,
    approach: Approach::Value(answer),
};

/// The variants measure health by the sum or by what is left, and break ties three ways.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    Some(
        board.forward(|need, sum| {
            (-sum - need * (variant % 2) as i64, need * [1, 0, -1][variant / 2])
        }),
    )
}
