//! CSV with a header, as we and as spreadsheets write it.

use csv::{ReaderBuilder, StringRecord};
use dungeon_core::{Interrupt, Interrupted, counted};

use super::habits::Habits;
use super::{DecimalMark, ReadTableError};
use crate::experiments::table::spelling::{is_plain, unguarded, value};
use crate::experiments::table::{Datum, Table};

/// A record, and whether each of its fields stood in quotes.
pub(super) struct Line {
    number: u64,
    record: StringRecord,
    is_quoted: Vec<bool>,
}

impl Line {
    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, bool)> {
        self.record.iter().zip(self.is_quoted.iter().copied())
    }

    fn filled(&self) -> impl Iterator<Item = (&str, bool)> {
        self.fields().filter(|(field, _)| !field.trim().is_empty())
    }
}

fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Line, ReadTableError>> {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut number = 1;
    let mut counted_to = 0;
    reader.into_records().map(move |record| {
        let record = record?;
        let from = record.position().map_or(0, |at| at.byte() as usize);
        let mut rest = text[from..].trim_start_matches(['\r', '\n']).as_bytes();
        number += text[std::mem::replace(&mut counted_to, text.len() - rest.len())..counted_to]
            .matches('\n')
            .count() as u64;
        // The crate does not say which fields it unquoted, but their lengths tell where each began.
        let mut is_quoted = Vec::with_capacity(record.len());
        for field in &record {
            is_quoted.push(rest.starts_with(b"\""));
            let quotes = if rest.starts_with(b"\"") { 2 + field.matches('"').count() } else { 0 };
            if field.len() + quotes > rest.len() && quotes > 0 {
                return Err(ReadTableError::OpenQuote(number));
            }
            rest = rest.get(field.len() + quotes + 1..).unwrap_or_default();
        }
        Ok(Line { number, record, is_quoted })
    })
}

/// Whether the text begins just as we would write it, so that nothing needs to be worked out.
fn is_as_we_write(text: &str) -> bool {
    let Ok(first) = lines(text, b',').take(6).collect::<Result<Vec<_>, _>>() else { return false };
    let is_ours = |(index, line): (usize, &Line)| {
        let is_value = |field: &str| index > 0 && value(field).is_some() && field.trim() == field;
        line.record.len() == first[0].record.len()
            && line.fields().all(|(field, is_quoted)| match is_quoted {
                true => !is_plain(field) || field == "'",
                false => is_plain(field) || is_value(field),
            })
    };
    !first.is_empty() && first.iter().enumerate().all(is_ours)
}

/// The one that splits the most of the first lines cleanly. On a tie it is no comma, since those
/// also stand in names and in decimals.
fn delimiter(text: &str) -> u8 {
    let is_clean = |line: &Line| {
        line.record.len() > 1
            && line.fields().all(|(field, is_quoted)| is_quoted || !field.contains('"'))
    };
    let clean_lines =
        |&delimiter: &u8| lines(text, delimiter).take(6).flatten().filter(is_clean).count();
    [b',', b';', b'\t']
        .into_iter()
        .max_by_key(clean_lines)
        .filter(|best| clean_lines(best) > 0)
        .unwrap_or(b',')
}

/// The text of a field, without padding or the apostrophe that guards a formula.
pub(super) fn text((field, is_quoted): (&str, bool)) -> &str {
    unguarded(if is_quoted { field } else { field.trim() })
}

#[derive(Default)]
struct Column {
    data: Vec<Datum>,
    /// The rows that have an empty text, whatever else the column has.
    empty_texts: Vec<usize>,
    /// The rows with a word such as `NA`, which is missing unless the column has other text.
    gaps: Vec<(usize, String)>,
}

impl Column {
    fn finish(mut self) -> Vec<Datum> {
        if self.data.iter().any(|datum| matches!(datum, Datum::Text(text) if !text.is_empty())) {
            self.gaps.into_iter().for_each(|(row, word)| self.data[row] = Datum::text(word));
        } else if self.data.iter().any(|datum| datum.number().is_some()) {
            // Among numbers, `""` is no text.
            self.data
                .iter_mut()
                .filter(|datum| matches!(datum, Datum::Text(_)))
                .for_each(|datum| *datum = Datum::Missing);
        }
        self.empty_texts.into_iter().for_each(|row| self.data[row] = Datum::text(""));
        self.data
    }
}

pub(super) fn read(
    whole: &str,
    decimal: Option<DecimalMark>,
    note: &dyn Fn(String),
    interrupt: &dyn Interrupt,
) -> Result<Table, ReadTableError> {
    let is_ours = is_as_we_write(whole);
    let is_one_column = !whole.lines().next().unwrap_or("").contains([',', ';', '\t']);
    let delimiter = match delimiter(whole) {
        _ if is_ours => b',',
        // Below a single name, a comma can only be the decimal mark.
        b',' if is_one_column && decimal == Some(DecimalMark::Comma) && !whole.contains('"') => {
            b';'
        }
        found => found,
    };
    let habits = if is_ours {
        Habits::ours(decimal)
    } else {
        Habits::of(lines(whole, delimiter).flatten(), delimiter, decimal)
    };
    let header = header(whole, delimiter, &habits, note)?;
    let wanted = header.record.len();
    let mut columns: Vec<_> = (0..wanted).map(|_| Column::default()).collect();
    let mut len = 0;
    let mut blanks = 0;
    for line in lines(whole, delimiter)
        .skip_while(|line| {
            line.as_ref().is_ok_and(|line| line.record.position() != header.record.position())
        })
        .skip(1)
    {
        let line = line?;
        // A row of ours in which all is missing begins with `""`.
        let is_empty = line.fields().enumerate().all(|(index, (field, is_quoted))| {
            if is_quoted { index == 0 && field.is_empty() } else { field.trim().is_empty() }
        });
        if is_empty && !line.is_quoted[0] {
            blanks += 1;
            continue;
        } else if line.record.len() < wanted
            || line.record.iter().skip(wanted).any(|field| !field.is_empty())
        {
            return Err(ReadTableError::Ragged {
                line: line.number,
                found: line.record.len(),
                wanted,
            });
        } else if interrupt.should_stop() {
            return Err(Interrupted.into());
        }
        for (column, field) in columns.iter_mut().zip(line.fields()) {
            let is_empty_text = is_ours && field == ("'", true);
            let entry = if is_empty || is_empty_text {
                Some(Datum::Missing)
            } else {
                habits.entry(field, line.number)?
            };
            column.empty_texts.extend(is_empty_text.then_some(len));
            column.gaps.extend(entry.is_none().then(|| (len, text(field).to_owned())));
            column.data.push(entry.unwrap_or_default());
        }
        len += 1;
    }
    if wanted == 1 && whole.trim().lines().any(|line| line.is_empty()) {
        note("skipped empty lines; in a single column, a missing value is written \"\"".to_owned());
    }
    if blanks > 0 {
        note(format!("skipped {} with nothing but separators", counted(blanks, "line")));
    }

    let named = |(((name, is_quoted), column), number): (((&str, bool), Column), usize)| match (
        text((name, is_quoted)),
        column.finish(),
    ) {
        ("", data) if !is_quoted || habits.quotes_everything => data
            .iter()
            .any(|datum| *datum != Datum::Missing)
            .then(|| (format!("column {number}"), data)),
        (name, data) => Some((name.to_owned(), data)),
    };
    let table = Table::from_columns(
        len,
        header.fields().zip(columns).zip(1..).filter_map(named).collect(),
    )?;
    for (name, data) in
        table.columns().filter(|(_, data)| data.iter().any(|datum| datum.number().is_some()))
    {
        if let Some(text) = data.iter().find(|datum| matches!(datum, Datum::Text(_))) {
            note(format!("`{name}` has both numbers and text, such as \"{:.30}\"", text));
        }
    }
    Ok(table)
}

/// The first line that is no title. A title fills only its first field, above a line that fills
/// more.
fn header(
    whole: &str,
    delimiter: u8,
    habits: &Habits,
    note: &dyn Fn(String),
) -> Result<Line, ReadTableError> {
    let first = lines(whole, delimiter).filter(|line| {
        !line.as_ref().is_ok_and(|line| line.filled().next().is_none() && !line.is_quoted[0])
    });
    let mut first = first.take(6).collect::<Result<Vec<_>, _>>()?;
    let is_value = |(field, is_quoted): (&str, bool)| {
        (!is_quoted || habits.quotes_everything) && value(&field.replace(',', ".")).is_some()
    };
    let has_values = |line: &Line| line.filled().any(is_value);
    let is_comment = |line: &Line| line.record[0].starts_with("# ");
    let is_title = |index: usize| match &first[index..] {
        // A comment as wide as the rows is their header, unless they have another: a line of
        // names above values.
        [line, next, rest @ ..]
            if is_comment(line) && !is_comment(next) && line.record.len() == next.record.len() =>
        {
            !has_values(next) && (rest.iter().any(has_values) || line.record.len() == 1)
        }
        rest => {
            is_comment(&rest[0])
                || rest[0].record.iter().skip(1).all(|field| field.trim().is_empty())
        }
    };
    let titles = (0..first.len()).position(|index| habits.is_ours || !is_title(index)).unwrap_or(0);
    for title in first.drain(..titles).filter(|title| !title.record[0].starts_with("sep=")) {
        note(format!("line {} was taken as a title, and skipped", title.number));
    }
    // numpy's `savetxt` puts a `#` before the header of its numbers.
    let is_marked = first.get(1).is_some_and(|row| row.filled().all(is_value));
    let mut header = first.into_iter().next().ok_or(ReadTableError::Empty)?;
    if is_comment(&header) && !header.is_quoted[0] {
        note(format!("line {} looks like a comment, but was taken as the header", header.number));
        let position = header.record.position().cloned();
        let skipped = |(index, field)| {
            if index == 0 && is_marked { &str::trim_start(field)[2..] } else { field }
        };
        header.record = header.record.iter().enumerate().map(skipped).collect();
        header.record.set_position(position);
    }
    if header.filled().next().is_some() && header.filled().all(is_value) {
        Err(ReadTableError::NoHeader(header.number))
    } else {
        Ok(header)
    }
}
