//! Puzzles to order, and sheets of them.

use std::sync::Arc;

use dungeon_core::Puzzle;
use rhai::plugin::*;
use rhai::{Array, Map};

use crate::puzzles::orders;
use crate::puzzles::worksheet::Worksheet;
use crate::values::{self, OrFail, Outcome, fail, runtime, to_puzzle};

#[export_module]
pub(crate) mod functions {
    /// Makes a Puzzle that meets your requirements, and verifies it with the solvers.
    ///
    /// `spec` must have `rows`, `cols` and `min_health`, which is a number or a range. It can also
    /// have `problem`, `cells`, `one_route` and `defeats`, which the page `designing` explains.
    ///
    /// ```text
    /// >> let p = design(#{rows: 6, cols: 6, min_health: 12, one_route: true, defeats: ["greedy"]});
    /// >> [min_health(p), surviving_routes(p), mistaken_answer("greedy", p) > 12]
    /// [12, 1, true]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn design(spec: Map) -> Outcome<Puzzle> {
        let order = orders::design(&values::options(&spec)?).or_fail()?;
        let runtime = runtime();
        runtime.draw(|random| order.build(random, runtime.guard())).or_fail()
    }

    /// Makes a Worksheet of puzzles, which you save as an `.html` page to print. The option `title`
    /// sets its heading. An answer key follows on separate pages, unless the option `key` is false.
    ///
    /// ```text
    /// >> let sheet = worksheet([[[0, -3], [-10, 0]]], #{title: "Week 3"});
    /// >> save(sheet, "week3.html")
    /// >> sheet
    /// Worksheet "Week 3": 1 puzzle and a key; save it as .html
    /// ```
    #[rhai_fn(return_raw)]
    pub fn worksheet(puzzles: Array) -> Outcome<Arc<Worksheet>> {
        worksheet_with(puzzles, Map::new())
    }

    #[rhai_fn(name = "worksheet", return_raw)]
    pub fn worksheet_with(puzzles: Array, options: Map) -> Outcome<Arc<Worksheet>> {
        if puzzles.is_empty() {
            return Err(fail("a worksheet needs at least one puzzle"));
        }
        let puzzles = puzzles.iter().map(|p| to_puzzle(p, &[])).collect::<Outcome<_>>()?;
        let stream = runtime().stream.borrow().clone();
        let seed = stream.is_used.then_some(stream.seed);
        Worksheet::new(puzzles, seed, &values::options(&options)?).map(Arc::new).or_fail()
    }
}
