use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "worse_neighbor",
    problem: Problem::Dungeon,
    about: "It goes on to the neighbour that needs more health. The knight chooses his own route, \
        so the one that needs less counts.",
    counterexample: "[[0,0],[-1,0]]",
    variants: 1,
    needs_choice: true,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward_by(i64::max, |after, cell| (after.unwrap_or(1) - cell).max(1)))
}
