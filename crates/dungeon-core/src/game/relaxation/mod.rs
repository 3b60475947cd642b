//! Lower bounds for a search, from an easier version of the level.
//!
//! The easier level, or *relaxation*, keeps the knight's cell, and as much of the beat, the items
//! and the switches as fits in a small table. It forgets his health and everything else. Whenever a
//! move asks about something forgotten, such as whether a monster is dead, both answers are tried.
//! So every real move is also a move here, under any rule, and whatever is least here is a lower
//! bound there.
//!
//! Two bounds are kept for each state: the moves to a goal, and the health that it takes to reach
//! one. A potion could be drunk again and again here, so it counts as plain floor, and the search
//! credits the knight with every potion that he has left.
//!
//! # Complexity
//! Time and memory are about linear in the number of states, which is limited.

mod graph;
mod guessing;

use self::graph::Graph;
use super::ledger::set_bits;
use super::{AMPLE, Ledger, State};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Position};

/// The beat and the items are kept only as far as they leave at most this many states.
const MOST_KEPT_STATES: usize = 1 << 16;
/// The most entries in a table of [`Detours`].
const MOST_DETOURS: usize = 1 << 23;

/// What a knight needs at least, to reach a goal from some state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    pub(crate) moves: u32,
    /// His health and the potions that he has left must add up to this.
    pub(crate) health: i64,
    /// The state's index in the graph.
    index: usize,
}

#[derive(Debug)]
pub(crate) struct Relaxation {
    /// A level that is too large has none, and so gets only trivial bounds.
    graph: Option<Graph>,
    /// For each of the graph's states, unless no goal can be reached from it.
    bounds: Vec<Option<Bound>>,
    /// The most that each of the ledger's cells can heal.
    healing: Vec<i64>,
}

impl Relaxation {
    /// The bounds for all games in which no cell with the symbol `avoided` is entered.
    pub(crate) fn of(
        ledger: &Ledger,
        avoided: Option<char>,
        poll: &mut InterruptPoll,
    ) -> Result<Self, Interrupted> {
        let game = ledger.game;
        let graph = Graph::explore(ledger, Kept::of(ledger), avoided, poll)?;
        let mut bounds = Vec::new();
        if let Some(graph) = &graph {
            let moves =
                graph.fewest_moves(graph.goals(game).into_iter().map(|goal| (0, goal)).collect());
            let healths = graph.least_healths(game, poll)?;
            for (index, (moves, health)) in moves.into_iter().zip(healths).enumerate() {
                bounds.push(moves.zip(health).map(|(moves, health)| Bound {
                    moves,
                    health,
                    index,
                }));
            }
        }
        let most_healing = |&at: &Position| if game.can_loop { game.most_healing(at) } else { 0 };
        Ok(Self { graph, bounds, healing: ledger.cells.iter().map(most_healing).collect() })
    }

    /// The number of moves that were tried to make it.
    pub(crate) fn work(&self) -> usize {
        self.graph.as_ref().map_or(0, |graph| graph.edges.len())
    }

    /// The bound for a state whose `time` is its beat, or `None` if no goal can be reached from it.
    #[inline]
    pub(crate) fn bound(&self, state: State) -> Option<Bound> {
        match &self.graph {
            Some(graph) => self.bounds[graph.index_of(state)?],
            None => Some(Bound { moves: 0, health: -AMPLE, index: 0 }),
        }
    }

    /// The most that the cells with these bits can heal together.
    #[inline]
    pub(crate) fn healing(&self, bits: u128) -> i64 {
        set_bits(bits).map_while(|bit| self.healing.get(bit)).sum()
    }

    /// The detours by way of the ledger's cells that have these bits, unless the table is too
    /// large.
    pub(crate) fn detours(&self, cells: u128) -> Option<Detours> {
        let width = self.healing.len();
        let graph =
            self.graph.as_ref().filter(|graph| graph.states.len() * width <= MOST_DETOURS)?;
        let mut moves = vec![u32::MAX; graph.states.len() * width];
        for bit in set_bits(cells) {
            let entries = graph.entries.iter().filter(|(_, entered)| entered >> bit & 1 == 1);
            let targets = entries.filter_map(|(edge, _)| {
                Some((1 + self.bounds[edge.to as usize]?.moves, edge.from as usize))
            });
            for (index, fewest) in graph.fewest_moves(targets.collect()).into_iter().enumerate() {
                moves[index * width + bit] = fewest.unwrap_or(u32::MAX);
            }
        }
        Some(Detours { cells, width, moves })
    }
}

/// For each state and each of some cells, the fewest moves to a goal by way of that cell.
pub(crate) struct Detours {
    cells: u128,
    width: usize,
    moves: Vec<u32>,
}

impl Detours {
    /// Those of the `unused` cells that a knight cannot enter and still reach a goal in time.
    #[inline]
    pub(crate) fn out_of_reach(&self, bound: Bound, unused: u128, moves_left: usize) -> u128 {
        let row = &self.moves[bound.index * self.width..];
        let too_far = set_bits(self.cells & unused).filter(|&bit| row[bit] as usize > moves_left);
        too_far.fold(0, |bits, bit| bits | 1 << bit)
    }
}

/// What a state of the relaxation keeps, besides the cell.
#[derive(Clone, Copy, Debug, Default)]
struct Kept {
    /// The number of beats, or 1 if they are forgotten.
    beats: usize,
    /// Some of the ledger's bits.
    bits: u128,
}

impl Kept {
    /// The beat if it fits, and then whole items, beginning with those that have the fewest bits.
    fn of(ledger: &Ledger) -> Self {
        let room = MOST_KEPT_STATES / ledger.game.puzzle.grid().cells().len();
        let beats = if ledger.beats <= room { ledger.beats } else { 1 };
        let most_bits = (room / beats).checked_ilog2().unwrap_or(0);
        let mut items: Vec<u128> = ledger.items().map(|item| ledger.bits_of(item)).collect();
        items.sort_by_key(|bits| bits.count_ones());
        let mut bits = 0u128;
        for item in items {
            if (bits | item).count_ones() <= most_bits {
                bits |= item;
            }
        }
        Self { beats, bits }
    }
}
