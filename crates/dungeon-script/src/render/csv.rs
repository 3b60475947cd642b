//! Tables as CSV.

use std::fmt;

use crate::experiment::{Datum, Table};

pub(crate) fn table(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    line(table.names().map(text), f)?;
    (0..table.len()).try_for_each(|row| line(table.row(row).map(|(_, datum)| field(datum)), f))
}

fn line(fields: impl Iterator<Item = String>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let line = fields.collect::<Vec<_>>().join(",");
    // Readers skip an empty line, which here is a row.
    writeln!(f, "{}", if line.is_empty() { "\"\"" } else { &line })
}

fn field(datum: &Datum) -> String {
    match datum {
        Datum::Text(own) => text(own),
        other => other.to_string(),
    }
}

fn text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    // The apostrophe keeps a spreadsheet from running it.
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
