//! Plots of means and histograms, worked out once and drawn as text or as SVG.

mod axis;
mod histogram;
mod means;
mod svg;
mod text;

pub(crate) use means::Means;

use self::axis::Axis;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot {
    pub(crate) title: String,
    x: Axis,
    y: Axis,
    marks: Marks,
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
