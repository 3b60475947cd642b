//! Every game that can be played on one health, as a graph of states.
//!
//! More health is never worse, so a state needs no health of its own: it is enough to know the
//! least on which it can be won.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Audit;
use crate::game::{Damage, Entry, Game, Knight, Ledger, Memory, State, Used};
use crate::solve::Budget;
use crate::{Move, Object, Position, Route, SolveError};

/// The state before he has entered a start.
const OUTSIDE: usize = 0;

pub(super) struct Games<'a> {
    game: Game<'a>,
    health: i64,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The cells that the edges enter, one edge after another.
    entered: Vec<u32>,
}

#[derive(Default)]
struct Node {
    /// None if he never lives to stand there.
    edges: Range<usize>,
    is_goal: bool,
    need: Option<i64>,
}

struct Edge {
    from: u32,
    to: u32,
    /// None for entering a start.
    by: Option<Move>,
    damage: Damage,
    entered: Range<u32>,
}

impl<'a> Games<'a> {
    pub(super) fn explore(
        ledger: &'a Ledger<'a>,
        health: i64,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        let (game, nodes) = (ledger.game, vec![Node::default()]);
        let mut games = Self { game, health, nodes, edges: Vec::new(), entered: Vec::new() };
        let (mut states, mut ids) = (vec![None::<State>], FxHashMap::default());
        let (mut best, mut queue, mut cells) =
            (vec![health], VecDeque::from([(OUTSIDE, health)]), Vec::new());
        while let Some((node, health)) = queue.pop_front() {
            if health < best[node] {
                continue;
            }
            // Its moves are worked out when he first stands there.
            let before = states[node].take().map(|state| ledger.knight(state));
            let starts = if node == OUTSIDE { game.puzzle.starts() } else { Vec::new() };
            let moves = before
                .iter()
                .flat_map(|knight| game.exits(knight.at).map(|(by, _)| (knight.at, Some(by))));
            for (index, (at, by)) in
                moves.chain(starts.into_iter().map(|start| (start, None))).enumerate()
            {
                if index == 0 {
                    games.nodes[node].edges = games.edges.len()..games.edges.len();
                }
                let (moves, used) =
                    before.map_or((0, ledger.used(0)), |knight| (knight.moves, knight.memory));
                cells.clear();
                let mut knight =
                    Knight::on(at, moves, Noting { used, cells: std::mem::take(&mut cells) });
                let made = match by {
                    Some(by) => game.step(&mut knight, by).map(|()| knight),
                    None => game.begin(at, knight.memory),
                };
                let Ok(Knight { at, moves, damage, memory }) = made else { continue };
                let state = Knight::on(at, moves, memory.used).exact_state();
                let to = *ids.entry(state).or_insert_with(|| {
                    games.nodes.push(Node { is_goal: game.puzzle.is_goal(at), ..Node::default() });
                    states.push(Some(state));
                    best.push(i64::MIN);
                    states.len() as u32 - 1
                });
                let first = games.entered.len() as u32;
                cells = memory.cells;
                games.entered.extend(&cells);
                games.edges.push(Edge {
                    from: node as u32,
                    to,
                    by,
                    damage,
                    entered: first..games.entered.len() as u32,
                });
                games.nodes[node].edges.end = games.edges.len();
            }
            for (edge, left) in games.survivable(node, health) {
                if left > best[edge.to as usize] {
                    best[edge.to as usize] = left;
                    queue.push_back((edge.to as usize, left));
                }
            }
            budget.spend(8, games.edges.len() / 2 + games.entered.len() / 16)?;
        }
        games.find_needs(budget).map(|()| games)
    }

    fn find_needs(&mut self, budget: &mut Budget) -> Result<(), SolveError> {
        let mut inward = Vec::from_iter(&self.edges);
        inward.sort_by_key(|edge| edge.to);
        let (scoring, goals) =
            (self.game.scoring, (0..self.nodes.len()).filter(|&node| self.nodes[node].is_goal));
        let mut queue = VecDeque::from_iter(goals.map(|goal| (goal, scoring.at_end())));
        queue.iter().for_each(|&(goal, need)| self.nodes[goal].need = Some(need));
        while let Some((node, after)) = queue.pop_front() {
            let first = inward.partition_point(|edge| (edge.to as usize) < node);
            let is_current = self.nodes[node].need == Some(after);
            for edge in
                inward[first..].iter().take_while(|edge| is_current && edge.to as usize == node)
            {
                let need = &mut self.nodes[edge.from as usize].need;
                if let Some(before) = edge
                    .damage
                    .before(after, scoring)
                    .filter(|&before| need.is_none_or(|need| before < need))
                {
                    *need = Some(before);
                    queue.push_back((edge.from as usize, before));
                }
            }
            budget.spend(4, 0)?;
        }
        Ok(())
    }

    /// The moves from a state that he lives through, each with the health that it leaves.
    fn survivable(&self, node: usize, health: i64) -> impl Iterator<Item = (&Edge, i64)> {
        let (edges, scoring) =
            (self.edges[self.nodes[node].edges.clone()].iter(), self.game.scoring);
        edges
            .filter(move |edge| edge.damage.spares(health, scoring))
            .map(move |edge| (edge, edge.damage.after(health, scoring)))
    }

    fn still_wins(&self, &(edge, left): &(&Edge, i64)) -> bool {
        self.nodes[edge.to as usize].need.is_some_and(|need| need <= left)
    }

    fn cells(&self, entered: Range<u32>) -> impl Iterator<Item = Position> {
        let cells = self.entered[entered.start as usize..entered.end as usize].iter();
        cells.map(|&cell| self.game.puzzle.grid().position_of(cell as usize))
    }

    pub(super) fn pitfalls(&self, start: Position, route: &Route) -> usize {
        let (mut node, mut health, mut pitfalls) = (OUTSIDE, self.health, 0);
        for by in [None].into_iter().chain(route.moves().iter().copied().map(Some)) {
            pitfalls += usize::from(
                by.is_some() && !self.survivable(node, health).all(|made| self.still_wins(&made)),
            );
            let is_it = |edge: &Edge| {
                edge.by == by && (by.is_some() || self.cells(edge.entered.clone()).eq([start]))
            };
            let (edge, left) = self
                .survivable(node, health)
                .find(|(edge, _)| is_it(edge))
                .expect("the route wins");
            (node, health) = (edge.to as usize, left);
        }
        pitfalls
    }

    pub(super) fn is_won_without(
        &self,
        symbol: char,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let (mut best, mut queue) =
            (vec![i64::MIN; self.nodes.len()], VecDeque::from([(OUTSIDE, self.health)]));
        while let Some((node, health)) = queue.pop_front() {
            if self.nodes[node].is_goal {
                return Ok(true);
            }
            for (edge, left) in self.survivable(node, health).filter(|made| self.still_wins(made)) {
                let to = edge.to as usize;
                if left > best[to]
                    && self
                        .cells(edge.entered.clone())
                        .all(|at| self.game.puzzle.symbol_at(at) != Some(symbol))
                {
                    best[to] = left;
                    queue.push_back((to, left));
                }
            }
            budget.spend(4, 0)?;
        }
        Ok(false)
    }

    /// Goes through the beginnings of orders, each with all the knights who have kept to it and can win.
    pub(super) fn orders(&self, budget: &mut Budget) -> Result<usize, SolveError> {
        let (puzzle, grid) = (self.game.puzzle, self.game.puzzle.grid());
        let counts = |&at: &Position| {
            self.game.may_heal(at) || puzzle.object_at(at).is_some_and(Object::is_spent_once)
        };
        let mut to_come = FixedBitSet::with_capacity(grid.cells().len());
        to_come.extend(grid.positions(|_| true).filter(counts).map(|at| grid.index_of(at)));
        // A knight is the cells that his move has yet to enter, the state after it, and his health there.
        let mut open = vec![(0, None, VecDeque::from([(0..0, OUTSIDE, self.health)]))];
        let (mut order, mut orders, mut best) = (Vec::new(), 0, vec![(0, 0); self.nodes.len()]);
        for round in 1.. {
            let Some((length, cell, mut knights)) =
                open.pop().filter(|_| orders < Audit::MOST_ORDERS)
            else {
                break;
            };
            to_come.extend(order.drain(length..));
            order.extend(cell.inspect(|&cell| to_come.remove(cell)));
            let (mut longer, mut wins) = (BTreeMap::<_, VecDeque<_>>::new(), false);
            while let Some((mut rest, node, health)) = knights.pop_front() {
                if let Some(cell) = rest
                    .by_ref()
                    .map(|index| self.entered[index as usize] as usize)
                    .find(|&cell| to_come[cell])
                {
                    longer.entry(cell).or_default().push_back((rest, node, health));
                } else if (round, health) > best[node] {
                    (best[node], wins) = ((round, health), wins || self.nodes[node].is_goal);
                    let onward = self.survivable(node, health).filter(|made| self.still_wins(made));
                    knights.extend(
                        onward.map(|(edge, left)| (edge.entered.clone(), edge.to as usize, left)),
                    );
                }
                budget.spend(1, 0)?;
            }
            orders += usize::from(wins);
            open.extend(
                longer.into_iter().map(|(cell, knights)| (order.len(), Some(cell), knights)),
            );
        }
        Ok(orders)
    }
}

/// A search's memory that also lists the cells entered.
#[derive(Clone)]
struct Noting<'a> {
    used: Used<'a>,
    cells: Vec<u32>,
}

impl Memory for Noting<'_> {
    fn has_used(&self, at: Position) -> bool {
        self.used.has_used(at)
    }

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        self.used.use_up(at, object);
    }

    fn toggle(&mut self, item: &str) {
        self.used.toggle(item);
    }

    fn count(&self, item: &str) -> i64 {
        self.used.count(item)
    }

    fn note_entry(&mut self, entry: Entry) {
        self.cells.push(self.used.ledger.game.puzzle.grid().index_of(entry.at) as u32);
    }
}
