use crate::{Interrupted, OutOfMemory, Problem};

/// Why a question got no answer. That there is no route is an answer, not one of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("{problem} has no health; solve(p) answers every problem")]
    NoHealth { problem: Problem },
    #[error(
        "with four moves, {potions} potions are past the search's budget, which always covers 20; \
         use fewer potions, or the moves \"right_down\""
    )]
    TooManyPotions { potions: usize },
    #[error(
        "with four moves, weighing {potions} potions against the length of the route is past the \
         search's budget; use fewer potions, a lower `max_moves`, or ask for the least health \
         without `max_moves`"
    )]
    TooManyDetours { potions: usize },
    #[error(
        "comparing routes by length on this grid is past the budget of {budget} partial routes; \
         use a lower `max_moves`, or a smaller grid"
    )]
    TooManyWalks { budget: usize },
    #[error("surviving routes are counted for the moves \"right_down\" only")]
    NeedsRightDown,
    #[error(
        "counting these routes is past the budget of {budget} pairs of a cell and a health; \
         use a lower `health`, smaller numbers or a smaller grid"
    )]
    TooManyHealths { budget: usize },
    #[error(
        "a trace of {cells} cells is too long to follow; the limit is {limit}, so crop the grid"
    )]
    TraceTooLarge { cells: usize, limit: usize },
}
