//! Stopping long work from outside.

use std::sync::atomic::{AtomicBool, Ordering};

/// Asked regularly during long work, which ends with [`Interrupted`] once it says yes.
pub trait Interrupt {
    /// Whether the work should stop now.
    fn should_stop(&self) -> bool;
}

/// Lets all work run to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Never;

impl Interrupt for Never {
    fn should_stop(&self) -> bool {
        false
    }
}

impl Interrupt for AtomicBool {
    fn should_stop(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

/// The work was stopped by its [`Interrupt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Counts work, and asks the interrupt only now and then, so that inner loops can afford to.
pub(crate) struct InterruptPoll<'a> {
    interrupt: &'a dyn Interrupt,
    work: usize,
}

impl<'a> InterruptPoll<'a> {
    const WORK_PER_POLL: usize = 1 << 14;

    pub(crate) fn new(interrupt: &'a dyn Interrupt) -> Self {
        Self { interrupt, work: 0 }
    }

    pub(crate) fn interrupt(&self) -> &'a dyn Interrupt {
        self.interrupt
    }

    /// Records `work` units of work, each about the cost of visiting one cell.
    #[inline]
    pub(crate) fn advance(&mut self, work: usize) -> Result<(), Interrupted> {
        self.work += work;
        if self.work < Self::WORK_PER_POLL { Ok(()) } else { self.ask() }
    }

    fn ask(&mut self) -> Result<(), Interrupted> {
        self.work = 0;
        if self.interrupt.should_stop() { Err(Interrupted) } else { Ok(()) }
    }
}
