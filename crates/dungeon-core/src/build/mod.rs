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
    #[error("a level is carved out of 5×5 cells or more, not {rows}×{cols}")]
    TooSmall { rows: usize, cols: usize },
    #[error("`{key}` is a share, from 0 to 1, not {share}")]
    BadShare { key: &'static str, share: f64 },
    #[error("this size holds 1 to {most} rooms, not {count}")]
    RoomCount { count: usize, most: usize },
    #[error(
        "there is room for {free}, not {count}: a cell must hold 0, and be no start, goal or object"
    )]
    TooFewCells { count: usize, free: usize },
    #[error("`{key}` is empty")]
    Empty { key: &'static str },
    #[error("a cell of safe_walk is health lost, so `cells` must have a number of 0 or more")]
    OnlyGains,
    #[error("no numbers can give this level a route: {why}")]
    NoRoute { why: String },
    #[error(
        "impossible: a least health lies between the `floor` and any `max_health`; change \
         those, or `min_health`"
    )]
    PastRules,
    #[error(
        "impossible: with these `cells` the level needs at most {most} health; lower `min_health`, \
         widen `cells`, or leave fewer `fixed`"
    )]
    NeverSoHard { most: i64 },
    #[error(
        "found no changes that give this `min_health`; widen it to a range, widen `cells`, or \
         leave fewer `fixed`. Starts, goals and objects keep their numbers, so see to those \
         yourself"
    )]
    NotFound,
    #[error(
        "this would take more potions than can be solved; let `cells` have 0 or milder traps, \
         or raise `min_health`"
    )]
    TooManyPotions,
    #[error(
        "tuning this level is past the budget; use a smaller one, a `min_health` nearer its \
         own, or wider `cells`"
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
