//! The mean of `y` for each `x`, with its interval, and a line for each value of `by`.

use std::collections::HashMap;

use super::{Axis, Body, Chart, Marks, Plot, Point, leaving_out, pooling};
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

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;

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
        let point = |(_, rows): Group| {
            let x = match &names {
                Some(names) => {
                    names.iter().position(|known| *known == xs[rows[0]].to_string())? as f64
                }
                None => xs[rows[0]].number()?,
            };
            let Estimate { mean, interval, .. } = Estimate::of(rows.iter().map(|&row| &ys[row]))?;
            let interval = interval.or_else(|| given_interval(table, y, rows[0]));
            let (low, high) = interval.unwrap_or((mean, mean));
            (x + low + high).is_finite().then_some(Point { x, y: mean, low, high })
        };
        let line = |(name, rows): Group| {
            let mut points: Vec<Point> =
                groups(&[xs], &rows).into_iter().filter_map(point).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            (name, points)
        };
        let (series, pooled) = self.series(table, y)?;
        let wanted: usize = series.iter().map(|(_, rows)| groups(&[xs], rows).len()).sum();
        let lines: Vec<_> = series.into_iter().map(line).collect();

        let points = || lines.iter().flat_map(|(_, points)| points);
        if points().next().is_none() {
            return Err(TableError::NothingToDraw { column: y.to_owned() });
        }
        Ok(Plot {
            title: title.map_or_else(|| format!("{y} by {x}"), str::to_owned),

            notes: pooling(&pooled)
                .into_iter()
                .chain(leaving_out(wanted - points().count(), "point"))
                .collect(),
            body: Body::Chart(Chart {
                x: match names {
                    Some(names) => Axis::named(x, names),
                    None => axis(x, log_x, points().map(|point| [point.x; 3]))?,
                },
                y: axis(y, log_y, points().map(|point| [point.y, point.low, point.high]))?,
                marks: Marks::Lines(lines),
            }),
        })
    }

    /// The rows of each line under its name in the legend, and the params that the lines pool.
    fn series<'t>(
        &self,
        table: &'t Table,
        y: &str,
    ) -> Result<(Vec<Group>, Vec<&'t str>), TableError> {
        let all = Vec::from_iter(0..table.len());
        let mut keys =
            Vec::from_iter(self.by.map(|by| table.column(by).map(|data| (by, data))).transpose()?);
        let mut pooled = Vec::new();
        let groups_by = |keys: &[(&str, &[Datum])]| {
            groups(&Vec::from_iter(keys.iter().map(|&(_, data)| data)), &all)
        };
        for param in table
            .varied_params()
            .filter(|&(name, _)| ![self.x, y].contains(&name) && Some(name) != self.by)
        {
            keys.push(param);
            if groups_by(&keys).len() > MOST_LINES {
                keys.pop();
                pooled.push(param.0);
            }
        }
        let named = |(_, rows): Group| {
            let values = keys.iter().map(|(name, data)| format!("{name} = {}", data[rows[0]]));
            let mean = keys
                .is_empty()
                .then(|| if y == "mean" { y.to_owned() } else { format!("mean {y}") });
            let all = pooled.iter().map(|name| format!("any {name}"));
            (mean.into_iter().chain(values).chain(all).collect::<Vec<_>>().join(", "), rows)
        };
        Ok((groups_by(&keys).into_iter().map(named).collect(), pooled))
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
    is_named.then(|| {
        groups(&[data], &Vec::from_iter(0..data.len())).into_iter().map(|(name, _)| name).collect()
    })
}

/// A summary has one row a point, and brings its own intervals.
fn given_interval(table: &Table, y: &str, row: usize) -> Option<(f64, f64)> {
    let bound = |name| table.column(name).ok()?[row].number();
    bound("ci_low").zip(bound("ci_high")).filter(|_| y == "mean")
}

/// The rows of each distinct mix of values, in the order in which they first come.
fn groups(columns: &[&[Datum]], rows: &[usize]) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for &row in rows {
        let values: Vec<_> = columns.iter().map(|data| data[row].to_string()).collect();
        let place = *places.entry(values.join("\0")).or_insert_with_key(|label| {
            groups.push((label.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(row);
    }
    groups
}
