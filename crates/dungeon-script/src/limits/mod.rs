//! What holds running code within its memory, its stack and its time.

mod address_space;
mod guard;
mod memory;
mod stack;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use guard::{Guard, Stop, has_deadline, with_deadline};
pub use memory::CountingAllocator;
pub(crate) use stack::{MAX_CALL_DEPTH, spawn};

/// A panic is caught and reported, and leaves none of these values half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
