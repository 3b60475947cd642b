//! A level drawn in characters. Every line is a row: nothing is guessed, and nothing is a comment.

use std::collections::HashMap;

use super::draft::Drafts;
use super::error::{LocatedError, Read};
use super::legend::BOTH_ENDS;
use super::{Doubt, Legend, ReadFault};
use crate::interrupt::InterruptPoll;
use crate::typography::plain_character;
use crate::{Grid, GridBuilder, Object, Places, Position, Rule};

/// The characters of a row, and the byte at which they begin.
pub(super) type Row<'a> = (usize, &'a str);

/// The rows of a map: its lines without the blank ones around them, a common indent or a size line.
fn rows<'a>(text: &'a str, legend: &Legend) -> Vec<Row<'a>> {
    let is_padding = |c: char| c.is_whitespace() && !legend.has(c);
    let mut rows = Vec::new();
    for line in text.lines() {
        let row = if legend.has(' ') { line } else { line.trim_end_matches(is_padding) };
        rows.push((line.as_ptr().addr() - text.as_ptr().addr(), row));
    }

    // Where a space is a cell, a line of spaces is a row if it is as wide as one.
    let is_empty = |row: &str| row.chars().all(|c| c == ' ' || is_padding(c));
    let width = rows.iter().find(|(_, row)| !is_empty(row)).map(|(_, row)| row.chars().count());
    let is_blank = |(_, row): &Row| is_empty(row) && Some(row.len()) != width;
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());

    let has_size_line =
        matches!(&rows[..], [(_, first), rest @ ..] if states_size(first.trim(), rest));
    dedented(&rows[usize::from(has_size_line)..])
}

/// Whether a line is the size of these rows: `rows cols`, or the one side of a square.
fn states_size(line: &str, rows: &[Row<'_>]) -> bool {
    let Some(&(_, first)) = dedented(rows).first() else { return false };
    let height = rows.len();
    let width = first.chars().count();
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<Option<usize>> = words.map(|word| word.parse().ok()).collect();
    // A line as wide as the rows could be one of them.
    let is_side = height == width && numbers == [Some(height)] && line.len() != width;
    is_side || numbers == [Some(height), Some(width)]
}

fn dedented<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let indents = rows
        .iter()
        .filter(|(_, row)| !row.is_empty())
        .map(|(_, row)| row.len() - row.trim_start_matches([' ', '\t']).len());
    let indent = indents.min().unwrap_or(0);
    rows.iter()
        .map(|&(at, row)| (at + indent.min(row.len()), &row[indent.min(row.len())..]))
        .collect()
}

/// Whether a text is a map that needs no legend. It must have an `S` or a `G`, or it could be
/// digits.
pub(super) fn is_plain(text: &str) -> bool {
    let is_usual = |c: char| {
        c.is_ascii_digit() || c.is_ascii_whitespace() || ".#SG".contains(c) || c == BOTH_ENDS
    };
    (memchr::memchr2(b'S', b'G', text.as_bytes()).is_some() || text.contains(BOTH_ENDS))
        && text.chars().all(is_usual)
        && is_block(&rows(text, &Legend::default()))
}

/// Whether a text is a map that lacks its legend, though its first row could pass for a title.
pub(super) fn lacks_legend(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or("").trim_end();
    first.starts_with(char::is_alphabetic)
        && first.contains(|c: char| !c.is_alphanumeric() && !"_-:|".contains(c))
        && ['S', 'G'].iter().all(|&end| text.contains(end))
        && text.lines().nth(1).is_some()
        && is_block(&rows(text, &Legend::default()))
}

/// Whether these are rows of one width, with nothing between their characters.
fn is_block(rows: &[Row<'_>]) -> bool {
    let width = |(_, row): &Row| row.chars().count();
    rows.iter().all(|row| width(row) == width(&rows[0]) && !row.1.contains([' ', '\t', ',', ';']))
}

/// The map that a whole text is, unless it could have been meant otherwise.
pub(super) fn read_text(text: &str, drafts: &mut Drafts, poll: &mut InterruptPoll) -> Read<()> {
    let legend = drafts.legend.clone().unwrap_or_default();
    let rows = rows(text, &legend);
    let &(at, first) = rows.first().ok_or(ReadFault::NoGrid)?;
    // Beside a wall that runs from top to bottom, more open cells would make no difference.
    let is_walled = rows.iter().all(|(_, row)| row.starts_with('#'));
    if text[..at].ends_with(' ') && legend.has(' ') && !is_walled {
        return Err(LocatedError::at(at, ReadFault::AmbiguousIndent));
    }
    let is_column = rows.len() > 1 && rows[1..].iter().all(|(_, row)| row.parse::<u8>().is_ok());
    if drafts.legend.is_none() && is_column && matches!(first, "S" | "G") {
        drafts.doubt(at, Doubt::LetterOverColumn)?;
    }
    read(&rows, None, drafts, poll)
}

/// What is wrong with a text as a map, if it is shaped like one.
pub(super) fn fault(text: &str, poll: &mut InterruptPoll) -> Option<LocatedError> {
    let rows = rows(text, &Legend::default());
    let has_ends = text.contains('S')
        && text.contains('G')
        && is_block(&rows[..1])
        && rows[0].1.contains(['#', '.']);
    let is_drawn =
        has_ends || is_block(&rows) && (text.contains(['#', 'S']) || text.contains(".."));
    is_drawn.then(|| level(&rows, &Legend::default(), poll).err())?
}

pub(super) fn read(
    rows: &[Row<'_>],
    name: Option<&str>,
    drafts: &mut Drafts,
    poll: &mut InterruptPoll,
) -> Read<()> {
    let legend = drafts.own_legend.take().filter(|_| drafts.legend.is_none());
    let (grid, drawn) = level(rows, &legend.or(drafts.legend.clone()).unwrap_or_default(), poll)?;
    drafts.map(rows[0].0, name, grid, drawn)
}

pub(super) fn objects_of(
    rows: &[Row<'_>],
    legend: &Legend,
    poll: &mut InterruptPoll,
) -> Option<Vec<Object>> {
    let (_, drawn) = level(rows, legend, poll).ok()?;
    drawn
        .into_iter()
        .find_map(|change| if let Rule::Objects(objects) = change { Some(objects) } else { None })
}

/// The grid that some rows draw, and their starts, goals and objects as rules.
fn level(rows: &[Row<'_>], legend: &Legend, poll: &mut InterruptPoll) -> Read<(Grid, Vec<Rule>)> {
    let entries = legend.entries();
    // A character stands for itself, or else for one that differs only in typography.
    let plain = |symbol: char| plain_character(symbol).unwrap_or(symbol);
    let near = entries.iter().rev().map(|entry| (plain(entry.0), entry));
    let meanings: HashMap<_, _> =
        near.chain(entries.iter().map(|entry| (entry.0, entry))).collect();
    let entry_of = |character| meanings.get(&character).or_else(|| meanings.get(&plain(character)));
    let own = |character| entry_of(character).map_or(character, |entry| entry.0);
    // The cells of each character to which a teleporter leads.
    let mut ends: HashMap<char, Vec<Position>> =
        entries.iter().filter_map(|(_, meaning)| Some((own(meaning.to?), Vec::new()))).collect();
    let mut grid = GridBuilder::default();
    let mut starts = Vec::new();
    let mut goals = Vec::new();
    let mut objects = Vec::new();
    for (row, &(row_at, text)) in rows.iter().enumerate() {
        let mut cells = Vec::new();
        let is_seen = |&(_, c): &(usize, char)| plain_character(c).is_some() || legend.has(c);
        for (col, (offset, character)) in text.char_indices().filter(is_seen).enumerate() {
            let at = Position::new(row, col);
            let byte = row_at + offset;
            let &&(character, ref meaning) = entry_of(character)
                .ok_or_else(|| LocatedError::at(byte, ReadFault::NotInLegend { character }))?;
            cells.push(meaning.cell);
            if meaning.is_start {
                starts.push(at);
            }
            if meaning.is_goal {
                goals.push(at);
            }
            if let Some(object) = &meaning.object {
                let object = Object { at, ..object.clone() };
                objects.push(DrawnObject {
                    object,
                    byte,
                    symbol: character,
                    end: meaning.to.map(own),
                });
            }
            if let Some(places) = ends.get_mut(&character) {
                places.push(at);
            }
        }
        grid.push_row(&cells).map_err(|error| LocatedError::in_row(row_at, error))?;
        poll.advance(8 * cells.len())?;
    }
    let objects = objects.into_iter().map(|drawn| drawn.linked(&ends)).collect::<Read<_>>()?;
    let places = |list: Vec<Position>| (!list.is_empty()).then_some(Places::List(list));
    let drawn = [
        places(starts).map(Rule::Starts),
        places(goals).map(Rule::Goals),
        Some(Rule::Objects(objects)),
    ];
    Ok((grid.finish()?, drawn.into_iter().flatten().collect()))
}

/// An object of a map, whose teleporter has not been connected yet.
struct DrawnObject {
    object: Object,
    /// Where its character is in the text.
    byte: usize,
    symbol: char,
    /// The character to which it teleports.
    end: Option<char>,
}

impl DrawnObject {
    /// The object with its `to`, given the cells of each character that a teleporter can lead to.
    fn linked(self, ends: &HashMap<char, Vec<Position>>) -> Read<Object> {
        let Self { object, byte, symbol, end } = self;
        let Some(end) = end else { return Ok(object) };
        let to = match ends[&end][..] {
            [only] if end != symbol => only,
            [first, second] if end == symbol => {
                if first == object.at {
                    second
                } else {
                    first
                }
            }
            ref all => {
                let fault = ReadFault::TeleporterEnd { symbol, end, count: all.len() };
                return Err(LocatedError::at(byte, fault));
            }
        };
        Ok(Object { to: Some(to), ..object })
    }
}
