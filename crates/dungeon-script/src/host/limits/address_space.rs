//! Sharing out the address space, where `ulimit` caps it as clusters do.

use crate::Settings;

/// Address space only: pages are touched as calls go deep. A call takes up to 100 KB in a debug
/// build, and 17 KB in a release.
const STACK: usize = 1 << 30;
const CAPPED_STACK: usize = 128 << 20;
/// What the C library reserves for each thread's allocations.
const ARENA: usize = 64 << 20;
const MEMORY: usize = (4u64 << 30) as usize;

#[cfg(unix)]
pub(super) fn cap() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    let caps =
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current);
    caps.min()?.try_into().ok()
}

#[cfg(not(unix))]
pub(super) fn cap() -> Option<usize> {
    None
}

/// Under a cap, all stacks together take at most a quarter of it.
pub(super) fn stack_size(settings: &Settings) -> usize {
    let share = |cap: usize| {
        (cap / 4 / settings.thread_count().saturating_add(1)).clamp(1 << 20, CAPPED_STACK)
    };
    cap().map_or(STACK, share)
}

/// One step of a script can take several times what it holds, and that too must fit under a cap.
pub(super) fn default_memory(settings: &Settings) -> usize {
    let Some(cap) = cap() else { return MEMORY };
    let threads =
        (stack_size(settings) + ARENA).saturating_mul(settings.thread_count().saturating_add(2));
    (cap.saturating_sub(threads).max(cap / 4) / 4).min(MEMORY)
}
