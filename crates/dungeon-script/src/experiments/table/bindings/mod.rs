//! Tables and their summaries.

pub(crate) mod arrays;
pub(crate) mod data;
mod kind;

pub(crate) use kind::register_operators;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use super::regression::{LINE_COLUMNS, Regression};
use super::{Datum, Table, statistics};
use crate::host::options::Setting;
use crate::values::{self, OrFail, Outcome, convert, poll};
use crate::workarounds::callback::Callback;
use crate::workarounds::sorting;

pub(crate) const SUMMARY_KEYS: &[&str] = &["by"];
pub(crate) const FIT_KEYS: &[&str] = &["x", "y", "log", "by", "pool"];

fn row(row: &Dynamic) -> Outcome<BTreeMap<String, Datum>> {
    poll()?;
    let map = row.as_map_ref().map_err(|_| convert::mismatch("each row to be a map", row))?;
    Ok(map.iter().map(|(key, value)| (key.to_string(), data::datum_or_text(value))).collect())
}

fn from_maps(rows: &[Dynamic], columns: Option<Vec<String>>) -> Outcome<Table> {
    let rows: Vec<_> = rows.iter().map(row).collect::<Outcome<_>>()?;
    Table::from_rows(&rows, columns).or_fail()
}

fn tabulate(source: &Dynamic, columns: Option<Vec<String>>) -> Outcome<Arc<Table>> {
    let table = from_maps(&convert::to_array(source)?, columns)?;
    Ok(Arc::new(match source.read_lock::<Arc<Table>>() {
        Some(source) => table.with_params_of(&source),
        None => table,
    }))
}

/// A Table, an array of maps, or an array of plain values, which make the column `value`.
pub(crate) fn to_table(t: &Dynamic) -> Outcome<Arc<Table>> {
    if let Some(table) = t.read_lock::<Arc<Table>>() {
        return Ok(table.clone());
    }
    let items = convert::members(t).map_err(|_| convert::mismatch("a Table or an array", t))?;
    if items.iter().any(Dynamic::is_map) {
        return from_maps(&items, None).map(Arc::new);
    }
    Ok(Arc::new(Table::from_values(items.iter().map(data::datum_or_text).collect())))
}

fn summarize(t: &Dynamic, column: Option<&str>, options: &Map) -> Outcome<Arc<Table>> {
    let table = to_table(t)?;
    let options = values::checked_options(SUMMARY_KEYS, options)?;
    let by = options.get("by", Setting::names).or_fail()?;
    statistics::summary(&table, column, by.as_deref()).map(Arc::new).or_fail()
}

fn sorted_by(x: &Dynamic, key: impl Fn(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Dynamic> {
    let keys = match x.read_lock::<Arc<Table>>().map(|table| table.clone()) {
        Some(table) => (0..table.len()).map(|row| key(&kind::row(&table, row))).collect(),
        None => convert::members(x)?.iter().map(key).collect::<Outcome<Array>>(),
    };
    in_order_of(x, &keys?)
}

fn in_order_of(x: &Dynamic, keys: &[Dynamic]) -> Outcome<Dynamic> {
    let ranks = sorting::ranks_with_gaps(keys)?;
    Ok(match x.read_lock::<Arc<Table>>() {
        Some(table) => Dynamic::from(Arc::new(table.select(&ranks))),
        None => sorting::arranged(&convert::members(x)?, ranks).into(),
    })
}

#[export_module]
pub(crate) mod functions {
    /// Creates a Table from an array of maps. Its columns are all their keys, or just the given
    /// `columns` in that order.
    ///
    /// A Table has `t.len()` and `t.columns`. `t[i]` and `for row in t` give its rows as maps.
    /// `t + u` concatenates two tables, and keeps only one copy of a trial that is in both.
    ///
    /// ```text
    /// >> table([#{side: 5, need: 21.6}, #{side: 200, need: 362.5}], ["side", "need"])
    /// side   need
    ///    5   21.6
    ///  200  362.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn table(rows: Dynamic) -> Outcome<Arc<Table>> {
        tabulate(&rows, None)
    }

    #[rhai_fn(name = "table", return_raw)]
    pub fn table_with(rows: Dynamic, columns: Array) -> Outcome<Arc<Table>> {
        let columns = columns.iter().map(values::text).collect::<Outcome<_>>()?;
        tabulate(&rows, Some(columns))
    }

    /// Returns one column of a Table as an array.
    ///
    /// ```text
    /// >> table([#{n: 1}, #{}, #{n: 3}]).column("n")
    /// [1, (), 3]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn column(t: Dynamic, name: &str) -> Outcome<Array> {
        Ok(to_table(&t)?.column(name).or_fail()?.iter().map(data::from_datum).collect())
    }

    /// Returns the rows of a Table for which the closure `|row|` is true. The table keeps its
    /// groups.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=4}, |t| t.side * t.side);
    /// >> summary(t.filter(|row| row.value > 5)).column("side")
    /// [3, 4]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn filter(context: NativeCallContext, t: Arc<Table>, keep: FnPtr) -> Outcome<Arc<Table>> {
        let keep = Callback::new(&context, keep);
        let mut rows = Vec::new();
        for index in 0..t.len() {
            let verdict = keep.call([kind::row(&t, index)])?;
            if verdict.as_bool().map_err(|_| convert::mismatch("true or false", &verdict))? {
                rows.push(index);
            }
        }
        Ok(Arc::new(t.select(&rows)))
    }

    /// Returns a Table with a new column, computed by the closure `|row|`. It replaces any column
    /// with the same name. The table keeps its groups.
    ///
    /// ```text
    /// >> with_column(table([#{side: 5, need: 21}]), "per_side", |row| row.need / row.side.to_float())
    /// need  side  per_side
    ///   21     5       4.2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_column(
        context: NativeCallContext,
        t: Dynamic,
        name: &str,
        entry: FnPtr,
    ) -> Outcome<Arc<Table>> {
        let t = to_table(&t)?;
        let entry = Callback::new(&context, entry);
        let entry = |row| Ok(data::datum_or_text(&entry.call([kind::row(&t, row)])?));
        t.with_column(name, (0..t.len()).map(entry).collect::<Outcome<_>>()?)
            .map(Arc::new)
            .or_fail()
    }

    /// Returns a sorted copy of an array or a Table. `key` is a closure, the name of a column, or
    /// an array of such names. The sort is stable, arrays are compared item by item, and `()` comes
    /// last.
    ///
    /// ```text
    /// >> [sorted([3, (), 1.5]), sorted(["ccc", "a", "bb"], |word| -word.len())]
    /// [[1.5, 3, ()], ["ccc", "bb", "a"]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sorted(x: Dynamic) -> Outcome<Dynamic> {
        let names = x
            .read_lock::<Arc<Table>>()
            .map(|table| table.names().map(Into::into).collect::<Array>());
        names.map_or_else(
            || sorted_by(&x, |item| Ok(item.clone())),
            |names| sorted_by_name(x.clone(), names.into()),
        )
    }

    #[rhai_fn(name = "sorted", return_raw)]
    pub fn sorted_by_closure(
        context: NativeCallContext,
        x: Dynamic,
        key: FnPtr,
    ) -> Outcome<Dynamic> {
        let key = Callback::new(&context, key);
        sorted_by(&x, |item| key.call([item.clone()]))
    }

    #[rhai_fn(name = "sorted", return_raw)]
    pub fn sorted_by_name(x: Dynamic, key: Dynamic) -> Outcome<Dynamic> {
        let names = convert::one_or_many(key);
        let table = to_table(&x)?;
        let mut columns = Vec::new();
        for name in names.iter().filter(|_| table.len() > 0) {
            columns.push(table.column(&values::text(name)?).or_fail()?);
        }
        let key = |row: usize| columns.iter().map(|data| data::from_datum(&data[row])).collect();
        in_order_of(&x, &(0..table.len()).map(key).collect::<Vec<_>>())
    }

    /// Removes repeated rows from a Table, or repeated items from an array. The first of each is
    /// kept.
    ///
    /// ```text
    /// >> distinct([3, [1, 2], 3.0, "3", [1, 2]])
    /// [3, [1, 2], "3"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn distinct(x: Dynamic) -> Outcome<Dynamic> {
        if let Some(table) = x.read_lock::<Arc<Table>>() {
            return Ok(Dynamic::from(Arc::new(table.distinct())));
        }
        let mut seen = HashSet::new();
        let mut kept = Array::new();
        for item in convert::members(&x)? {
            let key = values::key(&item).map_err(|_| convert::mismatch("plain data", &item))?;
            if seen.insert(key) {
                kept.push(item);
            }
        }
        Ok(kept.into())
    }

    /// Computes statistics for each group of a Table, or for an array. The groups are a sweep's
    /// parameters, or the columns in the option `by`. `count` does not include the `missing`
    /// values. `ci_low` and `ci_high` are the 95% confidence interval of the mean, by Student's t
    /// for numbers and by Wilson's method for bools.
    ///
    /// ```text
    /// >> summary([2, 4, (), 9])
    /// count  missing  mean     sd  min  median  max  ci_low  ci_high
    ///     3        1   5.0  3.606    2     4.0    9  -3.957    13.96
    /// ```
    #[rhai_fn(return_raw)]
    pub fn summary(t: Dynamic) -> Outcome<Arc<Table>> {
        summarize(&t, None, &Map::new())
    }

    #[rhai_fn(name = "summary", return_raw)]
    pub fn summary_of(t: Dynamic, column: &str) -> Outcome<Arc<Table>> {
        summarize(&t, Some(column), &Map::new())
    }

    #[rhai_fn(name = "summary", return_raw)]
    pub fn summary_with(t: Dynamic, options: Map) -> Outcome<Arc<Table>> {
        summarize(&t, None, &options)
    }

    #[rhai_fn(name = "summary", return_raw)]
    pub fn summary_of_with(t: Dynamic, column: &str, options: Map) -> Outcome<Arc<Table>> {
        summarize(&t, Some(column), &options)
    }

    /// Fits a regression line to a Table by least squares. It returns a map with `slope`,
    /// `intercept`, `slope_se` and `r2`. The options `x` and `y` name the columns. With
    /// `log: true`, it fits their natural logarithms, so that the slope is an exponent. Rows with
    /// `()` or NaN are skipped.
    ///
    /// If another parameter varies, you must choose what to do about it. The option `by` names one
    /// or more columns, and the result is then a Table with a line for each group. `pool: true`
    /// fits one line through all the rows.
    ///
    /// ```text
    /// >> fit([#{n: 1, t: 1}, #{n: 2, t: 5}, #{n: 3, t: 6}], #{x: "n", y: "t"}).slope
    /// 2.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn fit(t: Dynamic, options: Map) -> Outcome<Dynamic> {
        let table = to_table(&t)?;
        let options = values::checked_options(FIT_KEYS, &options)?;
        let regression = Regression {
            x: options.require("x", Setting::text).or_fail()?,
            y: options.get("y", Setting::text).or_fail()?,
            takes_logarithms: options.get("log", Setting::truth).or_fail()? == Some(true),
            may_pool: options.get("pool", Setting::truth).or_fail()? == Some(true),
        };
        if let Some(by) = options.get("by", Setting::names).or_fail()? {
            return Ok(Dynamic::from(Arc::new(regression.lines(&table, &by).or_fail()?)));
        }
        let numbers = regression.line(&table).or_fail()?.numbers();
        Ok(convert::map(LINE_COLUMNS.into_iter().zip(numbers.map(convert::or_unit))))
    }
}
