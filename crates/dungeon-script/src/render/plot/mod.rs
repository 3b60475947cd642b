//! Plots of means and histograms, worked out once and drawn as text or as SVG.

mod axis;
mod svg;
mod text;

use std::collections::HashMap;

use self::axis::Axis;
use crate::experiment::{Datum, Estimate, Table, TableError};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot {
    pub(crate) title: String,
    x: Axis,
    y: Axis,
    marks: Marks,
}

#[derive(Clone, Debug, PartialEq)]
enum Marks {
    /// Each line's name in the legend, and its points from left to right.
    Lines(Vec<(String, Vec<Point>)>),
    Bars(Vec<Bar>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    x: f64,
    y: f64,
    low: f64,
    high: f64,
}

#[derive(Clone, Debug, PartialEq)]
struct Bar {
    from: f64,
    to: f64,
    label: String,
    count: usize,
}

/// The rows of each distinct value, in the order in which the values first come.
fn groups(data: &[Datum], rows: impl IntoIterator<Item = usize>) -> Vec<(String, Vec<usize>)> {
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

impl Plot {
    /// The mean of `y` for each `x`, with its interval, and a line for each value of `by`.
    pub(crate) fn means(
        table: &Table,
        x: &str,
        y: Option<&str>,
        by: Option<&str>,
    ) -> Result<Self, TableError> {
        let xs = table.column(x)?;
        let (y, ys) = table.measured(y, &[x, by.unwrap_or(x)])?;
        let is_named = xs.iter().any(|datum| matches!(datum, Datum::Text(_) | Datum::Bool(_)));
        let names: Vec<String> = groups(xs, (0..table.len).filter(|_| is_named))
            .into_iter()
            .map(|(name, _)| name)
            .collect();
        // A summary has one row a point, and brings its own intervals.
        let given = |row: usize| {
            Some((
                table.column("ci_low").ok()?[row].number()?,
                table.column("ci_high").ok()?[row].number()?,
            ))
            .filter(|_| y == "mean")
        };
        let point = |(name, rows): (String, Vec<usize>)| {
            let x = if is_named {
                names.iter().position(|known| *known == name)? as f64
            } else {
                xs[rows[0]].number()?
            };
            let Estimate { mean, interval, .. } = Estimate::of(rows.iter().map(|&row| &ys[row]))?;
            let (low, high) = interval.or_else(|| given(rows[0])).unwrap_or((mean, mean));
            (x + low + high).is_finite().then_some(Point { x, y: mean, low, high })
        };
        let series = match by {
            Some(by) => groups(table.column(by)?, 0..table.len)
                .into_iter()
                .map(|(value, rows)| (format!("{by} = {value}"), rows))
                .collect(),
            None => {
                vec![(format!("mean {y}").replace("mean mean", "mean"), (0..table.len).collect())]
            }
        };
        let line = |(name, rows): (String, Vec<usize>)| {
            let mut points: Vec<Point> = groups(xs, rows).into_iter().filter_map(point).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            (name, points)
        };
        let lines: Vec<_> = series.into_iter().map(line).collect();

        let points = || lines.iter().flat_map(|(_, points)| points);
        points().next().ok_or_else(|| TableError::NothingToDraw { column: y.to_owned() })?;
        Ok(Self {
            title: format!("{y} by {x}"),
            x: if is_named {
                Axis::named(x, names)
            } else {
                Axis::around(x, points().map(|point| point.x))
            },
            y: Axis::around(y, points().flat_map(|point| [point.low, point.high])),
            marks: Marks::Lines(lines),
        })
    }

    pub(crate) fn histogram(table: &Table, column: Option<&str>) -> Result<Self, TableError> {
        let (name, data) = table.measured(column, &[])?;
        let numbers = || data.iter().filter_map(Datum::number).filter(|number| number.is_finite());
        let (least, most) = axis::extent(numbers());
        let is_whole = numbers().all(|number| number.fract() == 0.0);
        let step =
            axis::round_step((most - least) / (numbers().count() as f64).sqrt().clamp(6.0, 24.0))
                .max(if is_whole { 1.0 } else { 0.0 });
        if !(most - least).is_finite() {
            return Err(TableError::NothingToDraw { column: name.to_owned() });
        }
        // The nudge keeps 0.3 out of the bin that ends there.
        let bin = |number: f64| (number / step + 1e-9).floor();
        let bar = |index: usize| {
            let from = (bin(least) + index as f64) * step;
            let label = match is_whole {
                true if step == 1.0 => axis::label(from, step),
                true => format!(
                    "{} to {}",
                    axis::label(from, step),
                    axis::label(from + step - 1.0, step)
                ),
                false => {
                    format!("{} to {}", axis::label(from, step), axis::label(from + step, step))
                }
            };
            let from = if is_whole && step == 1.0 { from - 0.5 } else { from };
            Bar { from, to: from + step, label, count: 0 }
        };
        let mut bars: Vec<Bar> = (0..=(bin(most) - bin(least)) as usize).map(bar).collect();
        numbers().for_each(|number| bars[(bin(number) - bin(least)) as usize].count += 1);
        Ok(Self {
            title: format!("Histogram of {name}"),
            x: Axis::around(name, bars.iter().flat_map(|bar| [bar.from, bar.to])),
            y: Axis::around("count", bars.iter().map(|bar| bar.count as f64).chain([0.0, 3.0])),
            marks: Marks::Bars(bars),
        })
    }
}
