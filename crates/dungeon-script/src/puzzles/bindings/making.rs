//! Puzzles from grids and text, and back to text.

use dungeon_core::{Legend, Puzzle};
use rhai::Map;
use rhai::plugin::*;

use crate::host::options::Overrides;
use crate::values::{OrFail, Outcome, overridden, runtime, to_value, with_rules};

#[export_module]
pub(crate) mod functions {
    /// A Puzzle: a grid with its rules. Here and below, `p` is a Puzzle, a Grid, an array of rows,
    /// or text in any form that can be loaded. Whatever was made of one puzzle stands for it, and a
    /// Report for its counterexample. A Grid or an array is a dungeon unless the rules say
    /// otherwise.
    ///
    /// The rules are `problem`, `moves`, `start`, `goal`, `health`, `floor`, `max_moves`,
    /// `move_cost`, `max_health`, `period` and `objects`, and `()` removes one. The map may also
    /// set `name`, `message` and `expected`, and give text a `format` or a `legend`. A Puzzle has
    /// `.grid`, `.rules`, `.name`, `.message`, `.has_expected` and `.expected`. Only `.grid` can be
    /// written, as in `p.grid[0][1] = -3`, which copies it.
    ///
    /// ```text
    /// >> puzzle([[0, 1], [1, 1]], #{problem: "safe_walk", health: 2, expected: false})
    /// Safe Walk, 2×2, health 2, expected false
    /// 0 1
    /// 1 1
    /// >> puzzle("dungeon = [[0,-3],[-10,0]]").rules.goal
    /// [1, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn puzzle(p: Dynamic) -> Outcome<Puzzle> {
        overridden(&p, Overrides::default())
    }

    #[rhai_fn(name = "puzzle", return_raw)]
    pub fn puzzle_with(p: Dynamic, rules: Map) -> Outcome<Puzzle> {
        with_rules(&p, &rules)
    }

    /// A puzzle's map, which reads back equal with the same legend and rules. A cell for which the
    /// legend has no character is an error.
    ///
    /// ```text
    /// >> to_text([[0, -3], ["#", 0]], #{"^": -3})
    /// S^
    /// #G
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_text(p: Dynamic) -> Outcome<String> {
        Legend::default().draw(&puzzle(p)?, runtime().guard()).or_fail()
    }

    #[rhai_fn(name = "to_text", return_raw)]
    pub fn to_text_with(p: Dynamic, legend: Dynamic) -> Outcome<String> {
        Legend::parse(&to_value(&legend)?).or_fail()?.draw(&puzzle(p)?, runtime().guard()).or_fail()
    }
}
