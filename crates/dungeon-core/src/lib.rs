//! Exact solvers for grid survival puzzles.
//!
//! A knight crosses a [`Grid`] whose cells hurt or heal him. With some [`Rule`]s it makes a
//! [`Puzzle`], which is checked once and can then be solved, replayed and traced. A [`Check`] tests
//! someone's solution, and a [`Design`] makes a puzzle to order.
//!
//! ```
//! use dungeon_core::{Answer, Grid, Never, Puzzle};
//!
//! let puzzle = Puzzle::from(Grid::from_numbers([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?);
//! let solution = puzzle.solve(&Never)?;
//! assert_eq!(solution.answer(), &Answer::Number(7));
//! assert_eq!(solution.best(&Never)?.unwrap().route().to_string(), "RRDD");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whatever can take long takes an [`Interrupt`]; pass [`Never`] to let it finish. The crate
//! touches no files, processes or terminal.

#![forbid(unsafe_code)]

mod answer;
mod audit;
mod build;
mod check;
mod design;
mod game;
mod grid;
mod interrupt;
mod memory;
mod mistakes;
mod moves;
mod number;
mod puzzle;
mod random;
mod read;
mod route;
mod solve;
mod trace;
mod typography;
mod words;
mod write;

pub use answer::{Answer, BigCount};
pub use audit::{Audit, AuditError};
pub use build::{BuildError, Evolution, Layout, Tuning, Turn};
pub use check::{Check, Failure, Reply, Report, Slowness, Start};
pub use design::{Design, DesignError};
pub use game::{Replay, Step};
pub use grid::{Cell, Grid, GridBuilder, GridError, Operand, Operator, Position};
pub use interrupt::{Interrupt, Interrupted, Never};
pub use memory::OutOfMemory;
pub use mistakes::{Mistake, UnusualPuzzle};
pub use moves::{Move, Moves};
pub use puzzle::{Carry, Case, Items, Looks, Object, Places, Problem, Puzzle, PuzzleError, Rule};
pub use random::{Distribution, Law, Random, RandomError};
pub use read::{
    Decoded, Doubt, Format, Legend, LegendError, Note, ReadError, ReadFault, ReadPuzzle, Reader,
    Reading, decode,
};
pub use route::{Route, RouteError};
pub use solve::{DpTable, Solution, SolveError};
pub use trace::{Trace, TraceEntry};
pub use words::{UnknownName, counted, listed, typed_value};
