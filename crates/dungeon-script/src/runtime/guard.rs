//! The limits of a running script, and why it was stopped.

use std::cell::Cell;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Instant;

use dungeon_core::Interrupt;

use super::{lock, memory};
use crate::Settings;

/// The most script calls that can be open at once.
pub(crate) const MAX_CALL_DEPTH: usize = 4096;

/// Address space only: pages are touched as calls go deep. A call takes up to 100
/// KB in a debug build.
const STACK_SIZE: usize = 1 << 30;

const DEFAULT_MEMORY: usize = (4u64 << 30) as usize;

thread_local! {
    /// The lowest address that the stack may reach before a script is stopped.
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
    /// When a closure that is being checked runs out of time.
    pub(super) static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Why a script must end, whatever it tries to catch.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("the script must start again with the seed {0}")]
    Reseed(u64),
    #[error("exit")]
    Exit(u8),
    #[error(
        "this goes past the memory limit of {}; free large variables, or raise it with \
         --max-memory",
        size(*.0)
    )]
    Memory(usize),
    #[error("calls or values are nested too deeply for the stack")]
    Stack,
    #[error("cannot write the output: {}", crate::files::reason(.0))]
    Output(io::Error),
}

fn size(bytes: usize) -> String {
    let (shift, unit) = match bytes.max(1).ilog2() {
        30.. => (30, "GiB"),
        20.. => (20, "MiB"),
        _ => (10, "KiB"),
    };
    let amount = bytes as f64 / f64::from(1 << shift);
    format!("{} {unit}", (amount * 100.0).round() / 100.0)
}

pub(crate) struct Guard {
    pub(crate) interrupt: Arc<AtomicBool>,
    memory_limit: usize,
    /// The limit for the code now running.
    allowance: AtomicUsize,
    stopped: AtomicBool,
    reason: Mutex<Option<Stop>>,
}

impl Guard {
    pub(super) fn new(settings: &Settings) -> Self {
        let memory_limit = settings.max_memory.unwrap_or(DEFAULT_MEMORY);
        Self {
            interrupt: Arc::default(),
            memory_limit,
            allowance: memory_limit.into(),
            stopped: false.into(),
            reason: Mutex::default(),
        }
    }

    /// Readies the guard for new code. Someone already past the limit can still free a variable.
    pub(crate) fn reset(&self) {
        const HEADROOM: usize = 1 << 20;
        self.allowance.store(self.memory_limit.max(memory::in_use() + HEADROOM), Relaxed);
        self.take_reason();
    }

    pub(crate) fn lift_memory_limit(&self) {
        self.allowance.store(usize::MAX, Relaxed);
    }

    /// Stops the script. The first reason given stands.
    pub(crate) fn stop(&self, reason: Stop) {
        lock(&self.reason).get_or_insert(reason);
        self.stopped.store(true, Relaxed);
    }

    pub(crate) fn take_reason(&self) -> Option<Stop> {
        self.stopped.store(false, Relaxed);
        lock(&self.reason).take()
    }

    /// Whether `bytes` more would fit. If not, the script is stopped before it asks for them.
    pub(crate) fn admits(&self, bytes: usize) -> bool {
        let fits = memory::in_use().saturating_add(bytes) <= self.allowance.load(Relaxed);
        if !fits {
            self.stop(Stop::Memory(self.memory_limit));
        }
        fits
    }
}

impl Interrupt for Guard {
    #[inline]
    fn should_stop(&self) -> bool {
        if self.interrupt.load(Relaxed) {
            self.stop(Stop::Interrupted);
        } else if stack_pointer() < STACK_FLOOR.get() {
            self.stop(Stop::Stack);
        }
        self.stopped.load(Relaxed)
            || !self.admits(0)
            || DEADLINE.get().is_some_and(|deadline| Instant::now() > deadline)
    }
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
