//! Traces.

use std::sync::Arc;

use dungeon_core::Trace;
use rhai::Map;
use rhai::plugin::*;

use super::puzzles::with_rules;
use super::{OrFail, Outcome};
use crate::runtime::runtime;

#[export_module]
pub(super) mod functions {
    /// A Trace: the solver's working, for a grid of up to 10,000 cells. It prints as a walkthrough,
    /// and `save(trace(p), "x.html")` makes a page to step through.
    ///
    /// Its `.entries` are the cells as they are settled, each a map of `row`, `col`, `value` and
    /// `text`. Potions with four moves have no table, so there they are the cells of the route.
    ///
    /// ```text
    /// >> trace([[0, -3], [-10, 0]]).entries[-1].text
    /// "need[0][0] = max(1, min(11, 4) − 0) = 4"
    /// ```
    #[rhai_fn(return_raw)]
    pub fn trace(p: Dynamic) -> Outcome<Arc<Trace>> {
        trace_with(p, Map::new())
    }

    #[rhai_fn(name = "trace", return_raw)]
    pub fn trace_with(p: Dynamic, rules: Map) -> Outcome<Arc<Trace>> {
        with_rules(&p, &rules)?.trace(runtime().guard()).map(Arc::new).or_fail()
    }
}
