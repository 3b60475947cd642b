//! The lines of a table as rows of cells, whatever their widths.

use super::comments::without_comment;
use super::fields::{self, Marker, has_ambiguous_mark};
use super::labels::Header;
use super::skipped::{Role, SkippedText};
use super::span::Span;
use crate::interrupt::InterruptPoll;
use crate::read::doubt::Gaps;
use crate::read::error::{LocatedError, Read};
use crate::read::names;
use crate::read::{ReadFault, cell};
use crate::{Cell, Grid, GridError, memory};

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) at: usize,
    pub(super) width: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) marker: Marker,
    pub(super) at: usize,
    /// The index of its cell.
    pub(super) cell: usize,
}

#[derive(Debug, Default)]
pub(super) struct Rows<'a> {
    pub(super) cells: Vec<Cell>,
    /// The rows, run-length encoded by width: the first row of each run, and the length of the run.
    pub(super) runs: Vec<(Row, usize)>,
    pub(super) marks: Vec<Mark>,
    pub(super) header: Header,
    pub(super) skipped: Vec<SkippedText<'a>>,
    /// Whether some row has no empty field at its end.
    has_full_row: bool,
    gaps: Gaps,
    /// Whether a row of empty fields has come after one of cells.
    has_empty_row: bool,
    /// Where the first row of cells after that one begins.
    after_empty_row: Option<usize>,
    /// The empty fields before every row, where a spreadsheet's table does not begin in column A.
    indent: Option<(usize, usize)>,
    /// A number such as `1.000`, which is in doubt if others have no decimals.
    ambiguous_number: Option<LocatedError>,
    has_plain_numbers: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn read(
        lines: impl Iterator<Item = Span<'a>>,
        poll: &mut InterruptPoll,
    ) -> Read<Self> {
        let mut rows = Self::default();
        let mut titles = Vec::new();
        for line in lines {
            poll.advance(16 + line.text.len() / 4)?;
            let kept = without_comment(line);
            rows.skipped.extend(SkippedText::comment(line, kept));
            match kept {
                None => rows.skip(line),
                Some(line) if rows.runs.is_empty() && starts_with_word(line) => titles.push(line),
                Some(line) => rows.push(line)?,
            }
        }
        if rows.runs.is_empty() {
            // Rows that all begin with a label look like titles. The label is what to point at.
            titles.last().map_or(Ok(()), |&last| refuse_mistyped(last))?;
        }
        for title in titles {
            rows.skip_title(title)?;
        }
        match rows.ambiguous_number.take() {
            Some(error) if rows.has_plain_numbers => Err(error),
            _ => Ok(rows),
        }
    }

    /// Where a second grid may begin, or a row may have been left out.
    pub(super) fn possible_second_grid(&self) -> Option<usize> {
        self.gaps.possible_second_grid().or(self.after_empty_row)
    }

    /// The side of the table on which a whole column is empty, unless a title stands in it.
    pub(super) fn empty_column(&self) -> Option<&'static str> {
        let has_title = self.skipped.iter().any(|skipped| skipped.role == Role::Title);
        let is_indented = self.indent.is_some_and(|(_, indent)| indent > 0) && !has_title;
        if self.has_full_row { is_indented.then_some("first") } else { Some("last") }
    }

    fn skip(&mut self, line: Span<'_>) {
        let is_markdown_rule = line.text.contains('|') && line.text.contains('-');
        if is_markdown_rule && matches!(self.runs[..], [(_, 1)]) {
            self.header = Header::FirstRow;
            return;
        }
        self.gaps.note_gap();
        let is_empty_row = !line.text.is_empty() && line.text.chars().all(|c| ",;\"".contains(c));
        self.has_empty_row |= is_empty_row && !self.runs.is_empty();
    }

    /// Skips a title or a header, unless it could be a mistyped row.
    fn skip_title(&mut self, title: Span<'a>) -> Read<()> {
        self.skipped.push(SkippedText { span: title.trim(&[' ', '\t']), role: Role::Title });
        names::refuse_mistyped_rule(title.text, title.at)?;
        let separator = fields::separator_of(title.text);
        let width = fields::split(title, separator).filter(|field| !field.text.is_empty()).count();
        let Some((&(row, _), (_, rows_indent))) = self.runs.first().zip(self.indent) else {
            return Ok(());
        };
        let indent =
            fields::split(title, separator).take_while(|field| field.text.is_empty()).count();
        if unframed(indent, separator) == rows_indent + 1 && width + 1 == row.width {
            return Err(LocatedError::at(title.at, ReadFault::EmptyCorner));
        }
        let same_width = row.width == width;
        if same_width {
            refuse_mistyped(title)?;
        }
        // A header may have no name for the column of labels.
        let is_words = !title.text.split_whitespace().any(cell::looks_like_cell);
        if same_width {
            self.header = Header::Names;
        } else if width + 1 == row.width && width > 1 && is_words {
            self.header = Header::NamesButOne;
        }
        Ok(())
    }

    fn push(&mut self, line: Span<'_>) -> Read<()> {
        let before = self.cells.len();
        let separator = fields::separator_of(line.text);
        let indent = self.push_cells(line, separator)?;
        let width = self.cells.len() - before;
        if width == 0 {
            return Err(LocatedError::expected(line.at, cell::A_CELL, line.text));
        }
        // A count and a size line may come on top of the cells.
        if self.cells.len() > Grid::MAX_CELLS + 3 {
            let rows = self.cells.len().div_ceil(width);
            return Err(LocatedError::at(line.at, GridError::TooLarge { rows, cols: width }));
        }
        self.has_full_row |= !ends_in_empty_field(line.text, separator);
        self.gaps.note_row(line.at);
        if self.has_empty_row {
            self.after_empty_row.get_or_insert(line.at);
        }
        self.check_indent(line.at, unframed(indent, separator))?;
        match self.runs.last_mut() {
            Some((row, count)) if row.width == width => *count += 1,
            _ => self.runs.push((Row { at: line.at, width }, 1)),
        }
        Ok(())
    }

    /// Reads a line's cells, and returns the number of empty fields before them.
    fn push_cells(&mut self, line: Span<'_>, separator: u8) -> Read<usize> {
        let before = self.cells.len();
        memory::reserve(&mut self.cells, line.text.len() / 2 + 1).map_err(GridError::from)?;
        // A marker may stand apart from its cell, so a line that has one is read field by field.
        let unmarked = if line.text.contains('(') { "" } else { line.text };
        let plain_length = cell::plain_run(unmarked.as_bytes(), 0, separator, &mut self.cells);
        self.has_plain_numbers |= plain_length > 0;

        let rest = without_trailing_fields(line.after(plain_length), separator);
        let mut indent = 0;
        let mut follows_short =
            self.cells[before..].last().is_some_and(|last| is_short(&last.to_string()));
        for field in fields::split(rest, separator).filter(|_| !rest.text.is_empty()) {
            let text = field.text;
            if text.is_empty() && self.cells.len() == before {
                indent += 1;
                continue;
            }
            // `1,000` and `1 000` would pass for two cells.
            if follows_short
                && text.len() == 3
                && text.starts_with('0')
                && !text.contains(['.', ','])
            {
                return Err(fields::ambiguous_number(line.trim(&[' '])));
            }
            follows_short = is_short(text);
            self.push_field(field, separator)?;
        }
        Ok(indent)
    }

    fn push_field(&mut self, field: Span<'_>, separator: u8) -> Read<()> {
        let (field, marker) = fields::strip_marker(field);
        if let Some(marker) = marker {
            self.marks.push(Mark { marker, at: field.at, cell: self.cells.len() });
        }
        self.cells.push(fields::cell(field, separator)?);
        if separator != b',' && has_ambiguous_mark(field.text) {
            self.ambiguous_number.get_or_insert_with(|| fields::ambiguous_number(field));
        }
        self.has_plain_numbers |= field.text != "#" && !field.text.contains('.');
        Ok(())
    }

    fn check_indent(&mut self, at: usize, indent: usize) -> Read<()> {
        match *self.indent.get_or_insert((at, indent)) {
            (first_at, first) if first > indent => {
                Err(LocatedError::at(first_at, ReadFault::EmptyCorner))
            }
            (_, first) if first < indent => Err(LocatedError::at(at, ReadFault::EmptyCell)),
            _ => Ok(()),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Row> {
        self.runs.iter().flat_map(|&(row, count)| std::iter::repeat_n(row, count))
    }
}

/// Fails on the first field that is no cell, if the line has another that is one.
fn refuse_mistyped(line: Span<'_>) -> Read<()> {
    let separator = fields::separator_of(line.text);
    let fields = || fields::split(line, separator).filter(|field| !field.text.is_empty());
    if !fields().any(|field| fields::is_cell(field, separator)) {
        return Ok(());
    }
    fields().try_for_each(|field| fields::cell(field, separator).map(drop))
}

/// The empty fields that begin a line, less the one outside a Markdown table's frame.
fn unframed(indent: usize, separator: u8) -> usize {
    indent.saturating_sub((separator == b'|').into())
}

/// A comma that ends a line of `1, 2,` is the habit of source code, and not a field.
fn ends_in_empty_field(line: &str, separator: u8) -> bool {
    let line = line.trim_end_matches([' ', '"']);
    let line =
        if separator == b'|' { line.strip_suffix('|').unwrap_or(line).trim_end() } else { line };
    separator != b' ' && line.ends_with(char::from(separator)) && !line.contains(", ")
}

/// A line without the empty fields that end it.
fn without_trailing_fields(line: Span<'_>, separator: u8) -> Span<'_> {
    line.up_to(line.text.trim_end_matches([char::from(separator), ' ', '\t', '"']).len())
}

/// Whether a field has so few digits that those after it could be its thousands.
fn is_short(field: &str) -> bool {
    field.trim_start_matches('-').len() < 3
}

fn starts_with_word(line: Span<'_>) -> bool {
    let padding = [' ', '\t', ',', ';', '|', '"', '\'', '*', '`', '[', '('];
    let text = line.text.trim_start_matches(padding);
    text.starts_with(|c: char| names::is_letter(c) || c == '_')
        && !line.text.trim_start().starts_with("(K)")
}
