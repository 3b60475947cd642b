//! Counting the memory in use. Rhai's own size limits walk a value at every call,
//! which is far slower.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering};

static IN_USE: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// Bytes that this thread has not yet added to the total, so that threads seldom meet there.
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

/// The system's allocator, with a count that lets a session enforce its memory limit.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: dungeon_script::CountingAllocator = dungeon_script::CountingAllocator;
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CountingAllocator;

#[inline]
fn count(change: isize) {
    const BATCH: usize = 64 << 10;
    UNREPORTED.set(UNREPORTED.get() + change);
    if UNREPORTED.get().unsigned_abs() >= BATCH {
        report();
    }
}

#[inline]
fn granted(block: *mut u8, size: usize, size_before: usize) -> *mut u8 {
    if !block.is_null() {
        count(size as isize - size_before as isize);
        #[cfg(target_os = "linux")]
        if size >= 4 << 20 {
            ask_for_huge_pages(block, size);
        }
    }
    block
}

/// The first touch of ordinary pages takes several times as long as drawing a grid on them.
#[cfg(target_os = "linux")]
#[cold]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    let before = block.addr() % 4096;
    let start = block.wrapping_sub(before);
    let advice = rustix::mm::Advice::LinuxHugepage;
    // SAFETY: these pages hold our block, and this advice changes no byte. It may be declined.
    _ = unsafe { rustix::mm::madvise(start.cast(), before + size, advice) };
}

/// Adds this thread's share to the total. A thread does so before it ends.
pub(super) fn report() {
    IN_USE.fetch_add(UNREPORTED.take(), Ordering::Relaxed);
}

#[inline]
pub(super) fn in_use() -> usize {
    IN_USE.load(Ordering::Relaxed).max(0) as usize
}

// SAFETY: each call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract for us.
        granted(unsafe { System.alloc(layout) }, layout.size(), 0)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract for us.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size(), 0)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract for us.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract for us.
        granted(unsafe { System.realloc(block, layout, size) }, size, layout.size())
    }
}
