//! Tables as CSV and as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::{Datum, Table, json_entries, spelling};

pub(crate) fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let has_numbers: Vec<bool> = table
        .columns()
        .map(|(_, data)| data.iter().any(|datum| datum.number().is_some()))
        .collect();
    csv_line(table.names().map(spelling::field).collect(), out)?;
    for row in 0..table.len() {
        let is_nearly_blank = table.row(row).skip(1).all(|(_, datum)| *datum == Datum::Missing);
        let mut fields = Vec::new();
        for ((_, datum), &has_numbers) in table.row(row).zip(&has_numbers) {
            fields.push(match datum {
                // In these places, an empty field would be read back as missing.
                Datum::Text(text) if text.is_empty() && (is_nearly_blank || has_numbers) => {
                    spelling::EMPTY_TEXT.to_owned()
                }
                Datum::Text(text) => spelling::field(text),
                Datum::Compound(compound) => spelling::field(&compound.to_string()),
                other => other.to_string(),
            });
        }
        csv_line(fields, out)?;
    }
    Ok(())
}

fn csv_line(fields: Vec<String>, out: &mut dyn Write) -> io::Result<()> {
    let line = fields.join(",");
    if line.contains('\0') {
        return Err(io::Error::other(
            "a .csv file cannot hold the character NUL; save it as .json",
        ));
    }
    // Readers skip a blank line, so a row without values begins with an empty quoted field.
    let opening = if line.trim_matches(',').is_empty() { "\"\"" } else { "" };
    writeln!(out, "{opening}{line}")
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
