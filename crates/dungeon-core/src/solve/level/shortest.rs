//! The fewest moves that win on a given health, by A*.
//!
//! Partial games leave the queue in order of their moves so far plus a lower bound on the moves to
//! come, so the first to reach a goal is a shortest win. Among equals, the one with the most health
//! to spare goes first. A game is dropped if the [`Relaxation`] shows that it cannot be won, or if
//! one that was already expanded [dominates](Dominance) it.
//!
//! With a limit on the moves, a potion or a monster that is too far out of the way is marked as
//! used. That changes no win, but the knight is no longer credited with the potion, and games that
//! differed only there become comparable.
//!
//! # Complexity
//! Exponential at worst in the cells that act once, and so held to a [`Budget`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use crate::game::{AMPLE, BitMemory, Detours, Dominance, Knight, Label, Ledger, Relaxation, State};
use crate::solve::SolveError;
use crate::{Move, Position, Route};

/// This holds the memory to a few hundred megabytes.
const MOST_NODES: usize = 3_000_000;
/// So many comparisons of two labels take as long as trying one move.
const COMPARISONS_PER_MOVE: usize = 16;

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    /// The health before the first move, or before the start cell for a new game. In a problem that
    /// is scored by its total, this is the most that the total may be.
    pub(crate) health: i64,
    /// The most moves that the whole game may have.
    pub(crate) most_moves: usize,
    /// No cell with this symbol may be entered.
    pub(crate) avoided: Option<char>,
    /// Whether any win will do. A knight can then dominate one who has made fewer moves, so far
    /// fewer states are expanded.
    pub(crate) takes_any_win: bool,
}

impl Query {
    pub(crate) fn on(health: i64) -> Self {
        Self { health, most_moves: usize::MAX, avoided: None, takes_any_win: false }
    }
}

/// A shortest win from any start, with that start.
pub(crate) fn shortest_win(
    ledger: &Ledger,
    query: Query,
    budget: &mut Budget,
) -> Result<Option<(Position, Route)>, SolveError> {
    let relaxation = Relaxation::of(ledger, query.avoided, &mut budget.poll)?;
    budget.spend(relaxation.work())?;
    shortest_from(&ledger.starting_knights(), &relaxation, query, budget)
}

/// The fewest moves with which one of these knights wins, and the cell on which he stands.
pub(super) fn shortest_from(
    knights: &[Knight<BitMemory>],
    relaxation: &Relaxation,
    query: Query,
    budget: &mut Budget,
) -> Result<Option<(Position, Route)>, SolveError> {
    let Some(ledger) = knights.first().map(|knight| knight.memory.ledger) else { return Ok(None) };
    let mut search = AStar::new(ledger, relaxation, query);
    for knight in knights.iter().filter(|knight| !is_avoided(ledger, query, knight.at)) {
        let unused_cells = !knight.memory.bits;
        let potions = relaxation.healing(unused_cells);
        search.offer(knight, query.health, potions, None);
    }
    search.run(budget)
}

fn is_avoided(ledger: &Ledger, query: Query, at: Position) -> bool {
    query.avoided.is_some() && ledger.game.puzzle.symbol_at(at) == query.avoided
}

struct Node {
    label: Label,
    /// The most that the potions which he has left can heal.
    potions: i64,
    /// The node before, and the move from it.
    parent: Option<(u32, Move)>,
}

/// A place in the queue. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    least_length: Reverse<u32>,
    spare_health: i64,
    moves: u32,
    node: Reverse<u32>,
}

struct AStar<'a> {
    ledger: &'a Ledger<'a>,
    relaxation: &'a Relaxation,
    dominance: Dominance,
    /// The detours are computed only once the search has shown that it will not be over at once.
    detours: Option<Detours>,
    query: Query,
    nodes: Vec<Node>,
    queue: BinaryHeap<Priority>,
    /// The labels that have been expanded, by their key for dominance.
    expanded: FxHashMap<State, Vec<Label>>,
    /// The comparisons that have not been charged to the budget yet.
    comparisons: usize,
}

impl<'a> AStar<'a> {
    fn new(ledger: &'a Ledger<'a>, relaxation: &'a Relaxation, mut query: Query) -> Self {
        let limit = ledger.game.puzzle.max_moves().and_then(|most| usize::try_from(most).ok());
        query.most_moves = query.most_moves.min(limit.unwrap_or(usize::MAX));
        let counts_moves = !query.takes_any_win || query.most_moves != usize::MAX;
        Self {
            ledger,
            relaxation,
            dominance: Dominance::of(ledger, counts_moves),
            detours: None,
            query,
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            expanded: FxHashMap::default(),
            comparisons: 0,
        }
    }

    fn run(&mut self, budget: &mut Budget) -> Result<Option<(Position, Route)>, SolveError> {
        let game = self.ledger.game;
        let mut wants_detours = self.query.most_moves != usize::MAX;
        while let Some(Priority { node: Reverse(index), .. }) = self.queue.pop() {
            let Node { label, potions, .. } = self.nodes[index as usize];
            let before = self.ledger.knight_of(&label);
            if game.puzzle.is_goal(before.at) {
                return Ok(Some(self.retrace(index)));
            }
            if self.claim(label) {
                for (by, _) in game.exits(before.at) {
                    if let Some(knight) = self.after_move(before, by) {
                        let drunk = self.relaxation.healing(knight.memory.bits & !label.bits);
                        self.offer(&knight, label.health, potions - drunk, Some((index, by)));
                    }
                }
                // An expansion tries about four moves.
                budget.spend(4)?;
            }
            budget.spend(1 + std::mem::take(&mut self.comparisons) / COMPARISONS_PER_MOVE)?;
            // The table of detours is costly, so it is built only once the search has done about an
            // eighth as much work as the relaxation took.
            if wants_detours && 8 * self.nodes.len() > self.relaxation.work() {
                wants_detours = false;
                self.detours = self.relaxation.detours(self.dominance.comparable);
            }
            if self.nodes.len() > MOST_NODES {
                return Err(SolveError::TooManyToTry);
            }
        }
        Ok(None)
    }

    /// The knight after a move, unless it is not allowed or enters an avoided cell.
    fn after_move(
        &self,
        mut knight: Knight<BitMemory<'a>>,
        by: Move,
    ) -> Option<Knight<BitMemory<'a>>> {
        if self.query.avoided.is_none() {
            self.ledger.game.step(&mut knight, by).ok()?;
            return Some(knight);
        }
        let (knight, trail) = knight.with_trail(by)?;
        let is_clear = !trail.into_iter().any(|at| is_avoided(self.ledger, self.query, at));
        is_clear.then_some(knight)
    }

    /// Queues a knight who had `health` before his last move, unless he is dead or cannot win.
    fn offer(
        &mut self,
        knight: &Knight<BitMemory>,
        health: i64,
        mut potions: i64,
        parent: Option<(u32, Move)>,
    ) {
        let Some(mut label) = knight.label(health) else { return };
        let Some(bound) = self.relaxation.bound(knight.state()) else { return };
        let least_length = label.moves + bound.moves;
        if least_length as usize > self.query.most_moves {
            return;
        }
        if let Some(detours) = &self.detours {
            let moves_left = self.query.most_moves - label.moves as usize;
            let out_of_reach = detours.out_of_reach(bound, !label.bits, moves_left);
            label.bits |= out_of_reach;
            potions -= self.relaxation.healing(out_of_reach);
        }
        // A total may pass its limit on the way, if it falls again, but must end within it.
        let is_over_limit = label.health < 0 && self.ledger.game.puzzle.is_goal(knight.at);
        let spare_health = match label.health {
            // He has more health than any route could need.
            AMPLE => AMPLE,
            health => health + potions - bound.health,
        };
        if spare_health < 0 || is_over_limit {
            return;
        }
        self.queue.push(Priority {
            least_length: Reverse(least_length),
            spare_health,
            moves: label.moves,
            node: Reverse(self.nodes.len() as u32),
        });
        self.nodes.push(Node { label, potions, parent });
    }

    /// Records that a label is being expanded, unless an earlier one dominates it.
    fn claim(&mut self, label: Label) -> bool {
        let rivals = self.expanded.entry(self.dominance.key(&label)).or_default();
        // The latest rivals are the likeliest to dominate it.
        let dominator_index =
            rivals.iter().rev().position(|rival| self.dominance.holds(rival, &label));
        self.comparisons += dominator_index.unwrap_or(rivals.len());
        if dominator_index.is_none() {
            rivals.push(label);
        }
        dominator_index.is_none()
    }

    fn retrace(&self, last: u32) -> (Position, Route) {
        let mut node = &self.nodes[last as usize];
        let mut moves = Vec::new();
        while let Some((parent, by)) = node.parent {
            moves.push(by);
            node = &self.nodes[parent as usize];
        }
        (self.ledger.knight_of(&node.label).at, moves.into_iter().rev().collect())
    }
}
