//! The limits on a running script: memory, stack and time.

mod address_space;
mod guard;
mod memory;
mod stack;

pub(crate) use guard::{Guard, Stop, has_deadline, with_deadline};
pub use memory::CountingAllocator;
pub(crate) use stack::{MAX_CALL_DEPTH, spawn};
