use crate::Problem;
use crate::mistakes::board::{At, Board};
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "misses_blocked_start",
    problem: Problem::UniquePaths,
    about: "It counts one route into the first cell without looking at it. If the start is an \
        obstacle, there are none.",
    counterexample: "[[1,0]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Count(answer),
};

/// The count that it gives a cell outright.
fn answer(board: &Board, at: At) -> Option<u8> {
    (board.at(at) == 1 || at == (0, 0)).then_some((at == (0, 0)).into())
}
