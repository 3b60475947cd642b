//! Building levels: carving one, finding its ways, filling it and tuning it.

mod caves;
mod evolve;
mod layout;
mod maze;
mod rooms;
mod scatter;
mod tune;
mod turn;
mod ways;

pub use evolve::Evolution;
pub use layout::Layout;
pub use tune::Tuning;
pub use turn::Turn;

use crate::{GridError, Interrupted, OutOfMemory, PuzzleError, RandomError, SolveError};

/// Why a level could not be made or changed as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BuildError {
    #[error("a generated level must be at least 5×5, not {rows}×{cols}")]
    TooSmall { rows: usize, cols: usize },
    #[error("`{key}` must be a fraction from 0 to 1, not {share}")]
    BadShare { key: &'static str, share: f64 },
    #[error("a level of this size can have 1 to {most} rooms, not {count}")]
    RoomCount { count: usize, most: usize },
    #[error(
        "there is room for {free}, not {count}: each needs a cell that holds 0 and is not a \
         start, a goal or an object"
    )]
    TooFewCells { count: usize, free: usize },
    #[error("`{key}` is empty")]
    Empty { key: &'static str },
    #[error("a cell of safe_walk is health lost, so `cells` must have a number of 0 or more")]
    OnlyGains,
    #[error("no numbers can give this level a route: {why}")]
    NoRoute { why: String },
    #[error(
        "impossible: `min_health` cannot be below the `floor` or above the `max_health`; change \
         one of them"
    )]
    PastRules,
    #[error(
        "impossible: with these `cells` the level needs at most {most} health; lower `min_health`, \
         widen `cells`, or leave fewer `fixed`"
    )]
    NeverSoHard { most: i64 },
    #[error(
        "found no changes that give this `min_health`; widen it to a range, widen `cells`, or \
         leave fewer `fixed`. Starts, goals and objects are never changed, so you may need to \
         edit those yourself"
    )]
    NotFound,
    #[error(
        "this would take more potions than can be solved; let `cells` have 0 or milder traps, \
         or raise `min_health`"
    )]
    TooManyPotions,
    #[error(
        "tuning this level is past the budget; use a smaller level, a `min_health` closer to what \
         it needs now, or a wider range of `cells`"
    )]
    PastBudget,
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Random(#[from] RandomError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
