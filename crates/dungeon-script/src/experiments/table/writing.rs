//! Tables as CSV and as JSON.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::Value;

use super::{Datum, Table, spelling};

pub(crate) fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let field = |(_, datum): (&str, &Datum)| match datum {
        Datum::Text(text) => spelling::field(text),
        other => other.to_string(),
    };
    let mut line = |fields: Vec<String>| {
        // Readers pass over a blank line, which here is a row.
        let mark = if fields.iter().all(String::is_empty) { "\"\"" } else { "" };
        writeln!(out, "{mark}{}", fields.join(","))
    };
    line(table.names().map(spelling::field).collect())?;
    (0..table.len()).try_for_each(|row| line(table.row(row).map(field).collect()))
}

/// An object for each row: in an array, or each on a line of its own.
pub(crate) fn json(table: &Table, as_lines: bool, out: &mut dyn Write) -> io::Result<()> {
    let row =
        |index| table.row(index).map(|(name, datum)| (name, datum.to_json())).collect::<Value>();
    let mut rows = (0..table.len()).map(row);
    if as_lines {
        rows.try_for_each(|row| writeln!(out, "{row}"))
    } else {
        Ok(serde_json::Serializer::new(out).collect_seq(rows)?)
    }
}
