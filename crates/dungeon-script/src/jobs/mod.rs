//! Work that needs no script: what the command line asks for.

mod solve;

pub use solve::{SolveJob, SolveOutput};
