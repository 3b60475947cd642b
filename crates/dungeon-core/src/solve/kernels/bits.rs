//! Packs cells that cost 0 or 1 into bitmasks, for the bitboard kernels.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use crate::{Cell, Grid};

/// Whether every number is 0 or 1, or else 0 or −1, so that a bit can hold a toll.
pub(in crate::solve) fn suits(grid: &Grid) -> bool {
    grid.bounds().high - grid.bounds().low <= 1
}

/// A bit for each of the first `count` cells, up to 16: those that are 0, and
/// those that are no wall.
#[inline(always)]
pub(super) fn safe_and_open<S: Simd>(simd: S, cells: &[Cell], count: usize) -> (u64, u64) {
    let cells: &[i32] = bytemuck::cast_slice(cells);
    let run = match cells.first_chunk::<16>() {
        Some(run) => i32x16::from_slice(simd, run),
        None => i32x16::from_fn(simd, |index| cells.get(index).copied().unwrap_or(0)),
    };
    let inside = (1 << count.min(16)) - 1;
    let walls = run.simd_eq(bytemuck::cast::<_, i32>(Cell::WALL));
    (run.simd_eq(0).to_bitmask() & inside, !walls.to_bitmask() & inside)
}
