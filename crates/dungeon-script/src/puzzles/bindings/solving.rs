//! Answers, routes, counts and traces.

use std::sync::Arc;

use dungeon_core::{Problem, Puzzle, Replay, Rule, Trace};
use rhai::plugin::*;
use rhai::{Array, INT, Map};

use crate::render::shading::Shading;
use crate::values::{
    self, OrFail, Outcome, Solved, Source, convert, fail, overridden, overrides, runtime, to_level,
    with_rules,
};

/// `p` as the problem that a function is named for.
fn as_problem(problem: Problem, p: &Dynamic, rules: &Map, health: Option<INT>) -> Outcome<Puzzle> {
    let mut overrides = overrides(rules)?;
    if overrides.rules.iter().any(|rule| matches!(rule, Rule::Problem(other) if *other != problem))
    {
        return Err(fail(format!(
            "{problem}(p) always solves {problem}; for another problem use solve(p, rules)"
        )));
    }
    overrides.rules.push(Rule::Problem(problem));
    overrides.rules.extend(health.map(|health| Rule::Health(Some(health))));
    overridden(p, overrides)
}

fn answer(puzzle: &Puzzle) -> Outcome<Dynamic> {
    puzzle.answer(runtime().guard()).map(convert::from_answer).or_fail()
}

fn is_enough(p: &Dynamic, rules: &Map, health: Option<INT>) -> Outcome<Dynamic> {
    let puzzle = as_problem(Problem::SafeWalk, p, rules, health)?;
    if puzzle.health().is_none() {
        return Err(fail(
            "safe_walk needs a health, as in safe_walk(p, 2); for the least that is enough, \
             use min_health(p, #{problem: \"safe_walk\"})",
        ));
    }
    answer(&puzzle)
}

/// A Replay, the best of a Solution, or moves to follow through `puzzle`.
fn to_route(route: &Dynamic, puzzle: &Puzzle) -> Outcome<Replay> {
    if let Some(replay) = route.read_lock::<Arc<Replay>>() {
        return Ok(Replay::clone(&replay));
    } else if let Some(solution) = route.read_lock::<Solved>() {
        return solution
            .best(runtime().guard())
            .or_fail()?
            .cloned()
            .ok_or_else(|| fail("this Solution has no route to draw"));
    }
    let text = route
        .as_immutable_string_ref()
        .map_err(|_| convert::mismatch("a route, a Solution or a Replay", route))?;
    puzzle.replay(text.parse().or_fail()?).or_fail()
}

#[export_module]
pub(crate) mod functions {
    /// Returns the least starting health with which the knight can reach the goal, or `()` if there
    /// is no route. It works for the Dungeon Game and Safe Walk, and ignores the `health` rule.
    ///
    /// ```text
    /// >> min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    /// 7
    /// >> min_health([[1, 0, 1], [1, 0, 0]], #{problem: "safe_walk"})
    /// 2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn min_health(p: Dynamic) -> Outcome<Dynamic> {
        min_health_with(p, Map::new())
    }

    #[rhai_fn(name = "min_health", return_raw)]
    pub fn min_health_with(p: Dynamic, rules: Map) -> Outcome<Dynamic> {
        with_rules(&p, &rules)?.min_health(runtime().guard()).map(convert::or_unit).or_fail()
    }

    /// Returns whether `health` is enough for a Safe Walk, in which each cell's number is
    /// subtracted from the health. The health can also come from the puzzle or the rules.
    ///
    /// ```text
    /// >> safe_walk([[1, 0, 1], [1, 0, 0]], 2)
    /// true
    /// >> safe_walk("grid = [[0,1],[1,1]], health = 2")
    /// false
    /// ```
    #[rhai_fn(return_raw)]
    pub fn safe_walk(p: Dynamic) -> Outcome<Dynamic> {
        is_enough(&p, &Map::new(), None)
    }

    #[rhai_fn(name = "safe_walk", return_raw)]
    pub fn safe_walk_with(p: Dynamic, rules: Map) -> Outcome<Dynamic> {
        is_enough(&p, &rules, None)
    }

    #[rhai_fn(name = "safe_walk", return_raw)]
    pub fn safe_walk_on(p: Dynamic, health: INT) -> Outcome<Dynamic> {
        is_enough(&p, &Map::new(), Some(health))
    }

    #[rhai_fn(name = "safe_walk", return_raw)]
    pub fn safe_walk_on_with(p: Dynamic, health: INT, rules: Map) -> Outcome<Dynamic> {
        is_enough(&p, &rules, Some(health))
    }

    /// Returns the least sum of the cells on a route, or `()` if there is no route.
    ///
    /// ```text
    /// >> let g = [[1, 9, 1, 1, 1], [1, 1, 1, 9, 1]];
    /// >> [min_path_sum(g), min_path_sum(g, #{moves: "four"})]
    /// [14, 8]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn min_path_sum(p: Dynamic) -> Outcome<Dynamic> {
        min_path_sum_with(p, Map::new())
    }

    #[rhai_fn(name = "min_path_sum", return_raw)]
    pub fn min_path_sum_with(p: Dynamic, rules: Map) -> Outcome<Dynamic> {
        answer(&as_problem(Problem::MinPathSum, &p, &rules, None)?)
    }

    /// Counts the routes that avoid every 1 and every wall. A count that does not fit in 64 bits is
    /// a BigCount, which prints all its digits, can be compared with numbers, and supports `%`.
    ///
    /// ```text
    /// >> unique_paths([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    /// 2
    /// >> unique_paths(grid(40, 40))
    /// 27217014869199032015600
    /// ```
    #[rhai_fn(return_raw)]
    pub fn unique_paths(p: Dynamic) -> Outcome<Dynamic> {
        unique_paths_with(p, Map::new())
    }

    #[rhai_fn(name = "unique_paths", return_raw)]
    pub fn unique_paths_with(p: Dynamic, rules: Map) -> Outcome<Dynamic> {
        answer(&as_problem(Problem::UniquePaths, &p, &rules, None)?)
    }

    /// Solves a puzzle and returns a Solution, which prints as the answer with a drawing of a best
    /// route.
    ///
    /// A Solution has `.answer`, `.min_health`, `.route`, `.length` (the number of moves),
    /// `.start`, `.steps` and `.dp`. A property that does not apply to the puzzle is `()`. Each
    /// step is a map with `row`, `col`, `cell`, and the `health` or `total` after that cell.
    /// `.dp[r][c]` is the answer for a knight who starts on that cell, or `()` if he cannot reach
    /// the goal.
    ///
    /// ```text
    /// >> let s = solve([[0, -3], [-10, 0]]);
    /// >> s
    /// Dungeon Game, 2×2: needs 4 health
    ///
    /// [  0]→[ -3]
    ///          ↓
    ///  -10  [  0]
    ///
    /// route  RD (2 moves)
    /// health 4 → 4 → 1 → 1
    /// >> s.dp
    ///  4  4
    /// 11  1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn solve(p: Dynamic) -> Outcome<Solved> {
        solve_with(p, Map::new())
    }

    #[rhai_fn(name = "solve", return_raw)]
    pub fn solve_with(p: Dynamic, rules: Map) -> Outcome<Solved> {
        with_rules(&p, &rules)?.solve(runtime().guard()).map(Arc::new).or_fail()
    }

    /// Follows a route of your choice, and returns a Replay that says how it went. The knight
    /// starts with the `health` rule, if there is one. A move that leaves the grid, hits a wall or
    /// breaks a rule is an error.
    ///
    /// | property | meaning |
    /// |---|---|
    /// | `.route`, `.length`, `.steps` | The route, its number of moves, and each cell that it enters. |
    /// | `.min_health` | The starting health that this route needs. |
    /// | `.survived`, `.reached_goal` | Whether the knight is alive, and whether the route ends on a goal. |
    /// | `.at`, `.health`, `.items` | Where he is now, his health, and what he holds. |
    /// | `.legal_moves` | The moves that he can make next, including fatal ones. |
    /// | `.can_win`, `.hint` | Whether he can still win, and a next move that does. |
    /// | `.state` | A plain value to use as a key. Games with equal states have the same future. |
    ///
    /// ```text
    /// >> let r = replay([[0, -3], [-10, 0]], "DR", #{health: 4});
    /// >> [r.min_health, r.survived, r.reached_goal]
    /// [11, false, true]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn replay(p: Dynamic, route: &str) -> Outcome<Arc<Replay>> {
        replay_with(p, route, Map::new())
    }

    #[rhai_fn(name = "replay", return_raw)]
    pub fn replay_with(p: Dynamic, route: &str, rules: Map) -> Outcome<Arc<Replay>> {
        with_rules(&p, &rules)?.replay(route.parse().or_fail()?).map(Arc::new).or_fail()
    }

    /// Shows how allowing more moves lowers the health that is needed. It lists each route length
    /// at which less health becomes enough, starting with the shortest.
    ///
    /// ```text
    /// >> tradeoff([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]], #{problem: "safe_walk"})
    /// [
    ///   #{max_moves: 5, min_health: 2, route: "RRRRD"},
    ///   #{max_moves: 7, min_health: 1, route: "DRRURRD"},
    /// ]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn tradeoff(p: Dynamic) -> Outcome<Array> {
        tradeoff_with(p, Map::new())
    }

    #[rhai_fn(name = "tradeoff", return_raw)]
    pub fn tradeoff_with(p: Dynamic, rules: Map) -> Outcome<Array> {
        let routes = with_rules(&p, &rules)?.tradeoff(runtime().guard()).or_fail()?;
        let entry = |best: &Replay| {
            let start = (best.puzzle().starts().len() > 1)
                .then(|| ("start", convert::from_position(best.start())));
            convert::map(
                [
                    ("max_moves", (best.route().moves().len() as INT).into()),
                    ("min_health", convert::or_unit(best.min_health())),
                    ("route", best.route().to_string().into()),
                ]
                .into_iter()
                .chain(start),
            )
        };
        Ok(routes.iter().map(entry).collect())
    }

    /// Counts the routes on which the knight survives. He starts with the `health` rule, or else
    /// with the least health that is enough. The moves must not allow loops. Counting can take
    /// exponential time, so it stops with an error at a limit.
    ///
    /// ```text
    /// >> let g = [[0, 0, 0], [-1, 0, 0]];
    /// >> [surviving_routes(g), surviving_routes(g, #{health: 2})]
    /// [2, 3]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn surviving_routes(p: Dynamic) -> Outcome<Dynamic> {
        surviving_routes_with(p, Map::new())
    }

    #[rhai_fn(name = "surviving_routes", return_raw)]
    pub fn surviving_routes_with(p: Dynamic, rules: Map) -> Outcome<Dynamic> {
        let count = with_rules(&p, &rules)?.surviving_routes(runtime().guard());
        count.map(convert::from_answer).or_fail()
    }
}

#[export_module]
pub(crate) mod explaining {
    /// Explains the answer step by step, for a grid of up to 10,000 cells. The Trace prints as a
    /// walkthrough, and `save(trace(p), "trace.html")` makes a page that you can step through.
    ///
    /// Its `.entries` are the cells in the order in which they are solved. Each is a map with
    /// `row`, `col`, `value` and `text`. A puzzle with potions and four moves has no table to fill,
    /// so its entries follow the best route instead.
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

    /// Draws a puzzle as a Picture, which prints in the terminal and saves as `.svg`. The cells are
    /// shaded by their numbers, or by the option `heat`, which is a grid or a `.dp` table of the
    /// same size. The option `routes` draws routes, given as strings, Solutions or Replays, and
    /// `marks` highlights positions.
    ///
    /// ```text
    /// >> picture([[0, -3], [-10, 5]], #{routes: ["RD", "DR"], marks: [[1, 0]]})
    /// Dungeon Game, 2×2
    ///   0▓ab  -3▒a
    /// -10·b*   5█ab
    ///
    /// -10 ··░░▒▒▓▓██ 5
    /// a: 2 moves, needs 4 health
    /// b: 2 moves, needs 11 health
    /// *: marked
    /// ```
    #[rhai_fn(return_raw)]
    pub fn picture(p: Dynamic) -> Outcome<Arc<Shading>> {
        picture_with(p, Map::new())
    }

    #[rhai_fn(name = "picture", return_raw)]
    pub fn picture_with(p: Dynamic, options: Map) -> Outcome<Arc<Shading>> {
        let puzzle = to_level(&p)?;
        let mut options = options;
        let marks =
            convert::take_positions(&mut options, "marks", puzzle.grid())?.unwrap_or_default();
        let heat = convert::take(&mut options, "heat")
            .map(|heat| Source::of(&heat)?.field())
            .transpose()?;
        let routes = convert::take(&mut options, "routes").map(convert::one_or_many);
        let routes = routes
            .iter()
            .flatten()
            .map(|route| to_route(route, &puzzle))
            .collect::<Outcome<_>>()?;
        values::options(&options)?.allow_only("option", Shading::KEYS).or_fail()?;
        Shading::new(puzzle, heat, routes, marks).map(Arc::new).or_fail()
    }
}
