//! What finishes a figure: its labels, its ranges, and curves to hold its data against.

use serde_json::Value;

use super::{Axis, Body, Curve, Marks, Plot, Point};
use crate::host::options::{OptionError, Options, Setting};

/// How many places along x a curve is worked out at.
const SAMPLES: usize = 241;

pub(super) struct Frame<'a> {
    labels: [Option<&'a str>; 2],
    ranges: [Option<[f64; 2]>; 2],
    has_title: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum FrameError {
    #[error(
        "the x axis has names instead of numbers, so it cannot have an `x_range`, and its curves \
         must be constants"
    )]
    Named,
    #[error("a logarithmic axis needs a range above 0")]
    NotPositive,
}

impl<'a> Frame<'a> {
    pub(super) fn parse(options: &'a Options) -> Result<Self, OptionError> {
        let ends = |value: &Value| {
            let [low, high] = value.as_array()?.as_slice() else { return None };
            Some([low.as_f64()?, high.as_f64()?])
                .filter(|[low, high]| low < high && (high - low).is_finite())
        };
        let range =
            |key| options.get(key, |range| range.read("[low, high], with the lower first", ends));
        Ok(Self {
            labels: [
                options.get("x_label", Setting::text)?,
                options.get("y_label", Setting::text)?,
            ],
            ranges: [range("x_range")?, range("y_range")?],
            has_title: options.get("title", Setting::text)?.is_some(),
        })
    }

    /// Labels the plot and sets its x axis. Gives the places at which its curves are wanted.
    pub(super) fn begin(
        &self,
        plot: &mut Plot,
        has_closures: bool,
    ) -> Result<Vec<f64>, FrameError> {
        let titles = match &mut plot.body {
            Body::Chart(chart) => [&mut chart.x.title, &mut chart.y.title],
            Body::Heat(heat) => heat.titles(),
        };
        for (title, label) in titles.into_iter().zip(self.labels) {
            if let Some(label) = label {
                label.clone_into(title);
            }
        }
        let Body::Chart(chart) = &mut plot.body else { return Ok(Vec::new()) };
        chart.is_labelled = self.labels != [None; 2];
        if chart.is_labelled && !self.has_title {
            let is_histogram = matches!(chart.marks, Marks::Bars(_));
            plot.title = if is_histogram {
                format!("Histogram of {}", chart.x.title)
            } else {
                format!("{} by {}", chart.y.title, chart.x.title)
            };
        }
        // The legend of a lone line would bring the column's own name back.
        if let Marks::Lines(lines) = &mut chart.marks
            && let [(name, points)] = &mut lines[..]
            && self.labels[1].is_some()
            && name != "mean"
            && !name.contains([',', '='])
        {
            *name = if points.iter().any(Point::has_interval) { "mean" } else { "data" }.to_owned();
        }
        if chart.x.is_named() && (has_closures || self.ranges[0].is_some()) {
            return Err(FrameError::Named);
        }
        narrow(&mut chart.x, self.ranges[0])?;
        Ok((0..SAMPLES).map(|index| chart.x.at(index as f64 / (SAMPLES - 1) as f64)).collect())
    }

    /// Adds the curves, and sets the y axis: by default it takes in as much of them as lies among
    /// the data.
    pub(super) fn finish(&self, plot: &mut Plot, curves: Vec<Curve>) -> Result<(), FrameError> {
        let Body::Chart(chart) = &mut plot.body else { return Ok(()) };
        for Curve { name, points } in &curves {
            let among =
                points.iter().filter(|&&(x, y)| chart.x.is_near_data(x) && chart.y.can_show(y));
            chart.y = chart.y.taking_in(among.map(|&(_, y)| y));
            if !points.iter().any(|&(_, y)| chart.y.can_show(y)) {
                plot.captions.push(format!("The curve {name:?} has no value that can be shown."));
            }
        }
        chart.curves = curves;
        narrow(&mut chart.y, self.ranges[1])
    }
}

fn narrow(axis: &mut Axis, range: Option<[f64; 2]>) -> Result<(), FrameError> {
    if let Some(range) = range {
        *axis =
            axis.can_show(range[0]).then(|| axis.within(range)).ok_or(FrameError::NotPositive)?;
    }
    Ok(())
}
