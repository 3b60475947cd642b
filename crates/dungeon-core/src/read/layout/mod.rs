//! Text that lays its grid out in lines: tables, sized tables and maps of digits.

mod digits;
mod fields;
mod rows;
mod shape;

use std::str::FromStr;

use serde_json::Value;

use self::fields::{Marker, Span};
use self::rows::Rows;
use super::draft::Drafts;
use super::error::{Note, Read, ReadFault, Stumble};
use super::names::Name;
use crate::interrupt::Pace;
use crate::spelling::choose;
use crate::{Answer, Cell, Grid, Rule, UnknownName};

/// One of the layouts that can be mistaken for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Cells only, with separators between them.
    Table,
    /// A `rows cols` line before each grid, perhaps after a count of grids.
    Sized,
    /// A character a cell, with `.` for 0 and `#` for a wall.
    Digits,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Table, Self::Sized, Self::Digits];

    /// The name in scripts and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Sized => "sized",
            Self::Digits => "digits",
        }
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("format", name, Self::ALL, Self::name)
    }
}

pub(super) fn read(
    text: &str,
    format: Option<Format>,
    drafts: &mut Drafts,
    pace: &mut Pace,
) -> Read<()> {
    let settings = Setting::find_all(text);
    let is_setting = |line: &Span<'_>| {
        settings.binary_search_by_key(&line.at, |setting| setting.line_at).is_ok()
    };
    let lines = Span::lines(text).filter(|line| !is_setting(line));

    if format == Some(Format::Digits) || format.is_none() && digits::fits(lines.clone())? {
        let (at, grid) = digits::read(lines, pace)?;
        if format.is_none() {
            drafts.note(Note::Digits);
        }
        drafts.grid(at, None, grid)?;
    } else {
        read_tables(Rows::read(lines, pace)?, format, drafts)?;
    }

    for setting in settings.iter().filter(|setting| !setting.value.text.is_empty()) {
        if drafts.count() > 1 {
            return Err(Stumble::expected(
                setting.value.at,
                "no setting beside several grids",
                setting.value.text,
            ));
        }
        drafts.named(setting.value.at, setting.name, &setting.json())?;
    }
    Ok(())
}

fn read_tables(mut rows: Rows, format: Option<Format>, drafts: &mut Drafts) -> Read<()> {
    let blocks = shape::blocks(&rows, format)?;
    if rows.has_gap && blocks.len() == 1 {
        drafts.note(Note::JoinedRows);
    }
    for block in &blocks {
        let cells = if blocks.len() == 1 {
            // The cells may be most of the memory in use, so they are not copied.
            let mut cells = std::mem::take(&mut rows.cells);
            cells.drain(..block.cells.start);
            cells.shrink_to_fit();
            cells
        } else {
            rows.cells[block.cells.clone()].to_vec()
        };
        Grid::area(cells.len() / block.cols, block.cols)
            .map_err(|error| Stumble::at(block.at, error))?;
        let grid = Grid::from_cells(block.cols, cells);
        if let Some(line) = counting_labels(&grid, rows.had_header) {
            drafts.note(Note::CountingLabels { line });
        }
        drafts.grid(block.at, None, grid.clone())?;

        let mut marked = Vec::new();
        for &(marker, at, index) in
            rows.markers.iter().filter(|(_, _, index)| block.cells.contains(index))
        {
            let position = Some(grid.position_of(index - block.cells.start));
            let rule =
                if marker == Marker::Knight { Rule::Start(position) } else { Rule::Goal(position) };
            if marked.contains(&marker) {
                return Err(Stumble::at(
                    at,
                    ReadFault::Duplicate { key: rule.to_json().0.to_owned() },
                ));
            }
            marked.push(marker);
            drafts.rule(at, rule)?;
        }
    }
    Ok(())
}

/// The row or column that looks like the labels which pandas and R add, if one does.
fn counting_labels(grid: &Grid, had_header: bool) -> Option<&'static str> {
    fn counts_from(first: i32, cells: impl Iterator<Item = Cell>) -> bool {
        cells.zip(first..).all(|(cell, number)| cell.number() == Some(number))
    }
    let column = || grid.iter_rows().map(|row| row[0]);
    if grid.rows() < 2 || grid.cols() < 2 {
        None
    } else if had_header {
        (counts_from(0, column()) || counts_from(1, column())).then_some("column")
    } else {
        let stands_out = grid.cols() > 2 || !grid.is_harmless();
        (stands_out && counts_from(0, grid.row(0).iter().copied())).then_some("row")
    }
}

/// A line such as `health = 2` or `Output: 7` beside a table.
struct Setting<'a> {
    line_at: usize,
    name: Name,
    value: Span<'a>,
}

impl<'a> Setting<'a> {
    fn find_all(text: &'a str) -> Vec<Self> {
        let mut settings: Vec<Self> = Vec::new();
        for line in Span::lines(text).filter(|line| line.text.len() < 200) {
            let content = line.trim(&[' ', '\t', '*', ',', ';']);
            let waiting = settings
                .last()
                .filter(|last| last.value.text.is_empty() && last.name != Name::Input);
            let found = match waiting {
                Some(label) if !content.text.is_empty() => Some((label.name, content)),
                _ => Self::split(content),
            };
            settings.extend(found.map(|(name, value)| Self { line_at: line.at, name, value }));
        }
        settings
    }

    fn split(line: Span<'a>) -> Option<(Name, Span<'a>)> {
        if !line.text.starts_with(char::is_alphabetic) {
            return None;
        }
        let end = line.text.find(['=', ':', ',', ';', '\t', ' ']).unwrap_or(line.text.len());
        let name = Name::of(&line.text[..end])?;
        let rest = line.after(end);
        let value = rest.trim(&['=', ':', ',', ';', '\t', ' ', '*', '"']);
        let has_sign = rest.text.trim_start().starts_with(['=', ':']);
        // Without a sign, `health,damage` is a header and `Problem 3` a title.
        let is_number =
            Answer::from_json(&value.text.into()).is_some() && name != Name::Rule("problem");
        let is_label = matches!(name, Name::Output | Name::Expected) && value.text.is_empty();
        let is_setting = matches!(name, Name::Rule(_) | Name::Output | Name::Expected);
        (is_setting && (has_sign || is_number || is_label)).then_some((name, value))
    }

    fn json(&self) -> Value {
        let text = self.value.text;
        let pair = format!("[{}]", text.trim_matches(['(', ')', '[', ']']));
        serde_json::from_str(if text.contains(',') { &pair } else { text })
            .unwrap_or_else(|_| text.into())
    }
}
