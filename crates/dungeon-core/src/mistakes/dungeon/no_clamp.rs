use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "no_clamp",
    problem: Problem::Dungeon,
    about: "It subtracts each cell without keeping the need at 1 or more. A potion then pays for \
        traps that come before it, and the answer can even fall below 1.",
    counterexample: "[[1]]",
    variants: 3,
    needs_choice: false,
    approach: Approach::Value(answer),
};

/// The variants clamp nowhere, on the goal alone, or on the goal and at the end.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    let need = board.backward(|after, cell| match after {
        None if variant > 0 => (1 - cell).max(1),
        after => after.unwrap_or(1) - cell,
    });
    Some(if variant == 2 { need.max(1) } else { need })
}
