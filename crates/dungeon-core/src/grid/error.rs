use crate::words::counted;
use crate::{Interrupted, OutOfMemory, Position};

/// Why a grid could not be made or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GridError {
    #[error("the grid is empty: it needs at least one row and one column")]
    Empty,
    #[error("a {rows}×{cols} grid is past the limit of 250,000,000 cells")]
    TooLarge { rows: usize, cols: usize },
    #[error("row {row} has {}, but the rows above it have {expected}", counted(found, "cell"))]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{number} is out of range: a cell lies within ±1,000,000,000")]
    CellOutOfRange { number: i64 },
    #[error("{position} is outside the {rows}×{cols} grid")]
    Outside { position: Position, rows: usize, cols: usize },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("the grids differ in size: one is {}×{}, and the other {}×{}", sizes[0].0, sizes[0].1, sizes[1].0, sizes[1].1)]
    DifferentSizes { sizes: [(usize, usize); 2] },
}
