//! Plots.

use std::io::{self, Write};
use std::sync::Arc;

use rhai::Map;
use rhai::plugin::*;

use super::{Means, Plot};
use crate::experiments::table::bindings::to_table;
use crate::experiments::table::{Table, TableError};
use crate::host::options::Setting;
use crate::render::Style;
use crate::values::{self, Kind, OrFail, Outcome, Source, no_json, runtime};

pub(crate) const HISTOGRAM_KEYS: &[&str] = &["bins", "title"];
pub(crate) const HEATMAP_KEYS: &[&str] = &["x", "y", "value", "title"];

fn noted(plot: Result<Plot, TableError>) -> Outcome<Arc<Plot>> {
    let plot = plot.or_fail()?;
    plot.notes.iter().for_each(|note| runtime().host.note_once(note));
    Ok(Arc::new(plot))
}

fn histogram_of_any(t: &Dynamic, column: Option<&str>, options: &Map) -> Outcome<Arc<Plot>> {
    let options = values::checked_options(HISTOGRAM_KEYS, options)?;
    let few = |bins: Setting| {
        bins.read("a whole number from 1 to 1,000", |_| {
            bins.count().ok().filter(|&bins| bins <= 1000)
        })
    };
    let (bins, title) =
        (options.get("bins", few).or_fail()?, options.get("title", Setting::text).or_fail()?);
    noted(Plot::histogram(&*to_table(t)?, column, bins, title))
}

#[export_module]
pub(crate) mod functions {
    /// A Plot of the mean of `y` for each `x`, with its confidence interval as error bars, and a
    /// line for each value of `by` and of any other param. Only `x` is required; there are also
    /// `title`, and `log_x` and `log_y` for logarithmic axes.
    /// It prints in the terminal, and saves as SVG.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=5}, |t| min_health(grid(t.side, t.side, -1)));
    /// >> save(plot(t, #{x: "side", title: "Health by size"}), "health.svg")
    /// ```
    #[rhai_fn(return_raw)]
    pub fn plot(t: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        let options = values::options(&options)?;
        noted(Means::parse(&options).or_fail()?.plot(&*to_table(&t)?))
    }

    /// A Plot of how often each value of a column, or of an array, comes. The option `bins` is a number
    /// of equal bins from the least to the greatest; by default they have round edges.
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
        histogram_with(t, Map::new())
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of(t: Dynamic, column: &str) -> Outcome<Arc<Plot>> {
        histogram_of_with(t, column, Map::new())
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_with(t: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        histogram_of_any(&t, None, &options)
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of_with(t: Dynamic, column: &str, options: Map) -> Outcome<Arc<Plot>> {
        histogram_of_any(&t, Some(column), &options)
    }

    /// A Plot of a grid or a `.dp` in colours, or of the mean `value` of a Table for each `x` and `y`.
    /// Either may have a `title`. It prints, and saves as `.svg`, or as `.png` with a pixel for each cell.
    ///
    /// ```text
    /// >> heatmap(sweep(#{rows: 1..=3, cols: 1..=4}, |t| unique_paths(grid(t.rows, t.cols))), #{x: "cols", y: "rows"})
    /// value by cols and rows
    /// rows
    /// 3 │··1  ░░3  ▒▒6  ██10
    /// 2 │··1  ··2  ░░3  ░░4
    /// 1 │··1  ··1  ··1  ··1
    ///   └┬────┬────┬────┬────
    ///    1    2    3    4
    ///            cols
    /// 1 ··░░▒▒▓▓██ 10  value
    /// ```
    #[rhai_fn(return_raw)]
    pub fn heatmap(values: Dynamic) -> Outcome<Arc<Plot>> {
        heatmap_with(values, Map::new())
    }

    #[rhai_fn(name = "heatmap", return_raw)]
    pub fn heatmap_with(values: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        let options = values::options(&options)?;
        let title = options.get("title", Setting::text).or_fail()?;
        let has_maps = values.as_array_ref().is_ok_and(|rows| rows.iter().any(Dynamic::is_map));
        if !has_maps && !values.is::<Arc<Table>>() {
            options.allow_only("option for a grid", &["title"]).or_fail()?;
            return noted(Ok(Plot::heat_of_cells(Source::of(&values)?.field()?, title)));
        }
        options.allow_only("option", HEATMAP_KEYS).or_fail()?;
        let [x, y] = ["x", "y"].map(|axis| options.require(axis, Setting::text).or_fail());
        let value = options.get("value", Setting::text).or_fail()?;
        noted(Plot::heat_of_means(&*to_table(&values)?, [x?, y?], value, title))
    }
}

impl Kind for Arc<Plot> {
    const NAME: &str = "Plot";
    const FORMATS: &[&str] = &["svg", "png"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(self.text(style))
    }

    fn summary(&self) -> String {
        self.title.clone()
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => out.write_all(self.svg()?.as_bytes()),
            "png" => self.write_png(out),
            _ => Err(no_json(Self::NAME)),
        }
    }
}
