//! A plot as a picture. Its text is left to the viewer, so no font is needed here.

use maud::{Markup, html};

use super::{Marks, Plot, Point};

/// Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ too.
const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-4 -4h8v8h-8z",
    "m0 -5l5 9h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
];
const TOP: f64 = 46.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 320.0;

impl Plot {
    fn left(&self) -> f64 {
        44.0 + 8.0 * self.y.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as f64
    }

    fn across(&self, x: f64) -> f64 {
        (self.left() + self.x.share(x) * WIDTH).round()
    }

    fn down(&self, y: f64) -> f64 {
        (TOP + (1.0 - self.y.share(y)) * HEIGHT).round()
    }

    pub(crate) fn svg(&self) -> String {
        let lines = if let Marks::Lines(lines) = &self.marks { &lines[..] } else { &[] };
        let legend =
            lines.iter().map(|(name, _)| 50 + 8 * name.chars().count().max(12)).max().unwrap_or(0);
        let (left, right, bottom) = (self.left(), self.left() + WIDTH, TOP + HEIGHT);
        let (width, height) = (
            right + 24.0 + legend as f64,
            (bottom + 56.0).max(TOP + 22.0 * lines.len() as f64 + 40.0),
        );
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
                font-family="sans-serif" font-size="13" fill="#1b1f27" role="img" {
                title { (self.title) }
                rect width=(width) height=(height) fill="#fff" {}
                text x=(left) y="26" font-size="16" font-weight="bold" { (self.title) }
                @for (tick, label) in &self.y.ticks {
                    path d={ "M" (left) " " (self.down(*tick)) "H" (right) } stroke="#e3e6ec" {}
                    text x=(left - 8.0) y=(self.down(*tick) + 4.0) text-anchor="end" { (label) }
                }
                @for (tick, label) in &self.x.ticks {
                    path d={ "M" (self.across(*tick)) " " (bottom) "v5" } stroke="#5d6675" {}
                    text x=(self.across(*tick)) y=(bottom + 20.0) text-anchor="middle" { (label) }
                }
                path d={ "M" (left) " " (TOP) "V" (bottom) "H" (right) } fill="none" stroke="#5d6675" {}
                text x=(left + WIDTH / 2.0) y=(bottom + 44.0) text-anchor="middle" { (self.x.title) }
                text transform={ "translate(20 " (TOP + HEIGHT / 2.0) ") rotate(-90)" } text-anchor="middle" { (self.y.title) }
                @if let Marks::Bars(bars) = &self.marks {
                    @for bar in bars {
                        @let (x, y) = (self.across(bar.from), self.down(bar.count as f64));
                        rect x=(x) y=(y) width=(self.across(bar.to) - x) height=(bottom - y) fill=(COLORS[0]) stroke="#fff" {}
                    }
                }
                @for (index, (name, points)) in lines.iter().enumerate() { (self.line(index, name, points)) }
                @if lines.iter().flat_map(|(_, points)| points).any(|point| point.low < point.high) {
                    text x=(right + 20.0) y=(TOP + 22.0 * lines.len() as f64 + 14.0) font-size="11" fill="#5d6675" { "Bars: 95% intervals" }
                }
            }
        };
        picture.into_string() + "\n"
    }

    /// A line, and its entry in the legend.
    fn line(&self, index: usize, name: &str, points: &[Point]) -> Markup {
        let (color, marker) = (COLORS[index % COLORS.len()], MARKERS[index % MARKERS.len()]);
        let places: Vec<String> = points
            .iter()
            .map(|point| format!("{} {}", self.across(point.x), self.down(point.y)))
            .collect();
        let (x, y) = (self.left() + WIDTH + 20.0, TOP + 8.0 + 22.0 * index as f64);
        html! {
            g stroke=(color) fill=(color) stroke-width="1.5" {
                polyline points=(places.join(" ")) fill="none" {}
                @for (point, place) in points.iter().zip(&places) {
                    @if point.low < point.high {
                        path d={ "M" (self.across(point.x) - 4.0) " " (self.down(point.high)) "h8m-4 0V" (self.down(point.low)) "m-4 0h8" } fill="none" {}
                    }
                    path d={ "M" (place) (marker) } stroke="none" {}
                }
                path d={ "M" (x) " " (y) "h22m-11 0" (marker) } {}
            }
            text x=(x + 28.0) y=(y + 4.0) { (name) }
        }
    }
}
