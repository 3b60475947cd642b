//! The limits of a running script, and why it was stopped.

use std::cell::Cell;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use dungeon_core::Interrupt;

use super::{address_space, memory, stack};
use crate::Settings;
use crate::host::lock;

thread_local! {
    /// When a closure that is being checked runs out of time.
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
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
        ByteSize(*.0 as u64).to_string().replace(".0 ", " ")
    )]
    Memory(usize),
    #[error("calls or values are nested too deeply for the stack")]
    Stack,
    #[error("cannot write the output: {}", crate::host::reason(.0))]
    Output(io::Error),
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
    pub(crate) fn new(settings: &Settings) -> Self {
        let memory_limit =
            settings.max_memory.unwrap_or_else(|| address_space::default_memory(settings));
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

    /// Under a cap on the address space the limit stays, since an allocation past the cap would
    /// abort.
    pub(crate) fn lift_memory_limit(&self) {
        if address_space::cap().is_none() {
            self.allowance.store(usize::MAX, Relaxed);
        }
    }

    /// Stops the script. The first reason given stands.
    #[cold]
    #[inline(never)]
    pub(crate) fn stop(&self, reason: Stop) {
        lock(&self.reason).get_or_insert(reason);
        self.stopped.store(true, Relaxed);
    }

    pub(crate) fn take_reason(&self) -> Option<Stop> {
        self.stopped.store(false, Relaxed);
        lock(&self.reason).take()
    }

    /// Whether `bytes` more would fit. If not, the script is stopped before it asks for them.
    #[inline]
    pub(crate) fn admits(&self, bytes: usize) -> bool {
        let fits = memory::in_use().saturating_add(bytes) <= self.allowance.load(Relaxed);
        if !fits {
            self.stop(Stop::Memory(self.memory_limit));
        }
        fits
    }

    /// Whether a script should stop before its step with this number. Rhai asks at every step, and
    /// one step can double the memory in use, so that is always checked. The rest can wait a few.
    #[inline]
    pub(crate) fn should_stop_at(&self, step: u64) -> bool {
        let needs_a_look = step.is_multiple_of(16)
            || self.stopped.load(Relaxed)
            || memory::in_use() > self.allowance.load(Relaxed);
        needs_a_look && self.should_stop_out_of_line()
    }

    #[cold]
    #[inline(never)]
    fn should_stop_out_of_line(&self) -> bool {
        self.should_stop()
    }
}

impl Interrupt for Guard {
    #[inline]
    fn should_stop(&self) -> bool {
        if self.interrupt.load(Relaxed) {
            self.stop(Stop::Interrupted);
        } else if stack::is_exhausted() {
            self.stop(Stop::Stack);
        }
        self.stopped.load(Relaxed) || !self.admits(0) || DEADLINE.get().is_some_and(has_passed)
    }
}

#[cold]
#[inline(never)]
fn has_passed(deadline: Instant) -> bool {
    Instant::now() > deadline
}

/// Runs `work`, which every guard stops once it has taken too long. It then gives `None`.
pub(crate) fn with_deadline<T>(timeout: Duration, work: impl FnOnce() -> T) -> Option<T> {
    let deadline = Instant::now() + timeout;
    let outer = DEADLINE.replace(Some(deadline));
    let result = work();
    DEADLINE.set(outer);
    (!has_passed(deadline)).then_some(result)
}

#[inline]
pub(crate) fn has_deadline() -> bool {
    DEADLINE.get().is_some()
}
