//! A single row or column, where the best walk is the only one.

use super::Terrain;
use crate::Grid;

pub(in crate::solve) fn suits(grid: &Grid) -> bool {
    grid.rows() == 1 || grid.cols() == 1
}

/// The total from the start to the goal.
pub(in crate::solve) fn total(terrain: &Terrain) -> Option<i64> {
    (terrain.start.min(terrain.goal)..=terrain.start.max(terrain.goal))
        .map(|cell| terrain.toll(cell))
        .sum()
}
