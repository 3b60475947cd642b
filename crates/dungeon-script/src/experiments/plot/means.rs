//! The mean of `y` for each `x`, with its interval, and a line for each value of `by`.

use super::{Axis, Body, Chart, Marks, Plot, Point, captions};
use crate::experiments::table::{Datum, Estimate, Groups, Table, TableError};
use crate::host::options::{OptionError, Options, Setting};

pub(crate) struct Means<'a> {
    x: &'a str,
    y: Option<&'a str>,
    by: Option<&'a str>,
    title: Option<&'a str>,
    log_x: bool,
    log_y: bool,
}

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;

/// The rows of a line, under its name in the legend.
type Series = (String, Vec<usize>);

impl<'a> Means<'a> {
    pub(crate) const KEYS: &'static [&'static str] = &[
        "x", "y", "by", "title", "log_x", "log_y", "x_label", "y_label", "x_range", "y_range",
        "curves",
    ];

    pub(crate) fn parse(options: &'a Options) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        Ok(Self {
            x: options.require("x", Setting::text)?,
            y: options.get("y", Setting::text)?,
            by: options.get("by", Setting::text)?,
            title: options.get("title", Setting::text)?,
            log_x: options.get("log_x", Setting::truth)?.unwrap_or(false),
            log_y: options.get("log_y", Setting::truth)?.unwrap_or(false),
        })
    }

    pub(crate) fn plot(&self, table: &Table) -> Result<Plot, TableError> {
        let Self { x, y, by, title, log_x, log_y } = *self;
        let xs = table.column(x)?;
        let (y, ys) = table.measured(y, &[x, by.unwrap_or(x)])?;
        let by_x = Groups::of_values(xs);
        // Numbers have a place of their own on an axis.
        let is_named = xs.iter().any(|datum| matches!(datum, Datum::Text(_) | Datum::Bool(_)));
        let names =
            is_named.then(|| Vec::from_iter(by_x.firsts.iter().map(|&row| xs[row].to_string())));
        let point = |rows: &[usize]| {
            let x = if is_named { by_x.of_row[rows[0]].into() } else { xs[rows[0]].number()? };
            let Estimate { mean, interval, .. } = Estimate::of(rows.iter().map(|&row| &ys[row]))?;
            let interval = interval.or_else(|| {
                given_interval(table, y, rows[0])
                    .filter(|&(low, high)| (low..=high).contains(&mean))
            });
            let (low, high) = interval.unwrap_or((mean, mean));
            (x + low + high).is_finite().then_some(Point { x, y: mean, low, high })
        };
        let (series, pooled) = self.series(table, y)?;
        let mut drawn = 0;
        let line = |(name, mut rows): Series| {
            rows.sort_by_key(|&row| by_x.of_row[row]);
            let alike = rows.chunk_by(|&a, &b| by_x.of_row[a] == by_x.of_row[b]);
            let numbers = |rows: &[usize]| rows.iter().filter_map(|&row| ys[row].number()).count();
            let counted = |rows| point(rows).inspect(|_| drawn += numbers(rows));
            let mut points = Vec::from_iter(alike.filter_map(counted));
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            (name, points)
        };
        let lines: Vec<_> = series.into_iter().map(line).collect();

        let points = || lines.iter().flat_map(|(_, points)| points);
        if points().next().is_none() {
            return Err(TableError::NothingToDraw { column: y.to_owned() });
        }
        Ok(Plot {
            title: title.map_or_else(|| format!("{y} by {x}"), str::to_owned),
            captions: captions(table, y, &pooled, drawn),
            body: Body::Chart(Chart::new(
                match names {
                    Some(names) => Axis::named(x, names),
                    None => axis(x, log_x, points().map(|point| [point.x; 3]))?,
                },
                axis(y, log_y, points().map(|point| [point.y, point.low, point.high]))?,
                Marks::Lines(lines),
            )),
        })
    }

    /// The lines, and the params that they pool.
    fn series<'t>(
        &self,
        table: &'t Table,
        y: &str,
    ) -> Result<(Vec<Series>, Vec<&'t str>), TableError> {
        let mut keys =
            Vec::from_iter(self.by.map(|by| table.column(by).map(|data| (by, data))).transpose()?);
        let mut pooled = Vec::new();
        let groups_by = |keys: &[(&str, &[Datum])]| {
            keys.iter().fold(Groups::one(table.len()), |groups, (_, data)| groups.split(data))
        };
        for param in table
            .varied_params()
            .filter(|&(name, _)| ![self.x, y].contains(&name) && Some(name) != self.by)
        {
            keys.push(param);
            if groups_by(&keys).firsts.len() > MOST_LINES {
                keys.pop();
                pooled.push(param.0);
            }
        }
        let named = |rows: Vec<usize>| {
            let values = keys.iter().map(|(name, data)| format!("{name} = {}", data[rows[0]]));
            let mean = keys
                .is_empty()
                .then(|| if y == "mean" { y.to_owned() } else { format!("mean {y}") });
            let all = pooled.iter().map(|name| format!("any {name}"));
            (mean.into_iter().chain(values).chain(all).collect::<Vec<_>>().join(", "), rows)
        };
        Ok((groups_by(&keys).rows().into_iter().map(named).collect(), pooled))
    }
}

/// An axis for values that each come with the two ends of an interval.
fn axis(
    column: &str,
    is_logarithmic: bool,
    values: impl Iterator<Item = [f64; 3]> + Clone,
) -> Result<Axis, TableError> {
    if !is_logarithmic {
        return Ok(Axis::around(column, values.flatten()));
    }
    match values.clone().find(|&[value, ..]| value <= 0.0) {
        Some([example, ..]) => Err(TableError::NotPositive { column: column.to_owned(), example }),
        // An interval that reaches 0 is cut off at the edge.
        None => Ok(Axis::logarithmic(column, values.flatten().filter(|&value| value > 0.0))),
    }
}

/// A summary has one row a point, and brings its own intervals, unless its means were replaced.
fn given_interval(table: &Table, y: &str, row: usize) -> Option<(f64, f64)> {
    let bound = |name| table.column(name).ok()?[row].number();
    bound("ci_low").zip(bound("ci_high")).filter(|_| y == "mean")
}
