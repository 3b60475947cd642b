//! Tuned solvers for the commonest questions. Each is tested against the textbook solver that it
//! stands in for, on every SIMD back end that the machine has.

pub(super) mod bits;
mod lanes;
pub(super) mod rolling;
pub(super) mod small_board;
mod step;
pub(super) mod tiles;
pub(super) mod wavefront;

#[cfg(test)]
mod tests;
