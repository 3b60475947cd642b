//! A chart as a picture. Its text is left to the viewer, so no font is needed here.

use maud::{Markup, html};

use super::{Bar, Chart, Curve, Drawing, Marks, Point};
use crate::render::scale::COLORS;

const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-4 -4h8v8h-8z",
    "m0 -5l5 9h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
];
/// Colours and dashes that no data have.
const CURVES: [(&str, &str); 4] =
    [("#1b1f27", "7 4"), ("#b42318", "2 3"), ("#5d6675", "10 3 2 3"), ("#6b21a8", "none")];
/// On a line with more points than this, markers and error bars would hide the line.
const MOST_MARKERS: usize = 100;
const CLIP: &str = "url(#inside)";

const TOP: f64 = 46.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 320.0;
const BOTTOM: f64 = TOP + HEIGHT;
const LEGEND_LINE: f64 = 22.0;
const GREY: &str = "#5d6675";

impl Chart {
    fn left(&self) -> f64 {
        44.0 + 8.0 * self.y.longest_label() as f64
    }

    fn across(&self, x: f64) -> f64 {
        (self.left() + self.x.share(x) * WIDTH).round()
    }

    fn down(&self, y: f64) -> f64 {
        (TOP + (1.0 - self.y.share(y)) * HEIGHT).round()
    }

    pub(super) fn svg(&self) -> Drawing {
        let lines = if let Marks::Lines(lines) = &self.marks { &lines[..] } else { &[] };
        let names = || {
            lines.iter().map(|(name, _)| name).chain(self.curves.iter().map(|curve| &curve.name))
        };
        let legend = names().map(|name| 50 + 8 * name.chars().count().max(12)).max().unwrap_or(0);
        let right = self.left() + WIDTH;
        let below_legend = TOP + LEGEND_LINE * names().count() as f64;
        let width = right + 24.0 + legend as f64;
        let height = (BOTTOM + 56.0).max(below_legend + 40.0);
        let has_intervals = lines.iter().flat_map(|(_, points)| points).any(Point::has_interval);
        let content = html! {
            (self.axes())
            clipPath #inside { rect x=(self.left()) y=(TOP - 1.0) width=(WIDTH) height=(HEIGHT + 2.0) {} }
            @if let Marks::Bars(bars) = &self.marks { g clip-path=(CLIP) { @for bar in bars { (self.bar(bar)) } } }
            @for (index, (_, points)) in lines.iter().enumerate() { (self.line(index, points)) }
            @for (index, curve) in self.curves.iter().enumerate() { (self.curve(index, lines.len() + index, curve)) }
            @for (index, name) in names().enumerate() {
                @let (x, y) = self.in_legend(index);
                text x=(x + 28.0) y=(y + 4.0) { (name) }
            }
            @if has_intervals {
                text x=(right + 20.0) y=(below_legend + 14.0) font-size="11" fill=(GREY) {
                    "With 95% intervals"
                }
            }
        };
        Drawing { content, left: self.left(), width, height }
    }

    fn axes(&self) -> Markup {
        let left = self.left();
        let right = self.left() + WIDTH;
        let upright = format!("translate(20 {}) rotate(-90)", TOP + HEIGHT / 2.0);
        html! {
            @for (tick, label) in &self.y.ticks {
                @let y = self.down(*tick);
                path d=(format!("M{left} {y}H{right}")) stroke="#e3e6ec" {}
                text x=(left - 8.0) y=(y + 4.0) text-anchor="end" { (label) }
            }
            @for (tick, label) in &self.x.ticks {
                @let x = self.across(*tick);
                path d=(format!("M{x} {BOTTOM}v5")) stroke=(GREY) {}
                text x=(x) y=(BOTTOM + 20.0) text-anchor="middle" { (label) }
            }
            path d=(format!("M{left} {TOP}V{BOTTOM}H{right}")) fill="none" stroke=(GREY) {}
            text x=(left + WIDTH / 2.0) y=(BOTTOM + 44.0) text-anchor="middle" { (self.x.title) }
            text transform=(upright) text-anchor="middle" { (self.y.title) }
        }
    }

    fn bar(&self, bar: &Bar) -> Markup {
        let x = self.across(bar.from);
        let y = self.down(bar.height);
        let width = (self.across(bar.to) - x).max(1.0);
        let height = (BOTTOM - y).max(0.0);
        html! { rect x=(x) y=(y) width=(width) height=(height) fill=(COLORS[0]) stroke=[(width > 3.0).then_some("#fff")] {} }
    }

    fn in_legend(&self, row: usize) -> (f64, f64) {
        (self.left() + WIDTH + 20.0, TOP + 8.0 + LEGEND_LINE * row as f64)
    }

    /// A curve, and its sample in this `row` of the legend.
    fn curve(&self, index: usize, row: usize, Curve { points, .. }: &Curve) -> Markup {
        // Whole pixels would make a smooth curve wobble.
        let place = |&(x, y): &(f64, f64)| {
            format!(
                "{:.1} {:.1} ",
                self.left() + self.x.share(x) * WIDTH,
                BOTTOM - self.y.share(y) * HEIGHT
            )
        };
        let runs = points.split(|&(_, y)| !self.y.can_show(y)).filter(|run| run.len() > 1);
        let path: String =
            runs.map(|run| format!("M{}", run.iter().map(place).collect::<String>())).collect();
        let (x, y) = self.in_legend(row);
        let (color, dashes) = CURVES[index % CURVES.len()];
        html! {
            g fill="none" stroke=(color) stroke-width="1.8" stroke-dasharray=(dashes) {
                path d=(path) clip-path=(CLIP) {}
                path d=(format!("M{x} {y}h22")) {}
            }
        }
    }

    /// The intervals of a line's points as one shaded area.
    fn band(&self, points: &[Point]) -> Markup {
        let upper = points.iter().map(|point| (point.x, point.high));
        let lower = points.iter().rev().map(|point| (point.x, point.low));
        let corners: Vec<String> = upper
            .chain(lower)
            .map(|(x, y)| format!("{} {}", self.across(x), self.down(y).clamp(TOP, BOTTOM)))
            .collect();
        html! { polygon points=(corners.join(" ")) stroke="none" opacity="0.18" clip-path=(CLIP) {} }
    }

    /// A line, and its sample in the legend.
    fn line(&self, index: usize, points: &[Point]) -> Markup {
        let color = COLORS[index % COLORS.len()];
        let marker = MARKERS[index % MARKERS.len()];
        let place = |point: &Point| format!("{} {}", self.across(point.x), self.down(point.y));
        let places: Vec<String> = points.iter().map(place).collect();
        let whiskers = |point: &Point| {
            let [high, low] = [point.high, point.low].map(|end| self.down(end).clamp(TOP, BOTTOM));
            let x = self.across(point.x);
            format!("M{} {high}h8m-4 0V{low}m-4 0h8", x - 4.0)
        };
        let (x, y) = self.in_legend(index);
        let has_markers = points.len() <= MOST_MARKERS;
        html! {
            g stroke=(color) fill=(color) stroke-width="1.5" {
                @if !has_markers && points.iter().any(Point::has_interval) { (self.band(points)) }
                polyline points=(places.join(" ")) fill="none" clip-path=(CLIP) {}
                @if has_markers {
                    @for (point, place) in points.iter().zip(&places) {
                        @if self.x.shows(point.x) && self.y.shows(point.y) {
                            @if point.has_interval() { path d=(whiskers(point)) fill="none" {} }
                            path d=(format!("M{place}{marker}")) stroke="none" {}
                        }
                    }
                }
                path d=(format!("M{x} {y}h22m-11 0{marker}")) {}
            }
        }
    }
}

impl Point {
    pub(super) fn has_interval(&self) -> bool {
        self.low < self.high
    }
}
