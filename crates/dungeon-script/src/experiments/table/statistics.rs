//! Means with their 95% intervals, quantiles, and the table that sums another up.

use super::{Datum, SUMMARY_COLUMNS, Table, TableError};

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
        let count = numbers.clone().count();
        let mean = mean(numbers.clone())?;
        let sd = sd(numbers);
        let n = count as f64;
        let interval = if data.filter(|datum| matches!(datum, Datum::Bool(_))).count() == count {
            Some(wilson(mean, n))
        } else {
            sd.map(|sd| student(count - 1) * sd / n.sqrt()).map(|half| (mean - half, mean + half))
        };
        Some(Self { mean, sd, interval })
    }
}

pub(crate) fn mean(numbers: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = numbers.clone().count();
    (count > 0).then(|| numbers.sum::<f64>() / count as f64)
}

/// Of a sample, so that it takes two.
pub(crate) fn sd(numbers: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = numbers.clone().count();
    let mean = mean(numbers.clone())?;
    (count > 1)
        .then(|| (numbers.map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1) as f64).sqrt())
}

/// It lies on the line between the two numbers that are nearest in rank.
pub(crate) fn quantile(numbers: &mut [f64], q: f64) -> Option<f64> {
    let rank = q * numbers.len().checked_sub(1)? as f64;
    if numbers.iter().any(|number| number.is_nan()) {
        return Some(f64::NAN);
    }
    let (_, &mut low, above) = numbers.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let high =
        above.iter().copied().reduce(f64::min).filter(|&high| rank.fract() > 0.0 && high > low);
    Some(high.map_or(low, |high| low + (high - low) * rank.fract()))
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

/// A row for each combination of the columns that it is `by`, or else of a sweep's params. Any
/// other table gets one.
pub(crate) fn summary(
    table: &Table,
    column: Option<&str>,
    by: Option<&[&str]>,
) -> Result<Table, TableError> {
    let (names, groups) = match (by, table.grouping()) {
        (None, Some((params, groups))) => (params.to_vec(), groups.clone()),
        (by, _) => {
            let names: Vec<_> = by.unwrap_or_default().iter().map(ToString::to_string).collect();
            table.grouped_by(&names).map(|groups| (names, groups))?
        }
    };
    let (_, data) = table.measured(column, by.unwrap_or_default())?;
    let describe = |rows: &Vec<usize>| {
        describe(&rows.iter().map(|&row| data[row].clone()).collect::<Vec<_>>())
    };
    let rows: Vec<_> = groups.rows().iter().map(describe).collect();
    // A statistic keeps its name, which is what scripts and `plot` look for.
    let apart = |name: &String| {
        if SUMMARY_COLUMNS.contains(&&**name) { format!("{name}_param") } else { name.clone() }
    };
    let mut summary = Table::new(rows.len(), names.iter().map(apart).collect(), None);
    for name in &names {
        let values = table.column(name)?;
        summary.add_column(&apart(name), groups.firsts.iter().map(|&row| values[row].clone()))?;
    }
    for (index, name) in SUMMARY_COLUMNS.into_iter().enumerate() {
        summary.add_column(name, rows.iter().map(|row| row[index].clone()))?;
    }
    Ok(summary)
}

fn describe(data: &[Datum]) -> [Datum; 9] {
    let mut sorted: Vec<(f64, &Datum)> =
        data.iter().filter_map(|datum| Some((datum.number()?, datum))).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = sorted.len();
    let estimate = Estimate::of(data.iter());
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
