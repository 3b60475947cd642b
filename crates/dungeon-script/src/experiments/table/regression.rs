//! Straight lines through a table's rows, by least squares.

use super::statistics::mean;
use super::{Datum, Table, TableError};

/// The names of a line's numbers, in the order of [`Line::numbers`].
pub(crate) const LINE_COLUMNS: [&str; 4] = ["slope", "intercept", "slope_se", "r2"];

/// What to fit.
pub(crate) struct Regression<'a> {
    pub(crate) x: &'a str,
    /// By default, the table's likely result.
    pub(crate) y: Option<&'a str>,
    /// Whether to fit the natural logarithms of both.
    pub(crate) takes_logarithms: bool,
    /// Whether one line may go through rows whose params differ.
    pub(crate) may_pool: bool,
}

pub(crate) struct Line {
    slope: f64,
    intercept: f64,
    /// The standard error of the slope, which takes three points.
    slope_se: Option<f64>,
    /// The share of the variance that the line explains, which takes a `y` that varies.
    r2: Option<f64>,
}

impl Line {
    /// The line through some points, unless they all have the same x.
    fn through(points: &[[f64; 2]]) -> Option<Self> {
        let varies = |axis: usize| points.iter().any(|point| point[axis] != points[0][axis]);
        if !varies(0) {
            return None;
        }
        let mean_x = mean(points.iter().map(|[x, _]| *x))?;
        let mean_y = mean(points.iter().map(|[_, y]| *y))?;
        let centred = || points.iter().map(|[x, y]| (x - mean_x, y - mean_y));
        let x_squares: f64 = centred().map(|(x, _)| x * x).sum();
        let y_squares: f64 = centred().map(|(_, y)| y * y).sum();
        let slope = centred().map(|(x, y)| x * y).sum::<f64>() / x_squares;
        let residual: f64 = centred().map(|(x, y)| (y - slope * x).powi(2)).sum();
        let freedom = points.len() - 2;
        Some(Self {
            slope,
            intercept: mean_y - slope * mean_x,
            slope_se: (freedom > 0).then(|| (residual / freedom as f64 / x_squares).sqrt()),
            r2: varies(1).then(|| 1.0 - residual / y_squares),
        })
    }

    pub(crate) fn numbers(&self) -> [Option<f64>; 4] {
        [Some(self.slope), Some(self.intercept), self.slope_se, self.r2]
    }
}

impl Regression<'_> {
    /// One line through all the rows.
    pub(crate) fn line(&self, table: &Table) -> Result<Line, TableError> {
        let y = self.checked_y(table, &[])?;
        self.line_through(table, y, 0..table.len())
    }

    /// A table with a line for each combination of the columns in `by`.
    pub(crate) fn lines(&self, table: &Table, by: &[&str]) -> Result<Table, TableError> {
        let y = self.checked_y(table, by)?;
        let groups = table.grouped_by(by)?;
        let mut lines = Vec::new();
        for rows in groups.rows() {
            lines.push(self.line_through(table, y, rows.into_iter())?.numbers());
        }

        let mut result =
            Table::new(lines.len(), by.iter().map(|&name| name.into()).collect(), None);
        for name in by {
            let values = table.column(name)?;
            result.add_column(name, groups.firsts.iter().map(|&row| values[row].clone()))?;
        }
        for (index, name) in LINE_COLUMNS.into_iter().enumerate() {
            let entries = lines.iter().map(|line| line[index].map_or(Datum::Missing, Datum::Float));
            result.add_column(name, entries)?;
        }
        Ok(result)
    }

    /// The name of the `y` column, once it is sure that no line would pool a param unasked.
    fn checked_y<'t>(&'t self, table: &'t Table, by: &[&str]) -> Result<&'t str, TableError> {
        let grouping = [&[self.x], by].concat();
        table.measured(Some(self.x), &[])?;
        let (y, _) = table.measured(self.y, &grouping)?;
        match table.pooled(&grouping, y).first() {
            Some(&param) if !self.may_pool => Err(TableError::Pooled { param: param.to_owned() }),
            _ => Ok(y),
        }
    }

    /// The line through those of the rows that have both numbers.
    fn line_through(
        &self,
        table: &Table,
        y: &str,
        rows: impl Iterator<Item = usize>,
    ) -> Result<Line, TableError> {
        let xs = table.column(self.x)?;
        let ys = table.column(y)?;
        let mut points = Vec::new();
        for row in rows {
            if let Some((x_value, y_value)) = xs[row].number().zip(ys[row].number()) {
                points.push([self.scaled(self.x, x_value)?, self.scaled(y, y_value)?]);
            }
        }
        Line::through(&points).ok_or_else(|| TableError::NoLine { column: self.x.to_owned() })
    }

    fn scaled(&self, column: &str, number: f64) -> Result<f64, TableError> {
        if !self.takes_logarithms {
            Ok(number)
        } else if number <= 0.0 {
            Err(TableError::NotPositive { column: column.to_owned(), example: number })
        } else {
            Ok(number.ln())
        }
    }
}
