//! Sums, means and the like, of arrays and grids.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use dungeon_core::{Grid, Puzzle};
use rhai::plugin::*;
use rhai::{Array, FLOAT, FnPtr, INT};

use super::data;
use crate::experiments::table::{Table, statistics};
use crate::render::rounding;
use crate::values::{self, Dp, Outcome, Source, convert, fail, make_room};
use crate::workarounds::callback::Callback;

fn has_cells(a: &Dynamic) -> bool {
    a.is::<Grid>() || a.is::<Puzzle>() || a.is::<Dp>()
}

/// The grid of a Grid, a Puzzle or a `.dp`.
fn cells(a: &Dynamic) -> Option<Outcome<Grid>> {
    has_cells(a).then(|| Source::of(a)?.into_grid())
}

fn extreme(a: &Dynamic, wanted: Ordering) -> Outcome<Dynamic> {
    if let Some(grid) = cells(a).transpose()? {
        return Ok(convert::or_unit(if wanted.is_lt() {
            grid.numbers().min()
        } else {
            grid.numbers().max()
        }));
    }
    let mut items = convert::members(a)?.into_iter();
    let Some(first) = items.next() else { return Ok(Dynamic::UNIT) };
    values::compare(&first, &first)?;
    items.try_fold(first, |best, item| {
        Ok(if values::compare(&item, &best)? == wanted { item } else { best })
    })
}

/// The first item whose key is the least or the greatest.
fn extreme_by(a: &Dynamic, key: &Callback, wanted: Ordering) -> Outcome<Dynamic> {
    let items = if a.is::<Arc<Table>>() { convert::to_array(a)? } else { convert::members(a)? };
    let mut best: Option<(Dynamic, Dynamic)> = None;
    for item in items {
        let item_key = key.call([item.clone()])?;
        let is_better = match &best {
            Some((best_key, _)) => values::compare(&item_key, best_key)? == wanted,
            None => true,
        };
        if is_better {
            best = Some((item_key, item));
        }
    }
    Ok(convert::or_unit(best.map(|(_, item)| item)))
}

/// Registers `min` and `max` for more arguments than their documented forms have.
pub(crate) fn register_longer_forms(module: &mut Module) {
    values::register_variadic(module, "min", 4, |all| extreme(&all.into(), Ordering::Less));
    values::register_variadic(module, "max", 4, |all| extreme(&all.into(), Ordering::Greater));
}

/// The numbers of an array, a row or a grid, without what is missing. A bool is 1 or 0.
fn numbers(a: &Dynamic) -> Outcome<Vec<f64>> {
    if has_cells(a) {
        return Ok(Source::of(a)?.field()?.into_numbers());
    }
    let number = |item: &Dynamic| {
        data::scalar(item)
            .and_then(|datum| datum.number())
            .map_or_else(|| convert::number(item), Ok)
    };
    convert::members(a)?.iter().filter(|item| !item.is_unit()).map(number).collect()
}

#[export_module]
pub(crate) mod functions {
    /// Returns the sum of the numbers in an array, a row, a Grid or a `.dp` table. It is an integer
    /// if they all are. Like `min` and `max`, it skips the walls of a grid and the `()` entries of
    /// a `.dp` table.
    ///
    /// ```text
    /// >> [sum([1, 2, 3]), sum([1, 0.5])]
    /// [6, 1.5]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sum(a: Dynamic) -> Outcome<Dynamic> {
        if let Some(grid) = cells(&a) {
            return Ok(grid?.numbers().sum::<INT>().into());
        }
        let items = convert::members(&a)?;
        if !items.iter().all(Dynamic::is_int) {
            return items.iter().map(convert::number).sum::<Outcome<f64>>().map(Into::into);
        }
        let total: i128 = items.iter().filter_map(|item| item.as_int().ok()).map(i128::from).sum();
        let too_large = |_| fail(format!("the sum, {total}, is too large for an integer"));
        INT::try_from(total).map(Into::into).map_err(too_large)
    }

    /// Returns the smallest item of an array, a range, a row or a grid, or `()` if it is empty.
    /// With a closure as `key`, it returns the first item, or row of a Table, with the smallest
    /// key. It also accepts two to twelve separate values.
    ///
    /// ```text
    /// >> [min([3, -1, 2]), min(4, 2, 9), min(["ccc", "a"], |word| word.len())]
    /// [-1, 2, "a"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn min(a: Dynamic) -> Outcome<Dynamic> {
        extreme(&a, Ordering::Less)
    }

    #[rhai_fn(name = "min", return_raw)]
    pub fn min_by_key(context: NativeCallContext, a: Dynamic, key: FnPtr) -> Outcome<Dynamic> {
        extreme_by(&a, &Callback::new(&context, key), Ordering::Less)
    }

    #[rhai_fn(name = "min", return_raw)]
    pub fn min_of_three(a: Dynamic, b: Dynamic, c: Dynamic) -> Outcome<Dynamic> {
        min(vec![a, b, c].into())
    }

    /// Returns the largest item of an array, a range, a row or a grid, or `()` if it is empty. With
    /// a closure as `key`, it returns the first item, or row of a Table, with the largest key. It
    /// also accepts two to twelve separate values.
    ///
    /// ```text
    /// >> [max([3, -1, 2]), max(4, 2, 9), max(["ccc", "a"], |word| word.len())]
    /// [3, 9, "ccc"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn max(a: Dynamic) -> Outcome<Dynamic> {
        extreme(&a, Ordering::Greater)
    }

    #[rhai_fn(name = "max", return_raw)]
    pub fn max_by_key(context: NativeCallContext, a: Dynamic, key: FnPtr) -> Outcome<Dynamic> {
        extreme_by(&a, &Callback::new(&context, key), Ordering::Greater)
    }

    #[rhai_fn(name = "max", return_raw)]
    pub fn max_of_three(a: Dynamic, b: Dynamic, c: Dynamic) -> Outcome<Dynamic> {
        max(vec![a, b, c].into())
    }

    /// Returns the mean, or average, of an array, a row or a grid, or `()` if it is empty. Like
    /// `sd`, `median` and `quantile`, it skips `()` and walls, and counts a bool as 1 or 0.
    ///
    /// ```text
    /// >> [mean([1, (), 2]), mean([true, false])]
    /// [1.5, 0.5]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mean(a: Dynamic) -> Outcome<Dynamic> {
        Ok(convert::or_unit(statistics::mean(numbers(&a)?.iter().copied())))
    }

    /// Returns the sample standard deviation, like NumPy's `std` with `ddof=1`. It is `()` for
    /// fewer than two numbers.
    ///
    /// ```text
    /// >> [sd([2, 4, 6]), sd([2])]
    /// [2.0, ()]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sd(a: Dynamic) -> Outcome<Dynamic> {
        Ok(convert::or_unit(statistics::sd(numbers(&a)?.iter().copied())))
    }

    /// Returns the middle number, or the mean of the two middle numbers.
    ///
    /// ```text
    /// >> median([9, 1, 4, 2])
    /// 3.0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn median(a: Dynamic) -> Outcome<Dynamic> {
        quantile(a, Dynamic::from_float(0.5))
    }

    /// Returns the quantile `q`, from 0 to 1, of some numbers. It interpolates linearly between the
    /// two nearest, as NumPy does.
    ///
    /// ```text
    /// >> quantile([10, 20, 30], 0.25)
    /// 15.0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn quantile(a: Dynamic, q: Dynamic) -> Outcome<Dynamic> {
        let share = convert::number(&q).ok().filter(|q| (0.0..=1.0).contains(q));
        let share = share.ok_or_else(|| convert::mismatch("a share from 0 to 1", &q))?;
        Ok(convert::or_unit(statistics::quantile(&mut numbers(&a)?, share)))
    }

    /// Joins the items of an array or a row into one string, with `text` as the separator.
    ///
    /// ```text
    /// >> join([7, 5, 2], " > ")
    /// "7 > 5 > 2"
    /// ```
    #[rhai_fn(return_raw)]
    pub fn join(a: Dynamic, text: &str) -> Outcome<String> {
        let parts: Vec<String> =
            convert::members(&a)?.iter().map(values::text).collect::<Outcome<_>>()?;
        make_room::<u8>(parts.len().saturating_mul(text.len()))?;
        Ok(parts.join(text))
    }

    /// Rounds `x` to the given number of decimal places.
    ///
    /// ```text
    /// >> round(2.0 / 3.0, 2)
    /// 0.67
    /// ```
    #[rhai_fn(return_raw)]
    pub fn round(x: Dynamic, digits: INT) -> Outcome<Dynamic> {
        let Ok(whole) = x.as_int() else {
            return Ok(rounding::float(convert::number(&x)?, digits).into());
        };
        let too_large = || fail(format!("{whole} rounds to a number too large for an integer"));
        rounding::integer(whole, digits).map(Into::into).ok_or_else(too_large)
    }

    /// Returns the range `0..n`. Rhai also has `range(from, to)` and `range(from, to, step)`. A
    /// range works wherever an array is only read, as with `map`, `filter` and `sum`.
    ///
    /// ```text
    /// >> range(4).map(|i| i * i)
    /// [0, 1, 4, 9]
    /// ```
    pub fn range(n: INT) -> Range<INT> {
        0..n
    }

    /// Returns `count` evenly spaced floats. The first is `from` and the last is `to`.
    ///
    /// ```text
    /// >> linspace(0.1, 0.5, 5)
    /// [0.1, 0.2, 0.3, 0.4, 0.5]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn linspace(from: Dynamic, to: Dynamic, count: INT) -> Outcome<Array> {
        let from = convert::number(&from)?;
        let to = convert::number(&to)?;
        let count = convert::count("count", count)?;
        make_room::<Dynamic>(count)?;
        let point = |index: usize| {
            let share = index as FLOAT / (count - 1).max(1) as FLOAT;
            rounding::tidy(from * (1.0 - share) + to * share)
        };
        Ok((0..count).map(|index| Dynamic::from_float(point(index))).collect())
    }
}
