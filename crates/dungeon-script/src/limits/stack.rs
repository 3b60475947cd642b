//! Threads with a stack on which scripts can recurse.

use std::cell::Cell;
use std::io;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use super::memory;

/// The most script calls that can be open at once.
pub(crate) const MAX_CALL_DEPTH: usize = 4096;

/// Address space only: pages are touched as calls go deep. A call takes up to 100
/// KB in a debug build.
const STACK_SIZE: usize = 1 << 30;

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
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    // Where address space is rationed, as on clusters, a smaller stack must do.
    let can_start = |&size: &usize| {
        Builder::new().stack_size(size).spawn(|| {}).is_ok_and(|probe| probe.join().is_ok())
    };
    let size = [STACK_SIZE, STACK_SIZE / 8].into_iter().find(can_start).unwrap_or(STACK_SIZE / 64);
    Builder::new().stack_size(size).spawn_scoped(scope, move || {
        STACK_FLOOR.set(stack_pointer().saturating_sub(size / 8 * 7));
        let result = work();
        memory::report();
        result
    })
}
