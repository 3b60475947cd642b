//! Means with their 95% intervals, and the table that sums another up.

use super::{Datum, Table, TableError};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    pub(super) sd: Option<f64>,
    /// Student's for numbers and Wilson's for bools. One number alone has none.
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    pub(crate) fn of<'a>(data: impl Iterator<Item = &'a Datum> + Clone) -> Option<Self> {
        let numbers = data.clone().filter_map(Datum::number);
        let count = Some(numbers.clone().count()).filter(|&count| count > 0)?;
        let n = count as f64;
        let mean = numbers.clone().sum::<f64>() / n;
        let squares: f64 = numbers.map(|x| (x - mean).powi(2)).sum();
        let sd = (count > 1).then(|| (squares / (n - 1.0)).sqrt());
        let interval = if data.filter(|datum| matches!(datum, Datum::Bool(_))).count() == count {
            Some(wilson(mean, n))
        } else {
            sd.map(|sd| student(count - 1) * sd / n.sqrt()).map(|half| (mean - half, mean + half))
        };
        Some(Self { mean, sd, interval })
    }
}

/// The interval of a `share` of `n` trials. Rounding must not move it off 0 or 1.
fn wilson(share: f64, n: f64) -> (f64, f64) {
    let centre = share + Z * Z / (2.0 * n);
    let half = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    let low = if share == 0.0 { 0.0 } else { (centre - half) / scale };
    let high = if share == 1.0 { 1.0 } else { (centre + half) / scale };
    (low, high)
}

/// The 97.5th percentile of Student's t: from a table, and then from Fisher's series, within 10⁻⁵.
fn student(freedom: usize) -> f64 {
    const FEW: [f64; 9] = [
        12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004,
        2.262_157,
    ];
    const SERIES: [f64; 5] = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    let series = || SERIES.iter().rfold(0.0, |rest, term| term + rest / freedom as f64);
    FEW.get(freedom - 1).copied().unwrap_or_else(series)
}

const COLUMNS: [&str; 9] =
    ["count", "missing", "mean", "sd", "min", "median", "max", "ci_low", "ci_high"];

/// A row for each mix of a sweep's params, or one row for any other table.
pub(crate) fn summary(table: &Table, column: Option<&str>) -> Result<Table, TableError> {
    let (_, data) = table.measured(column, &[])?;
    let rows: Vec<_> = table.groups().map(|rows| describe(&data[rows])).collect();
    let mut summary = Table::new(rows.len(), table.params().count(), None);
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
