//! Why a design failed.

use crate::{GridError, Interrupted, Problem, SolveError};

/// Why no puzzle was made: the order is impossible, or it proved too hard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DesignError {
    #[error("{problem} has no health; a design is for dungeon or safe_walk")]
    NoHealth { problem: Problem },
    #[error("`{key}` applies to dungeons only")]
    DungeonOnly { key: &'static str },
    #[error("the range of `{key}` is empty")]
    EmptyRange { key: &'static str },
    #[error("a design is limited to 250,000 cells")]
    TooLarge,
    #[error(
        "impossible: with this size and these cells, the least health lies between {least} and \
         {most}"
    )]
    HealthOutOfReach { least: i64, most: i64 },
    #[error("impossible: every route would need this same health, so `one_route` cannot hold")]
    RoutesTie,
    #[error("impossible: `{name}` is a mistake in {problem}")]
    OtherProblem { name: &'static str, problem: Problem },
    #[error(
        "impossible: `{name}` only goes wrong when routes need different health, and here they \
         cannot"
    )]
    NoChoice { name: &'static str },
    #[error(
        "found no puzzle with this `min_health`; widen it to a range, or widen a dungeon's `cells`"
    )]
    HealthTooHard,
    #[error(
        "found no puzzle in which one route alone survives; drop `one_route`, widen `cells`, or \
         change `min_health`"
    )]
    OneRouteTooHard,
    #[error(
        "found no such puzzle that defeats `{name}`; drop it from `defeats`, enlarge the grid, or \
         change `min_health` or a dungeon's `cells`"
    )]
    MistakeTooHard { name: &'static str },
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
