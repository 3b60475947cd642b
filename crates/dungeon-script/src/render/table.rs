//! Tables as aligned text, CSV and JSON.

use std::fmt::{self, Write};

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::text::visible;
use super::{Style, counted};
use crate::experiment::{Datum, Table};

pub(crate) fn text(table: &Table, style: Style) -> String {
    let rows = visible(table.len, style.width.map_or(usize::MAX, |_| 25));
    let mut lines = vec![String::new(); rows.len() + 1];
    for (name, data) in &table.columns {
        let decimals = decimals(rows.iter().flatten().map(|&row| &data[row]));
        let entry = |row: &Option<usize>| match row.map(|row| &data[row]) {
            None => "⋮".to_owned(),
            Some(Datum::Missing) => "()".to_owned(),
            Some(Datum::Float(float)) => decimals
                .map_or_else(|| format!("{float:.3e}"), |decimals| format!("{float:.decimals$}")),
            Some(other) => other.to_string().replace(char::is_control, " "),
        };
        let entries: Vec<String> = [name.replace(char::is_control, " ")]
            .into_iter()
            .chain(rows.iter().map(entry))
            .collect();
        let width = entries.iter().map(|entry| entry.width()).max().unwrap_or(0);
        let is_text = matches!(data.first(), Some(Datum::Text(_)));
        for (line, entry) in lines.iter_mut().zip(entries) {
            let gap = " ".repeat(width - entry.width());
            *line += &if is_text { format!("{entry}{gap}  ") } else { format!("{gap}{entry}  ") };
        }
    }
    lines[0] = style.strong(lines[0].trim_end());
    if rows.contains(&None) || rows.is_empty() {
        lines.push(format!("({})", counted(table.len, "row")));
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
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

pub(crate) fn csv(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let header: Vec<_> = table.names().map(Datum::text).collect();
    csv_line(header.iter(), f)?;
    (0..table.len).try_for_each(|row| csv_line(table.row(row).map(|(_, datum)| datum), f))
}

fn csv_line<'a>(data: impl Iterator<Item = &'a Datum>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let field = |datum: &Datum| match datum {
        Datum::Text(text) => {
            // A spreadsheet would run such text as a formula.
            let guard = if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r'])
            {
                "'"
            } else {
                ""
            };
            let needs_quotes = text.contains([',', ';', '"', '\n', '\r', '\t']);
            if needs_quotes {
                format!("\"{guard}{}\"", text.replace('"', "\"\""))
            } else {
                format!("{guard}{text}")
            }
        }
        other => other.to_string(),
    };
    let line = data.map(field).collect::<Vec<_>>().join(",");
    // Readers skip an empty line, which here is a row.
    writeln!(f, "{}", if line.is_empty() { "\"\"" } else { &line })
}

fn json_row(table: &Table, row: usize) -> Value {
    table.row(row).map(|(name, datum)| (name, datum.to_json())).collect()
}

pub(crate) fn json(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char('[')?;
    (0..table.len).try_for_each(|row| {
        write!(f, "{}{}", if row == 0 { "" } else { "," }, json_row(table, row))
    })?;
    f.write_char(']')
}

pub(crate) fn json_lines(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    (0..table.len).try_for_each(|row| writeln!(f, "{}", json_row(table, row)))
}
