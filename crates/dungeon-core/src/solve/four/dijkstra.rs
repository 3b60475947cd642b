//! The cheapest walk with four moves, by Dijkstra's algorithm.
//!
//! The cost of a step, called its *toll*, belongs to the cell entered and not to the move. So the
//! first neighbour to reach a cell is the cheapest one. Each cell is queued once, and a flag
//! replaces the usual table of distances.
//!
//! # Complexity
//! `O(cells · log(largest toll))` time. The total alone takes one byte for each cell.

use std::ops::ControlFlow;

use super::Terrain;
use super::radix_queue::RadixQueue;
use crate::Route;
use crate::interrupt::InterruptPoll;
use crate::solve::{DpTable, SolveError, filled};

/// Visits cells from the cheapest up, with the least total from `source`, both ends included.
pub(crate) fn settle(
    terrain: &Terrain,
    source: usize,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(usize, i64) -> ControlFlow<()>,
) -> Result<(), SolveError> {
    let Some(toll) = terrain.toll(source) else { return Ok(()) };
    let mut queued = filled(terrain.area(), false, poll)?;
    let mut queue = RadixQueue::new();
    queued[source] = true;
    queue.push(toll as u64, source as u32);
    while let Some((total, cell)) = queue.pop() {
        if visit(cell as usize, total as i64).is_break() {
            break;
        }
        for (_, next, toll) in terrain.exits(cell as usize, source) {
            if !std::mem::replace(&mut queued[next], true) {
                queue.push(total + toll as u64, next as u32);
            }
        }
        poll.advance(8)?;
    }
    Ok(())
}

/// The least total from the start to the goal.
pub(crate) fn total(
    terrain: &Terrain,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let mut found = None;
    settle(terrain, terrain.start, poll, |cell, total| {
        if cell != terrain.goal {
            return ControlFlow::Continue(());
        }
        found = Some(total);
        ControlFlow::Break(())
    })?;
    Ok(found)
}

/// For each cell, `base` plus the least total between it and `source`.
pub(crate) fn table(
    terrain: &Terrain,
    source: usize,
    base: i64,
    poll: &mut InterruptPoll,
) -> Result<DpTable, SolveError> {
    let mut table = DpTable::blank(terrain.grid, poll)?;
    settle(terrain, source, poll, |cell, total| {
        table.set(cell, base + total);
        ControlFlow::Continue(())
    })?;
    Ok(table)
}

/// The shortest of the cheapest routes between two cells.
pub(crate) fn route(
    terrain: &Terrain,
    (from, to): (usize, usize),
    poll: &mut InterruptPoll,
) -> Result<Option<Route>, SolveError> {
    // Totals to the end let the search from the beginning stay on the cheapest routes.
    let mut totals = DpTable::blank(terrain.grid, poll)?;
    let mut least = i64::MAX;
    settle(terrain, to, poll, |cell, total| {
        if total > least {
            return ControlFlow::Break(());
        }
        totals.set(cell, total);
        if cell == from {
            least = total;
        }
        ControlFlow::Continue(())
    })?;
    if totals.number(from).is_none() {
        return Ok(None);
    }
    let wastes_nothing = |cell, next| {
        totals.number(next).zip(terrain.toll(cell)).map(|(total, toll)| total + toll)
            == totals.number(cell)
    };
    terrain.shortest_route((from, to), wastes_nothing, poll)
}
