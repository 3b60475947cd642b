//! SIMD solvers for the commonest questions.
//!
//! | kernel | takes | idea |
//! |---|---|---|
//! | [`wavefront`] | right and down | a lane for each row, staggered along a diagonal |
//! | [`rolling`] | other moves that cannot loop | a whole line of the grid at once |
//! | [`small_board`] | four moves, costs of 0 or 1, up to 64×64 | the board as bits in registers |
//! | [`tiles`] | the same, at any size | 8×8 bitboards on a worklist |
//!
//! Each is tested against the textbook solver that it stands in for, on every SIMD back end that
//! the machine has.

pub(super) mod bits;
mod lanes;
pub(super) mod rolling;
pub(super) mod small_board;
mod step;
pub(super) mod tiles;
pub(super) mod wavefront;

#[cfg(test)]
mod tests;
