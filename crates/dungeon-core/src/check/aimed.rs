//! Grids that are built to trip particular kinds of program. Uniform random ones seldom do.

use std::ops::RangeInclusive;

use super::limits::{Limits, Rows, transposed};
use crate::Random;
use crate::puzzle::Measure;

pub(super) fn build(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> i64) -> Rows {
    (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect()
}

/// A small grid, so that even a program that tries every route gets through many.
pub(super) fn grid(limits: &Limits, random: &mut Random) -> Rows {
    let rows = (1 + random.below(4)).max(1 + random.below(3)).min(limits.side);
    let cols = (2 + random.below(4)).min(limits.side);
    let (low, high) = limits.cells.clone().into_inner();
    let size = [2, 3, 9, 100, 1000][random.below(5)];
    let grid = match (limits.problem.description().measure, random.below(8)) {
        (Measure::Health { gains: true }, 0) if limits.side >= 5 => many_arrivals(random),
        // A long, costly way outgrows a number that stands for infinity.
        (Measure::Total, 0) => build(1, (7 + random.below(4)).min(limits.side), |_, _| {
            random.between(high * 3 / 4..=high)
        }),
        (Measure::Health { gains: true } | Measure::Total, kind) => {
            let mut grid =
                build(rows, cols, |_, _| random.between(low.max(-size)..=high.min(size)));
            // A costly goal makes the health that was saved up on the way count.
            if kind < 4 && low < 0 {
                grid[rows - 1][cols - 1] = (-size * random.between(1..=3)).max(low);
            }
            grid
        }
        (Measure::Health { .. }, 0..4) => {
            winding(rows, (cols + random.below(3)).min(limits.side), random)
        }
        (Measure::Health { .. }, _) => scattered(rows, cols, 0.2 + 0.6 * random.fraction(), random),
        (Measure::Routes, _) => scattered(rows, cols, 0.3 * random.fraction(), random),
    };
    if random.below(2) == 0 { grid } else { transposed(&grid) }
}

/// A grid of medium size whose answer is near a power of ten. That catches programs that compare
/// numbers as text, or keep too few digits.
pub(super) fn medium(limits: &Limits, random: &mut Random) -> Rows {
    let mut side = |sides: RangeInclusive<i64>| (random.between(sides) as usize).min(limits.side);
    let grid = match limits.problem.description().measure {
        Measure::Health { gains: false } => {
            scattered(side(6..=12), side(8..=16), 0.6 + 0.35 * random.fraction(), random)
        }
        Measure::Routes => scattered(side(4..=8), side(6..=14), 0.15 * random.fraction(), random),
        _ => {
            let rows = side(2..=4);
            let cols = side(6..=24);
            let (low, high) = limits.cells.clone().into_inner();
            let size = 1 + 3 * 10i64.pow(1 + random.below(4) as u32) / (rows + cols) as i64;
            let cells =
                if low < 0 { low.max(-size)..=high.min(size) / 4 } else { 0..=high.min(size) };
            build(rows, cols, |_, _| random.between(cells.clone()))
        }
    };
    if random.below(2) == 0 { grid } else { transposed(&grid) }
}

/// A small grid with numbers of any size, since a variant's rules may bind at any.
pub(super) fn any_scale(limits: &Limits, random: &mut Random) -> Rows {
    let [rows, cols] = [0; 2].map(|_| (1 + random.below(6)).min(limits.side));
    let size = libm::pow(1000.0, random.fraction()) as i64;
    let (low, high) = limits.cells.clone().into_inner();
    build(rows, cols, |_, _| random.between(low.max(-size)..=high.min(size)))
}

pub(super) fn scattered(rows: usize, cols: usize, share: f64, random: &mut Random) -> Rows {
    build(rows, cols, |_, _| (random.fraction() < share).into())
}

/// Fences with a gap at alternate ends, so that the safe way goes up as well as down.
pub(super) fn winding(rows: usize, cols: usize, random: &mut Random) -> Rows {
    let noise = [0.0, 0.1][random.below(2)];
    build(rows, cols, |row, col| {
        let gap = if col % 4 == 1 { rows - 1 } else { 0 };
        ((col % 2 == 1 && row != gap) != (random.fraction() < noise)).into()
    })
}

/// A grid with as few obstacles as keep the count of routes within LeetCode's limit. It always has
/// a route.
pub(super) fn crowded(limits: &Limits, side: usize, random: &mut Random) -> Rows {
    let mut grid = build(side, side, |_, _| 0);
    // The top row and the last column stay open, so there is always a route.
    while side > 2 && limits.usual().cases(&grid).is_empty() {
        for _ in 0..side * side / 50 + 1 {
            grid[1 + random.below(side - 1)][random.below(side - 1)] = 1;
        }
    }
    grid
}

/// A dungeon in which three or more arrivals at the goal each beat the others in need or in sum.
/// A forward search that keeps two loses the middle one, which the goal's cell then makes the best.
fn many_arrivals(random: &mut Random) -> Rows {
    loop {
        let mut cell = |at| if at == (3, 4) { 0 } else { random.between(-100..=100) };
        let mut grid = build(4, 5, |row, col| cell((row, col)));
        let mut arrivals = Vec::new();
        gather_arrivals(&grid, (0, 0), (1, 0), &mut arrivals);
        arrivals.sort_by_key(|&(need, sum)| (need, -sum));
        arrivals.dedup_by(|later, kept| later.1 <= kept.1);
        if let [_, (need, sum), _, ..] = arrivals[..] {
            let just_survivable = 1 - need - sum;
            grid[3][4] = [0, -1000, just_survivable, just_survivable][random.below(4)];
            return grid;
        }
    }
}

/// The `(need, sum)` of every route.
fn gather_arrivals(
    grid: &Rows,
    (row, col): (usize, usize),
    (need, sum): (i64, i64),
    found: &mut Vec<(i64, i64)>,
) {
    let Some(cell) = grid.get(row).and_then(|cells| cells.get(col)) else { return };
    let here = (need.max(1 - sum - cell), sum + cell);
    if (row + 1, col + 1) == (grid.len(), grid[0].len()) {
        found.push(here);
    }
    gather_arrivals(grid, (row + 1, col), here, found);
    gather_arrivals(grid, (row, col + 1), here, found);
}
