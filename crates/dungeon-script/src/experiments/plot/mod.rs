//! Plots of means, histograms and heat maps, worked out once and drawn as text or as SVG.

mod axis;
#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod frame;
mod heat;
mod histogram;
mod means;
mod svg;
mod text;

use std::io;

use dungeon_core::counted;
use maud::{Markup, html};

use self::axis::Axis;
use self::heat::Heat;
use crate::experiments::table::Table;
use crate::host::printable;
use crate::render::Style;

pub(crate) use means::Means;

/// The height of a caption's line in an SVG, and a generous width for each character, in pixels.
const CAPTION_HEIGHT: f64 = 20.0;
const CAPTION_ADVANCE: f64 = 7.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot {
    pub(crate) title: String,
    body: Body,
    /// Sentences under the figure, which say what it pools or leaves out.
    captions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Body {
    Chart(Chart),
    Heat(Heat),
}

#[derive(Clone, Debug, PartialEq)]
struct Chart {
    x: Axis,
    y: Axis,
    marks: Marks,
    curves: Vec<Curve>,
    /// Whether the user has given an axis its label.
    is_labelled: bool,
}

/// A line that is no data, from left to right. It has a gap where its y cannot be shown.
#[derive(Clone, Debug, PartialEq)]
struct Curve {
    name: String,
    points: Vec<(f64, f64)>,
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
    /// A count, or a density.
    height: f64,
}

impl Chart {
    fn new(x: Axis, y: Axis, marks: Marks) -> Self {
        Self { x, y, marks, curves: Vec::new(), is_labelled: false }
    }
}

impl Plot {
    pub(crate) fn text(&self, style: Style) -> String {
        let mut lines: Vec<String> = match &self.body {
            Body::Chart(chart) => chart.text(style).iter().map(|line| printable(line)).collect(),
            Body::Heat(heat) => heat.text(style),
        };
        lines.extend(self.captions.iter().map(|caption| printable(caption)));
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        format!("{}\n{}", style.strong(&printable(&self.title)), lines.join("\n"))
    }

    pub(crate) fn svg(&self) -> io::Result<String> {
        let Drawing { content, left, width, height } = match &self.body {
            Body::Chart(chart) => chart.svg(),
            Body::Heat(heat) => heat.svg()?,
        };
        let width = width.max(left + 10.0 * self.title.chars().count() as f64 + 10.0);
        let longest = self.captions.iter().map(|caption| caption.chars().count()).max();
        let width = width.max(left + CAPTION_ADVANCE * longest.unwrap_or(0) as f64 + 10.0);
        let captions_top = height;
        let height = height + CAPTION_HEIGHT * self.captions.len() as f64;
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=(width) height=(height)
                font-family="sans-serif" font-size="13" fill="#1b1f27" role="img"
            {
                title { (self.title) }
                rect width=(width) height=(height) fill="#fff" {}
                text x=(left) y="26" font-size="16" font-weight="bold" { (self.title) }
                (content)
                @for (index, caption) in self.captions.iter().enumerate() {
                    text x=(left) y=(captions_top + CAPTION_HEIGHT * (index as f64 + 0.5)) { (caption) }
                }
            }
        };
        Ok(crate::render::picture::svg_file(picture))
    }

    pub(crate) fn write_png(&self, out: &mut dyn io::Write) -> io::Result<()> {
        match &self.body {
            Body::Heat(heat) => heat.write_png(&self.captions, out),
            Body::Chart(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}

/// All of a picture but its title, which begins at `left`.
struct Drawing {
    content: Markup,
    left: f64,
    width: f64,
    height: f64,
}

/// The captions of a figure that pools these params, and shows `drawn` values of a table's
/// `column`.
fn captions(table: &Table, column: &str, pooled: &[&str], drawn: usize) -> Vec<String> {
    let mut captions = Vec::new();
    if !pooled.is_empty() {
        captions.push(format!("Pools every value of {}.", pooled.join(" and ")));
    }
    if drawn < table.len() {
        captions.push(leaving_out(table.len() - drawn, table.len()));
    }
    if let Some((missing @ 1.., all)) = table.missing_behind(column) {
        captions.push(format!(
            "The {column} leaves out {missing} of {}, as missing.",
            counted(all, "trial")
        ));
    }
    captions
}

fn leaving_out(count: usize, all: usize) -> String {
    format!("Leaves out {count} of {}, as missing or not finite.", counted(all, "value"))
}
