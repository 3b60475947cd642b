use crate::Problem;
use crate::mistakes::board::{At, Board};
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "misses_first_row",
    problem: Problem::UniquePaths,
    about: "It gives one route to every open cell of the first row and column. An obstacle there \
        also cuts off all the cells behind it.",
    counterexample: "[[0,1,0]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Count(answer),
};

/// The count that it gives a cell outright.
fn answer(board: &Board, at: At) -> Option<u8> {
    (board.at(at) == 1 || at.0 == 0 || at.1 == 0).then_some((board.at(at) == 0).into())
}
