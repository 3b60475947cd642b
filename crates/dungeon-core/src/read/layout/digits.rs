//! A character a cell: a digit, `.` for 0 or `#` for a wall.

use super::comments::without_comment;
use super::dropped::{Dropped, Role};
use super::span::Span;
use crate::interrupt::InterruptPoll;
use crate::read::draft::Drafts;
use crate::read::error::{LocatedError, Read};
use crate::read::names::is_letter;
use crate::read::{Format, ReadFault, cell};
use crate::{Cell, Grid, GridBuilder};

fn is_run(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b'#'))
}

/// A run with a letter or two in it, such as `S01`: a faulty row, which must not pass for a title.
fn is_near_run(text: &str) -> bool {
    let others = text.bytes().filter(|byte| !byte.is_ascii_digit() && !b".#".contains(byte));
    others.clone().all(|byte| byte.is_ascii_uppercase()) && others.count() <= 2.min(text.len() / 2)
}

/// The size that a `rows cols` line states.
fn size(line: Span<'_>) -> Option<(usize, usize)> {
    let (rows, cols) = line.text.split_once([' ', '\t', ','])?;
    Some((rows.parse().ok()?, cols.trim().parse().ok()?))
}

/// Takes the size line, if there is one: `rows cols`, or the one size of a square.
fn take_size<'a>(lines: &mut (impl Iterator<Item = Span<'a>> + Clone)) -> Option<(usize, usize)> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    let square = || {
        let side = first.text.parse().ok().filter(|&side| side > first.text.len())?;
        rest.clone()
            .map(|line| line.text.len())
            .eq(std::iter::repeat_n(side, side))
            .then_some((side, side))
    };
    let size = size(first).or_else(square)?;
    *lines = rest;
    Some(size)
}

/// Each line's part that is a row, and its part that is a title or a comment.
fn sorted<'a>(
    lines: impl Iterator<Item = Span<'a>> + Clone,
) -> impl Iterator<Item = (Option<Span<'a>>, Option<Dropped<'a>>)> + Clone {
    let is_title = |line: &Span<'_>| {
        line.text.starts_with(is_letter)
            && !line.text.contains(['.', '#'])
            && (line.text.contains(' ') || !line.text.ends_with(|c: char| c.is_ascii_digit()))
    };
    lines.map(|line| line.trim(&[' ', '\t'])).scan(false, move |has_rows, line| {
        let kept = if is_near_run(line.text) && !line.text.is_empty() {
            Some(line)
        } else {
            without_comment(line)
        };
        let row = kept.map(|row| row.trim(&[' ', '\t']));
        if !*has_rows && row.as_ref().is_some_and(is_title) {
            return Some((None, Some(Dropped { span: line, role: Role::Title })));
        }
        *has_rows |= row.is_some();
        Some((row, Dropped::comment(line, kept)))
    })
}

fn content<'a>(
    lines: impl Iterator<Item = Span<'a>> + Clone,
) -> impl Iterator<Item = Span<'a>> + Clone {
    sorted(lines).filter_map(|(row, _)| row)
}

/// Adds the cells of a line.
pub(super) fn row(line: Span<'_>, cells: &mut Vec<Cell>) -> Read<()> {
    for (index, character) in line.text.char_indices() {
        let unknown = || LocatedError::expected(line.at + index, "a digit, `.` or `#`", character);
        cells.push(cell::from_character(character).ok_or_else(unknown)?);
    }
    Ok(())
}

/// Whether the lines are runs of characters rather than a column of numbers.
pub(super) fn fits<'a>(lines: impl Iterator<Item = Span<'a>> + Clone) -> Read<bool> {
    let mut lines = content(lines).peekable();
    let sized = take_size(&mut lines);
    let (mut count, mut width, mut even) = (0, 0, true);
    let (mut no_number, mut has_point, mut has_letter) = (false, false, false);
    let mut is_binary = true;
    let mut are_round = true;
    for line in lines {
        if !is_near_run(line.text) {
            return Ok(false);
        }
        has_letter |= !is_run(line.text);
        even &= count == 0 || line.text.len() == width;
        (count, width) = (count + 1, line.text.len());
        let padded = width > 1 && line.text.starts_with('0') && !line.text.starts_with("0.");
        no_number |= padded || !cell::looks_like_cell(line.text);
        has_point |= line.text.contains('.');
        is_binary &= line.text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        are_round &= line.text.ends_with('0');
    }
    let is_block = even && width >= 2 && sized.map_or(count >= 2, |size| size == (count, width));
    // Nobody writes a column of numbers such as 19111 and 11191, or 101 and 111. But short ones,
    // round ones and fractions are common, and so is a long list.
    let is_short = if is_binary { width < 3 } else { width < 5 || count > width };
    let is_cell_sized = width <= Cell::MAX.to_string().len();
    let could_be_column = !no_number && (has_point || is_cell_sized && (is_short || are_round));
    if is_block && could_be_column && sized.is_none() {
        let first = "a column of numbers".to_owned();
        let second = format!("a map of {count}×{width} characters");
        let formats = [Format::Table, Format::Digits];
        return Err(ReadFault::Ambiguous { first, second, formats }.into());
    }
    Ok(is_block || no_number && !has_letter)
}

/// The grid, and where it begins.
pub(super) fn read<'a>(
    all: impl Iterator<Item = Span<'a>> + Clone,
    drafts: &mut Drafts,
    poll: &mut InterruptPoll,
) -> Read<(usize, Grid)> {
    let mut lines = content(all.clone()).peekable();
    let at = lines.peek().ok_or(ReadFault::NoGrid)?.at;
    let sized = take_size(&mut lines);
    let mut grid = GridBuilder::default();
    let mut row = Vec::new();
    for line in lines {
        row.clear();
        self::row(line, &mut row)?;
        if let Some((_, expected)) = sized.filter(|&(_, cols)| cols != row.len()) {
            let fault = ReadFault::WrongWidth { found: row.len(), expected };
            return Err(LocatedError::at(line.at, fault));
        }
        grid.push_row(&row).map_err(|error| LocatedError::in_row(line.at, error))?;
        poll.advance(row.len())?;
    }
    let grid = grid.finish().map_err(|error| LocatedError::at(at, error))?;
    for dropped in sorted(all).filter_map(|(_, dropped)| dropped) {
        if dropped.review_in_map(grid.cols(), at, drafts)? {
            self::row(dropped.span, &mut row)?;
        }
    }
    match sized {
        Some((expected, _)) if expected != grid.rows() => Err(LocatedError::at(
            at,
            ReadFault::WrongCount { things: "rows", found: grid.rows(), expected },
        )),
        _ => Ok((at, grid)),
    }
}
