//! The functions on grids and puzzles, one file to a topic of the manual.

pub(crate) mod building;
pub(crate) mod designing;
pub(crate) mod grids;
mod kinds;
pub(crate) mod making;
pub(crate) mod random;
pub(crate) mod searching;
pub(crate) mod solving;

pub(crate) use kinds::{LACKED_TABLE, register_operators};
