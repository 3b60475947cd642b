//! The script's one random stream.

use std::cell::Cell as Counter;

use dungeon_core::{Cell, Distribution, Grid, Law, RandomError};
use rhai::plugin::*;
use rhai::{Array, FLOAT, INT};

use crate::host::stream::Stream;
use crate::values::{OrFail, Outcome, convert, fail, make_room, runtime};

fn draw_grid(rows: INT, cols: INT, cells: Result<Distribution, RandomError>) -> Outcome<Grid> {
    let (rows, cols) = convert::size(rows, cols)?;
    let cells = cells.or_fail()?;
    let runtime = runtime();
    runtime.draw(|random| cells.grid(rows, cols, random, runtime.guard())).or_fail()
}

/// Of a range, an array or a Distribution.
pub(super) fn distribution(cells: &Dynamic) -> Outcome<Distribution> {
    if let Some(law) = cells.read_lock::<Law>() {
        return Ok((*law).into());
    }
    match convert::range(cells) {
        Some(range) => Distribution::range(range).or_fail(),
        None => Distribution::choice(&choices(cells)?).or_fail(),
    }
}

fn choices(cells: &Dynamic) -> Outcome<Vec<Cell>> {
    if let Some(range) = convert::range(cells) {
        make_room::<Cell>(range.size_hint().0)?;
        return range.map(|number| Cell::new(number).or_fail()).collect();
    }
    let items = convert::items(cells)
        .map_err(|_| convert::mismatch("a range such as -9..=9, or an array of cells", cells))?;
    items.iter().map(convert::cell).collect()
}

/// Tells the user once Rhai has spent long on copying arrays for `random`. An array that has been
/// here has room to spare, and a copy has none.
fn note_copies(array: &mut Array) {
    thread_local!(static COPIED: Counter<usize> = const { Counter::new(0) });
    if array.len() >= 500 && array.capacity() == array.len() {
        array.reserve_exact(1);
        // One large array, however large, is no sign of a loop.
        if COPIED.replace(COPIED.get() + array.len().min(10_000)) > 1_000_000 {
            runtime().host.note_once(
                "random(a) copies the array each time if it is a constant or a closure has \
                 captured it; a.random() never does",
            );
        }
    }
}

#[export_module]
pub(crate) mod functions {
    /// Sets the seed of the random number generator. A seed gives the same numbers and grids on
    /// every machine and in every release. If you set none, a random seed is used, and a note tells
    /// you what it is.
    ///
    /// ```text
    /// >> seed(1)
    /// >> random(1..=100)
    /// 82
    /// ```
    pub fn seed(n: INT) {
        runtime().stream.replace(Stream::new(Some(n as u64)));
    }

    /// Draws a random value. With no argument, it is a float that is at least 0 and below 1.
    /// Otherwise it is a member of a range or an array, or a number from a distribution. With
    /// `weights`, each choice is picked in proportion to its weight.
    ///
    /// ```text
    /// >> seed(1)
    /// >> [random() < 1.0, random(0..10), random(["a", "b", "c"])]
    /// [true, 7, "a"]
    /// ```
    pub fn random() -> FLOAT {
        runtime().draw(|random| random.fraction())
    }

    #[rhai_fn(name = "random", return_raw)]
    pub fn random_member(choices: Dynamic) -> Outcome<Dynamic> {
        let member = match convert::range(&choices) {
            Some(range) => {
                (!range.is_empty()).then(|| runtime().draw(|random| random.between(range)).into())
            }
            None => {
                let items = convert::members(&choices)
                    .map_err(|_| convert::mismatch("a range or an array", &choices))?;
                runtime().draw(|random| random.pick(&items).cloned())
            }
        };
        member.ok_or_else(|| fail(RandomError::NoChoices))
    }

    #[rhai_fn(name = "random")]
    pub fn random_by_law(choices: Law) -> Dynamic {
        let number = runtime().draw(|random| choices.draw(random));
        if choices.is_whole() { (number as INT).into() } else { number.into() }
    }

    #[rhai_fn(name = "random", return_raw, pure)]
    pub fn random_item(choices: &mut Array) -> Outcome<Dynamic> {
        note_copies(choices);
        runtime()
            .draw(|random| random.pick(choices).cloned())
            .ok_or_else(|| fail(RandomError::NoChoices))
    }

    #[rhai_fn(name = "random", return_raw)]
    pub fn random_by_weight(choices: Dynamic, weights: Dynamic) -> Outcome<Dynamic> {
        let mut choices = convert::members(&choices)?;
        let weights = convert::members(&weights)?;
        let weights: Vec<f64> = weights.iter().map(convert::number).collect::<Outcome<_>>()?;
        let index = runtime().draw(|random| random.weighted_index(choices.len(), &weights));
        Ok(choices.swap_remove(index.or_fail()?))
    }

    /// Returns the items of an array or a range in random order.
    ///
    /// ```text
    /// >> seed(1)
    /// >> shuffled(1..=5)
    /// [4, 2, 1, 3, 5]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn shuffled(a: Dynamic) -> Outcome<Array> {
        let mut items = convert::members(&a)?;
        runtime().draw(|random| random.shuffle(&mut items));
        Ok(items)
    }

    /// Creates a grid of random cells. `cells` is a range or an array to choose from, optionally
    /// with a weight for each choice. It can also be a distribution, whose values are rounded to
    /// whole numbers.
    ///
    /// ```text
    /// >> seed(1)
    /// >> random_grid(2, 5, -9..=9)
    ///  6 -2  9  7 -7
    /// -8 -9  7  5 -6
    /// >> random_grid(1, 3, [0, -5, "#"], [0, 1, 0])
    /// -5 -5 -5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn random_grid(rows: INT, cols: INT, cells: Dynamic) -> Outcome<Grid> {
        draw_grid(rows, cols, Ok(distribution(&cells)?))
    }

    #[rhai_fn(name = "random_grid", return_raw)]
    pub fn weighted_grid(rows: INT, cols: INT, cells: Dynamic, weights: Array) -> Outcome<Grid> {
        let weights: Vec<f64> = weights.iter().map(convert::number).collect::<Outcome<_>>()?;
        draw_grid(rows, cols, Distribution::weighted(&choices(&cells)?, &weights))
    }

    /// Creates a geometric distribution, for `random` and `random_grid`. It gives k = 0, 1, 2, …
    /// with probability (1 − q)qᵏ.
    ///
    /// ```text
    /// >> seed(1)
    /// >> random_grid(1, 12, geometric(0.5))
    /// 1 1 0 0 0 2 0 0 3 0 0 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn geometric(q: Dynamic) -> Outcome<Law> {
        Law::geometric(convert::number(&q)?).or_fail()
    }

    /// Creates the exponential distribution with this mean, for `random` and `random_grid`.
    ///
    /// ```text
    /// >> seed(1)
    /// >> random(exponential(10))
    /// 10.967939502649777
    /// ```
    #[rhai_fn(return_raw)]
    pub fn exponential(mean: Dynamic) -> Outcome<Law> {
        Law::exponential(convert::number(&mean)?).or_fail()
    }

    /// Creates the normal distribution with this mean and standard deviation, for `random` and
    /// `random_grid`.
    ///
    /// ```text
    /// >> seed(1)
    /// >> random_grid(1, 12, normal(-2, 3))
    ///   1   1  -3   0  -3  -6 -11  -2  -1   3  -3  -2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn normal(mean: Dynamic, sd: Dynamic) -> Outcome<Law> {
        Law::normal(convert::number(&mean)?, convert::number(&sd)?).or_fail()
    }

    /// Creates a random grid for Safe Walk. Each cell is 1 with the given probability, and 0
    /// otherwise.
    ///
    /// ```text
    /// >> seed(1)
    /// >> hazard_grid(2, 5, 0.4)
    /// 0 0 0 0 1
    /// 1 0 1 1 0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn hazard_grid(rows: INT, cols: INT, probability: Dynamic) -> Outcome<Grid> {
        draw_grid(rows, cols, Distribution::hazard(convert::number(&probability)?))
    }
}
