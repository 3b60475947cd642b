//! Why a puzzle cannot be made.

use super::Problem;
use crate::{GridError, Position, UnknownName};

/// Why a rule cannot be read, or does not fit the grid or the other rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{key}` must be {wanted}, not {found}")]
    BadValue { key: String, wanted: &'static str, found: String },
    #[error("`{key}` does not apply to {problem}, which has no health")]
    NoHealth { key: &'static str, problem: Problem },
    #[error("the {key} {cause}")]
    Outside { key: &'static str, cause: GridError },
    #[error("`{key}` is an empty list")]
    EmptyList { key: &'static str },
    #[error("the object at {at} {fault}")]
    BadObject { at: Position, fault: &'static str },
    #[error(
        "an object `toggles` the item `{item}`, so no object can have it in `gives` or `takes`"
    )]
    ToggledAndTraded { item: String },
    #[error("`{key}` does not apply to unique_paths, which only counts routes")]
    NotCounted { key: &'static str },
    #[error(
        "unique_paths counts routes; with four moves, or any moves that can loop, there are \
         infinitely many; pass --moves right_down, or in a script #{{moves: \"right_down\"}}"
    )]
    EndlessRoutes,
    #[error("cell {position} is {number}, but unique_paths takes only 0 (open) and 1 (blocked)")]
    NotBinary { position: Position, number: i32 },
    #[error(
        "cell {position} is {number}, but a cell of safe_walk is health lost, 0 or more; \
         where negative cells hurt, the problem is \"dungeon\""
    )]
    NegativeLoss { position: Position, number: i32 },
    #[error(
        "cell {position} is {number}, but min_path_sum takes no negative cell with a teleporter, \
         `carries`, four moves or other moves that can loop: walking back and forth could lower \
         the total forever; for right and down, pass --moves right_down, or in a script #{{moves: \
         \"right_down\"}}"
    )]
    NegativeCost { position: Position, number: i32 },
}
