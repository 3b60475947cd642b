//! Making levels, filling them, tuning them and finding their ways.

use std::sync::Arc;

use dungeon_core::{Audit, Distribution, Law, Layout, Object, Puzzle, Turn, UnknownName};
use rhai::plugin::*;
use rhai::{Array, INT, Map};

use super::random::distribution;
use crate::host::options::{OptionError, Setting};
use crate::puzzles::orders;
use crate::values::{
    self, Dp, OrFail, Outcome, convert, make_room, runtime, to_level, to_value, with_rules,
};

pub(crate) const MAZE_KEYS: &[&str] = &["loops"];
pub(crate) const CAVES_KEYS: &[&str] = &["walls"];
pub(crate) const ROOMS_KEYS: &[&str] = &["count"];
pub(crate) const SCATTERED_KEYS: &[&str] = &["among"];

const TURNS: [(&str, &[Turn]); 5] = [
    ("mirrored", &[Turn::Mirrored]),
    ("flipped", &[Turn::Flipped]),
    ("transposed", &[Turn::Transposed]),
    ("clockwise", &[Turn::Transposed, Turn::Mirrored]),
    ("anticlockwise", &[Turn::Transposed, Turn::Flipped]),
];

fn carve(rows: INT, cols: INT, layout: Result<Layout, OptionError>) -> Outcome<Puzzle> {
    let (rows, cols) = convert::size(rows, cols)?;
    let layout = layout.or_fail()?;
    let runtime = runtime();
    runtime.draw(|random| layout.carve(rows, cols, random, runtime.guard())).or_fail()
}

/// The cells that `what` stands for, and its object if it is one.
fn scatterable(what: &Dynamic) -> Outcome<(Distribution, Option<Object>)> {
    let (cell, object) = if what.is_array() || what.is::<Law>() || convert::range(what).is_some() {
        return Ok((distribution(what)?, None));
    } else if let Some(members) = to_value(what)?.as_object().filter(|_| what.is_map()) {
        let (object, cell) = Object::parse_unplaced(members).or_fail()?;
        (cell, Some(object).filter(|object| !object.is_blank()))
    } else {
        (convert::cell(what)?, None)
    };
    Ok((Distribution::choice(&[cell]).or_fail()?, object))
}

#[export_module]
pub(crate) mod functions {
    /// Generates a maze, as a Puzzle of zeros and walls with four moves. It must be at least 5×5.
    /// Every open cell can be reached, and the start and the goal are far apart. The option `loops`
    /// is the fraction of dead ends to open up. By default it is 0, so there is exactly one path to
    /// each cell.
    ///
    /// ```text
    /// >> seed(1)
    /// >> to_text(maze(5, 15))
    /// ###############
    /// #..G#.........#
    /// #.###.#######.#
    /// #.........#S..#
    /// ###############
    /// ```
    #[rhai_fn(return_raw)]
    pub fn maze(rows: INT, cols: INT) -> Outcome<Puzzle> {
        maze_with(rows, cols, Map::new())
    }

    #[rhai_fn(name = "maze", return_raw)]
    pub fn maze_with(rows: INT, cols: INT, options: Map) -> Outcome<Puzzle> {
        carve(
            rows,
            cols,
            values::checked_options(MAZE_KEYS, &options)?
                .get("loops", Setting::number)
                .map(|loops| Layout::Maze { loops }),
        )
    }

    /// Generates a level of caves, with the same guarantees as `maze`. The option `walls` is the
    /// fraction of the cells inside the border that stay rock, 0.45 by default.
    ///
    /// ```text
    /// >> seed(1)
    /// >> to_text(caves(8, 30))
    /// ##############################
    /// ####.#########..#####......###
    /// ##G...#######....###........##
    /// ##.....#######...............#
    /// ##......#####......###.......#
    /// ##............##...####....S##
    /// ###...#.....##################
    /// ##############################
    /// ```
    #[rhai_fn(return_raw)]
    pub fn caves(rows: INT, cols: INT) -> Outcome<Puzzle> {
        caves_with(rows, cols, Map::new())
    }

    #[rhai_fn(name = "caves", return_raw)]
    pub fn caves_with(rows: INT, cols: INT, options: Map) -> Outcome<Puzzle> {
        carve(
            rows,
            cols,
            values::checked_options(CAVES_KEYS, &options)?
                .get("walls", Setting::number)
                .map(|walls| Layout::Caves { walls }),
        )
    }

    /// Generates a level of rooms and corridors, with the same guarantees as `maze`. The option
    /// `count` is the number of rooms. By default there is one for about every 80 cells.
    ///
    /// ```text
    /// >> seed(1)
    /// >> to_text(rooms(8, 30))
    /// ##############################
    /// ################......########
    /// ################......########
    /// ##....................########
    /// ##............#####........###
    /// ##G...........###########..###
    /// #########################.S###
    /// ##############################
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rooms(rows: INT, cols: INT) -> Outcome<Puzzle> {
        rooms_with(rows, cols, Map::new())
    }

    #[rhai_fn(name = "rooms", return_raw)]
    pub fn rooms_with(rows: INT, cols: INT, options: Map) -> Outcome<Puzzle> {
        carve(
            rows,
            cols,
            values::checked_options(ROOMS_KEYS, &options)?
                .get("count", Setting::count)
                .map(|count| Layout::Rooms { count }),
        )
    }

    /// Returns a copy of `p` with `what` placed on `count` random empty cells. A cell is empty if
    /// it holds 0 and is not a start, a goal or an object. It is an error if there are too few of
    /// them.
    ///
    /// `what` is a cell, a range or an array to draw cells from, or an object as you would write it
    /// in a legend. The option `among` restricts the choice to the given positions.
    ///
    /// ```text
    /// >> scattered(grid(1, 5), #{gives: "coin", cell: -1}, 2, #{among: [[0, 0], [0, 1], [0, 3]]})
    /// Dungeon Game, 1×5
    ///   0 c-1   0 c-1   0
    ///
    /// c  gives coin
    /// ```
    #[rhai_fn(return_raw)]
    pub fn scattered(p: Dynamic, what: Dynamic, count: INT) -> Outcome<Puzzle> {
        scattered_with(p, what, count, Map::new())
    }

    #[rhai_fn(name = "scattered", return_raw)]
    pub fn scattered_with(p: Dynamic, what: Dynamic, count: INT, options: Map) -> Outcome<Puzzle> {
        let level = to_level(&p)?;
        let mut options = options;
        let runtime = runtime();
        let among = convert::take_positions(&mut options, "among", level.grid())?;
        values::checked_options(SCATTERED_KEYS, &options)?;
        let (cells, object) = scatterable(&what)?;
        let count = convert::count("count", count)?;
        make_room::<Object>(
            object.as_ref().map_or(0, |_| 8 * count.min(level.grid().cells().len())),
        )?;
        runtime
            .draw(|random| {
                level.scattered(
                    &cells,
                    object.as_ref(),
                    count,
                    among.as_deref(),
                    random,
                    runtime.guard(),
                )
            })
            .or_fail()
    }

    /// Makes a level harder or easier, by changing a few cells until it needs the given
    /// `min_health`. That option is a number or a range. The option `fixed` lists positions to
    /// leave alone, and `cells` is a range or an array of the numbers that may be written, `-9..=9`
    /// by default.
    ///
    /// ```text
    /// >> seed(1)
    /// >> tune(grid(1, 12), #{min_health: 10}).grid
    ///  0  0 -3  0  0  0  0 -3  0  0 -3  0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn tune(p: Dynamic, options: Map) -> Outcome<Puzzle> {
        let level = to_level(&p)?;
        let mut options = options;
        let runtime = runtime();
        let fixed = convert::take_positions(&mut options, "fixed", level.grid())?;
        let tuning = orders::tuning(&values::options(&options)?)
            .or_fail()?
            .fixed(fixed.into_iter().flatten());
        runtime.draw(|random| tuning.apply(&level, random, runtime.guard())).or_fail()
    }

    /// Mirrors or rotates a whole level, including its starts, goals, objects and directions. `how`
    /// is `"mirrored"`, `"flipped"`, `"transposed"`, `"clockwise"` or `"anticlockwise"`.
    ///
    /// ```text
    /// >> turned([[0, -3]], "mirrored")
    /// Dungeon Game, 1×2, moves D,L, start [0, 1], goal [0, 0]
    /// -3  0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn turned(p: Dynamic, how: &str) -> Outcome<Puzzle> {
        let unknown = || UnknownName::new("turn", how, TURNS.map(|(name, _)| name));
        let (_, turns) =
            TURNS.into_iter().find(|&(name, _)| name == how).ok_or_else(unknown).or_fail()?;
        turns
            .iter()
            .try_fold(to_level(&p)?, |level, &turn| level.turned(turn, runtime().guard()))
            .or_fail()
    }

    /// Analyses how a level plays, and returns an Audit. It uses the `health` rule, or else the
    /// least health that wins. An Audit has `.health`, `.route`, `.start`, `.par`, `.orders`,
    /// `.idle`, `.skippable` and `.pitfalls`, which the page `building` explains. Each is computed
    /// when you first read it.
    ///
    /// ```text
    /// >> let found = audit([[-1, -9], [0, 0]]);
    /// >> [found.par, found.idle]
    /// [2, [[0, 1]]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn audit(p: Dynamic) -> Outcome<Arc<Audit>> {
        audit_with(p, Map::new())
    }

    #[rhai_fn(name = "audit", return_raw)]
    pub fn audit_with(p: Dynamic, rules: Map) -> Outcome<Arc<Audit>> {
        with_rules(&p, &rules)?.audit(runtime().guard()).map(Arc::new).or_fail()
    }

    /// Removes the pieces that affect neither the least health nor the par. It turns them into
    /// plain floor one at a time, in reading order, until every remaining piece matters.
    ///
    /// ```text
    /// >> pruned([[-1, -9], [0, 0]]).grid
    /// -1  0
    ///  0  0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn pruned(p: Dynamic) -> Outcome<Puzzle> {
        pruned_with(p, Map::new())
    }

    #[rhai_fn(name = "pruned", return_raw)]
    pub fn pruned_with(p: Dynamic, rules: Map) -> Outcome<Puzzle> {
        with_rules(&p, &rules)?.pruned(runtime().guard()).or_fail()
    }

    /// Lists the positions that every route must cross, in order. These are the places where a door
    /// would block the way. Starts and goals are left out, and the list is empty if there is no
    /// route.
    ///
    /// Like `distances` and `neighbors`, it looks only at the layout. It respects `moves`, `exits`,
    /// `to` and `carries`, and ignores health, items, `max_moves`, `when` and `becomes`.
    ///
    /// ```text
    /// >> chokepoints([[0, 0, "#"], [0, 0, 0]])
    /// [[1, 1]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn chokepoints(p: Dynamic) -> Outcome<Array> {
        convert::from_positions(to_level(&p)?.chokepoints(runtime().guard()).or_fail()?)
    }

    /// Returns the fewest moves from a start to each cell, or `()` for a cell that cannot be
    /// reached. The search continues past the goal. Index the result as you would a `.dp` table.
    ///
    /// ```text
    /// >> distances([[0, "#", 0], [0, 0, 0]])
    /// 0 · ·
    /// 1 2 3
    /// ```
    #[rhai_fn(return_raw)]
    pub fn distances(p: Dynamic) -> Outcome<Dp> {
        Ok(Dp::Own(Arc::new(to_level(&p)?.distances(runtime().guard()).or_fail()?)))
    }

    /// Lists the positions that the knight can reach from `at` in one move.
    ///
    /// ```text
    /// >> neighbors(grid(3, 3), [1, 1])
    /// [[1, 2], [2, 1]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn neighbors(p: Dynamic, at: Dynamic) -> Outcome<Array> {
        let level = to_level(&p)?;
        let at = convert::position(&at, (level.grid().rows(), level.grid().cols()))?;
        convert::from_positions(level.neighbors(at).or_fail()?)
    }
}
