//! Where the moves lead, whatever the health and the items.

use std::collections::{HashMap, HashSet, VecDeque};

use fixedbitset::FixedBitSet;

use crate::game::{Game, Ghost, Knight};
use crate::interrupt::InterruptPoll;
use crate::{DpTable, GridError, Interrupt, Interrupted, Object, Position, Puzzle, SolveError};

impl Puzzle {
    /// The cells on which one move from `at` can leave the knight, even if `at` is a goal.
    pub fn neighbors(&self, at: Position) -> Result<Vec<Position>, GridError> {
        self.grid().require(at)?;
        let mut seen = HashSet::new();
        Ok(onward(Game::of(self), at)
            .map(|ghost| ghost.at)
            .filter(|&next| seen.insert(next))
            .collect())
    }

    /// For each cell, the fewest moves from a start. A goal does not stop them.
    ///
    /// ```
    /// use dungeon_core::{Answer, Grid, Never, Position, Puzzle};
    ///
    /// let moves = Puzzle::from(Grid::from_numbers([[0, -3], [-10, 0]])?).distances(&Never)?;
    /// assert_eq!(moves.get(Position::new(1, 1)), Some(Answer::Number(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(&self, interrupt: &dyn Interrupt) -> Result<DpTable, SolveError> {
        let grid = self.grid();
        let poll = &mut InterruptPoll::new(interrupt);
        let mut table = DpTable::blank(grid, poll)?;
        self.spread(poll, |at, moves| {
            if table.at(at).is_none() {
                table.set(grid.index_of(at), moves);
            }
        })?;
        Ok(table)
    }

    /// Breadth-first search from the starts, which calls `visit` with each cell and its number of
    /// moves. A cell that a slide passes through may be visited more than once.
    pub(super) fn spread(
        &self,
        poll: &mut InterruptPoll,
        mut visit: impl FnMut(Position, i64),
    ) -> Result<(), Interrupted> {
        let game = Game::of(self);
        let grid = self.grid();
        let mut queue: VecDeque<_> = self.open_starts().map(|start| (start, 0)).collect();
        let mut stood_on = FixedBitSet::with_capacity(grid.cells().len());
        for start in self.open_starts() {
            visit(start, 0);
            stood_on.insert(grid.index_of(start));
        }
        while let Some((at, moves)) = queue.pop_front() {
            for ghost in onward(game, at) {
                for at in passed(&ghost) {
                    visit(at, moves + 1);
                }
                if !stood_on.put(grid.index_of(ghost.at)) {
                    visit(ghost.at, moves + 1);
                    queue.push_back((ghost.at, moves + 1));
                }
                poll.advance(4 + 4 * ghost.memory.passed.len())?;
            }
        }
        Ok(())
    }

    /// The cells that every route crosses, in order, without starts and goals. Where there is no
    /// route there are none.
    ///
    /// # Complexity
    /// Linear in the cells, plus one more search for each teleporter or slide on a shortest route.
    pub fn chokepoints(&self, interrupt: &dyn Interrupt) -> Result<Vec<Position>, SolveError> {
        let game = Game::of(self);
        let grid = self.grid();
        let poll = &mut InterruptPoll::new(interrupt);
        let Some(stops) = self.shortest_stops(None, poll)? else { return Ok(Vec::new()) };
        let places: HashMap<Position, usize> = stops.iter().copied().zip(0..).collect();
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        // Walk along one shortest route. A cell of it can be avoided just if a detour that leaves
        // the route before it rejoins after it. `farthest` is the latest place that any detour so
        // far rejoins.
        let mut open: Vec<_> = self.open_starts().collect();
        let mut farthest = 0;
        let mut found = Vec::new();
        let mut asked = HashSet::new();
        for (place, &stop) in stops.iter().enumerate() {
            while let Some(next) = open.pop() {
                if let Some(&rejoins) = places.get(&next) {
                    farthest = farthest.max(rejoins);
                } else if self.is_goal(next) {
                    farthest = stops.len();
                } else if !seen.put(grid.index_of(next)) {
                    open.extend(onward(game, next).map(|ghost| ghost.at));
                }
                poll.advance(32)?;
            }
            open.extend(onward(game, stop).map(|ghost| ghost.at));

            let arrival = stops[..place]
                .last()
                .and_then(|&before| onward(game, before).find(|ghost| ghost.at == stop));
            for at in arrival.iter().flat_map(passed).chain([stop]) {
                let may_pass = self.object_at(at).is_some_and(Object::moves_him_on);
                if !self.is_start(at)
                    && !self.is_goal(at)
                    && asked.insert(at)
                    && (at == stop && farthest <= place
                        || may_pass && self.shortest_stops(Some(at), poll)?.is_none())
                {
                    found.push(at);
                }
            }
        }
        Ok(found)
    }

    /// Where each move ends, on a way from a start to a goal that never enters `shunned`.
    fn shortest_stops(
        &self,
        avoided: Option<Position>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Vec<Position>>, Interrupted> {
        let game = Game::of(self);
        let grid = self.grid();
        // Each cell reached, and the place among them of the one before it. A start is its own.
        let mut reached: Vec<_> = self.open_starts().zip(0u32..).collect();
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        seen.extend(self.open_starts().chain(avoided).map(|at| grid.index_of(at)));
        for place in 0.. {
            let Some(&(at, _)) = reached.get(place) else { break };
            if self.is_goal(at) {
                let before = |&place: &usize| {
                    Some(reached[place].1 as usize).filter(|&before| before != place)
                };
                let mut stops: Vec<_> = std::iter::successors(Some(place), before)
                    .map(|place| reached[place].0)
                    .collect();
                stops.reverse();
                return Ok(Some(stops));
            }
            let is_new = |ghost: &Knight<Ghost>| {
                passed(ghost).all(|at| Some(at) != avoided) && !seen.put(grid.index_of(ghost.at))
            };
            reached.extend(onward(game, at).filter(is_new).map(|ghost| (ghost.at, place as u32)));
            poll.advance(32)?;
        }
        Ok(None)
    }

    fn open_starts(&self) -> impl Iterator<Item = Position> {
        self.starts().into_iter().filter(|&start| !self.blocks(self.grid()[start]))
    }
}

/// The knight after each move from a cell, with every door open.
#[inline]
fn onward(game: Game, from: Position) -> impl Iterator<Item = Knight<Ghost>> {
    game.puzzle.moves().iter().filter_map(move |by| {
        let mut ghost = Knight::on(from, 0, Ghost::default());
        game.step_ignoring_ends(&mut ghost, by).ok().map(|()| ghost)
    })
}

fn passed(ghost: &Knight<Ghost>) -> impl Iterator<Item = Position> {
    ghost.memory.passed.iter().map(|entry| entry.at)
}
