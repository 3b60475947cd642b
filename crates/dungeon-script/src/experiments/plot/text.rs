//! A chart in characters.

use super::{Bar, Chart, Marks, Point};
use crate::render::Style;
use crate::render::rounding::significant;

const MARKERS: [char; 8] = ['o', 'x', '+', '*', '#', '@', '%', '&'];
const CURVE_MARKERS: [char; 4] = ['-', '~', '=', '^'];
const LEAST_ROWS: usize = 12;

impl Chart {
    pub(super) fn text(&self, style: Style) -> Vec<String> {
        let width = style.width.unwrap_or(80).clamp(40, 80);
        match &self.marks {
            Marks::Lines(lines) => Canvas::new(self, width).draw(lines),
            Marks::Bars(bars) => self.bars_as_text(bars, width),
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
        let last_row = LEAST_ROWS.next_multiple_of(plot.y.ticks.len().saturating_sub(1).max(1));
        let last_col = width.saturating_sub(margin + 10).max(10);
        Self { plot, width, margin, last_row, last_col }
    }

    /// In rows from the top.
    fn height(&self, y: f64) -> f64 {
        (1.0 - self.plot.y.share(y)) * self.last_row as f64
    }

    fn row(&self, y: f64) -> usize {
        (self.height(y).round() as usize).min(self.last_row)
    }

    /// It may be out of sight.
    fn column(&self, x: f64) -> f64 {
        (self.plot.x.share(x) * self.last_col as f64).round()
    }

    fn col(&self, x: f64) -> usize {
        self.column(x) as usize
    }

    fn draw(&self, lines: &[(String, Vec<Point>)]) -> Vec<String> {
        let margin = self.margin;
        let mut text = vec![self.plot.y.title.clone()];
        for (row, marks) in self.marks(lines).into_iter().enumerate() {
            let tick = self.plot.y.ticks.iter().find(|&&(tick, _)| self.row(tick) == row);
            let (label, edge) = tick.map_or(("", '│'), |(_, label)| (label, '┤'));
            text.push(format!("{label:>margin$} {edge}{}", marks.iter().collect::<String>()));
        }
        text.extend(self.x_axis());
        let legend = lines.iter().zip(MARKERS.iter().cycle());
        text.extend(legend.map(|((name, _), marker)| format!("  {marker} {name}")));
        text.extend(self.plot.legend_of_curves());
        text
    }

    /// Curves, then dotted lines, then intervals over them, then the points over those.
    fn marks(&self, lines: &[(String, Vec<Point>)]) -> Vec<Vec<char>> {
        let mut marks = vec![vec![' '; self.last_col + 1]; self.last_row + 1];
        let is_seen = |x, y| self.plot.x.shows(x) && self.plot.y.shows(y);
        for (curve, &marker) in self.plot.curves.iter().zip(CURVE_MARKERS.iter().cycle()) {
            for &(x, y) in curve.points.iter().filter(|&&(x, y)| is_seen(x, y)) {
                marks[self.row(y)][self.col(x)] = marker;
            }
        }
        for [from, to] in lines.iter().flat_map(|(_, points)| points.array_windows()) {
            let left = self.column(from.x);
            let right = self.column(to.x);
            let first = self.height(from.y);
            let last = self.height(to.y);
            for col in (left + 1.0) as usize..(right as usize).min(self.last_col + 1) {
                let height =
                    (first + (last - first) * (col as f64 - left) / (right - left)).round();
                if let Some(row) = marks.get_mut(height as usize).filter(|_| height >= 0.0) {
                    row[col] = '·';
                }
            }
        }
        for point in
            lines.iter().flat_map(|(_, points)| points).filter(|point| is_seen(point.x, point.y))
        {
            for row in &mut marks[self.row(point.high)..=self.row(point.low)] {
                row[self.col(point.x)] = '|';
            }
        }
        for ((_, points), &marker) in lines.iter().zip(MARKERS.iter().cycle()) {
            for point in points.iter().filter(|point| is_seen(point.x, point.y)) {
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
        let rule = format!("{:margin$} └{}", "", rule.iter().collect::<String>());
        [rule, labels, format!("{:^width$}", self.plot.x.title)]
    }
}

impl Chart {
    fn legend_of_curves(&self) -> impl Iterator<Item = String> {
        self.curves
            .iter()
            .zip(CURVE_MARKERS.iter().cycle())
            .map(|(curve, marker)| format!("  {marker} {}", curve.name))
    }

    /// A bar lies along its line, where each curve has a mark for its middle.
    fn bars_as_text(&self, bars: &[Bar], width: usize) -> Vec<String> {
        let bars: Vec<_> =
            bars.iter().filter(|bar| self.x.shows(bar.from.midpoint(bar.to))).collect();

        let margin = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
        let heights = bars
            .iter()
            .flat_map(|bar| self.curves_at(bar).into_iter().map(|(y, _)| y).chain([bar.height]));
        let bottom = self.y.at(0.0);
        let room = width.saturating_sub(margin + 14).max(10);
        let top = heights.fold(bottom, f64::max).min(self.y.at(1.0));
        let length = |height: f64| {
            (((height - bottom) * room as f64 / (top - bottom)).ceil() as usize).min(room)
        };
        let mut lines = Vec::new();
        if self.is_labelled {
            lines.push(format!("{:>margin$} │ {}", self.x.title, self.y.title));
        }
        for bar in bars {
            let mut marks = vec!['█'; length(bar.height)];
            for (y, marker) in self.curves_at(bar) {
                let place = length(y).max(1);
                marks.resize(marks.len().max(place), ' ');
                marks[place - 1] = marker;
            }
            let height =
                if bar.height.fract() == 0.0 { bar.height } else { significant(bar.height, 3) };
            lines.push(format!(
                "{:>margin$} │{} {height}",
                bar.label,
                marks.iter().collect::<String>()
            ));
        }
        lines.extend(self.legend_of_curves());
        lines
    }

    /// The height and the marker of each curve that is in sight at the middle of a bar.
    fn curves_at(&self, bar: &Bar) -> Vec<(f64, char)> {
        let middle = bar.from.midpoint(bar.to);
        let mut found = Vec::new();
        for (curve, marker) in self.curves.iter().zip(CURVE_MARKERS.into_iter().cycle()) {
            if let Some(&(_, y)) = curve.points.iter().find(|(x, _)| *x >= middle)
                && self.y.shows(y)
            {
                found.push((y, marker));
            }
        }
        found
    }
}
