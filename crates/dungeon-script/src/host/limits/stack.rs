//! Threads with a stack on which scripts can recurse.

use std::cell::Cell;
use std::io;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use super::{address_space, memory};
use crate::Settings;

/// The most script calls that can be open at once.
pub(crate) const MAX_CALL_DEPTH: usize = 4096;

thread_local! {
    /// The lowest address that the stack may reach before a script is stopped.
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub(super) fn is_exhausted() -> bool {
    stack_pointer() < STACK_FLOOR.get()
}

#[inline]
fn stack_pointer() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// Starts a thread with a stack on which scripts can run.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    settings: &Settings,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let size = address_space::stack_size(settings);
    Builder::new().stack_size(size).spawn_scoped(scope, move || {
        STACK_FLOOR.set(stack_pointer().saturating_sub(size / 8 * 7));
        let result = work();
        memory::report();
        result
    })
}
