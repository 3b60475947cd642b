//! Plots.

use std::io::{self, Write};
use std::sync::Arc;

use rhai::plugin::*;
use rhai::{FnPtr, Map};

use super::frame::Frame;
use super::{Body, Curve, Means, Plot};
use crate::experiments::table::Table;
use crate::experiments::table::bindings::data::datum_or_text;
use crate::experiments::table::bindings::to_table;
use crate::host::options::{Options, Setting};
use crate::render::Style;
use crate::values::{self, Kind, OrFail, Outcome, Source, convert, fail, no_json};
use crate::workarounds::callback::Callback;

pub(crate) const HISTOGRAM_KEYS: &[&str] =
    &["bins", "density", "title", "x_label", "y_label", "x_range", "y_range", "curves"];
pub(crate) const HEATMAP_KEYS: &[&str] = &["x", "y", "value", "title", "x_label", "y_label"];

const CURVES_WANTED: &str = "`curves` to be a map from each one's text to a number or a closure, \
     as in #{limit: 2, theory: |x| x * x}";

/// Makes a plot, and then adds the labels, ranges and curves that any plot can have. The curves are
/// taken out of the options first, since closures cannot go through JSON.
fn finished(
    context: &NativeCallContext,
    mut options: Map,
    make: impl FnOnce(&Options) -> Outcome<Plot>,
) -> Outcome<Arc<Plot>> {
    let curves = match options.get_mut("curves").map(Dynamic::take) {
        Some(curves) if !curves.is_unit() => curves
            .flatten()
            .try_cast_result::<Map>()
            .map_err(|other| convert::mismatch(CURVES_WANTED, &other))?,
        _ => Map::new(),
    };
    let options = values::options(&options)?;
    let mut plot = make(&options)?;
    let frame = Frame::parse(&options).or_fail()?;
    let places = frame.begin(&mut plot, curves.values().any(Dynamic::is_fnptr)).or_fail()?;
    let mut sampled = Vec::new();
    for (name, given) in curves {
        sampled.push(Curve { name: name.to_string(), points: sample(context, &given, &places)? });
    }
    frame.finish(&mut plot, sampled).or_fail()?;
    Ok(Arc::new(plot))
}

/// The points of a curve that is given as a number or as a closure of x. Where it is `()`, y is
/// NaN.
fn sample(context: &NativeCallContext, given: &Dynamic, xs: &[f64]) -> Outcome<Vec<(f64, f64)>> {
    let closure =
        given.flatten_clone().try_cast::<FnPtr>().map(|closure| Callback::new(context, closure));
    let mut points = Vec::new();
    for &x in xs {
        let value = match &closure {
            Some(closure) => closure.call([x.into()])?,
            None => given.clone(),
        };
        let y = if value.is_unit() { Ok(f64::NAN) } else { convert::number(&value) };
        points.push((x, y.map_err(|_| convert::mismatch(CURVES_WANTED, &value))?));
    }
    Ok(points)
}

/// A table with the columns `x` and `y`.
fn table_of_pairs(xs: &Dynamic, ys: &Dynamic) -> Outcome<Table> {
    if xs.is::<Arc<Table>>() {
        return Err(convert::mismatch("options, as in plot(t, #{x: \"side\"})", ys));
    }
    let xs: Vec<_> = convert::members(xs)?.iter().map(datum_or_text).collect();
    let ys: Vec<_> = convert::members(ys)?.iter().map(datum_or_text).collect();
    if xs.len() != ys.len() {
        return Err(fail(format!("`xs` has {} values, but `ys` has {}", xs.len(), ys.len())));
    }
    Table::from_columns(xs.len(), vec![("x".to_owned(), xs), ("y".to_owned(), ys)]).or_fail()
}

fn histogram_by(t: &Dynamic, column: Option<&str>, options: &Options) -> Outcome<Plot> {
    options.allow_only("option", HISTOGRAM_KEYS).or_fail()?;
    let is_density = options.get("density", Setting::truth).or_fail()? == Some(true);
    let few = |bins: Setting| {
        bins.read("a whole number from 1 to 1,000", |_| {
            bins.count().ok().filter(|&bins| bins <= 1000)
        })
    };
    let bins = options.get("bins", few).or_fail()?;
    let title = options.get("title", Setting::text).or_fail()?;
    Plot::histogram(&*to_table(t)?, column, bins, title, is_density).or_fail()
}

fn heat_map_by(values: &Dynamic, options: &Options) -> Outcome<Plot> {
    let title = options.get("title", Setting::text).or_fail()?;
    let has_maps = values.as_array_ref().is_ok_and(|rows| rows.iter().any(Dynamic::is_map));
    if !has_maps && !values.is::<Arc<Table>>() {
        options.allow_only("option for a grid", &["title", "x_label", "y_label"]).or_fail()?;
        return Ok(Plot::heat_of_cells(Source::of(values)?.field()?, title));
    }
    options.allow_only("option", HEATMAP_KEYS).or_fail()?;
    let [x, y] = ["x", "y"].map(|axis| options.require(axis, Setting::text).or_fail());
    let value = options.get("value", Setting::text).or_fail()?;
    Plot::heat_of_means(&*to_table(values)?, [x?, y?], value, title).or_fail()
}

#[export_module]
pub(crate) mod functions {
    /// A line Plot, which prints in the terminal and saves as SVG. `plot(ys)` draws an array
    /// against its indices, and `plot(xs, ys)` draws one array against another. Both take options
    /// last.
    ///
    /// For a Table, the options `x` and `y` name columns. Each point is the mean of `y` for one
    /// `x`, with its confidence interval as error bars. `y` may be an array of columns, with a line
    /// for each. There is also a line for each value of the column `by`, and of any other param.
    /// Without `x`, the rows are drawn in order, and a sweep whose trials return arrays gets their
    /// mean curves.
    ///
    /// The other options are `title`, `x_label`, `y_label`, `log_x`, `log_y`, `x_range` and
    /// `y_range` as `[low, high]`, and `curves`, a map from a legend's text to a number or a
    /// closure of x.
    ///
    /// ```text
    /// >> let t = sweep(#{side: 1..=5}, |t| min_health(grid(t.side, t.side, -1)));
    /// >> save(plot(t, #{x: "side", title: "Health by size"}), "health.svg")
    /// >> save(plot([9, 4, 2, 1], #{y_label: "loss"}), "loss.svg")
    /// ```
    #[rhai_fn(return_raw)]
    pub fn plot(context: NativeCallContext, ys: Dynamic) -> Outcome<Arc<Plot>> {
        plot_with(context, ys, Map::new())
    }

    #[rhai_fn(name = "plot", return_raw)]
    pub fn plot_with(context: NativeCallContext, t: Dynamic, options: Map) -> Outcome<Arc<Plot>> {
        let table = to_table(&t)?;
        finished(&context, options, |options| {
            Means::parse(options).or_fail()?.plot(&table).or_fail()
        })
    }

    #[rhai_fn(name = "plot", return_raw)]
    pub fn plot_pairs(context: NativeCallContext, xs: Dynamic, ys: Dynamic) -> Outcome<Arc<Plot>> {
        plot_pairs_with(context, xs, ys, Map::new())
    }

    #[rhai_fn(name = "plot", return_raw)]
    pub fn plot_pairs_with(
        context: NativeCallContext,
        xs: Dynamic,
        ys: Dynamic,
        options: Map,
    ) -> Outcome<Arc<Plot>> {
        let table = table_of_pairs(&xs, &ys)?;
        let mut options = options;
        for column in ["x", "y"] {
            options.entry(column.into()).or_insert_with(|| column.into());
        }
        plot_with(context, Dynamic::from(Arc::new(table)), options)
    }

    /// Draws a histogram of a Table's column or of an array. The option `bins` divides the range of
    /// the values into that many equal bins. Without it, the bins have round edges. `density: true`
    /// scales the total area to 1. The options for titles, labels, ranges and `curves` are those of
    /// `plot`.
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
    pub fn histogram(context: NativeCallContext, t: Dynamic) -> Outcome<Arc<Plot>> {
        histogram_with(context, t, Map::new())
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of(
        context: NativeCallContext,
        t: Dynamic,
        column: &str,
    ) -> Outcome<Arc<Plot>> {
        histogram_of_with(context, t, column, Map::new())
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_with(
        context: NativeCallContext,
        t: Dynamic,
        options: Map,
    ) -> Outcome<Arc<Plot>> {
        finished(&context, options, |options| histogram_by(&t, None, options))
    }

    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of_with(
        context: NativeCallContext,
        t: Dynamic,
        column: &str,
        options: Map,
    ) -> Outcome<Arc<Plot>> {
        finished(&context, options, |options| histogram_by(&t, Some(column), options))
    }

    /// Draws a heat map of a grid or a `.dp` table, or of a Table's mean `value` for each `x` and
    /// `y`. The other options are `title`, `x_label` and `y_label`. The Plot prints in the
    /// terminal, and saves as `.svg`, or as `.png` with one pixel per cell.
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
    pub fn heatmap(context: NativeCallContext, values: Dynamic) -> Outcome<Arc<Plot>> {
        heatmap_with(context, values, Map::new())
    }

    #[rhai_fn(name = "heatmap", return_raw)]
    pub fn heatmap_with(
        context: NativeCallContext,
        values: Dynamic,
        options: Map,
    ) -> Outcome<Arc<Plot>> {
        finished(&context, options, |options| heat_map_by(&values, options))
    }
}

impl Kind for Arc<Plot> {
    const NAME: &str = "Plot";
    const FORMATS: &[&str] = &["svg", "png"];

    fn own_formats(&self) -> &'static [&'static str] {
        if let Body::Heat(_) = self.body { Self::FORMATS } else { &["svg"] }
    }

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
