use crate::Problem;
use crate::mistakes::board::Board;
use crate::mistakes::{Approach, Mistake};

pub(super) const MISTAKE: Mistake = Mistake {
    name: "greedy_sum",
    problem: Problem::MinPathSum,
    about: "It always steps to the cheaper of the two next cells. A cheap cell now can lead into \
        dear ones, so the choice must weigh all that follows.",
    counterexample: "[[0,0,2],[1,2,0],[0,0,0]]",
    variants: 2,
    needs_choice: true,
    approach: Approach::Value(answer),
};

/// The variants break a tie to the right, or down.
fn answer(board: &Board, variant: usize) -> Option<i64> {
    Some(
        board
            .greedy_route(|right, below| right < below || right == below && variant == 0)
            .into_iter()
            .sum(),
    )
}
