//! Four moves without potions. Health only falls, so the least health is the floor plus the
//! cheapest walk, and every problem here is a shortest-path search.

pub(super) mod by_length;
pub(crate) mod dijkstra;
mod radix_queue;
mod terrain;

pub(super) use radix_queue::RadixQueue;
pub(crate) use terrain::Terrain;

use super::kernels::bits;
use super::{DpTable, Replay, SolveError};
use crate::interrupt::InterruptPoll;
use crate::{Grid, Puzzle};

/// The longest route allowed, as a number that loops can compare with.
pub(super) fn move_limit(puzzle: &Puzzle) -> usize {
    puzzle.max_moves().map_or(usize::MAX, |most| most.try_into().unwrap_or(usize::MAX))
}

/// The shortest of the best routes.
pub(super) fn best(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let terrain = Terrain::of(puzzle);
    let ends = (terrain.start, terrain.goal);
    let route = match dijkstra::route(&terrain, ends, poll)? {
        Some(route) if !puzzle.allows_length(route.moves().len()) => {
            by_length::front(&terrain, ends, move_limit(puzzle), poll)?
                .pop()
                .map(|(_, route)| route)
        }
        route => route,
    };
    Ok(route.map(|route| Replay::of_legal(puzzle, route)))
}

/// The best route of each length at which the value falls, shortest first.
pub(super) fn tradeoff(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Vec<Replay>, SolveError> {
    let terrain = Terrain::of(puzzle);
    let ends = (terrain.start, terrain.goal);
    let Some(best) = dijkstra::route(&terrain, ends, poll)? else { return Ok(Vec::new()) };
    let front = by_length::front(&terrain, ends, move_limit(puzzle).min(best.moves().len()), poll)?;
    Ok(front.into_iter().map(|(_, route)| Replay::of_legal(puzzle, route)).collect())
}

pub(super) fn table(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<DpTable, SolveError> {
    let terrain = Terrain::of(puzzle);
    // A best route never enters a cell twice, so a limit as large as the grid cannot bind.
    match move_limit(puzzle) {
        limit if limit < terrain.area() => by_length::table(&terrain, limit, poll),
        _ => dijkstra::table(&terrain, terrain.goal, terrain.scoring.at_end(), poll),
    }
}

/// Whether the route costs little more than the value: no kernel is faster than its search, and
/// the table that it needs is small.
pub(super) fn route_is_cheap(grid: &Grid) -> bool {
    !is_corridor(grid) && !bits::suits(grid) && grid.cells().len() <= 1 << 22
}

/// In a single row or column, the best walk is the only one.
pub(super) fn is_corridor(grid: &Grid) -> bool {
    grid.rows() == 1 || grid.cols() == 1
}

/// The total from the start to the goal.
pub(super) fn corridor_total(terrain: &Terrain) -> Option<i64> {
    (terrain.start.min(terrain.goal)..=terrain.start.max(terrain.goal))
        .map(|cell| terrain.toll(cell))
        .sum()
}
