//! The grid as a graph, for searches with four moves.

use std::collections::VecDeque;

use crate::interrupt::InterruptPoll;
use crate::solve::{Scoring, SolveError, filled};
use crate::{Grid, Move, Puzzle, Route};

/// A puzzle's cells, by their index in reading order, with potions counted as harmless.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) scoring: Scoring,
    pub(crate) start: usize,
    pub(crate) goal: usize,
}

impl<'a> Terrain<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        let grid = puzzle.grid();
        let start = grid.index_of(puzzle.start());
        let goal = grid.index_of(puzzle.goal());
        Self { grid, scoring: Scoring::of(puzzle), start, goal }
    }

    pub(crate) fn area(&self) -> usize {
        self.grid.cells().len()
    }

    /// What entering a cell costs, never less than 0, unless it is a wall.
    #[inline]
    pub(crate) fn toll(&self, cell: usize) -> Option<i64> {
        Some(self.scoring.cost(self.grid.cells()[cell])?.max(0))
    }

    /// What a cell heals on the first entry.
    pub(crate) fn heal(&self, cell: usize) -> i64 {
        self.scoring.cost(self.grid.cells()[cell]).map_or(0, |cost| (-cost).max(0))
    }

    /// The open neighbours of `cell` in a search from `source`, each with its move and its toll.
    /// A route ends on the goal, so only a search that begins there goes on from it.
    #[inline]
    pub(crate) fn exits(
        &self,
        cell: usize,
        source: usize,
    ) -> impl Iterator<Item = (Move, usize, i64)> {
        let cols = self.grid.cols();
        // Indices fit 32 bits, where division is faster.
        let col = (cell as u32 % cols as u32) as usize;
        let onward = cell != self.goal || cell == source;
        let inside = [col + 1 < cols, cell + cols < self.area(), col > 0, cell >= cols];
        Move::STRAIGHT.into_iter().filter(move |&by| onward && inside[by as usize]).filter_map(
            move |by| {
                let next = self.moved(cell, by);
                Some((by, next, self.toll(next)?))
            },
        )
    }

    #[inline]
    fn moved(&self, cell: usize, by: Move) -> usize {
        match by {
            Move::Right => cell + 1,
            Move::Down => cell + self.grid.cols(),
            Move::Left => cell - 1,
            Move::Up => cell - self.grid.cols(),
            _ => unreachable!("a terrain has no diagonals"),
        }
    }

    /// The fewest moves from `source` to each cell that it can reach.
    pub(crate) fn distances(
        &self,
        source: usize,
        poll: &mut InterruptPoll,
    ) -> Result<Vec<Option<u32>>, SolveError> {
        let mut distances = filled(self.area(), None, poll)?;
        distances[source] = Some(0);
        let mut queue = VecDeque::from([(source, 0)]);
        while let Some((cell, moves)) = queue.pop_front() {
            for (_, next, _) in self.exits(cell, source) {
                if distances[next].is_none() {
                    distances[next] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
            poll.advance(4)?;
        }
        Ok(distances)
    }

    /// A shortest route among those whose every step is `allowed`.
    pub(crate) fn shortest_route(
        &self,
        (from, to): (usize, usize),
        allowed: impl Fn(usize, usize) -> bool,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Route>, SolveError> {
        let mut entered_by = filled(self.area(), None, poll)?;
        let mut queue = VecDeque::from([from]);
        while let Some(cell) = queue.pop_front() {
            if cell == to {
                let mut moves = Vec::new();
                let mut at = to;
                while let Some(by) = entered_by[at] {
                    moves.push(by);
                    at = self.moved(at, Move::opposite(by));
                }
                return Ok(Some(moves.into_iter().rev().collect()));
            }
            for (by, next, _) in self.exits(cell, from) {
                if next != from && entered_by[next].is_none() && allowed(cell, next) {
                    entered_by[next] = Some(by);
                    queue.push_back(next);
                }
            }
            poll.advance(4)?;
        }
        Ok(None)
    }
}
