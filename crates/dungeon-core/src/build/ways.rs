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
        let (grid, poll) = (self.grid(), &mut InterruptPoll::new(interrupt));
        let mut table = DpTable::blank(grid, poll)?;
        self.spread(poll, |at, moves| {
            if table.at(at).is_none() {
                table.set(grid.index_of(at), moves);
            }
        })?;
        Ok(table)
    }

    /// Visits each cell that can be entered, the nearest to a start first. One that a move passes
    /// through may come again.
    pub(super) fn spread(
        &self,
        poll: &mut InterruptPoll,
        mut visit: impl FnMut(Position, i64),
    ) -> Result<(), Interrupted> {
        let (game, grid) = (Game::of(self), self.grid());
        let mut queue = VecDeque::from_iter(self.open_starts().map(|start| (start, 0)));
        let mut stood_on = FixedBitSet::with_capacity(grid.cells().len());
        stood_on.extend(
            self.open_starts().inspect(|&start| visit(start, 0)).map(|start| grid.index_of(start)),
        );
        while let Some((at, moves)) = queue.pop_front() {
            for ghost in onward(game, at) {
                passed(&ghost).for_each(|at| visit(at, moves + 1));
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
    /// Linear in the cells, and as much again for each cell of a shortest route that a move may pass through.
    pub fn chokepoints(&self, interrupt: &dyn Interrupt) -> Result<Vec<Position>, SolveError> {
        let (game, grid, poll) = (Game::of(self), self.grid(), &mut InterruptPoll::new(interrupt));
        let Some(stops) = self.shortest_stops(None, poll)? else { return Ok(Vec::new()) };
        let places: HashMap<Position, usize> = stops.iter().copied().zip(0..).collect();
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        // Every route stops on a cell unless a detour from before it rejoins further on.
        let (mut open, mut farthest) = (Vec::from_iter(self.open_starts()), 0);
        let (mut found, mut asked) = (Vec::new(), HashSet::new());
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
                let may_pass = self.object_at(at).is_some_and(Object::sends_on);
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
        shunned: Option<Position>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Vec<Position>>, Interrupted> {
        let (game, grid) = (Game::of(self), self.grid());
        // Each cell reached, and the place among them of the one before it. A start is its own.
        let mut reached = Vec::from_iter(self.open_starts().zip(0u32..));
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        seen.extend(self.open_starts().chain(shunned).map(|at| grid.index_of(at)));
        for place in 0.. {
            let Some(&(at, _)) = reached.get(place) else { break };
            if self.is_goal(at) {
                let before = |&place: &usize| {
                    Some(reached[place].1 as usize).filter(|&before| before != place)
                };
                let mut stops = Vec::from_iter(
                    std::iter::successors(Some(place), before).map(|place| reached[place].0),
                );
                stops.reverse();
                return Ok(Some(stops));
            }
            let is_new = |ghost: &Knight<Ghost>| {
                passed(ghost).all(|at| Some(at) != shunned) && !seen.put(grid.index_of(ghost.at))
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

#[inline]
fn onward(game: Game, from: Position) -> impl Iterator<Item = Knight<Ghost>> {
    game.puzzle.move_set().iter().filter_map(move |by| {
        let mut ghost = Knight::on(from, 0, Ghost::default());
        game.roam(&mut ghost, by).ok().map(|()| ghost)
    })
}

fn passed(ghost: &Knight<Ghost>) -> impl Iterator<Item = Position> {
    ghost.memory.passed.iter().map(|entry| entry.at)
}
