//! The mean of `y` for each `x`, with its interval, and a line for each value of `by`.

use std::collections::HashMap;

use super::{Axis, Marks, Plot, Point};
use crate::experiment::{Datum, Estimate, Table, TableError};
use crate::options::{OptionError, Options, Setting};

pub(crate) struct Means<'a> {
    x: &'a str,
    y: Option<&'a str>,
    by: Option<&'a str>,
    title: Option<&'a str>,
    log_x: bool,
    log_y: bool,
}

/// The rows that share a value, under its name.
type Group = (String, Vec<usize>);

impl<'a> Means<'a> {
    pub(crate) const KEYS: &'static [&'static str] = &["x", "y", "by", "title", "log_x", "log_y"];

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
        let names = names(xs);
        let point = |(name, rows): Group| {
            let x = match &names {
                Some(names) => names.iter().position(|known| *known == name)? as f64,
                None => xs[rows[0]].number()?,
            };
            let Estimate { mean, interval, .. } = Estimate::of(rows.iter().map(|&row| &ys[row]))?;
            let interval = interval.or_else(|| given_interval(table, y, rows[0]));
            let (low, high) = interval.unwrap_or((mean, mean));
            (x + low + high).is_finite().then_some(Point { x, y: mean, low, high })
        };
        let line = |(name, rows): Group| {
            let mut points: Vec<Point> = groups(xs, rows).into_iter().filter_map(point).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            (name, points)
        };
        let lines: Vec<_> = self.series(table, y)?.into_iter().map(line).collect();

        let points = || lines.iter().flat_map(|(_, points)| points);
        if points().next().is_none() {
            return Err(TableError::NothingToDraw { column: y.to_owned() });
        }
        Ok(Plot {
            title: title.map_or_else(|| format!("{y} by {x}"), str::to_owned),
            x: match names {
                Some(names) => Axis::named(x, names),
                None => axis(x, log_x, points().map(|point| [point.x; 3]))?,
            },
            y: axis(y, log_y, points().map(|point| [point.y, point.low, point.high]))?,
            marks: Marks::Lines(lines),
        })
    }

    /// The rows of each line, under its name in the legend.
    fn series(&self, table: &Table, y: &str) -> Result<Vec<Group>, TableError> {
        let Some(by) = self.by else {
            let name = if y == "mean" { y.to_owned() } else { format!("mean {y}") };
            return Ok(vec![(name, (0..table.len()).collect())]);
        };
        let groups = groups(table.column(by)?, 0..table.len());
        Ok(groups.into_iter().map(|(value, rows)| (format!("{by} = {value}"), rows)).collect())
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

/// The distinct values, unless they are numbers, which have a place on an axis of their own.
fn names(data: &[Datum]) -> Option<Vec<String>> {
    let is_named = data.iter().any(|datum| matches!(datum, Datum::Text(_) | Datum::Bool(_)));
    is_named.then(|| groups(data, 0..data.len()).into_iter().map(|(name, _)| name).collect())
}

/// A summary has one row a point, and brings its own intervals.
fn given_interval(table: &Table, y: &str, row: usize) -> Option<(f64, f64)> {
    let bound = |name| table.column(name).ok()?[row].number();
    bound("ci_low").zip(bound("ci_high")).filter(|_| y == "mean")
}

/// The rows of each distinct value, in the order in which the values first come.
fn groups(data: &[Datum], rows: impl IntoIterator<Item = usize>) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for row in rows {
        let place = *places.entry(data[row].to_string()).or_insert_with_key(|label| {
            groups.push((label.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(row);
    }
    groups
}
