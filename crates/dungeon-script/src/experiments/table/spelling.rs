//! How a table's entries are written in a CSV file, for its reader and its writer alike.

use std::borrow::Cow;

use super::Datum;

/// How other programs write that a value is missing.
pub(super) const GAPS: [&str; 7] = ["NA", "N/A", "#N/A", "n/a", "NULL", "null", "None"];

/// What a field without quotes stands for, unless it is text.
pub(super) fn value(field: &str) -> Option<Datum> {
    let field = field.trim();
    let field =
        if field.contains('−') { Cow::Owned(field.replace('−', "-")) } else { field.into() };
    let digits = field.trim_start_matches(['-', '+']);
    if field.is_empty() {
        Some(Datum::Missing)
    } else if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        // Such as the label 007.
        None
    } else if digits.bytes().all(|digit| digit.is_ascii_digit()) {
        field.parse().map(Datum::Int).ok().or_else(|| Datum::big_count(&field))
    } else if digits.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        || ["inf", "Inf", "NaN", "nan"].contains(&digits)
    {
        field.parse().map(Datum::Float).ok()
    } else {
        field.to_ascii_lowercase().parse().map(Datum::Bool).ok()
    }
}

/// Whether a spreadsheet would run it, once any apostrophes before it are gone.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// An empty text, where `""` would be read as missing. An apostrophe alone needs no quotes.
pub(super) const EMPTY_TEXT: &str = "\"'\"";

/// Whether a text is read as itself without quotes.
pub(super) fn is_plain(text: &str) -> bool {
    !text.contains([',', ';', '"', '\n', '\r', '\t'])
        && !text.starts_with(['#', '\u{feff}'])
        && text.trim() == text
        && value(text).is_none()
        && !GAPS.contains(&text)
}

/// A text as a field. No writer of a crate can quote just the texts that look like values.
pub(crate) fn field(text: &str) -> String {
    let text = if is_formula(text) { format!("'{text}") } else { text.to_owned() };
    if is_plain(&text) { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}

/// A text without the apostrophe that [`field`] has put before it.
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}
