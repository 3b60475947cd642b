//! Tables as CSV.

use std::io::{self, Write};

use crate::experiment::{Datum, Table, csv_field};

pub(crate) fn table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let field = |(_, datum): (&str, &Datum)| match datum {
        Datum::Text(text) => csv_field(text),
        other => other.to_string(),
    };
    let mut line = |fields: Vec<String>| {
        // Readers pass over a blank line, which here is a row.
        let mark = if fields.iter().all(String::is_empty) { "\"\"" } else { "" };
        writeln!(out, "{mark}{}", fields.join(","))
    };
    line(table.names().map(csv_field).collect())?;
    (0..table.len()).try_for_each(|row| line(table.row(row).map(field).collect()))
}
