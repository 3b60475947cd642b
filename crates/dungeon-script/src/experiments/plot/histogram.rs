//! How often each value comes.

use super::{Axis, Bar, Body, Chart, Marks, Plot, axis, captions};
use crate::experiments::table::{Datum, Table, TableError};
use crate::render::rounding;
use crate::render::scale::short_number;

impl Plot {
    pub(crate) fn histogram(
        table: &Table,
        column: Option<&str>,
        bins: Option<usize>,
        title: Option<&str>,
        is_density: bool,
    ) -> Result<Self, TableError> {
        let (name, data) = table.measured(column, &[])?;
        let numbers: Vec<_> =
            data.iter().filter_map(Datum::number).filter(|number| number.is_finite()).collect();
        let (least, most) = axis::extent(numbers.iter().copied());
        if !(most - least).is_finite() {
            return Err(TableError::NothingToDraw { column: name.to_owned() });
        }
        let mut bars = bins.map_or_else(
            || round_bars(&numbers, least, most),
            |bins| equal_bars(&numbers, least, most, bins),
        );
        if is_density {
            for bar in &mut bars {
                bar.height /= numbers.len() as f64 * (bar.to - bar.from).max(f64::MIN_POSITIVE);
            }
        }
        let (measure, least_top) = if is_density { ("density", 0.0) } else { ("count", 3.0) };
        let pooled = table.pooled(&[], name);
        Ok(Self {
            title: title.map_or_else(|| format!("Histogram of {name}"), str::to_owned),
            body: Body::Chart(Chart::new(
                Axis::around(name, bars.iter().flat_map(|bar| [bar.from, bar.to])),
                Axis::around(measure, bars.iter().map(|bar| bar.height).chain([0.0, least_top])),
                Marks::Bars(bars),
            )),
            captions: captions(table, name, &pooled, numbers.len()),
        })
    }
}

/// Bins of equal width. Each includes its lower edge, and the last one its upper edge too.
fn equal_bars(numbers: &[f64], least: f64, most: f64, bins: usize) -> Vec<Bar> {
    let (least, most) = if least < most { (least, most) } else { (least - 0.5, most + 0.5) };
    let edge = |index: usize| rounding::tidy(least + (most - least) / bins as f64 * index as f64);
    let are_labels_distinct =
        (0..bins).all(|index| short_number(edge(index)) != short_number(edge(index + 1)));
    let label = |index| {
        if are_labels_distinct { short_number(edge(index)) } else { edge(index).to_string() }
    };
    let bar = |index| Bar {
        from: edge(index),
        to: edge(index + 1),
        label: format!("{} to {}", label(index), label(index + 1)),
        height: 0.0,
    };
    let mut bars: Vec<_> = (0..bins).map(bar).collect();
    for &number in numbers {
        let index = bars.partition_point(|bar| bar.from <= number).saturating_sub(1);
        bars[index].height += 1.0;
    }
    bars
}

fn round_bars(numbers: &[f64], least: f64, most: f64) -> Vec<Bar> {
    let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
    let step = axis::round_step((most - least) / (numbers.len() as f64).sqrt().clamp(6.0, 24.0));
    let step = if is_whole { step.max(1.0) } else { step };
    // The nudge keeps 0.3 out of the bin that ends there.
    let bin = |number: f64| (number / step + 1e-9).floor();
    let index = |number: f64| (bin(number) - bin(least)) as usize;
    let mut bars: Vec<_> = (0..=index(most))
        .map(|index| empty_bar((bin(least) + index as f64) * step, step, is_whole))
        .collect();
    for &number in numbers {
        bars[index(number)].height += 1.0;
    }
    bars
}

fn empty_bar(from: f64, step: f64, is_whole: bool) -> Bar {
    let first = axis::label(from, step);
    if is_whole && step == 1.0 {
        return Bar { from: from - 0.5, to: from + 0.5, label: first, height: 0.0 };
    }
    let to = from + step;
    let last = axis::label(if is_whole { to - 1.0 } else { to }, step);
    Bar { from, to, label: format!("{first} to {last}"), height: 0.0 }
}
