//! Tables as CSV.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use crate::experiment::{Datum, Table};

pub(crate) fn table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let field = |(_, datum): (&str, &Datum)| match datum {
        Datum::Text(own) => text(own),
        other => other.to_string(),
    };
    // Some spreadsheets also split a line at these, unless they are in quotes.
    let splits = |text: &str| text.contains([';', '\t']);
    let is_risky = |(name, data): (&str, &[Datum])| {
        splits(name) || data.iter().any(|datum| matches!(datum, Datum::Text(own) if splits(own)))
    };
    let style =
        if table.columns().any(is_risky) { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(style).from_writer(out);
    writer.write_record(table.names().map(text))?;
    (0..table.len()).try_for_each(|row| writer.write_record(table.row(row).map(field)))?;
    writer.flush()
}

/// The apostrophe keeps a spreadsheet from running it.
fn text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
