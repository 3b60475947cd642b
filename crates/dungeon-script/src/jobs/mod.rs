//! Work that needs no script: what the command line asks for.

mod check;
mod solve;

pub use check::CheckJob;
pub use solve::{SolveJob, SolveOutput};
