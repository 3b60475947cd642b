//! Where the moves, the exits and the teleporters lead, whatever the health and the items.

use std::collections::{HashMap, HashSet, VecDeque};

use fixedbitset::FixedBitSet;

use crate::game::Game;
use crate::interrupt::InterruptPoll;
use crate::{DpTable, GridError, Interrupt, Interrupted, Position, Puzzle, SolveError};

impl Puzzle {
    /// The cells on which one move from `at` can leave the knight, even if `at` is a goal.
    pub fn neighbors(&self, at: Position) -> Result<Vec<Position>, GridError> {
        self.grid().require(at)?;
        let mut seen = HashSet::new();
        let landings = targets(Game::of(self), at).map(|next| self.landing(next));
        Ok(landings.filter(|&next| seen.insert(next)).collect())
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

    /// Visits each cell that can be entered, the nearest to a start first. One that has to do
    /// with a teleporter may come again.
    pub(super) fn spread(
        &self,
        poll: &mut InterruptPoll,
        mut visit: impl FnMut(Position, i64),
    ) -> Result<(), Interrupted> {
        let (game, grid) = (Game::of(self), self.grid());
        let mut stood_on = FixedBitSet::with_capacity(grid.cells().len());
        let mut enter = |at: Position, moves, queue: &mut VecDeque<_>| {
            let landing = self.landing(at);
            if landing != at {
                visit(at, moves);
            }
            if !stood_on.put(grid.index_of(landing)) {
                visit(landing, moves);
                queue.push_back((landing, moves));
            }
        };
        let mut queue = VecDeque::new();
        self.open_starts().for_each(|start| enter(start, 0, &mut queue));
        while let Some((at, moves)) = queue.pop_front() {
            targets(game, at).for_each(|next| enter(next, moves + 1, &mut queue));
            poll.advance(16)?;
        }
        Ok(())
    }

    /// The cells that every route crosses, in order, without starts and goals. Where there is no
    /// route there are none.
    ///
    /// # Complexity
    /// Linear in the cells, and as much again for each two-way teleporter on a shortest route.
    pub fn chokepoints(&self, interrupt: &dyn Interrupt) -> Result<Vec<Position>, SolveError> {
        let poll = &mut InterruptPoll::new(interrupt);
        let Some(route) = self.shortest(None, poll)? else { return Ok(Vec::new()) };
        let places: HashMap<Node, usize> = route.iter().copied().zip(0..).collect();
        let mut seen = FixedBitSet::with_capacity(2 * self.grid().cells().len());
        // A node of the route is a chokepoint unless a detour from before it rejoins further on.
        let (mut open, mut farthest) = (Vec::from_iter(self.open_starts().map(Node::standing)), 0);
        let mut is_crossed = Vec::new();
        for (place, &node) in route.iter().enumerate() {
            while let Some(next) = open.pop() {
                if let Some(&rejoins) = places.get(&next) {
                    farthest = farthest.max(rejoins);
                } else if self.is_goal(next.at) {
                    farthest = route.len();
                } else if !seen.put(next.index(self)) {
                    open.extend(self.onward(next));
                }
                poll.advance(32)?;
            }
            is_crossed.push(farthest <= place);
            open.extend(self.onward(node));
        }

        // A teleporter to which another leads is two nodes, and every route may need one of them.
        let ends: HashSet<_> = self.objects().iter().filter_map(|object| object.to).collect();
        let (mut found, mut listed) = (Vec::new(), HashSet::new());
        for (Node { at, .. }, is_crossed) in route.into_iter().zip(is_crossed) {
            let is_double = ends.contains(&at) && self.landing(at) != at;
            if !self.is_start(at)
                && !self.is_goal(at)
                && (is_crossed || is_double && self.shortest(Some(at), poll)?.is_none())
                && listed.insert(at)
            {
                found.push(at);
            }
        }
        Ok(found)
    }

    /// A way from a start to a goal that never enters `shunned`.
    fn shortest(
        &self,
        shunned: Option<Position>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Vec<Node>>, Interrupted> {
        // Each node reached, and the place among them of the one before it. A start is its own.
        let mut reached = Vec::from_iter(self.open_starts().map(Node::standing).zip(0u32..));
        let mut seen = FixedBitSet::with_capacity(2 * self.grid().cells().len());
        seen.extend(reached.iter().map(|(node, _)| node.index(self)));
        for place in 0.. {
            let Some(&(node, _)) = reached.get(place) else { break };
            if self.is_goal(node.at) {
                let before = |&place: &usize| {
                    Some(reached[place].1 as usize).filter(|&before| before != place)
                };
                let mut route = Vec::from_iter(
                    std::iter::successors(Some(place), before).map(|place| reached[place].0),
                );
                route.reverse();
                return Ok(Some(route));
            }
            let new = self
                .onward(node)
                .filter(|next| Some(next.at) != shunned && !seen.put(next.index(self)));
            reached.extend(new.map(|next| (next, place as u32)));
            poll.advance(32)?;
        }
        Ok(None)
    }

    fn onward(&self, node: Node) -> impl Iterator<Item = Node> {
        let moves = Game::of(self).exits(node.at).filter(move |_| !node.is_passing);
        let moves = moves.map(|(_, at)| Node { at, is_passing: self.landing(at) != at });
        moves.chain(node.is_passing.then(|| Node::standing(self.landing(node.at))))
    }

    #[inline]
    fn landing(&self, at: Position) -> Position {
        self.object_at(at).and_then(|object| object.to).unwrap_or(at)
    }

    fn open_starts(&self) -> impl Iterator<Item = Position> {
        self.starts().into_iter().filter(|&start| !self.blocks(self.grid()[start]))
    }
}

#[inline]
fn targets(game: Game, from: Position) -> impl Iterator<Item = Position> {
    game.puzzle.move_set().iter().filter_map(move |by| game.target(from, by).ok())
}

/// The knight on a cell, or on his way through a teleporter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    at: Position,
    is_passing: bool,
}

impl Node {
    fn standing(at: Position) -> Self {
        Self { at, is_passing: false }
    }

    fn index(self, puzzle: &Puzzle) -> usize {
        2 * puzzle.grid().index_of(self.at) + usize::from(self.is_passing)
    }
}
