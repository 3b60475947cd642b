//! The lines of a table as rows of cells, whatever their widths.

use super::fields::{self, Marker, Span};
use crate::interrupt::Pace;
use crate::read::error::{Read, ReadFault, Stumble};
use crate::read::number;
use crate::{Cell, Grid, GridError, memory};

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) at: usize,
    pub(super) width: usize,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) cells: Vec<Cell>,
    /// Each row that differs in width from the one before, with the number of rows like it.
    pub(super) runs: Vec<(Row, usize)>,
    /// Each marker, with its place and the index of its cell.
    pub(super) markers: Vec<(Marker, usize, usize)>,
    pub(super) had_header: bool,
    /// Whether an empty line parts two runs of several rows each.
    pub(super) has_gap: bool,
    /// The empty fields before every row, where a spreadsheet's table does not begin in column A.
    indent: Option<(usize, usize)>,
    /// A number such as `1.000`, which is in doubt if others have no decimals.
    doubtful: Option<Stumble>,
    has_plain_numbers: bool,
}

impl Rows {
    pub(super) fn read<'a>(lines: impl Iterator<Item = Span<'a>>, pace: &mut Pace) -> Read<Self> {
        let mut rows = Self::default();
        let (mut titles, mut earlier_run, mut run) = (Vec::new(), 0, 0);
        for line in lines {
            pace.advance(16 + line.text.len() / 4)?;
            if line.text.trim().is_empty() && run > 0 {
                (earlier_run, run) = (run, 0);
            }
            let Some(line) = without_comment(line) else { continue };
            if rows.runs.is_empty() && starts_with_word(line) {
                titles.push(line);
            } else {
                rows.push(line)?;
                run += 1;
                rows.has_gap |= run > 1 && earlier_run > 1;
            }
        }
        for title in titles {
            rows.drop_title(title)?;
        }
        match rows.doubtful.take() {
            Some(stumble) if rows.has_plain_numbers => Err(stumble),
            _ => Ok(rows),
        }
    }

    /// Lets a title or a header go, unless it could be a mistyped row.
    fn drop_title(&mut self, title: Span<'_>) -> Read<()> {
        let separator = fields::separator_of(title.text);
        let fields: Vec<_> =
            fields::split(title, separator).filter(|field| !field.text.is_empty()).collect();
        let Some((&(row, _), (_, rows_indent))) = self.runs.first().zip(self.indent) else {
            return Ok(());
        };
        let indent =
            fields::split(title, separator).take_while(|field| field.text.is_empty()).count();
        if unframed(indent, separator) == rows_indent + 1 && fields.len() + 1 == row.width {
            return Err(Stumble::at(title.at, ReadFault::EmptyCorner));
        }
        let same_width = row.width == fields.len();
        if same_width && fields.iter().any(|&field| fields::is_cell(field, separator)) {
            fields.iter().try_for_each(|&field| fields::cell(field, separator).map(drop))?;
        }
        self.had_header |= same_width;
        Ok(())
    }

    fn push(&mut self, line: Span<'_>) -> Read<()> {
        let before = self.cells.len();
        let separator = fields::separator_of(line.text);
        memory::reserve(&mut self.cells, line.text.len() / 2 + 1).map_err(GridError::from)?;
        // A marker may stand apart from its cell, so a line that has one is read field by field.
        let unmarked = if line.text.contains('(') { "" } else { line.text };
        let plain_length = number::plain_run(unmarked.as_bytes(), 0, separator, &mut self.cells);
        self.has_plain_numbers |= plain_length > 0;

        let rest = line.after(plain_length);
        let padding = [char::from(separator), ' ', '\t', '"'];
        let rest = rest.up_to(rest.text.len() - trailing_padding(rest.text, &padding));
        let mut indent = 0;
        let mut previous =
            if plain_length > 0 { self.cells[self.cells.len() - 1].to_string().len() } else { 3 };
        for field in fields::split(rest, separator).filter(|_| !rest.text.is_empty()) {
            if field.text.is_empty() && self.cells.len() == before {
                indent += 1;
                continue;
            }
            // `1,000` and `1 000` would pass for two cells.
            if field.text.len() == 3
                && field.text.starts_with('0')
                && previous < 3
                && !field.text.contains(['.', ','])
            {
                return Err(fields::doubtful(line.trim(&[' '])));
            }
            previous = field.text.len();
            self.push_field(field, separator)?;
        }

        let width = self.cells.len() - before;
        if width == 0 {
            return Err(Stumble::expected(line.at, number::A_CELL, line.text));
        }
        // A count and a size line may come on top of the cells.
        if self.cells.len() > Grid::MAX_CELLS + 3 {
            let rows = self.cells.len().div_ceil(width);
            return Err(Stumble::at(line.at, GridError::TooLarge { rows, cols: width }));
        }
        self.check_indent(line.at, unframed(indent, separator))?;
        match self.runs.last_mut() {
            Some((row, count)) if row.width == width => *count += 1,
            _ => self.runs.push((Row { at: line.at, width }, 1)),
        }
        Ok(())
    }

    fn push_field(&mut self, field: Span<'_>, separator: u8) -> Read<()> {
        let (field, marker) = fields::strip_marker(field);
        self.markers.extend(marker.map(|marker| (marker, field.at, self.cells.len())));
        self.cells.push(fields::cell(field, separator)?);
        if separator != b',' && fields::has_doubtful_mark(field.text) {
            self.doubtful.get_or_insert_with(|| fields::doubtful(field));
        }
        self.has_plain_numbers |= field.text != "#" && !field.text.contains('.');
        Ok(())
    }

    fn check_indent(&mut self, at: usize, indent: usize) -> Read<()> {
        match *self.indent.get_or_insert((at, indent)) {
            (first_at, first) if first > indent => {
                Err(Stumble::at(first_at, ReadFault::EmptyCorner))
            }
            (_, first) if first < indent => Err(Stumble::at(at, ReadFault::EmptyCell)),
            _ => Ok(()),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Row> {
        self.runs.iter().flat_map(|&(row, count)| std::iter::repeat_n(row, count))
    }
}

/// The empty fields that begin a line, less the one outside a Markdown table's frame.
fn unframed(indent: usize, separator: u8) -> usize {
    indent.saturating_sub((separator == b'|').into())
}

/// The length of the empty fields that end a line.
fn trailing_padding(text: &str, padding: &[char]) -> usize {
    let kept = text.trim_end_matches(padding);
    let closing_quote = usize::from(kept.matches('"').count() % 2 == 1 && text.len() > kept.len());
    text.len() - kept.len() - closing_quote
}

fn starts_with_word(line: Span<'_>) -> bool {
    let padding = [' ', '\t', ',', ';', '|', '"', '\'', '*', '`', '[', '('];
    let text = line.text.trim_start_matches(padding);
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !line.text.trim_start().starts_with("(K)")
}

/// A line without its comment, unless nothing is left of it but separators and rules.
pub(super) fn without_comment(line: Span<'_>) -> Option<Span<'_>> {
    let mut line = line.up_to(line.text.find("//").unwrap_or(line.text.len()));
    if let Some(start) = comment_start(line) {
        line = line.up_to(start);
    }
    let is_frame = |c: char| " \t,;|\"`".contains(c);
    let is_rule = line.text.contains("--") || line.text.contains("==") || line.text.contains(":-");
    let is_blank = line.text.chars().all(|c| is_frame(c) || is_rule && "-=:+".contains(c));
    (!is_blank && !line.text.trim_start().starts_with("```")).then_some(line)
}

/// Such as `#DIV/0!`, `#N/A` or `#NV`, which stand where a number should.
fn is_spreadsheet_error(field: &str) -> bool {
    let Some(code) = field.strip_prefix('#') else { return false };
    let is_code = !code.contains(|c: char| c.is_lowercase() || c.is_whitespace()) && code.len() > 1;
    is_code && (code.ends_with(['!', '?']) || code.starts_with('N') && code.len() <= 3)
}

/// A line made only of cells has no comment. In any other, the last `#` before the first field
/// that is no cell starts one.
fn comment_start(line: Span<'_>) -> Option<usize> {
    memchr::memchr(b'#', line.text.as_bytes())?;
    let separator = fields::separator_of(line.text);
    let odd = fields::split(line, separator)
        .find(|&field| !field.text.is_empty() && !fields::is_cell(field, separator))?;
    let odd_at = odd.at - line.at;
    let opens_line = line.text.trim_start().starts_with('#');
    let first = line.text.find('#')?;
    match odd.text.find('#') {
        _ if is_spreadsheet_error(odd.text) => None,
        // A column that was too narrow for its number.
        _ if separator != b' '
            && odd.text.trim_matches('#').is_empty()
            && odd.text != line.text.trim() =>
        {
            None
        }
        _ if opens_line && separator == b' ' => Some(first),
        Some(inside) => Some(odd_at + inside),
        None if separator == b' ' => line.text[..odd_at].rfind('#'),
        // Between separators a lone `#` is a wall, and then the odd field is a mistake, unless
        // the line has no number at all.
        None => (opens_line && !line.text.contains(|c: char| c.is_ascii_digit())).then_some(first),
    }
}
