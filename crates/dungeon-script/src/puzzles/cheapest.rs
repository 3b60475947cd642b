//! Dijkstra's algorithm, over states and moves that a caller describes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// A sum that stays exact for as long as its terms are integers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) whole: i64,
    pub(crate) float: Option<f64>,
}

impl Cost {
    fn plus(self, other: Self) -> Result<Self, Overflow> {
        let float = self.float.into_iter().chain(other.float).reduce(|a, b| a + b);
        Ok(Self { whole: self.whole.checked_add(other.whole).ok_or(Overflow)?, float })
    }

    pub(crate) fn rounded(self) -> f64 {
        self.whole as f64 + self.float.unwrap_or(0.0)
    }

    /// The bits of floats that are not negative are in the order of their values.
    fn rank(self) -> (u64, i64) {
        (self.rounded().to_bits(), self.whole)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the costs add up to more than an integer holds")]
pub(crate) struct Overflow;

pub(crate) trait Graph {
    type State: Clone;
    /// The same for states that are equal.
    type Key: Eq + Hash;
    type Error: From<Overflow>;

    fn key(&self, state: &Self::State) -> Result<Self::Key, Self::Error>;
    fn is_goal(&self, state: &Self::State) -> Result<bool, Self::Error>;
    /// No cost may be negative.
    fn moves(&self, state: &Self::State) -> Result<Vec<(Self::State, Cost)>, Self::Error>;
}

pub(crate) struct Path<S> {
    pub(crate) cost: Cost,
    pub(crate) states: Vec<S>,
}

struct Node<S> {
    state: S,
    cost: Cost,
    before: Option<usize>,
}

/// A cheapest path from `start` to any goal.
pub(crate) fn cheapest<G: Graph>(
    graph: &G,
    start: G::State,
) -> Result<Option<Path<G::State>>, G::Error> {
    let mut places = HashMap::from([(graph.key(&start)?, 0)]);
    let mut nodes = vec![Node { state: start, cost: Cost::default(), before: None }];
    let mut queue = BinaryHeap::from([Reverse((Cost::default().rank(), 0))]);
    while let Some(Reverse((rank, place))) = queue.pop() {
        let Node { ref state, cost, .. } = nodes[place];
        if rank != cost.rank() {
            continue;
        } else if graph.is_goal(state)? {
            let back = std::iter::successors(Some(place), |&place| nodes[place].before);
            let mut states: Vec<_> = back.map(|place| nodes[place].state.clone()).collect();
            states.reverse();
            return Ok(Some(Path { cost, states }));
        }
        for (state, step) in graph.moves(state)? {
            let next = *places.entry(graph.key(&state)?).or_insert(nodes.len());
            let node = Node { state, cost: cost.plus(step)?, before: Some(place) };
            let rank = node.cost.rank();
            match nodes.get_mut(next) {
                Some(known) if known.cost.rank() <= rank => continue,
                Some(known) => *known = node,
                None => nodes.push(node),
            }
            queue.push(Reverse((rank, next)));
        }
    }
    Ok(None)
}
