//! Making, solving, explaining and setting puzzles. Most of the work is the core's.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod cheapest;
mod job;
mod orders;
mod worksheet;

pub use job::{SolveJob, SolveOutput};
pub(crate) use orders::{DESIGN_KEYS, TUNING_KEYS};
pub(crate) use worksheet::Worksheet;
