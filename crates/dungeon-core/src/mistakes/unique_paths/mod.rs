//! Mistakes in Unique Paths.

mod misses_blocked_goal;
mod misses_blocked_start;
mod misses_first_row;

pub(super) const MISTAKES: &[super::Mistake] =
    &[misses_blocked_start::MISTAKE, misses_first_row::MISTAKE, misses_blocked_goal::MISTAKE];
