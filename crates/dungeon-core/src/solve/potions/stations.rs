//! The stations of a route with potions, which are the start, the potions and the goal, and the
//! cheapest walks between them.

use std::ops::ControlFlow;

use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::solve::four::{Terrain, by_length, dijkstra};
use crate::{Move, Route};

/// One way from a station to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// The length of the walk. It is 0 if the length does not count.
    pub(super) moves: usize,
    /// The health lost after leaving the first station, up to and including the second.
    pub(super) loss: i64,
}

/// A station reached, and the length of the leg that led there.
pub(super) type Stop = (usize, usize);

/// The potions, numbered from 0, then the start, then the goal.
pub(super) struct Stations<'a> {
    terrain: Terrain<'a>,
    cells: Vec<usize>,
    /// From each station but the goal to each station: the legs worth taking, cheapest last.
    legs: Vec<Vec<Vec<Leg>>>,
    /// The limit on moves, where length counts.
    pub(super) max_moves: Option<usize>,
}

impl<'a> Stations<'a> {
    /// Finds the legs between all stations.
    pub(super) fn survey(
        terrain: Terrain<'a>,
        potions: &[usize],
        max_moves: Option<usize>,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        let cells = [potions, &[terrain.start, terrain.goal]].concat();
        let mut stations = Self { terrain, cells, legs: Vec::new(), max_moves };
        for from in 0..stations.goal() {
            let legs = stations.legs_from(stations.cells[from], poll)?;
            stations.legs.push(legs);
        }
        Ok(stations)
    }

    fn legs_from(
        &self,
        source: usize,
        poll: &mut InterruptPoll,
    ) -> Result<Vec<Vec<Leg>>, SolveError> {
        let paid = self.terrain.toll(source).unwrap_or(0);
        let mut legs = vec![Vec::new(); self.cells.len()];
        let mut arrive = |cell, moves, total: i64| {
            if (self.terrain.heal(cell) > 0 || cell == self.terrain.goal)
                && let Some(to) = self.cells.iter().position(|&station| station == cell)
            {
                legs[to].push(Leg { moves, loss: total - paid });
            }
        };
        match self.max_moves {
            Some(limit) => by_length::explore(&self.terrain, source, limit, poll, |walk| {
                arrive(walk.cell, walk.moves, walk.total);
                Ok(true)
            }),
            None => dijkstra::settle(&self.terrain, source, poll, |cell, total| {
                arrive(cell, 0, total);
                ControlFlow::Continue(())
            }),
        }?;
        Ok(legs)
    }

    pub(super) fn potions(&self) -> usize {
        self.cells.len() - 2
    }

    pub(super) fn start(&self) -> usize {
        self.cells.len() - 2
    }

    pub(super) fn goal(&self) -> usize {
        self.cells.len() - 1
    }

    pub(super) fn heal(&self, station: usize) -> i64 {
        self.terrain.heal(self.cells[station])
    }

    /// The change of health on the first cell. It is the same for every route, but a potion there
    /// makes many of them tie, and so decides which is found first.
    pub(super) fn gain_at_start(&self) -> i64 {
        self.heal(self.start()) - self.terrain.toll(self.terrain.start).unwrap_or(0)
    }

    pub(super) fn legs(&self, from: usize, to: usize) -> &[Leg] {
        &self.legs[from][to]
    }

    pub(super) fn least_loss(&self, from: usize, to: usize) -> Option<i64> {
        self.legs(from, to).last().map(|leg| leg.loss)
    }

    /// The route from the start through `stops`.
    pub(super) fn route(
        &self,
        stops: &[Stop],
        poll: &mut InterruptPoll,
    ) -> Result<Route, SolveError> {
        let mut moves: Vec<Move> = Vec::new();
        let mut from = self.terrain.start;
        for &(station, length) in stops {
            let ends = (from, self.cells[station]);
            let leg = match self.max_moves {
                Some(_) => {
                    by_length::front(&self.terrain, ends, length, poll)?.pop().map(|(_, leg)| leg)
                }
                None => dijkstra::route(&self.terrain, ends, poll)?,
            };
            moves.extend(leg.expect("the survey found this leg").moves());
            from = ends.1;
        }
        Ok(moves.into_iter().collect())
    }
}
