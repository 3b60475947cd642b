//! Tables in aligned columns.

use dungeon_core::counted;
use unicode_width::UnicodeWidthStr;

use super::visible;
use crate::experiment::{Datum, Table};
use crate::render::Style;

const MOST_ROWS: usize = 25;

pub(crate) fn table(table: &Table, style: Style) -> String {
    let rows = visible(table.len(), style.width.map_or(usize::MAX, |_| MOST_ROWS));
    let mut lines = vec![String::new(); rows.len() + 1];
    for (name, data) in table.columns() {
        let entries = entries(name, data, &rows);
        let width = entries.iter().map(|entry| entry.width()).max().unwrap_or(0);
        let is_text = matches!(data.first(), Some(Datum::Text(_)));
        for (line, entry) in lines.iter_mut().zip(entries) {
            let gap = " ".repeat(width - entry.width());
            *line += &if is_text { format!("{entry}{gap}  ") } else { format!("{gap}{entry}  ") };
        }
    }
    lines[0] = style.strong(lines[0].trim_end());
    if rows.contains(&None) || rows.is_empty() {
        lines.push(format!("({})", counted(table.len(), "row")));
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// A column's name, and then its entry in each of the visible rows.
fn entries(name: &str, data: &[Datum], rows: &[Option<usize>]) -> Vec<String> {
    let decimals = decimals(rows.iter().flatten().map(|&row| &data[row]));
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let entry = |row: &Option<usize>| match (row.map(|row| &data[row]), decimals) {
        (None, _) => "⋮".to_owned(),
        (Some(Datum::Missing), _) => "()".to_owned(),
        (Some(Datum::Float(float)), Some(decimals)) => format!("{float:.decimals$}"),
        (Some(Datum::Float(float)), None) => format!("{float:.3e}"),
        (Some(other), _) => one_line(&other.to_string()),
    };
    std::iter::once(one_line(name)).chain(rows.iter().map(entry)).collect()
}

/// The decimals that show a column's floats to about four digits, unless they need an exponent.
fn decimals<'a>(data: impl Iterator<Item = &'a Datum>) -> Option<usize> {
    let floats: Vec<f64> =
        data.filter_map(Datum::number).filter(|float| float.is_finite() && *float != 0.0).collect();
    let largest = floats.iter().fold(0.0, |largest: f64, float| largest.max(float.abs()));
    let most =
        if floats.is_empty() { 1 } else { (3 - largest.log10().floor() as i64).max(1) as usize };
    let is_exact = |decimals: &usize| {
        floats.iter().all(|float| format!("{float:.decimals$}").parse() == Ok(*float))
    };
    (most <= 9 && largest < 1e15).then(|| (1..most + 2).find(is_exact).unwrap_or(most))
}
