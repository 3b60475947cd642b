//! Four moves with potions, each of which heals on the first entry only.
//!
//! Between two potions health only falls, so the best way from one to the next is a cheapest walk,
//! called a *leg*. What is left to choose is which potions to drink, and in what order. That is a
//! travelling-salesman problem on the *stations*: the start, the potions and the goal.
//!
//! 1. [`stations`] finds the legs, with one run of Dijkstra's algorithm from each station.
//! 2. [`subsets`] finds the best order of up to 20 potions by dynamic programming.
//! 3. [`best_first`] takes over for more potions, or if the length of the route counts.
//!
//! A leg may cross a potion that is still full. That only heals sooner than the search assumed, and
//! the order that really happens is among those searched, so the result is exact.

mod best_first;
mod stations;
mod subsets;

use best_first::Search;
use stations::Stations;

use super::four::{self, Terrain};
use super::{Replay, SolveError};
use crate::interrupt::InterruptPoll;
use crate::{Cell, Puzzle};

/// With more than 20 potions, finding the legs may visit at most this many cells.
const SURVEY_BUDGET: usize = 20_000_000;

pub(super) fn are_present(puzzle: &Puzzle) -> bool {
    puzzle.problem().has_potions() && puzzle.grid().first_outside(-Cell::MAX..=0).is_some()
}

/// A best route, or a refusal if it takes more than the budget divided by `divisor`.
pub(super) fn best(
    puzzle: &Puzzle,
    divisor: usize,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let Some(direct) = four::best(puzzle, poll)? else { return Ok(None) };
    let terrain = Terrain::of(puzzle);
    // Every route must pay for the first cell, so one that needs no more is a best one.
    if Some(direct.value() - terrain.scoring.at_end()) == terrain.toll(terrain.start) {
        return Ok(Some(direct));
    }
    let potions = within_reach(puzzle, poll)?;
    // The DP over subsets takes twice as long with each potion.
    let has_few = potions.len() <= subsets::MOST_POTIONS;
    if has_few && potions.len() + divisor.ilog2() as usize > subsets::MOST_POTIONS + 2 {
        return Err(SolveError::TooManyPotions { potions: potions.len() });
    }
    if has_few {
        let stations = Stations::survey(terrain, &potions, None, poll)?;
        let route = stations.route(&subsets::best_stops(&stations, poll)?, poll)?;
        if puzzle.allows_length(route.moves().len()) {
            return Ok(Some(Replay::of_legal(puzzle, route)));
        }
    }
    let limit = puzzle.max_moves().map(|_| four::move_limit(puzzle));
    let stations = Stations::survey(terrain, &potions, limit, poll)?;
    let Some(stops) = Search::new(&stations, divisor).next_best(poll)? else { return Ok(None) };
    Ok(Some(Replay::of_legal(puzzle, stations.route(&stops, poll)?)))
}

/// The best route of each length at which the least health falls, shortest first.
pub(super) fn tradeoff(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Vec<Replay>, SolveError> {
    let Some(best) = best(puzzle, 1, poll)? else { return Ok(Vec::new()) };
    let terrain = Terrain::of(puzzle);
    let Some(shorter) = best.route().moves().len().checked_sub(1) else { return Ok(vec![best]) };
    let limited = puzzle.clone().with([crate::Rule::MaxMoves(Some(shorter as u64))]);
    let potions = within_reach(&limited.expect("any limit on moves is valid"), poll)?;
    let stations = Stations::survey(terrain, &potions, Some(shorter), poll)?;
    let mut search = Search::new(&stations, 1);
    let mut routes = vec![best];
    while let Some(stops) = search.next_best(poll)? {
        let found = Replay::of_legal(puzzle, stations.route(&stops, poll)?);
        routes.pop_if(|longer| longer.value() == found.value());
        routes.push(found);
    }
    routes.reverse();
    Ok(routes)
}

/// The potions that some allowed route passes, apart from any on the start or the goal.
fn within_reach(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Vec<usize>, SolveError> {
    let terrain = Terrain::of(puzzle);
    let there = terrain.distances(terrain.start, poll)?;
    let back = terrain.distances(terrain.goal, poll)?;
    let reachable = (0..terrain.area()).filter(|&cell| {
        let detour = there[cell].zip(back[cell]).map(|(there, back)| (there + back) as usize);
        terrain.heal(cell) > 0
            && ![terrain.start, terrain.goal].contains(&cell)
            && detour.is_some_and(|moves| puzzle.allows_length(moves))
    });
    let potions = reachable.clone().count();
    let affordable =
        potions <= best_first::MOST_POTIONS && potions * terrain.area() <= SURVEY_BUDGET;
    if potions > subsets::MOST_POTIONS && !affordable {
        return Err(SolveError::TooManyPotions { potions });
    }
    Ok(reachable.collect())
}
