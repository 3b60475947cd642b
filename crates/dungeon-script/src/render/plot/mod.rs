//! Plots of means and histograms, worked out once and drawn as text or as SVG.

mod axis;
mod means;
mod svg;
mod text;

use dungeon_core::counted;
pub(crate) use means::Means;
pub(super) use svg::COLORS;

use self::axis::Axis;
use crate::experiment::{Datum, Table, TableError};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot {
    pub(crate) title: String,
    x: Axis,
    y: Axis,
    marks: Marks,
    /// What it pools or leaves out.
    pub(crate) notes: Vec<String>,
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

impl Plot {
    /// How often each value comes.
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
        let pooled: Vec<_> =
            table.varied_params().map(|(param, _)| param).filter(|&param| param != name).collect();
        let mut notes = Vec::from_iter(pooling(&pooled));
        notes.extend(leaving_out(data.len() - numbers().count(), "value"));
        Ok(Self {
            title: format!("Histogram of {name}"),
            x: Axis::around(name, bars.iter().flat_map(|bar| [bar.from, bar.to])),
            y: Axis::around("count", bars.iter().map(|bar| bar.count as f64).chain([0.0, 3.0])),
            marks: Marks::Bars(bars),
            notes,
        })
    }
}

fn pooling(params: &[&str]) -> Option<String> {
    (!params.is_empty()).then(|| {
        format!(
            "this plot pools every value of `{}`; choose one with t.filter(|row| …)",
            params.join("` and `")
        )
    })
}

fn leaving_out(count: usize, noun: &str) -> Option<String> {
    (count > 0)
        .then(|| format!("this plot leaves out {} without a finite number", counted(count, noun)))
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
