//! Tables, their summaries and their plots.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use super::runtime::runtime;
use super::{OrFail, Outcome, convert, poll, values};
use crate::experiment::{self, Datum, Table, TableError};
use crate::render::plot::{Means, Plot};

fn row(row: &Dynamic) -> Outcome<BTreeMap<String, Datum>> {
    poll()?;
    let map = row.as_map_ref().map_err(|_| convert::mismatch("each row to be a map", row))?;
    Ok(map.iter().map(|(key, value)| (key.to_string(), convert::datum_or_text(value))).collect())
}

fn tabulate(rows: &[Dynamic], columns: Option<Vec<String>>) -> Outcome<Arc<Table>> {
    let rows: Vec<_> = rows.iter().map(row).collect::<Outcome<_>>()?;
    Table::from_rows(&rows, columns).map(Arc::new).or_fail()
}

/// A Table, an array of maps, or an array of plain values, which make the column `value`.
fn to_table(t: &Dynamic) -> Outcome<Arc<Table>> {
    if let Some(table) = t.read_lock::<Arc<Table>>() {
        return Ok(table.clone());
    }
    let items = convert::items(t).map_err(|_| convert::mismatch("a Table or an array", t))?;
    if items.iter().any(Dynamic::is_map) {
        return tabulate(&items, None);
    }
    Ok(Arc::new(Table::from_values(items.iter().map(convert::datum_or_text).collect())))
}

fn noted(plot: Result<Plot, TableError>) -> Outcome<Arc<Plot>> {
    let plot = plot.or_fail()?;
    plot.notes.iter().for_each(|note| runtime().host.note_once(note));
    Ok(Arc::new(plot))
}

#[export_module]
pub(super) mod functions {
    /// A Table from an array of maps, with all their keys as columns or with those given, in order.
    /// A Table has `t.len()` and `t.columns`; `t[i]` and `for row in t` give rows as maps.
    ///
    /// ```text
    /// >> table([#{side: 5, need: 21.6}, #{side: 200, need: 362.5}], ["side", "need"])
    /// side   need
    ///    5   21.6
    ///  200  362.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn table(rows: Dynamic) -> Outcome<Arc<Table>> {
        tabulate(&values::to_array(&rows)?, None)
    }

    #[rhai_fn(name = "table", return_raw)]
    pub fn table_with(rows: Dynamic, columns: Array) -> Outcome<Arc<Table>> {
        let columns = columns.iter().map(values::text).collect::<Outcome<_>>()?;
        tabulate(&values::to_array(&rows)?, Some(columns))
    }

    /// One column of a Table, as an array.
    ///
    /// ```text
    /// >> table([#{n: 1}, #{}, #{n: 3}]).column("n")
    /// [1, (), 3]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn column(t: Dynamic, name: &str) -> Outcome<Array> {
        Ok(to_table(&t)?.column(name).or_fail()?.iter().map(convert::from_datum).collect())
    }

    /// The rows of a Table for which `|row|` is true. `summary` still tells a sweep's params apart.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=4}, |t| t.side * t.side);
    /// >> summary(t.filter(|row| row.value > 5)).column("side")
    /// [3, 4]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn filter(context: NativeCallContext, t: Arc<Table>, keep: FnPtr) -> Outcome<Arc<Table>> {
        let is_kept = |index| {
            let verdict = keep.call_raw(&context, None, [values::table_row(&t, index)])?;
            verdict.as_bool().map_err(|_| convert::mismatch("true or false", &verdict))
        };
        let marks: Vec<bool> = (0..t.len()).map(is_kept).collect::<Outcome<_>>()?;
        Ok(Arc::new(t.filtered(&marks)))
    }

    /// A Table with a row for each mix of a sweep's params, or one row for any other table or
    /// array. `count` leaves out the `missing`. `ci_low` and `ci_high` are the 95% interval of the
    /// mean: Student's for numbers, and Wilson's for bools.
    ///
    /// ```text
    /// >> summary([2, 4, (), 9])
    /// count  missing  mean     sd  min  median  max  ci_low  ci_high
    ///     3        1   5.0  3.606    2     4.0    9  -3.957    13.96
    /// ```
    #[rhai_fn(return_raw)]
    pub fn summary(t: Dynamic) -> Outcome<Arc<Table>> {
        experiment::summary(&*to_table(&t)?, None).map(Arc::new).or_fail()
    }

    #[rhai_fn(name = "summary", return_raw)]
    pub fn summary_of(t: Dynamic, column: &str) -> Outcome<Arc<Table>> {
        experiment::summary(&*to_table(&t)?, Some(column)).map(Arc::new).or_fail()
    }

    /// A Plot of the mean of `y` for each `x`, with its interval, and a line for each value of
    /// `by` and of any other param. Only `x` is required; there are also `title`, and `log_x` and `log_y` for logarithmic
    /// axes. It prints in the terminal, and saves as SVG.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=5}, |t| min_health(grid(t.side, t.side, -1)));
    /// >> save(plot(t, #{x: "side", title: "Health by size"}), "health.svg")
    /// ```
    #[rhai_fn(return_raw)]
    pub fn plot(t: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        let options = convert::options(&options)?;
        noted(Means::parse(&options).or_fail()?.plot(&*to_table(&t)?))
    }

    /// A Plot of how often each value of a column, or of an array, comes.
    ///
    /// ```text
    /// >> histogram([1, 2, 2, 4])
    /// Histogram of value
    /// 1 │█████████████████████████████████ 1
    /// 2 │█████████████████████████████████████████████████████████████████ 2
    /// 3 │ 0
    /// 4 │█████████████████████████████████ 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn histogram(t: Dynamic) -> Outcome<Arc<Plot>> {
        noted(Plot::histogram(&*to_table(&t)?, None))
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of(t: Dynamic, column: &str) -> Outcome<Arc<Plot>> {
        noted(Plot::histogram(&*to_table(&t)?, Some(column)))
    }
}
