//! Tables as CSV and as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::{Datum, Table, json_entries, spelling};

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
            Datum::Compound(compound) => spelling::field(&compound.to_string()),
            other => other.to_string(),
        };
        line(table.row(row).zip(&has_numbers).map(field).collect())
    })
}

/// An object for each row: in an array, or each on a line of its own.
pub(crate) fn json(table: &Table, as_lines: bool, out: &mut dyn Write) -> io::Result<()> {
    if as_lines {
        return (0..table.len()).try_for_each(|row| writeln!(out, "{}", json_row(table, row)?));
    }
    write!(out, "[")?;
    for row in 0..table.len() {
        let separator = if row == 0 { "" } else { "," };
        write!(out, "{separator}{}", json_row(table, row)?)?;
    }
    write!(out, "]")
}

fn json_row(table: &Table, row: usize) -> io::Result<Value> {
    let mut members = Map::new();
    for (name, datum) in table.row(row) {
        members.insert(name.to_owned(), json_entries::to_json(datum)?);
    }
    Ok(members.into())
}
