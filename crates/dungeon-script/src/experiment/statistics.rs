//! Means, with their 95% intervals.

use super::{Datum, Table, TableError};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    sd: Option<f64>,
    /// Student's for numbers and Wilson's for bools. One number alone has none.
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    pub(crate) fn of<'a>(data: impl Iterator<Item = &'a Datum> + Clone) -> Option<Self> {
        let numbers = data.clone().filter_map(Datum::number);
        let count = Some(numbers.clone().count()).filter(|&count| count > 0)?;
        let (n, mean) = (count as f64, numbers.clone().sum::<f64>() / count as f64);
        let sd = (count > 1)
            .then(|| (numbers.map(|x| (x - mean).powi(2)).sum::<f64>() / (n - 1.0)).sqrt());
        let interval = if data.filter(|datum| matches!(datum, Datum::Bool(_))).count() == count {
            let (centre, half) = (
                mean + Z * Z / (2.0 * n),
                Z * (mean * (1.0 - mean) / n + Z * Z / (4.0 * n * n)).sqrt(),
            );
            let bound = |x: f64| x / (1.0 + Z * Z / n);
            Some((
                if mean == 0.0 { 0.0 } else { bound(centre - half) },
                if mean == 1.0 { 1.0 } else { bound(centre + half) },
            ))
        } else {
            sd.map(|sd| student(count - 1) * sd / n.sqrt()).map(|half| (mean - half, mean + half))
        };
        Some(Self { mean, sd, interval })
    }
}

/// The 97.5th percentile of Student's t: from a table, and then from Fisher's series, within 10⁻⁵.
fn student(freedom: usize) -> f64 {
    const FEW: [f64; 9] = [
        12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004,
        2.262_157,
    ];
    const SERIES: [f64; 5] = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    FEW.get(freedom - 1)
        .copied()
        .unwrap_or_else(|| SERIES.iter().rfold(0.0, |rest, term| term + rest / freedom as f64))
}

const COLUMNS: [&str; 9] =
    ["count", "missing", "mean", "sd", "min", "median", "max", "ci_low", "ci_high"];

/// A row for each mix of a sweep's params, or one row for any other table.
pub(crate) fn summary(table: &Table, column: Option<&str>) -> Result<Table, TableError> {
    let (_, data) = table.measured(column, &[])?;
    let (params, trials) = table.sweep.unwrap_or((0, table.len.max(1)));
    let rows: Vec<_> = data.chunks(trials).map(describe).collect();
    let mut summary = Table { len: rows.len(), ..Table::default() };
    for (name, values) in &table.columns[..params] {
        summary.add_column(name, values.iter().step_by(trials).cloned().collect())?;
    }
    for (index, name) in COLUMNS.into_iter().enumerate() {
        summary.add_column(name, rows.iter().map(|row| row[index].clone()).collect())?;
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
