//! A plot in characters.

use super::{Bar, Marks, Plot, Point};
use crate::render::Style;

const MARKERS: [char; 8] = ['o', 'x', '+', '*', '#', '@', '%', '&'];

impl Plot {
    pub(crate) fn text(&self, style: Style) -> String {
        let width = style.width.unwrap_or(80).clamp(40, 80);
        let body = match &self.marks {
            Marks::Lines(lines) => self.lines_as_text(lines, width),
            Marks::Bars(bars) => bars_as_text(bars, width),
        };
        format!(
            "{}\n{}",
            style.strong(&self.title),
            body.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
        )
    }

    fn lines_as_text(&self, lines: &[(String, Vec<Point>)], width: usize) -> Vec<String> {
        let margin = self.y.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        // A whole number of rows between ticks, so that each is where it says.
        let gaps = (self.y.ticks.len() - 1).max(1);
        let (last_row, last_col) =
            (12usize.div_ceil(gaps) * gaps, width.saturating_sub(margin + 10).max(10));
        let row = |y: f64| ((1.0 - self.y.share(y)) * last_row as f64).round() as usize;
        let col = |x: f64| (self.x.share(x) * last_col as f64).round() as usize;

        let mut canvas = vec![vec![' '; last_col + 1]; last_row + 1];
        for [from, to] in lines.iter().flat_map(|(_, points)| points.array_windows()) {
            let span = col(to.x) - col(from.x);
            (1..span).for_each(|step| {
                canvas[row(from.y + (to.y - from.y) * step as f64 / span as f64)]
                    [col(from.x) + step] = '·'
            });
        }
        for point in lines.iter().flat_map(|(_, points)| points) {
            (row(point.high)..=row(point.low)).for_each(|row| canvas[row][col(point.x)] = '|');
        }
        let marked = lines.iter().zip(MARKERS.into_iter().cycle());
        for ((_, points), marker) in marked.clone() {
            points.iter().for_each(|point| canvas[row(point.y)][col(point.x)] = marker);
        }

        let mut text = vec![self.y.title.clone()];
        for (index, cells) in canvas.into_iter().enumerate() {
            let (label, edge) = self
                .y
                .ticks
                .iter()
                .find(|(tick, _)| row(*tick) == index)
                .map_or(("", '│'), |(_, label)| (label, '┤'));
            text.push(format!("{label:>margin$} {edge}{}", String::from_iter(cells)));
        }
        let (mut rule, mut labels) = (vec!['─'; last_col + 1], String::new());
        for (tick, label) in &self.x.ticks {
            rule[col(*tick)] = '┬';
            let start = (margin + 2 + col(*tick)).saturating_sub(label.chars().count() / 2);
            if let Some(gap @ 1..) = start.checked_sub(labels.chars().count()) {
                labels += &format!("{}{label}", " ".repeat(gap));
            }
        }
        text.extend([
            format!("{:margin$} └{}", "", String::from_iter(rule)),
            labels,
            format!("{:^width$}", self.x.title),
        ]);
        text.extend(marked.map(|((name, _), marker)| format!("  {marker} {name}")));
        text
    }
}

fn bars_as_text(bars: &[Bar], width: usize) -> Vec<String> {
    let margin = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
    let (tallest, room) = (
        bars.iter().map(|bar| bar.count).max().unwrap_or(1),
        width.saturating_sub(margin + 14).max(10),
    );
    bars.iter()
        .map(|bar| {
            format!(
                "{:>margin$} │{} {}",
                bar.label,
                "█".repeat((bar.count * room).div_ceil(tallest)),
                bar.count
            )
        })
        .collect()
}
