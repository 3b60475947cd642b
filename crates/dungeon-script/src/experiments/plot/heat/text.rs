//! A heat map in shades.

use dungeon_core::Position;

use super::{Heat, coarseness};
use crate::host::printable;
use crate::render::Style;
use crate::render::scale::short_number;

const MOST_ROWS: usize = 40;

impl Heat {
    pub(in crate::experiments::plot) fn text(&self, style: Style) -> Vec<String> {
        let rows = self.field.rows;
        let cols = self.field.cols;
        let high = rows.div_ceil(MOST_ROWS);
        let labels: Vec<_> = (0..rows).step_by(high).map(|row| self.y.label(row)).collect();
        let margin = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let room = style.width.unwrap_or(80).clamp(40, 120).saturating_sub(margin + 2).max(10);
        // A character is about twice as high as it is wide.
        let wide =
            cols.div_ceil(room).max(if self.x.values.is_none() { high / 2 } else { 1 }).min(cols);
        let field = self.field.coarser([high, wide]);
        let scale = if high * wide > 1 { field.scale() } else { self.scale };
        let digits = field.values.iter().map(|&value| short_number(value).len()).max().unwrap_or(0);
        let has_numbers = (digits + 3) * field.cols <= room;
        let spot = if has_numbers {
            digits + 3
        } else {
            (room / field.cols).min(if self.x.values.is_some() { 4 } else { 2 })
        };

        let cell = |row, col| {
            let Some(value) = field.get(Position::new(row, col)) else { return " ".repeat(spot) };
            let shade = scale.painted(
                value,
                &scale.shade(value).to_string().repeat(if has_numbers { 2 } else { spot }),
                style,
            );
            if has_numbers {
                format!("{shade}{:<1$}", short_number(value), digits + 1)
            } else {
                shade
            }
        };
        let mut lines = vec![printable(&self.y.title)];
        for (row, label) in labels.iter().enumerate() {
            lines.push(format!(
                "{label:>margin$} │{}",
                (0..field.cols).map(|col| cell(row, col)).collect::<String>()
            ));
        }
        let mut rule = vec!['─'; spot * field.cols];
        let mut below = String::new();
        let longest =
            (0..cols).step_by(wide).map(|col| self.x.label(col).chars().count()).max().unwrap_or(0);
        for col in (0..field.cols).step_by((longest + 1).div_ceil(spot)) {
            let label = self.x.label(col * wide);
            if col * spot + label.chars().count() <= room {
                rule[col * spot] = '┬';
                below = format!("{below:<0$}{label}", col * spot);
            }
        }
        lines.push(format!("{:margin$} └{}", "", rule.iter().collect::<String>()));
        lines.push(format!("{:margin$}  {below}", ""));
        lines.push(format!("{:margin$}  {:^2$}", "", printable(&self.x.title), spot * field.cols));
        lines.push(format!("{}  {}", scale.key(style), printable(&self.measure)));
        lines.extend(coarseness([high, wide]));
        lines
    }
}
