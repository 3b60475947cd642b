//! One line of a table, cut into fields.

use crate::Cell;
use crate::read::error::{Read, ReadFault, Stumble};
use crate::read::number;
use crate::spelling::excerpt;

/// A piece of the text, with its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Span<'a> {
    pub(super) fn lines(text: &'a str) -> impl Iterator<Item = Span<'a>> + Clone {
        let mut at = 0;
        text.split_inclusive('\n').map(move |line| {
            at += line.len();
            Span { text: line.trim_end_matches(['\n', '\r']), at: at - line.len() }
        })
    }

    pub(super) fn trim(self, padding: &[char]) -> Self {
        let text = self.text.trim_start_matches(padding);
        Self { text: text.trim_end_matches(padding), at: self.at + self.text.len() - text.len() }
    }

    pub(super) fn up_to(self, length: usize) -> Self {
        Self { text: &self.text[..length], ..self }
    }

    pub(super) fn after(self, length: usize) -> Self {
        Self { text: &self.text[length..], at: self.at + length }
    }
}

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
    match () {
        () if has(b'|') => b'|',
        () if has(b';') && !closes_only => b';',
        () if has(b'\t') && !line.contains(",\t") => b'\t',
        () if has(b',') => b',',
        () => b' ',
    }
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
            let before_marker =
                || separator == b' ' && line.text[index..].trim_start().starts_with('(');
            !quoted && bytes[index] == separator && !before_marker()
        });
        rest = end.map(|end| line.after(end + 1));
        Some(line.up_to(end.unwrap_or(bytes.len())).trim(&[' ', '\t', '"', '\'', '*', '`', ';']))
    })
}

/// `(K)` marks the start and `(P)` the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    Knight,
    Princess,
}

pub(super) fn strip_marker(field: Span<'_>) -> (Span<'_>, Option<Marker>) {
    for (sign, marker) in [("(K)", Marker::Knight), ("(P)", Marker::Princess)] {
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
        || number::looks_like_cell(text)
        || number::looks_like_cell(&delocalize(text))
}

/// Reads a field, which may be spelt as a spreadsheet does in some country.
pub(super) fn cell(field: Span<'_>, separator: u8) -> Read<Cell> {
    match field.text {
        "" => Err(Stumble::at(field.at, ReadFault::EmptyCell)),
        "." if separator == b' ' => Ok(Cell::ZERO),
        text if separator != b','
            && has_doubtful_mark(text)
            && (separator == b';' || text.contains(',')) =>
        {
            Err(doubtful(field))
        }
        text if number::looks_like_cell(text) => number::cell(text, field.at),
        text => number::cell_from(number::parse(&delocalize(text)), text, field.at),
    }
}

pub(super) fn doubtful(field: Span<'_>) -> Stumble {
    Stumble::at(field.at, ReadFault::AmbiguousNumber { text: excerpt(field.text) })
}

/// Whether the mark in a number such as `1.000` could stand for decimals or for thousands.
pub(super) fn has_doubtful_mark(text: &str) -> bool {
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
fn delocalize(text: &str) -> String {
    let (whole, decimals) = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals))
            if decimals.len() != 3
                || groups(text, &[',', '.']).is_none() && !whole.contains(['.', ',']) =>
        {
            (whole, decimals)
        }
        _ => (text, ""),
    };
    let is_grouped = [',', '.', ' ', '\''].iter().any(|&mark| groups(whole, &[mark]).is_some());
    let whole = if is_grouped { &whole.replace([',', '.', ' ', '\''], "") } else { whole };
    if decimals.is_empty() { whole.to_owned() } else { format!("{whole}.{decimals}") }
}
