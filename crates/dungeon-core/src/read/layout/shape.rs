//! Divides the rows into grids: one for all of them, or one for each size line.

use std::ops::Range;

use super::rows::{Row, Rows};
use crate::Cell;
use crate::read::error::{LocatedError, Read};
use crate::read::{Format, ReadFault};

/// Where a grid lies among the cells read.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// Its offset in the text, for error messages.
    pub(super) at: usize,
    pub(super) cells: Range<usize>,
    pub(super) cols: usize,
}

impl Block {
    fn dimensions(&self) -> String {
        format!("{}×{}", self.cells.len() / self.cols, self.cols)
    }
}

pub(super) fn blocks(rows: &Rows, format: Option<Format>) -> Read<Vec<Block>> {
    match format {
        Some(Format::Sized) => return sized(rows),
        Some(_) => return table(rows).map(|block| vec![block]),
        None => {}
    }
    match (table(rows), sized(rows)) {
        (Ok(whole), Ok(parts)) => {
            let first = format!("a {} table", whole.dimensions());
            let second = format!("a size line and a {} grid", parts[0].dimensions());
            let formats = [Format::Table, Format::Sized];
            Err(LocatedError::at(whole.at, ReadFault::Ambiguous { first, second, formats }))
        }
        (Ok(whole), Err(_)) => Ok(vec![whole]),
        (Err(_), Ok(parts)) => Ok(parts),
        // Rows of another width after a line of two sizes were surely meant as its grid.
        (Err(_), Err(error)) if begins_with_size(rows) => Err(error),
        (Err(error), Err(_)) => Err(error),
    }
}

/// Whether the rows begin as sized grids do. Each run is the first of some rows that have one
/// width, and the number of those rows.
fn begins_with_size(rows: &Rows) -> bool {
    match rows.runs[..] {
        // A size line, and then a row of the width that it gives.
        [(Row { width: 2, .. }, 1), (next, _), ..] => positive(rows.cells[1]) == Some(next.width),
        // A count of grids, and then a size line.
        [(Row { width: 1, .. }, 1), (Row { width: 2, .. }, _), _, ..] => true,
        _ => false,
    }
}

fn table(rows: &Rows) -> Read<Block> {
    match rows.runs[..] {
        [] => Err(ReadFault::NoGrid.into()),
        [(row, _)] => Ok(Block { at: row.at, cells: 0..rows.cells.len(), cols: row.width }),
        [(first, _), (odd, _), ..] => {
            let fault = ReadFault::Ragged { found: odd.width, expected: first.width };
            Err(LocatedError::at(odd.at, fault))
        }
    }
}

fn positive(cell: Cell) -> Option<usize> {
    cell.number()?.try_into().ok().filter(|&size| size > 0)
}

fn sized(rows: &Rows) -> Read<Vec<Block>> {
    if let Some(block) = square(rows) {
        return Ok(vec![block]);
    }
    let mut lines = rows.iter().peekable();
    let count_line = lines.next_if(|row| row.width == 1);
    let mut next_cell = usize::from(count_line.is_some());
    let mut blocks = Vec::new();
    while let Some(header) = lines.next() {
        let (height, cols) = size_line(header, &rows.cells[next_cell..][..header.width])?;
        let area = height.saturating_mul(cols);
        // Some contest sites put all the cells on one line.
        if lines.next_if(|row| row.width == area).is_none() {
            take_rows(&mut lines, header, height, cols)?;
        }
        next_cell += header.width;
        blocks.push(Block { at: header.at, cells: next_cell..next_cell + area, cols });
        next_cell += area;
    }
    if let Some(line) = count_line {
        let found = blocks.len();
        let count = rows.cells[0];
        let expected = positive(count).ok_or_else(|| {
            LocatedError::expected(line.at, "the number of grids, 1 or more", count.to_string())
        })?;
        if found != expected {
            return Err(LocatedError::at(
                line.at,
                ReadFault::WrongCount { things: "grids", found, expected },
            ));
        }
    }
    if blocks.is_empty() { Err(ReadFault::NoGrid.into()) } else { Ok(blocks) }
}

/// A square grid after a line with its one size.
fn square(rows: &Rows) -> Option<Block> {
    let [(Row { at, width: 1 }, 1), (Row { width: cols, .. }, height)] = rows.runs[..] else {
        return None;
    };
    let is_square = height == cols && positive(rows.cells[0]) == Some(cols);
    is_square.then_some(Block { at, cells: 1..rows.cells.len(), cols })
}

fn size_line(line: Row, numbers: &[Cell]) -> Read<(usize, usize)> {
    if let &[height, width] = numbers
        && let Some(sizes) = positive(height).zip(positive(width))
    {
        return Ok(sizes);
    }
    let found: Vec<_> = numbers.iter().take(12).map(Cell::to_string).collect();
    Err(LocatedError::expected(
        line.at,
        "a line with the numbers of rows and columns",
        found.join(" "),
    ))
}

/// Consumes the rows that a size line promises, and checks their widths.
fn take_rows(
    lines: &mut impl Iterator<Item = Row>,
    header: Row,
    height: usize,
    cols: usize,
) -> Read<()> {
    for found in 0..height {
        let missing = ReadFault::WrongCount { things: "rows", found, expected: height };
        let row = lines.next().ok_or_else(|| LocatedError::at(header.at, missing))?;
        if row.width != cols {
            let fault = ReadFault::WrongWidth { found: row.width, expected: cols };
            return Err(LocatedError::at(row.at, fault));
        }
    }
    Ok(())
}
