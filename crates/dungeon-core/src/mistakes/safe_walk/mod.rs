//! Mistakes in Safe Walk.

mod free_goal;
mod free_start;
mod right_down_only;
mod unsafe_as_wall;
mod visits_once;
mod walk_allows_zero;

pub(super) const MISTAKES: &[super::Mistake] = &[
    right_down_only::MISTAKE,
    visits_once::MISTAKE,
    free_start::MISTAKE,
    free_goal::MISTAKE,
    walk_allows_zero::MISTAKE,
    unsafe_as_wall::MISTAKE,
];
