//! A chart as a picture. Its text is left to the viewer, so no font is needed here.

use maud::{Markup, html};

use super::{Bar, Chart, Drawing, Marks, Point};
use crate::render::scale::COLORS;

const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-4 -4h8v8h-8z",
    "m0 -5l5 9h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
];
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
        let legend =
            lines.iter().map(|(name, _)| 50 + 8 * name.chars().count().max(12)).max().unwrap_or(0);
        let right = self.left() + WIDTH;
        let below_legend = TOP + LEGEND_LINE * lines.len() as f64;
        let width = right + 24.0 + legend as f64;
        let height = (BOTTOM + 56.0).max(below_legend + 40.0);
        let has_intervals = lines.iter().flat_map(|(_, points)| points).any(Point::has_interval);
        let content = html! {
            (self.axes())
            @if let Marks::Bars(bars) = &self.marks { @for bar in bars { (self.bar(bar)) } }
            @for (index, (name, points)) in lines.iter().enumerate() {
                (self.line(index, name, points))
            }
            @if has_intervals {
                text x=(right + 20.0) y=(below_legend + 14.0) font-size="11" fill=(GREY) {
                    "Bars: 95% intervals"
                }
            }
        };
        Drawing { content, left: self.left(), width, height }
    }

    fn axes(&self) -> Markup {
        let (left, right) = (self.left(), self.left() + WIDTH);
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
        let (x, y) = (self.across(bar.from), self.down(bar.count as f64));
        let (width, height) = ((self.across(bar.to) - x).max(1.0), BOTTOM - y);
        html! { rect x=(x) y=(y) width=(width) height=(height) fill=(COLORS[0]) stroke=[(width > 3.0).then_some("#fff")] {} }
    }

    /// A line, and its entry in the legend.
    fn line(&self, index: usize, name: &str, points: &[Point]) -> Markup {
        let (color, marker) = (COLORS[index % COLORS.len()], MARKERS[index % MARKERS.len()]);
        let place = |point: &Point| format!("{} {}", self.across(point.x), self.down(point.y));
        let places: Vec<String> = points.iter().map(place).collect();
        let whiskers = |point: &Point| {
            let (x, high, low) =
                (self.across(point.x), self.down(point.high), self.down(point.low));
            format!("M{} {high}h8m-4 0V{low}m-4 0h8", x - 4.0)
        };
        let (x, y) = (self.left() + WIDTH + 20.0, TOP + 8.0 + LEGEND_LINE * index as f64);
        html! {
            g stroke=(color) fill=(color) stroke-width="1.5" {
                polyline points=(places.join(" ")) fill="none" {}
                @for (point, place) in points.iter().zip(&places) {
                    @if point.has_interval() { path d=(whiskers(point)) fill="none" {} }
                    path d=(format!("M{place}{marker}")) stroke="none" {}
                }
                path d=(format!("M{x} {y}h22m-11 0{marker}")) {}
            }
            text x=(x + 28.0) y=(y + 4.0) { (name) }
        }
    }
}

impl Point {
    fn has_interval(&self) -> bool {
        self.low < self.high
    }
}
