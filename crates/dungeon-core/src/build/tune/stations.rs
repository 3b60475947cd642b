//! Where traps should go.
//!
//! The cheapest place to stop every route is a ring round the start or the goal, which is no
//! puzzle. So traps go to a few *stations* along the way. A station is all the cells at one
//! distance from the start, which no route can get round, and the narrow ones are preferred.

use std::collections::{HashMap, HashSet};

use crate::{DpTable, Interrupt, Position, Puzzle, Random, SolveError};

pub(super) struct Stations {
    distances: DpTable,
    /// For each distance from the start, its place in the order in which stations are used.
    ranks: HashMap<i64, usize>,
    /// What each station should add to the need.
    pub(super) share: i64,
}

impl Stations {
    /// Chooses stations along a route whose need must rise by `shortfall`.
    pub(super) fn along(
        route: &[Position],
        shortfall: i64,
        harshest: i64,
        level: &Puzzle,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, SolveError> {
        let distances = level.distances(interrupt)?;
        let mut widths: HashMap<i64, usize> = HashMap::new();
        for distance in level.grid().positions(|_| true).filter_map(|at| distances.at(at)) {
            *widths.entry(distance).or_default() += 1;
        }
        let chokepoints: HashSet<_> = level.chokepoints(interrupt)?.into_iter().collect();
        let margin = route.len() / 6;
        let near_ends = route[..margin].iter().chain(&route[route.len() - margin / 2..]);
        let near_ends: HashSet<_> = near_ends.map(|&at| distances.at(at)).collect();
        let mut middle: Vec<_> =
            route.iter().copied().filter(|&at| !near_ends.contains(&distances.at(at))).collect();

        // Use at least three stations, each with about half the harshest trap, so that there is
        // room to make one worse.
        let count = (shortfall / ((harshest + 1) / 2).max(1))
            .max(3)
            .min(shortfall)
            .min(middle.len().max(1) as i64);
        // Cut the route into one stretch per station, and rank the cells of each, the narrowest
        // first.
        let stretch = middle.len().div_ceil(count as usize).max(1);
        let mut ranks = HashMap::new();
        for (index, cells) in middle.chunks_mut(stretch).enumerate() {
            random.shuffle(cells);
            cells.sort_by_key(|at| {
                distances
                    .at(*at)
                    .filter(|_| !chokepoints.contains(at))
                    .map(|distance| widths[&distance])
            });
            for (place, distance) in cells.iter().filter_map(|&at| distances.at(at)).enumerate() {
                let rank = ranks.entry(distance).or_insert(usize::MAX);
                *rank = (place * count as usize + index).min(*rank);
            }
        }
        ranks.extend(near_ends.into_iter().flatten().map(|distance| (distance, usize::MAX)));
        Ok(Self { distances, ranks, share: (shortfall - 1) / count + 1 })
    }

    /// Whether two cells are in one station.
    pub(super) fn are_one(&self, a: Position, b: Position) -> bool {
        self.distances.at(a) == self.distances.at(b)
    }

    /// Puts the cells in the order in which to use them, each once.
    pub(super) fn sort(&self, cells: &mut Vec<Position>, random: &mut Random) {
        cells.sort_unstable();
        cells.dedup();
        random.shuffle(cells);
        let rank = |at| self.distances.at(at).and_then(|distance| self.ranks.get(&distance));
        cells.sort_by_key(|&at| rank(at).copied().unwrap_or(usize::MAX - 1));
    }
}
