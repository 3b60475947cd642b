//! Tables as CSV and as JSON.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::Value;

use super::{Datum, Table, spelling};
use crate::values::require_finite;

pub(crate) fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let has_numbers = Vec::from_iter(
        table.columns().map(|(_, data)| data.iter().any(|datum| datum.number().is_some())),
    );
    let mut line = |fields: Vec<String>| {
        // Readers pass over a blank line, which here is a row.
        let line = match fields.join(",") {
            line if line.trim_matches(',').is_empty() => format!("\"\"{line}"),
            line => line,
        };
        if line.contains('\0') {
            return Err(io::Error::other(
                "a .csv has no place for the character NUL; save it as .json",
            ));
        }
        writeln!(out, "{line}")
    };
    line(table.names().map(spelling::field).collect())?;
    (0..table.len()).try_for_each(|row| {
        let is_bare = table.row(row).skip(1).all(|(_, datum)| *datum == Datum::Missing);
        let field = |((_, datum), &has_numbers): ((&str, &Datum), &bool)| match datum {
            Datum::Text(text) if text.is_empty() && (is_bare || has_numbers) => {
                spelling::EMPTY_TEXT.to_owned()
            }
            Datum::Text(text) => spelling::field(text),
            other => other.to_string(),
        };
        line(table.row(row).zip(&has_numbers).map(field).collect())
    })
}

/// An object for each row: in an array, or each on a line of its own.
pub(crate) fn json(table: &Table, as_lines: bool, out: &mut dyn Write) -> io::Result<()> {
    for datum in table.columns().flat_map(|(_, data)| data) {
        if let Datum::Float(float) = datum {
            require_finite(*float)?;
        }
    }
    let row =
        |index| table.row(index).map(|(name, datum)| (name, datum.to_json())).collect::<Value>();
    let mut rows = (0..table.len()).map(row);
    if as_lines {
        rows.try_for_each(|row| writeln!(out, "{row}"))
    } else {
        Ok(serde_json::Serializer::new(out).collect_seq(rows)?)
    }
}
