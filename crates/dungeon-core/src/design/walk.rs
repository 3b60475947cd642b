//! Safe Walks to order.
//!
//! Turning cells unsafe in a random order raises the least health by 0 or 1 each time, so a
//! binary search finds how many to turn. The result is a plain random grid.

use super::Design;
use crate::{Cell, Grid, Never, Problem, Puzzle, Random};

pub(super) fn draw(design: &Design, health: i64, random: &mut Random) -> Option<Grid> {
    let counts: Vec<usize> = (0..=design.rows * design.cols).collect();
    let mut turns = counts[1..].to_vec();
    random.shuffle(&mut turns);
    let grid = |count| {
        let cells = turns.iter().map(|&turn| Cell::of((turn <= count).into()));
        Grid::from_cells(design.cols, cells.collect())
    };
    let need = |count| Puzzle::new(grid(count), Problem::SafeWalk).ok()?.min_health(&Never).ok()?;
    // The most crowded grid that needs no more has the least obvious route.
    Some(grid(counts.partition_point(|&count| need(count) <= Some(health)).checked_sub(1)?))
}
