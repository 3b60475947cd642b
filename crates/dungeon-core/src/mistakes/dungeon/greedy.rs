use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "greedy",
    problem: Problem::Dungeon,
    about: "It always steps to the larger of the two next cells. A good cell now can lead into \
        worse ones, so the choice must weigh all that follows.",
    counterexample: "[[0,0,1],[1,-1,-1]]",
    variants: 2,
    needs_choice: true,
    approach: Approach::Value(answer),
};

/// The variants break a tie to the right, or down.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    let cells = board.greedy_route(|right, below| right > below || right == below && variant == 0);
    Some(cells.into_iter().rfold(1, |need, cell| (need - cell).max(1)))
}
