//! A table that sums another up.

use super::{Datum, Estimate, Table, TableError};

const COLUMNS: [&str; 9] =
    ["count", "missing", "mean", "sd", "min", "median", "max", "ci_low", "ci_high"];

/// A row for each mix of a sweep's params, or one row for any other table.
pub(crate) fn summary(table: &Table, column: Option<&str>) -> Result<Table, TableError> {
    let (_, data) = table.measured(column, &[])?;
    let rows: Vec<_> = table.groups().map(|rows| describe(&data[rows])).collect();
    let mut summary = Table::new(rows.len(), None);
    for (name, values) in table.params() {
        summary.add_column(name, table.groups().map(|rows| values[rows.start].clone()))?;
    }
    for (index, name) in COLUMNS.into_iter().enumerate() {
        summary.add_column(name, rows.iter().map(|row| row[index].clone()))?;
    }
    Ok(summary)
}

fn describe(data: &[Datum]) -> [Datum; 9] {
    let mut sorted: Vec<(f64, &Datum)> =
        data.iter().filter_map(|datum| Some((datum.number()?, datum))).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (count, estimate) = (sorted.len(), Estimate::of(data.iter()));
    let float = |number: Option<f64>| number.map_or(Datum::Missing, Datum::Float);
    let extreme = |entry: Option<&(f64, &Datum)>| match entry {
        Some(&(number, Datum::Bool(_))) => Datum::Int(number as i64),
        other => other.map_or(Datum::Missing, |&(_, datum)| datum.clone()),
    };
    let interval = estimate.and_then(|estimate| estimate.interval);
    [
        Datum::Int(count as i64),
        Datum::Int((data.len() - count) as i64),
        float(estimate.map(|estimate| estimate.mean)),
        float(estimate.and_then(|estimate| estimate.sd)),
        extreme(sorted.first()),
        float(estimate.map(|_| sorted[(count - 1) / 2].0.midpoint(sorted[count / 2].0))),
        extreme(sorted.last()),
        float(interval.map(|(low, _)| low)),
        float(interval.map(|(_, high)| high)),
    ]
}
