//! A limit on the work of a task that may take many searches.

use crate::Interrupt;
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;

/// The moves that may still be tried. Ten million take about a second.
pub(crate) struct Budget<'a> {
    left: usize,
    pub(crate) poll: InterruptPoll<'a>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(moves: usize, interrupt: &'a dyn Interrupt) -> Self {
        Self { left: moves, poll: InterruptPoll::new(interrupt) }
    }

    pub(super) fn left(&self) -> usize {
        self.left
    }

    /// Does some work with at most `moves` of this budget. Returns `None` if those are not enough.
    pub(super) fn try_within<T>(
        &mut self,
        moves: usize,
        work: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        let reserved = self.left.saturating_sub(moves);
        self.left -= reserved;
        let result = work(self);
        self.left += reserved;
        match result {
            Err(error) if error.is_past_limit() => Ok(None),
            result => result.map(Some),
        }
    }

    /// Fails once the moves are spent, or if the work is interrupted.
    #[inline]
    pub(crate) fn spend(&mut self, moves: usize) -> Result<(), SolveError> {
        if moves > self.left {
            self.left = 0;
            return Err(SolveError::TooManyToTry);
        }
        self.left -= moves;
        Ok(self.poll.advance(16 * moves)?)
    }
}
