//! The cheapest walk of each length, for `max_moves` and trade-offs:
//! Bellman–Ford, one move a round.
//!
//! A longer walk to a cell is kept only if it is cheaper than every shorter one.
//!
//! # Complexity
//! In proportion to the walks kept, which is at most `cells × moves` and usually a few a cell.

use super::Terrain;
use crate::interrupt::InterruptPoll;
use crate::solve::{DpTable, SolveError, filled};
use crate::{Move, Route, memory};

/// The most walks that are remembered for the sake of their routes: 2 GiB of them.
const BUDGET: usize = 1 << 28;

/// The cheapest way to a cell in so many moves.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) cell: usize,
    pub(crate) moves: usize,
    /// The tolls of all its cells, both ends included.
    pub(crate) total: i64,
    /// The walk that this one extends, by the order of visits, and its last move.
    from: Option<(u32, Move)>,
}

/// Visits every walk that is kept, shortest first. `visit` says whether to extend it.
pub(crate) fn explore(
    terrain: &Terrain,
    source: usize,
    max_moves: usize,
    poll: &mut InterruptPoll,
    mut visit: impl FnMut(&Walk) -> Result<bool, SolveError>,
) -> Result<(), SolveError> {
    let Some(total) = terrain.toll(source) else { return Ok(()) };
    let mut cheapest = filled(terrain.area(), i64::MAX, poll)?;
    cheapest[source] = total;
    let mut round = vec![Walk { cell: source, moves: 0, total, from: None }];
    let mut visits = 0u32;
    while !round.is_empty() {
        let mut longer = Vec::new();
        for walk in round {
            if visit(&walk)? && walk.moves < max_moves {
                for (by, cell, toll) in terrain.exits(walk.cell, source) {
                    let total = walk.total + toll;
                    if total < cheapest[cell] {
                        cheapest[cell] = total;
                        longer.push(Walk {
                            cell,
                            moves: walk.moves + 1,
                            total,
                            from: Some((visits, by)),
                        });
                    }
                }
            }
            // Only `front` reads the numbers, and its budget ends long before they wrap.
            visits = visits.wrapping_add(1);
            poll.advance(8)?;
        }
        longer.retain(|walk| walk.total == cheapest[walk.cell]);
        round = longer;
    }
    Ok(())
}

/// The Pareto front of the routes between two cells: each is cheaper than all shorter ones. The
/// shortest comes first.
pub(crate) fn front(
    terrain: &Terrain,
    (from, to): (usize, usize),
    max_moves: usize,
    poll: &mut InterruptPoll,
) -> Result<Vec<(i64, Route)>, SolveError> {
    let target = terrain.grid.position_of(to);
    let mut history = Vec::new();
    let mut found: Vec<(i64, Route)> = Vec::new();
    explore(terrain, from, max_moves, poll, |walk| {
        if history.len() == BUDGET {
            return Err(SolveError::TooManyWalks { budget: BUDGET });
        }
        memory::reserve(&mut history, 1)?;
        history.push(walk.from);
        if walk.cell == to {
            let back = std::iter::successors(walk.from, |&(before, _)| history[before as usize]);
            let moves: Vec<Move> = back.map(|(_, by)| by).collect();
            found.push((walk.total, moves.into_iter().rev().collect()));
        }
        let in_time =
            walk.moves + terrain.grid.position_of(walk.cell).distance(target) <= max_moves;
        Ok(in_time && found.last().is_none_or(|&(best, _)| walk.total < best))
    })?;
    Ok(found)
}

/// For each cell, the value of its cheapest walk to the goal within `max_moves`.
pub(crate) fn table(
    terrain: &Terrain,
    max_moves: usize,
    poll: &mut InterruptPoll,
) -> Result<DpTable, SolveError> {
    let mut table = DpTable::blank(terrain.grid, poll)?;
    explore(terrain, terrain.goal, max_moves, poll, |walk| {
        table.set(walk.cell, terrain.scoring.at_end() + walk.total);
        Ok(true)
    })?;
    Ok(table)
}
