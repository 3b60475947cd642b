//! Text that lays its grid out in lines: tables, sized tables and maps of digits.

mod comments;
mod digits;
mod fields;
mod labels;
mod rows;
mod settings;
mod shape;
mod skipped;
mod span;

use std::str::FromStr;

use self::fields::Marker;
use self::rows::Rows;
use self::settings::Setting;
use self::shape::Block;
use self::span::Span;
use super::draft::Drafts;
use super::error::{LocatedError, Read};
use super::names::Name;
use super::{Doubt, Note, ReadFault};
use crate::interrupt::InterruptPoll;
use crate::words::{choose, typed_value};
use crate::{Grid, Rule, UnknownName};

pub(super) fn read(
    text: &str,
    format: Option<Format>,
    drafts: &mut Drafts,
    poll: &mut InterruptPoll,
) -> Read<()> {
    let settings = Setting::find_all(text);
    let is_setting = |line: &Span<'_>| {
        settings.binary_search_by_key(&line.at, |setting| setting.line_at).is_ok()
    };
    let lines = Span::lines(text).filter(|line| !is_setting(line));

    if format == Some(Format::Digits) || format.is_none() && digits::fits(lines.clone())? {
        let (at, grid) = digits::read(lines, drafts, poll)?;
        if format.is_none() {
            drafts.note(Note::Digits);
        }
        drafts.grid(at, None, grid)?;
    } else {
        read_tables(text, Rows::read(lines, poll)?, format, drafts)?;
    }

    let settings = || settings.iter().filter(|setting| !setting.value.text.is_empty());
    for name in [Name::Output, Name::Expected] {
        let answers = settings().filter(|setting| setting.name == name).flat_map(Setting::words);
        let answers: Vec<_> = answers.map(|word| (word.at, typed_value(word.text))).collect();
        if !answers.is_empty() {
            drafts.answers(name, &answers)?;
        }
    }
    for Setting { name, value: Span { text, at }, .. } in
        settings().filter(|setting| !setting.is_answer())
    {
        if drafts.count() > 1 {
            return Err(LocatedError::expected(*at, "no setting beside several grids", text));
        }
        drafts.named(*at, *name, &typed_value(text))?;
    }
    Ok(())
}

fn read_tables(
    text: &str,
    mut rows: Rows,
    format: Option<Format>,
    drafts: &mut Drafts,
) -> Read<()> {
    let blocks = shape::blocks(&rows, format)?;
    // A size line says which rows and columns are cells, and so leaves no doubt.
    let is_sized = blocks[0].cells != (0..rows.cells.len());
    if !is_sized && let Some(at) = rows.possible_second_grid() {
        drafts.doubt(at, Doubt::SeveralGrids)?;
    }
    review(&mut rows, &blocks, drafts)?;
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
            .map_err(|error| LocatedError::at(block.at, error))?;
        let grid = Grid::from_cells(block.cols, cells);
        if !is_sized
            && let Some(line) = labels::counting_line(&grid, rows.header)
            && !labels::begins_with_plus(&text[block.at..])
        {
            drafts.doubt(block.at, Doubt::Labels { line })?;
        }
        drafts.grid(block.at, None, grid.clone())?;

        add_markers(&rows, block, &grid, drafts)?;
    }
    Ok(())
}

/// Checks that whatever was left out of the tables is not data.
fn review(rows: &mut Rows, blocks: &[Block], drafts: &mut Drafts) -> Read<()> {
    // A map's rows that begin with a wall look like comments. Beside few rows of numbers, they are
    // the grid.
    let walled = || rows.skipped.iter().filter(|skipped| skipped.is_walled());
    if let Some(first) = walled().next().filter(|_| walled().count() >= rows.iter().count()) {
        digits::row(first.span, &mut Vec::new())?;
    }
    if let Some(side) = rows.empty_column() {
        drafts.note_at(blocks[0].at, Note::EmptyColumn { side });
    }
    rows.skipped.sort_by_key(|skipped| skipped.span.at);
    rows.skipped.iter().try_for_each(|skipped| {
        let before = blocks.partition_point(|block| block.at <= skipped.span.at);
        skipped.review(&blocks[before.saturating_sub(1)], drafts)
    })
}

/// Makes the start and the goal of the cells that `(K)` and `(P)` mark.
fn add_markers(rows: &Rows, block: &Block, grid: &Grid, drafts: &mut Drafts) -> Read<()> {
    let mut seen = Vec::new();
    for mark in rows.marks.iter().filter(|mark| block.cells.contains(&mark.cell)) {
        let position = Some(grid.position_of(mark.cell - block.cells.start));
        let rule = match mark.marker {
            Marker::Knight => Rule::Start(position),
            Marker::Princess => Rule::Goal(position),
        };
        if seen.contains(&mark.marker) {
            return Err(LocatedError::at(
                mark.at,
                ReadFault::Duplicate { key: rule.key().to_owned() },
            ));
        }
        seen.push(mark.marker);
        drafts.marker(rule);
    }
    Ok(())
}

/// One of the layouts that can be mistaken for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
