//! A cheapest path under rules that a script gives.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::io::Write;

use rhai::plugin::*;
use rhai::{Array, FLOAT, FnPtr, INT};

use super::predicates::truth;
use super::{OrFail, Outcome, convert, fail, values};

/// A sum that stays exact for as long as its terms are integers.
#[derive(Clone, Copy, Default)]
struct Cost {
    whole: INT,
    float: Option<FLOAT>,
}

impl Cost {
    fn plus(self, cost: &Dynamic) -> Outcome<Self> {
        let number =
            convert::number(cost).ok().filter(|number| (0.0..FLOAT::INFINITY).contains(number));
        let number = number.ok_or_else(|| convert::mismatch("a cost of 0 or more", cost))?;
        let Ok(whole) = cost.as_int() else {
            return Ok(Self { float: Some(self.float.unwrap_or(0.0) + number), ..self });
        };
        let whole = self
            .whole
            .checked_add(whole)
            .ok_or_else(|| fail("the costs add up to more than an integer holds"))?;
        Ok(Self { whole, ..self })
    }

    fn value(self) -> Dynamic {
        self.float.map_or(self.whole.into(), |float| (float + self.whole as FLOAT).into())
    }

    /// Floats of 0 or more are in the order of their bits.
    fn rank(self) -> (u64, INT) {
        ((self.whole as FLOAT + self.float.unwrap_or(0.0)).to_bits(), self.whole)
    }
}

struct Node {
    state: Dynamic,
    cost: Cost,
    before: Option<usize>,
}

/// Bytes that are the same for states that are equal.
fn write_key(state: &Dynamic, depth: usize, key: &mut Vec<u8>) -> Outcome<()> {
    if let Some(number) = convert::whole(state) {
        key.push(b'i');
        key.extend(number.to_le_bytes());
    } else if let Ok(float) = state.as_float() {
        key.push(b'f');
        key.extend(float.to_le_bytes());
    } else if let Some(items) = state.as_array_ref().ok().filter(|_| depth < values::MAX_DEPTH) {
        key.push(b'[');
        items.iter().try_for_each(|item| write_key(item, depth + 1, key))?;
    } else if let Some(map) = state.as_map_ref().ok().filter(|_| depth < values::MAX_DEPTH) {
        key.push(b'{');
        for (name, item) in map.iter() {
            write!(key, "{:?}", name.as_str()).or_fail()?;
            write_key(item, depth + 1, key)?;
        }
    } else {
        values::write_json(state, depth + 1, key)
            .map_err(|_| convert::mismatch("a state that is plain data", state))?;
    }
    key.push(b';');
    Ok(())
}

fn key(state: &Dynamic) -> Outcome<Vec<u8>> {
    let mut key = Vec::new();
    write_key(state, 0, &mut key).map(|()| key)
}

fn pairs(moves: Dynamic) -> Outcome<Vec<[Dynamic; 2]>> {
    let pair = |item: Dynamic| {
        let item = item.flatten().try_cast_result::<Array>()?;
        item.try_into().map_err(Dynamic::from_array)
    };
    let all = moves
        .flatten()
        .try_cast_result::<Array>()
        .and_then(|all| all.into_iter().map(pair).collect());
    all.map_err(|found| convert::mismatch("the moves from a state as [[next, cost], …]", &found))
}

#[export_module]
pub(super) mod functions {
    /// For rules that a puzzle cannot state: the `cost` and the `states` of a cheapest path, or `()`.
    /// `|state|` gives the moves from a state as `[[next, cost], …]`, and a second closure tells
    /// whether it is a goal. A state is any plain value, and a cost is 0 or more.
    ///
    /// ```text
    /// >> search(1, |n| [[n + 1, 1], [n * 3, 1]], |n| n == 10)
    /// #{cost: 3, states: [1, 3, 9, 10]}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn search(
        context: NativeCallContext,
        start: Dynamic,
        moves: FnPtr,
        is_goal: FnPtr,
    ) -> Outcome<Dynamic> {
        let mut places = HashMap::from([(key(&start)?, 0)]);
        let mut nodes = vec![Node { state: start, cost: Cost::default(), before: None }];
        let mut queue = BinaryHeap::from([Reverse((Cost::default().rank(), 0))]);
        while let Some(Reverse((rank, place))) = queue.pop() {
            let (state, cost) = (&nodes[place].state, nodes[place].cost);
            if rank != cost.rank() {
                continue;
            } else if truth(is_goal.call_raw(&context, None, [state.clone()])?)? {
                let path = Vec::from_iter(std::iter::successors(Some(place), |&place| {
                    nodes[place].before
                }));
                let states: Array =
                    path.into_iter().rev().map(|place| nodes[place].state.take()).collect();
                return Ok(convert::map([("cost", cost.value()), ("states", states.into())]));
            }
            for [state, step] in pairs(moves.call_raw(&context, None, [state.clone()])?)? {
                let next = *places.entry(key(&state)?).or_insert(nodes.len());
                let node =
                    Node { state: state.flatten(), cost: cost.plus(&step)?, before: Some(place) };
                let rank = node.cost.rank();
                match nodes.get_mut(next) {
                    Some(known) if known.cost.rank() <= rank => continue,
                    Some(known) => *known = node,
                    None => nodes.push(node),
                }
                queue.push(Reverse((rank, next)));
            }
        }
        Ok(Dynamic::UNIT)
    }
}
