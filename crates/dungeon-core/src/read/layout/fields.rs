//! One line of a table, cut into fields.

use super::span::Span;
use crate::read::error::{LocatedError, Read};
use crate::read::{ReadFault, cell};
use crate::words::excerpt;
use crate::{Cell, number};

/// The separator of a line's fields; a space stands for any run of blanks.
pub(super) fn separator_of(line: &str) -> u8 {
    let line = line.trim_end_matches([' ', '\t']);
    let has = |byte: u8| match memchr::memchr(b'"', line.as_bytes()) {
        None => memchr::memchr(byte, line.as_bytes()).is_some(),
        Some(_) => line.split('"').step_by(2).any(|unquoted| unquoted.as_bytes().contains(&byte)),
    };
    // A semicolon at the very end only closes a row; one inside leaves commas to be decimal.
    let closes_only =
        line.ends_with(';') && line.matches(';').count() == 1 && line.contains([' ', '\t']);
    let is_separator = |&byte: &u8| match byte {
        b';' if closes_only => false,
        b'\t' if line.contains(",\t") => false,
        _ => has(byte),
    };
    b"|;\t,".iter().copied().find(is_separator).unwrap_or(b' ')
}

/// The fields of a line, without their padding and quotes.
pub(super) fn split(line: Span<'_>, separator: u8) -> impl Iterator<Item = Span<'_>> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let mut line = rest?;
        if separator == b' ' {
            line = line.trim(&[' ', '\t', ';']);
        }
        let mut quoted = false;
        let bytes = line.text.as_bytes();
        let end = (0..bytes.len()).find(|&index| {
            quoted ^= bytes[index] == b'"';
            !quoted
                && bytes[index] == separator
                && !(separator == b' ' && is_beside_marker(line.text, index))
        });
        rest = end.map(|end| line.after(end + 1));
        Some(line.up_to(end.unwrap_or(bytes.len())).trim(&[' ', '\t', '"', '\'', '*', '`', ';']))
    })
}

/// The knight marks the start, and the princess the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    Knight,
    Princess,
}

const MARKERS: [(&str, Marker); 2] = [("(K)", Marker::Knight), ("(P)", Marker::Princess)];

/// Whether the space at `index` only separates a cell from its marker, as in `-2 (K)`.
fn is_beside_marker(line: &str, index: usize) -> bool {
    let (before, after) = line.split_at(index);
    let next = after.split_whitespace().next().unwrap_or("").trim_end_matches(';');
    MARKERS.iter().any(|&(sign, _)| sign == before || sign == next)
}

pub(super) fn strip_marker(field: Span<'_>) -> (Span<'_>, Option<Marker>) {
    for (sign, marker) in MARKERS {
        if let Some(cell) = field.text.strip_suffix(sign) {
            return (field.up_to(cell.len()).trim(&[' ']), Some(marker));
        }
        if field.text.starts_with(sign) {
            return (field.after(sign.len()).trim(&[' ']), Some(marker));
        }
    }
    (field, None)
}

pub(super) fn is_cell(field: Span<'_>, separator: u8) -> bool {
    let text = strip_marker(field).0.text;
    separator == b' ' && text == "."
        || cell::looks_like_cell(text)
        || cell::looks_like_cell(&delocalize(text))
}

/// Reads a field, which may be spelt as a spreadsheet does in some country.
pub(super) fn cell(field: Span<'_>, separator: u8) -> Read<Cell> {
    let may_be_local = separator == b';' || separator != b',' && field.text.contains(',');
    match field.text {
        "" => Err(LocatedError::at(field.at, ReadFault::EmptyCell)),
        "." if separator == b' ' => Ok(Cell::ZERO),
        text if may_be_local && has_ambiguous_mark(text) => Err(ambiguous_number(field)),
        text if cell::looks_like_cell(text) => cell::read(text, field.at),
        text => cell::from_parsed(number::parse(&delocalize(text)), text, field.at),
    }
}

pub(super) fn ambiguous_number(field: Span<'_>) -> LocatedError {
    LocatedError::at(field.at, ReadFault::AmbiguousNumber { text: excerpt(field.text) })
}

/// Whether the mark in a number such as `1.000` could stand for decimals or for thousands.
pub(super) fn has_ambiguous_mark(text: &str) -> bool {
    groups(text, &['.', ',']) == Some(1)
}

/// How many groups of three digits follow the first, if `text` is nothing else.
fn groups(text: &str, marks: &[char]) -> Option<usize> {
    let mut parts = text.trim_start_matches(['-', '+']).split(marks);
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    parts.next().filter(|first| {
        (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0')
    })?;
    parts.try_fold(0, |count, part| (part.len() == 3 && is_digits(part)).then_some(count + 1))
}

/// Drops the marks between thousands, and turns a decimal comma into a point.
pub(super) fn delocalize(text: &str) -> String {
    // Three digits after the last mark are thousands, unless those before it rule that out.
    let has_decimals = |&(whole, last): &(&str, &str)| {
        last.len() != 3 || groups(text, &[',', '.']).is_none() && !whole.contains(['.', ','])
    };
    let (whole, decimals) = text.rsplit_once(['.', ',']).filter(has_decimals).unwrap_or((text, ""));
    let is_grouped = [',', '.', ' ', '\''].iter().any(|&mark| groups(whole, &[mark]).is_some());
    let whole = if is_grouped { &whole.replace([',', '.', ' ', '\''], "") } else { whole };
    if decimals.is_empty() { whole.to_owned() } else { format!("{whole}.{decimals}") }
}
