//! Tables, their summaries and their plots.

use std::collections::BTreeSet;
use std::sync::Arc;

use dungeon_core::UnknownName;
use rhai::plugin::*;
use rhai::{Array, Map};

use super::{OrFail, Outcome, convert, fail, values};
use crate::experiment::{self, Datum, Table};
use crate::render::plot::Plot;
use crate::request::{required, settings};

pub(super) const PLOT_KEYS: &[&str] = &["x", "y", "by", "title"];

fn tabulate(rows: &Array, columns: Option<Vec<String>>) -> Outcome<Arc<Table>> {
    let maps = rows
        .iter()
        .map(|row| row.as_map_ref().map_err(|_| convert::mismatch("each row to be a map", row)))
        .collect::<Outcome<Vec<_>>>()?;
    let keys: BTreeSet<&str> =
        maps.iter().flat_map(|map| map.keys()).map(|key| key.as_str()).collect();
    let mut table = Table { len: rows.len(), ..Table::default() };
    for name in columns.unwrap_or_else(|| keys.iter().map(|&key| key.to_owned()).collect()) {
        if !rows.is_empty() && !keys.contains(name.as_str()) {
            return Err(fail(UnknownName::new("column", &name, &keys)));
        }
        table
            .add_column(
                &name,
                maps.iter()
                    .map(|map| {
                        map.get(name.as_str()).map_or(Datum::Missing, convert::datum_or_text)
                    })
                    .collect(),
            )
            .or_fail()?;
    }
    Ok(Arc::new(table))
}

/// A Table, an array of maps, or an array of plain values, which make the column `value`.
fn to_table(t: &Dynamic) -> Outcome<Arc<Table>> {
    if let Some(table) = t.read_lock::<Arc<Table>>() {
        return Ok(table.clone());
    }
    let items = convert::items(t).map_err(|_| convert::mismatch("a Table or an array", t))?;
    tabulate(
        &items
            .into_iter()
            .map(|item| if item.is_map() { item } else { convert::map([("value", item)]) })
            .collect(),
        None,
    )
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
        tabulate(
            &values::to_array(&rows)?,
            Some(columns.iter().map(values::text).collect::<Outcome<_>>()?),
        )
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

    /// A Table with a row for each mix of a sweep's params, or one row for any other table or array.
    /// `count` leaves out the `missing`. `ci_low` and `ci_high` are the 95% interval of the mean:
    /// Student's for numbers, and Wilson's for bools.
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

    /// A Plot of the mean of `y` for each `x`, with its interval, and a line for each value of `by`.
    /// Only `x` is required; there is also `title`. It prints in the terminal, and saves as SVG.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=5}, |t| min_health(grid(t.side, t.side, -1)));
    /// >> save(plot(t, #{x: "side", title: "Health by size"}), "health.svg")
    /// ```
    #[rhai_fn(return_raw)]
    pub fn plot(t: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        let options = convert::options(&options)?;
        let given: Vec<_> = settings("option", &options, PLOT_KEYS)
            .or_fail()?
            .filter(|setting| !setting.value.is_null())
            .collect();
        let text = |key| {
            given
                .iter()
                .find(|setting| setting.key == key)
                .map(|setting| setting.text())
                .transpose()
                .or_fail()
        };
        let x = required(&options, "x").and_then(|x| x.text()).or_fail()?;
        let mut plot = Plot::means(&*to_table(&t)?, x, text("y")?, text("by")?).or_fail()?;
        plot.title = text("title")?.map_or(plot.title, str::to_owned);
        Ok(Arc::new(plot))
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
        Plot::histogram(&*to_table(&t)?, None).map(Arc::new).or_fail()
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of(t: Dynamic, column: &str) -> Outcome<Arc<Plot>> {
        Plot::histogram(&*to_table(&t)?, Some(column)).map(Arc::new).or_fail()
    }
}
