//! A cheapest path under rules that a script gives.

use rhai::plugin::*;
use rhai::{Array, FLOAT, FnPtr};

use crate::puzzles::cheapest::{Cost, Graph, Overflow, cheapest};
use crate::values::{self, Outcome, convert, fail};
use crate::workarounds::callback::Callback;
use crate::workarounds::predicates::truth;

struct Scripted<'a> {
    moves: Callback<'a>,
    is_goal: Callback<'a>,
}

impl Graph for Scripted<'_> {
    type State = Dynamic;
    type Key = Vec<u8>;
    type Error = Box<EvalAltResult>;

    fn key(&self, state: &Dynamic) -> Outcome<Vec<u8>> {
        values::key(state).map_err(|_| convert::mismatch("a state that is plain data", state))
    }

    fn is_goal(&self, state: &Dynamic) -> Outcome<bool> {
        truth(self.is_goal.call([state.clone()])?)
    }

    fn moves(&self, state: &Dynamic) -> Outcome<Vec<(Dynamic, Cost)>> {
        let pairs = pairs(self.moves.call([state.clone()])?)?;
        pairs.into_iter().map(|[next, step]| Ok((next.flatten(), cost(&step)?))).collect()
    }
}

impl From<Overflow> for Box<EvalAltResult> {
    fn from(overflow: Overflow) -> Self {
        fail(overflow)
    }
}

fn cost(step: &Dynamic) -> Outcome<Cost> {
    let number =
        convert::number(step).ok().filter(|number| (0.0..FLOAT::INFINITY).contains(number));
    let number = number.ok_or_else(|| convert::mismatch("a cost of 0 or more", step))?;
    Ok(Cost { whole: step.as_int().unwrap_or(0), float: (!step.is_int()).then_some(number) })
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
pub(crate) mod functions {
    /// Finds a cheapest path in a graph that you describe with closures. It returns a map with the
    /// `cost` and the `states` of the path, or `()` if there is none.
    ///
    /// `moves` takes a state and returns its successors as `[[next, cost], …]`. `is_goal` takes a
    /// state and returns a bool. A state is any plain value, and a cost must not be negative.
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
        let [moves, is_goal] = [moves, is_goal].map(|closure| Callback::new(&context, closure));
        let path = cheapest(&Scripted { moves, is_goal }, start)?;
        Ok(convert::or_unit(path.map(|path| {
            let cost =
                path.cost.float.map_or(path.cost.whole.into(), |_| path.cost.rounded().into());
            convert::map([("cost", cost), ("states", path.states.into())])
        })))
    }
}
