//! Tables in aligned columns.

use dungeon_core::counted;
use unicode_width::UnicodeWidthStr;

use super::{Datum, Table};
use crate::render::Style;
use crate::render::elision::visible;

const MOST_ROWS: usize = 25;

pub(crate) fn aligned(table: &Table, style: Style) -> String {
    let rows = visible(table.len(), style.width.map_or(usize::MAX, |_| MOST_ROWS));
    let mut lines = vec![String::new(); rows.len() + 1];
    let params: Vec<&str> = table.varied_params().map(|(name, _)| name).collect();
    for (name, data) in table.columns() {
        let is_param = params.contains(&name);
        let format = FloatFormat::of(rows.iter().flatten().map(|&row| &data[row]), is_param);
        let entries = entries(name, data, &rows, format);
        let width = entries.iter().map(|entry| entry.width()).max().unwrap_or(0);
        let first = data.iter().find(|datum| **datum != Datum::Missing);
        let is_text = matches!(first, Some(Datum::Text(_) | Datum::Compound(_)));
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
fn entries(name: &str, data: &[Datum], rows: &[Option<usize>], format: FloatFormat) -> Vec<String> {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let entry = |row: &Option<usize>| match row.map(|row| &data[row]) {
        None => "⋮".to_owned(),
        Some(Datum::Missing) => "()".to_owned(),
        Some(&Datum::Float(float)) => format.text(float),
        Some(Datum::Compound(compound)) => one_line(&compound.abbreviated()),
        Some(other) => one_line(&other.to_string()),
    };
    std::iter::once(one_line(name)).chain(rows.iter().map(entry)).collect()
}

/// How a column's floats are written.
#[derive(Clone, Copy)]
struct FloatFormat {
    decimals: usize,
    has_exponent: bool,
}

impl FloatFormat {
    /// To about four digits, and as many more as it takes for different values to look different.
    fn of<'a>(data: impl Iterator<Item = &'a Datum>, is_param: bool) -> Self {
        let mut floats: Vec<f64> =
            data.filter_map(Datum::number).filter(|float| float.is_finite()).collect();
        floats.sort_by(f64::total_cmp);
        let largest = floats.iter().fold(0.0, |largest: f64, float| largest.max(float.abs()));
        // Results that lie close beside the column's spread may look alike, and so may mere
        // rounding.
        let spread = floats.last().zip(floats.first()).map_or(0.0, |(most, least)| most - least);
        let close = (largest * 1e-12).max(if is_param { 0.0 } else { spread / 100.0 });
        let mut distinct = floats.clone();
        distinct.dedup_by(|a, b| *a - *b <= close);
        let usual =
            if largest == 0.0 { 1 } else { (3 - largest.log10().floor() as i64).max(1) as usize };
        let has_exponent = usual > 9 || largest >= 1e15;
        let with = |decimals| Self { decimals, has_exponent };
        let tells_apart = |&decimals: &usize| {
            distinct.array_windows().all(|&[a, b]| with(decimals).text(a) != with(decimals).text(b))
        };
        let is_exact = |&decimals: &usize| {
            !has_exponent
                && floats.iter().all(|&float| with(decimals).text(float).parse() == Ok(float))
        };
        let fewest = if has_exponent { 3 } else { usual };
        let enough = (fewest..fewest + 12).find(tells_apart).unwrap_or(fewest);
        with((1..enough + 2).find(is_exact).unwrap_or(enough))
    }

    fn text(self, float: f64) -> String {
        let Self { decimals, has_exponent } = self;
        if has_exponent { format!("{float:.decimals$e}") } else { format!("{float:.decimals$}") }
    }
}
