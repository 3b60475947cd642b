//! Puzzles from grids and text, and back to text.

use dungeon_core::{Legend, Puzzle};
use rhai::Map;
use rhai::plugin::*;

use crate::host::options::Overrides;
use crate::values::{OrFail, Outcome, overridden, runtime, to_value, with_rules};

#[export_module]
pub(crate) mod functions {
    /// Creates a Puzzle, which is a grid with its rules. `p` is a Puzzle, a Grid, an array of rows,
    /// or text in any input format. It can also be a result, such as a Solution, which stands for
    /// its puzzle, or a Report, which stands for its counterexample. Every function that takes a
    /// puzzle accepts all of these. The problem is `"dungeon"` unless the rules or the text say
    /// otherwise.
    ///
    /// The rules are `problem`, `moves`, `start`, `goal`, `health`, `floor`, `max_moves`,
    /// `move_cost`, `max_health`, `period` and `objects`. The pages `rules` and `levels` explain
    /// them, and the value `()` removes one. The same map can set `name`, `message` and `expected`,
    /// and can give a `format` or a `legend` for reading text.
    ///
    /// A Puzzle has the properties `.grid`, `.rules`, `.name`, `.message`, `.has_expected` and
    /// `.expected`. You can change its cells, as in `p[0][1] = -3`. To change anything else, call
    /// `puzzle(p, rules)`.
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

    /// Writes a puzzle as a map, with one character per cell. Reading the map with the same legend
    /// and rules gives an equal puzzle. It is an error if the legend has no character for some
    /// cell.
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
