//! How often each value comes.

use super::{Axis, Bar, Marks, Plot, axis};
use crate::experiment::{Datum, Table, TableError};

impl Plot {
    pub(crate) fn histogram(table: &Table, column: Option<&str>) -> Result<Self, TableError> {
        let (name, data) = table.measured(column, &[])?;
        let numbers = || data.iter().filter_map(Datum::number).filter(|number| number.is_finite());
        let (least, most) = axis::extent(numbers());
        if !(most - least).is_finite() {
            return Err(TableError::NothingToDraw { column: name.to_owned() });
        }
        let is_whole = numbers().all(|number| number.fract() == 0.0);
        let wanted_bins = (numbers().count() as f64).sqrt().clamp(6.0, 24.0);
        let step = axis::round_step((most - least) / wanted_bins);
        let step = if is_whole { step.max(1.0) } else { step };

        // The nudge keeps 0.3 out of the bin that ends there.
        let bin = |number: f64| (number / step + 1e-9).floor();
        let index = |number: f64| (bin(number) - bin(least)) as usize;
        let empty_bar =
            |index: usize| empty_bar((bin(least) + index as f64) * step, step, is_whole);
        let mut bars: Vec<Bar> = (0..=index(most)).map(empty_bar).collect();
        numbers().for_each(|number| bars[index(number)].count += 1);
        Ok(Self {
            title: format!("Histogram of {name}"),
            x: Axis::around(name, bars.iter().flat_map(|bar| [bar.from, bar.to])),
            y: Axis::around("count", bars.iter().map(|bar| bar.count as f64).chain([0.0, 3.0])),
            marks: Marks::Bars(bars),
        })
    }
}

fn empty_bar(from: f64, step: f64, is_whole: bool) -> Bar {
    let first = axis::label(from, step);
    if is_whole && step == 1.0 {
        return Bar { from: from - 0.5, to: from + 0.5, label: first, count: 0 };
    }
    let to = from + step;
    let last = axis::label(if is_whole { to - 1.0 } else { to }, step);
    Bar { from, to, label: format!("{first} to {last}"), count: 0 }
}
