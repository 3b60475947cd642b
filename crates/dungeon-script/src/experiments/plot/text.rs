//! A chart in characters.

use super::{Bar, Chart, Marks, Point};
use crate::render::Style;

const MARKERS: [char; 8] = ['o', 'x', '+', '*', '#', '@', '%', '&'];
const LEAST_ROWS: usize = 12;

impl Chart {
    pub(super) fn text(&self, style: Style) -> Vec<String> {
        let width = style.width.unwrap_or(80).clamp(40, 80);
        match &self.marks {
            Marks::Lines(lines) => Canvas::new(self, width).draw(lines),
            Marks::Bars(bars) => bars_as_text(bars, width),
        }
    }
}

struct Canvas<'a> {
    plot: &'a Chart,
    width: usize,
    /// The room for the labels on the left.
    margin: usize,
    last_row: usize,
    last_col: usize,
}

impl<'a> Canvas<'a> {
    fn new(plot: &'a Chart, width: usize) -> Self {
        let margin = plot.y.longest_label();
        // A whole number of rows between ticks, so that each is where it says.
        let last_row = LEAST_ROWS.next_multiple_of((plot.y.ticks.len() - 1).max(1));
        let last_col = width.saturating_sub(margin + 10).max(10);
        Self { plot, width, margin, last_row, last_col }
    }

    /// In rows from the top.
    fn height(&self, y: f64) -> f64 {
        (1.0 - self.plot.y.share(y)) * self.last_row as f64
    }

    fn row(&self, y: f64) -> usize {
        self.height(y).round() as usize
    }

    fn col(&self, x: f64) -> usize {
        (self.plot.x.share(x) * self.last_col as f64).round() as usize
    }

    fn draw(&self, lines: &[(String, Vec<Point>)]) -> Vec<String> {
        let margin = self.margin;
        let mut text = vec![self.plot.y.title.clone()];
        for (row, marks) in self.marks(lines).into_iter().enumerate() {
            let tick = self.plot.y.ticks.iter().find(|&&(tick, _)| self.row(tick) == row);
            let (label, edge) = tick.map_or(("", '│'), |(_, label)| (label, '┤'));
            text.push(format!("{label:>margin$} {edge}{}", String::from_iter(marks)));
        }
        text.extend(self.x_axis());
        let legend = lines.iter().zip(MARKERS.iter().cycle());
        text.extend(legend.map(|((name, _), marker)| format!("  {marker} {name}")));
        text
    }

    /// Dotted lines, then intervals over them, then the points over those.
    fn marks(&self, lines: &[(String, Vec<Point>)]) -> Vec<Vec<char>> {
        let mut marks = vec![vec![' '; self.last_col + 1]; self.last_row + 1];
        for [from, to] in lines.iter().flat_map(|(_, points)| points.array_windows()) {
            let (left, right) = (self.col(from.x), self.col(to.x));
            let (first, last) = (self.height(from.y), self.height(to.y));
            for step in 1..right - left {
                let height = first + (last - first) * step as f64 / (right - left) as f64;
                marks[height.round() as usize][left + step] = '·';
            }
        }
        for point in lines.iter().flat_map(|(_, points)| points) {
            for row in &mut marks[self.row(point.high)..=self.row(point.low)] {
                row[self.col(point.x)] = '|';
            }
        }
        for ((_, points), &marker) in lines.iter().zip(MARKERS.iter().cycle()) {
            for point in points {
                marks[self.row(point.y)][self.col(point.x)] = marker;
            }
        }
        marks
    }

    /// The rule, its labels as far as they fit, and its title.
    fn x_axis(&self) -> [String; 3] {
        let Self { margin, width, .. } = *self;
        let mut rule = vec!['─'; self.last_col + 1];
        let mut labels = String::new();
        for (tick, label) in &self.plot.x.ticks {
            rule[self.col(*tick)] = '┬';
            let start = (margin + 2 + self.col(*tick)).saturating_sub(label.chars().count() / 2);
            if let Some(gap @ 1..) = start.checked_sub(labels.chars().count()) {
                labels += &format!("{:gap$}{label}", "");
            }
        }
        let rule = format!("{:margin$} └{}", "", String::from_iter(rule));
        [rule, labels, format!("{:^width$}", self.plot.x.title)]
    }
}

fn bars_as_text(bars: &[Bar], width: usize) -> Vec<String> {
    let margin = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
    let room = width.saturating_sub(margin + 14).max(10);
    let line = |Bar { label, count, .. }: &Bar| {
        format!("{label:>margin$} │{} {count}", "█".repeat((count * room).div_ceil(tallest)))
    };
    bars.iter().map(line).collect()
}
