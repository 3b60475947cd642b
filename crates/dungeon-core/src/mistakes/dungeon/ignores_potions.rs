use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "ignores_potions",
    problem: Problem::Dungeon,
    about: "It counts only the traps. A potion drunk before a trap pays for it, so less health is \
        enough.",
    counterexample: "[[1,-1]]",
    variants: 1,
    needs_choice: false,
    approach: Approach::Value(answer),
};

fn answer(board: &Board, _variant: usize) -> Option<i64> {
    Some(board.backward(|after, cell| after.unwrap_or(1) - cell.min(0)))
}
