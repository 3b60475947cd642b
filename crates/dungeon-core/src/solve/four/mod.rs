//! Four moves without potions. Health only falls, so the least health is the floor plus the
//! cheapest walk, and every problem here is a shortest-path search.

pub(super) mod by_length;
pub(super) mod corridor;
pub(crate) mod dijkstra;
mod radix_queue;
mod terrain;

pub(crate) use terrain::Terrain;

use super::{DpTable, Plan, SolveError};
use crate::Puzzle;
use crate::interrupt::Pace;

/// The longest route allowed, as a number that loops can compare with.
pub(super) fn move_limit(puzzle: &Puzzle) -> usize {
    puzzle.max_moves().map_or(usize::MAX, |most| most.try_into().unwrap_or(usize::MAX))
}

/// The shortest of the best routes.
pub(super) fn plan(puzzle: &Puzzle, pace: &mut Pace) -> Result<Option<Plan>, SolveError> {
    let terrain = Terrain::of(puzzle);
    let ends = (terrain.start, terrain.goal);
    let route = match dijkstra::route(&terrain, ends, pace)? {
        Some(route) if !puzzle.allows_length(route.moves().len()) => {
            by_length::front(&terrain, ends, move_limit(puzzle), pace)?
                .pop()
                .map(|(_, route)| route)
        }
        route => route,
    };
    Ok(route.map(|route| Plan::along(puzzle, route)))
}

/// The best plan of each length at which the value falls, shortest first.
pub(super) fn tradeoff(puzzle: &Puzzle, pace: &mut Pace) -> Result<Vec<Plan>, SolveError> {
    let terrain = Terrain::of(puzzle);
    let ends = (terrain.start, terrain.goal);
    let Some(best) = dijkstra::route(&terrain, ends, pace)? else { return Ok(Vec::new()) };
    let front = by_length::front(&terrain, ends, move_limit(puzzle).min(best.moves().len()), pace)?;
    Ok(front.into_iter().map(|(_, route)| Plan::along(puzzle, route)).collect())
}

pub(super) fn table(puzzle: &Puzzle, pace: &mut Pace) -> Result<DpTable, SolveError> {
    let terrain = Terrain::of(puzzle);
    // A best route never enters a cell twice, so a limit as large as the grid cannot bind.
    match move_limit(puzzle) {
        limit if limit < terrain.area() => by_length::table(&terrain, limit, pace),
        _ => dijkstra::table(&terrain, terrain.goal, terrain.scoring.at_end(), pace),
    }
}
