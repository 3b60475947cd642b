//! Work that needs no script: what the command line asks for.

mod check;
mod play;
mod solve;

pub use check::CheckJob;
pub use play::PlayJob;
pub use solve::{SolveJob, SolveOutput};
