//! The states of a relaxation and the moves between them, and the searches back from its goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Kept;
use super::guessing::{Guesses, Guessing};
use crate::game::{BitMemory, Game, Knight, Ledger, State};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move};

/// A level with more states than this gets no graph.
const MOST_STATES: usize = 1 << 21;
/// Neither does a level in which one move has more outcomes than this.
const MOST_OUTCOMES: usize = 1 << 10;

const NO_INDEX: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The health lost, as if potions did not heal.
    loss: i64,
}

/// The states that can be reached from a start, which are known by their indices.
#[derive(Debug, Default)]
pub(super) struct Graph {
    kept: Kept,
    area: usize,
    pub(super) states: Vec<State>,
    /// Where the indices for each value of the kept bits begin.
    layers: FxHashMap<u128, usize>,
    /// By layer, beat and cell. A state that has not been reached has `NO_INDEX`.
    indices: Vec<u32>,
    /// In order of the state that they lead to.
    pub(super) edges: Vec<Edge>,
    /// Where the edges to each state begin, and lastly where they all end.
    inward: Vec<u32>,
    /// The edges that enter some of the ledger's cells, with the bits of those cells.
    pub(super) entries: Vec<(Edge, u128)>,
}

impl Graph {
    /// The graph without the cells that have the symbol `avoided`, unless it is past a limit.
    pub(super) fn explore(
        ledger: &Ledger,
        kept: Kept,
        avoided: Option<char>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Self>, Interrupted> {
        let area = ledger.game.puzzle.grid().cells().len();
        if area > MOST_STATES {
            return Ok(None);
        }
        let mut graph = Self { kept, area, ..Self::default() };
        for knight in ledger.starting_knights() {
            graph.add_state(knight.state());
        }
        let mut from = 0;
        while let Some(&state) = graph.states.get(from as usize) {
            let knight = ledger.knight(state);
            for (by, _) in ledger.game.exits(knight.at) {
                if !graph.add_outcomes(from, &knight, by, avoided) {
                    return Ok(None);
                }
            }
            from += 1;
            poll.advance(64)?;
        }
        graph.index_edges();
        Ok(Some(graph))
    }

    /// The index of the state that stands for a state of the real level.
    #[inline]
    pub(super) fn index_of(&self, state: State) -> Option<usize> {
        let layer = self.layers.get(&(state.bits & self.kept.bits))?;
        let index = self.indices[layer + self.place_in_layer(state)];
        (index != NO_INDEX).then_some(index as usize)
    }

    #[inline]
    fn place_in_layer(&self, state: State) -> usize {
        let beat = if self.kept.beats > 1 { state.time as usize } else { 0 };
        beat * self.area + state.cell as usize
    }

    fn add_state(&mut self, state: State) -> u32 {
        let bits = state.bits & self.kept.bits;
        let layer = *self.layers.entry(bits).or_insert_with(|| {
            let start = self.indices.len();
            self.indices.resize(start + self.kept.beats * self.area, NO_INDEX);
            start
        });
        let place = layer + self.place_in_layer(state);
        if self.indices[place] == NO_INDEX {
            self.indices[place] = self.states.len() as u32;
            self.states.push(State { bits, ..state });
        }
        self.indices[place]
    }

    /// Adds an edge for each way that a move can go. Returns whether there were few enough.
    fn add_outcomes(
        &mut self,
        from: u32,
        before: &Knight<BitMemory>,
        by: Move,
        avoided: Option<char>,
    ) -> bool {
        let game = before.memory.ledger.game;
        let guesses = Guesses::default();
        for _ in 0..MOST_OUTCOMES {
            let memory = Guessing::new(before.memory, self.kept, avoided, &guesses);
            let mut knight = Knight::on(before.at, before.moves, memory);
            // The move count is only a beat here, so the limit on moves does not apply.
            if game.step_ignoring_ends(&mut knight, by).is_ok() && !knight.memory.has_trespassed {
                let Knight { at, moves, damage, memory } = knight;
                let to = self.add_state(Knight::on(at, moves, memory.used).state());
                let edge = Edge { from, to, loss: damage.total + memory.healed };
                self.edges.push(edge);
                if memory.entered != 0 {
                    self.entries.push((edge, memory.entered));
                }
            }
            if guesses.has_overflowed() {
                return false;
            }
            if !guesses.advance() {
                return true;
            }
        }
        false
    }

    /// A counting sort by the state that each edge leads to.
    fn index_edges(&mut self) {
        self.inward = vec![0; self.states.len() + 1];
        for edge in &self.edges {
            self.inward[edge.to as usize] += 1;
        }
        for index in 1..self.inward.len() {
            self.inward[index] += self.inward[index - 1];
        }
        let mut sorted = vec![Edge::default(); self.edges.len()];
        for edge in &self.edges {
            let place = &mut self.inward[edge.to as usize];
            *place -= 1;
            sorted[*place as usize] = *edge;
        }
        self.edges = sorted;
    }

    fn edges_to(&self, index: usize) -> &[Edge] {
        &self.edges[self.inward[index] as usize..self.inward[index + 1] as usize]
    }

    pub(super) fn goals(&self, game: Game) -> Vec<usize> {
        let grid = game.puzzle.grid();
        let is_goal = |state: &State| game.puzzle.is_goal(grid.position_of(state.cell as usize));
        (0..self.states.len()).filter(|&index| is_goal(&self.states[index])).collect()
    }

    /// For each state, the fewest moves to one of the `targets`, plus the number given with that
    /// target. It is a breadth-first search that takes in each target when it gets that far.
    pub(super) fn fewest_moves(&self, mut targets: Vec<(u32, usize)>) -> Vec<Option<u32>> {
        targets.sort_unstable_by_key(|&target| Reverse(target));
        let mut fewest = vec![None; self.states.len()];
        let mut layer = Vec::new();
        let mut next_layer = Vec::new();
        let mut moves = 0;
        while !layer.is_empty() || !targets.is_empty() {
            while let Some((_, index)) = targets.pop_if(|(extra, _)| *extra == moves) {
                layer.push(index);
            }
            for index in layer.drain(..) {
                if fewest[index].is_none() {
                    fewest[index] = Some(moves);
                    next_layer.extend(self.edges_to(index).iter().map(|edge| edge.from as usize));
                }
            }
            std::mem::swap(&mut layer, &mut next_layer);
            moves += 1;
        }
        fewest
    }

    /// For each state, the least health that reaches a goal, by Dijkstra's algorithm. Where no
    /// route comes back, cells can still heal, so the states are settled in the order of their
    /// cells.
    pub(super) fn least_healths(
        &self,
        game: Game,
        poll: &mut InterruptPoll,
    ) -> Result<Vec<Option<i64>>, Interrupted> {
        let sweep = game.puzzle.sweep();
        let priority = |index: usize, health: i64| match sweep {
            Some(sweep) => {
                let at = game.puzzle.grid().position_of(self.states[index].cell as usize);
                let (line, place) = at.rank(sweep);
                (line as i64 * self.area as i64 + place as i64, index as u32)
            }
            None => (-health, index as u32),
        };
        let mut is_settled = vec![false; self.states.len()];
        let mut least = vec![None; self.states.len()];
        let mut queue = BinaryHeap::new();
        for goal in self.goals(game) {
            least[goal] = Some(game.scoring.at_end());
            queue.push(priority(goal, game.scoring.at_end()));
        }
        while let Some((_, index)) = queue.pop() {
            let index = index as usize;
            let Some(after) = least[index].filter(|_| !is_settled[index]) else { continue };
            is_settled[index] = true;
            for edge in self.edges_to(index) {
                let from = edge.from as usize;
                let before = game.scoring.before(edge.loss, after);
                if least[from].is_none_or(|known| before < known) {
                    least[from] = Some(before);
                    // A potion on a goal can lower a state that has been settled.
                    is_settled[from] = false;
                    queue.push(priority(from, before));
                }
            }
            poll.advance(32)?;
        }
        Ok(least)
    }
}
