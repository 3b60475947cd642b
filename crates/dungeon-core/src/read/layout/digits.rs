//! Maps with one character for each cell: a digit, `.` for 0 or `#` for a wall.

use super::comments::without_comment;
use super::skipped::{Role, SkippedText};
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
    let size =
        size(first).or_else(|| side_of_square(first, rest.clone()).map(|side| (side, side)))?;
    *lines = rest;
    Some(size)
}

/// The number on the `first` line, if the `rest` are a square with that side.
fn side_of_square<'a>(first: Span<'_>, rest: impl Iterator<Item = Span<'a>>) -> Option<usize> {
    let side = first.text.parse().ok().filter(|&side| side > first.text.len())?;
    rest.map(|line| line.text.len()).eq(std::iter::repeat_n(side, side)).then_some(side)
}

/// Each line's part that is a row, and its part that is a title or a comment.
fn classified<'a>(
    lines: impl Iterator<Item = Span<'a>> + Clone,
) -> impl Iterator<Item = (Option<Span<'a>>, Option<SkippedText<'a>>)> + Clone {
    lines.map(|line| line.trim(&[' ', '\t'])).scan(false, move |has_rows, line| {
        let kept = if is_near_run(line.text) && !line.text.is_empty() {
            Some(line)
        } else {
            without_comment(line)
        };
        let row = kept.map(|row| row.trim(&[' ', '\t']));
        if !*has_rows && row.as_ref().is_some_and(is_title) {
            return Some((None, Some(SkippedText { span: line, role: Role::Title })));
        }
        *has_rows |= row.is_some();
        Some((row, SkippedText::comment(line, kept)))
    })
}

fn content<'a>(
    lines: impl Iterator<Item = Span<'a>> + Clone,
) -> impl Iterator<Item = Span<'a>> + Clone {
    classified(lines).filter_map(|(row, _)| row)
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
    let stated_size = take_size(&mut lines);
    let mut count = 0;
    let mut width = 0;
    let mut are_equally_wide = true;
    let mut has_non_number = false;
    let mut has_point = false;
    let mut has_letter = false;
    let mut is_binary = true;
    let mut are_round = true;
    for line in lines {
        if !is_near_run(line.text) {
            return Ok(false);
        }
        has_letter |= !is_run(line.text);
        are_equally_wide &= count == 0 || line.text.len() == width;
        count += 1;
        width = line.text.len();
        let has_leading_zero =
            width > 1 && line.text.starts_with('0') && !line.text.starts_with("0.");
        has_non_number |= has_leading_zero || !cell::looks_like_cell(line.text);
        has_point |= line.text.contains('.');
        is_binary &= line.text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        are_round &= line.text.ends_with('0');
    }
    let is_block = are_equally_wide
        && width >= 2
        && stated_size.map_or(count >= 2, |size| size == (count, width));
    // Nobody writes a column of numbers such as 19111 and 11191, or 101 and 111. But short ones,
    // round ones and fractions are common, and so is a long list.
    let is_short = if is_binary { width < 3 } else { width < 5 || count > width };
    let is_cell_sized = width <= Cell::MAX.to_string().len();
    let could_be_column =
        !has_non_number && (has_point || is_cell_sized && (is_short || are_round));
    if is_block && could_be_column && stated_size.is_none() {
        let first = "a column of numbers".to_owned();
        let second = format!("a map of {count}×{width} characters");
        let formats = [Format::Table, Format::Digits];
        return Err(ReadFault::Ambiguous { first, second, formats }.into());
    }
    Ok(is_block || has_non_number && !has_letter)
}

/// The grid, and where it begins.
pub(super) fn read<'a>(
    all: impl Iterator<Item = Span<'a>> + Clone,
    drafts: &mut Drafts,
    poll: &mut InterruptPoll,
) -> Read<(usize, Grid)> {
    let mut lines = content(all.clone()).peekable();
    let at = lines.peek().ok_or(ReadFault::NoGrid)?.at;
    let stated_size = take_size(&mut lines);
    let mut grid = GridBuilder::default();
    let mut row = Vec::new();
    for line in lines {
        row.clear();
        self::row(line, &mut row)?;
        if let Some((_, expected)) = stated_size.filter(|&(_, cols)| cols != row.len()) {
            let fault = ReadFault::WrongWidth { found: row.len(), expected };
            return Err(LocatedError::at(line.at, fault));
        }
        grid.push_row(&row).map_err(|error| LocatedError::in_row(line.at, error))?;
        poll.advance(row.len())?;
    }
    let grid = grid.finish().map_err(|error| LocatedError::at(at, error))?;
    for skipped in classified(all).filter_map(|(_, skipped)| skipped) {
        if skipped.review_in_map(grid.cols(), at, drafts)? {
            self::row(skipped.span, &mut row)?;
        }
    }
    match stated_size {
        Some((expected, _)) if expected != grid.rows() => Err(LocatedError::at(
            at,
            ReadFault::WrongCount { things: "rows", found: grid.rows(), expected },
        )),
        _ => Ok((at, grid)),
    }
}

fn is_title(line: &Span<'_>) -> bool {
    line.text.starts_with(is_letter)
        && !line.text.contains(['.', '#'])
        && (line.text.contains(' ') || !line.text.ends_with(|c: char| c.is_ascii_digit()))
}
