//! Mistakes in Minimum Path Sum.

mod greedy_sum;
mod skips_start;
mod worse_sum;
mod zero_border;

pub(super) const MISTAKES: &[super::Mistake] =
    &[greedy_sum::MISTAKE, skips_start::MISTAKE, zero_border::MISTAKE, worse_sum::MISTAKE];
