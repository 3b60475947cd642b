//! Line plots: the mean of `y` for each `x`, with its confidence interval.
//!
//! There is a line for each column in `y`, for each value of `by`, and for each value of any other
//! param, as far as the lines can still be told apart.

use super::{Axis, Body, Chart, Marks, Plot, Point, captions};
use crate::experiments::table::{Datum, Estimate, Groups, INDEX, Table, TableError};
use crate::host::options::{OptionError, Options, Setting};

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;

/// The options of a line plot.
pub(crate) struct Means<'a> {
    x: Option<&'a str>,
    /// If this is empty, the table's result is drawn.
    y: Vec<&'a str>,
    by: Option<&'a str>,
    title: Option<&'a str>,
    log_x: bool,
    log_y: bool,
}

/// A column's name and its entries.
type Column<'a> = (&'a str, &'a [Datum]);

/// The column along the horizontal axis.
struct Horizontal<'a> {
    data: &'a [Datum],
    /// The rows that share a value.
    groups: Groups,
    /// Whether the values are names, which are spaced evenly in the order in which they come.
    is_named: bool,
}

/// How the rows are divided into lines.
struct Division<'a> {
    /// The columns whose values tell the lines apart.
    keys: Vec<Column<'a>>,
    /// The params that vary within a line.
    pooled: Vec<&'a str>,
    /// The rows of each line.
    rows: Vec<Vec<usize>>,
}

impl<'a> Means<'a> {
    pub(crate) const KEYS: &'static [&'static str] = &[
        "x", "y", "by", "title", "log_x", "log_y", "x_label", "y_label", "x_range", "y_range",
        "curves",
    ];

    pub(crate) fn parse(options: &'a Options) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        Ok(Self {
            x: options.get("x", Setting::text)?,
            y: options.get("y", Setting::names)?.unwrap_or_default(),
            by: options.get("by", Setting::text)?,
            title: options.get("title", Setting::text)?,
            log_x: options.get("log_x", Setting::truth)?.unwrap_or(false),
            log_y: options.get("log_y", Setting::truth)?.unwrap_or(false),
        })
    }

    pub(crate) fn plot(&self, table: &Table) -> Result<Plot, TableError> {
        if self.x.is_none()
            && (table.is_grouped() || self.by.is_some())
            && let Some(curves) = table.with_a_row_for_each_item(&self.y)?
        {
            return Means { x: Some(INDEX), y: self.y.clone(), ..*self }.plot(&curves);
        }
        let indices: Vec<Datum>;
        let (x_name, xs) = match self.x {
            Some(name) => (name, table.column(name)?),
            None if table.varied_params().next().is_some() => return Err(TableError::NoX),
            None => {
                indices = (0..table.len() as i64).map(Datum::Int).collect();
                (INDEX, &indices[..])
            }
        };
        let horizontal = Horizontal::of(xs);
        let columns = self.y_columns(table, x_name)?;
        let division = self.divide(table, &columns)?;

        let mut lines = Vec::new();
        let mut all_captions = Vec::new();
        for &column in &columns {
            let mut drawn = 0;
            for rows in &division.rows {
                let (points, values) = horizontal.points(table, column, rows.clone());
                let is_averaged = values > points.len() || table.is_grouped();
                let name = division.name(column.0, columns.len() > 1, is_averaged, rows[0]);
                lines.push((name, points));
                drawn += values;
            }
            if drawn == 0 {
                return Err(TableError::NothingToDraw { column: column.0.to_owned() });
            }
            for caption in captions(table, column.0, &division.pooled, drawn) {
                if !all_captions.contains(&caption) {
                    all_captions.push(caption);
                }
            }
        }

        let y_name = columns.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        let points = lines.iter().flat_map(|(_, points)| points);
        let x_axis = if horizontal.is_named {
            Axis::named(x_name, horizontal.names())
        } else {
            axis(x_name, self.log_x, points.clone().map(|point| [point.x; 3]))?
        };
        let y_axis =
            axis(&y_name, self.log_y, points.map(|point| [point.y, point.low, point.high]))?;
        Ok(Plot {
            title: self.title.map_or_else(|| format!("{y_name} by {x_name}"), str::to_owned),
            captions: all_captions,
            body: Body::Chart(Chart::new(x_axis, y_axis, Marks::Lines(lines))),
        })
    }

    fn y_columns(&self, table: &'a Table, x_name: &str) -> Result<Vec<Column<'a>>, TableError> {
        if self.y.is_empty() {
            return Ok(vec![table.measured(None, &[x_name, self.by.unwrap_or(x_name)])?]);
        }
        self.y.iter().map(|name| table.measured(Some(name), &[])).collect()
    }

    fn divide(&self, table: &'a Table, columns: &[Column]) -> Result<Division<'a>, TableError> {
        let mut keys = Vec::new();
        let mut pooled = Vec::new();
        let mut groups = Groups::one(table.len());
        if let Some(by) = self.by {
            let data = table.column(by)?;
            groups = groups.split(data);
            keys.push((by, data));
        }
        for (name, data) in table.varied_params() {
            let is_drawn = columns.iter().any(|&(column, _)| column == name);
            if is_drawn || Some(name) == self.x || Some(name) == self.by {
                continue;
            }
            let finer = groups.clone().split(data);
            if finer.firsts.len() * columns.len() > MOST_LINES {
                pooled.push(name);
            } else {
                groups = finer;
                keys.push((name, data));
            }
        }
        Ok(Division { keys, pooled, rows: groups.rows() })
    }
}

impl Division<'_> {
    /// The legend's text for the line of `column` to which `row` belongs.
    fn name(&self, column: &str, is_one_of_several: bool, is_averaged: bool, row: usize) -> String {
        let mut parts = Vec::new();
        if is_one_of_several || self.keys.is_empty() {
            let says_mean = is_averaged && !is_one_of_several && column != "mean";
            parts.push(if says_mean { format!("mean {column}") } else { column.to_owned() });
        }
        parts.extend(self.keys.iter().map(|(name, data)| format!("{name} = {}", data[row])));
        parts.extend(self.pooled.iter().map(|name| format!("any {name}")));
        parts.join(", ")
    }
}

impl<'a> Horizontal<'a> {
    fn of(data: &'a [Datum]) -> Self {
        let is_name =
            |datum: &Datum| matches!(datum, Datum::Text(_) | Datum::Bool(_) | Datum::Compound(_));
        Self { data, groups: Groups::of_values(data), is_named: data.iter().any(is_name) }
    }

    fn names(&self) -> Vec<String> {
        self.groups.firsts.iter().map(|&row| self.data[row].to_string()).collect()
    }

    /// The points of one line from left to right, and the number of values that went into them.
    fn points(&self, table: &Table, column: Column, mut rows: Vec<usize>) -> (Vec<Point>, usize) {
        let group_of = &self.groups.of_row;
        rows.sort_by_key(|&row| group_of[row]);
        let mut points = Vec::new();
        let mut values = 0;
        for same_x in rows.chunk_by(|&a, &b| group_of[a] == group_of[b]) {
            if let Some(point) = self.point(table, column, same_x) {
                points.push(point);
                values += same_x.iter().filter_map(|&row| column.1[row].number()).count();
            }
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        (points, values)
    }

    /// The point for rows that share an `x`, unless it is missing or not finite.
    fn point(&self, table: &Table, (name, ys): Column, rows: &[usize]) -> Option<Point> {
        let first = rows[0];
        let x = if self.is_named {
            self.groups.of_row[first].into()
        } else {
            self.data[first].number()?
        };
        let Estimate { mean, interval, .. } = Estimate::of(rows.iter().map(|&row| &ys[row]))?;
        let interval = interval.or_else(|| {
            given_interval(table, name, first).filter(|&(low, high)| (low..=high).contains(&mean))
        });
        let (low, high) = interval.unwrap_or((mean, mean));
        (x + low + high).is_finite().then_some(Point { x, y: mean, low, high })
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
    if y != "mean" {
        return None;
    }
    let bound = |name| table.column(name).ok()?[row].number();
    bound("ci_low").zip(bound("ci_high"))
}
