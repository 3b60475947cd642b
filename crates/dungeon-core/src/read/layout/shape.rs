//! Which rows make which grids: all of them one, or as the size lines say.

use std::ops::Range;

use super::rows::{Row, Rows};
use crate::Cell;
use crate::read::Format;
use crate::read::error::{Read, ReadFault, Stumble};

/// Where a grid lies among the cells read.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) at: usize,
    pub(super) cells: Range<usize>,
    pub(super) cols: usize,
}

impl Block {
    fn size(&self) -> String {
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
            let first = format!("a {} table", whole.size());
            let second = format!("a size line and a {} grid", parts[0].size());
            Err(Stumble::at(
                whole.at,
                ReadFault::Ambiguous { first, second, formats: [Format::Table, Format::Sized] },
            ))
        }
        (Ok(whole), Err(_)) => Ok(vec![whole]),
        (Err(_), Ok(parts)) => Ok(parts),
        // Rows of another width after a line of two sizes were surely meant as its grid.
        (Err(_), Err(stumble)) if begins_with_size(rows) => Err(stumble),
        (Err(stumble), Err(_)) => Err(stumble),
    }
}

fn begins_with_size(rows: &Rows) -> bool {
    match rows.runs[..] {
        [(Row { width: 2, .. }, 1), (next, _), ..] => size(rows.cells[1]) == Some(next.width),
        [(Row { width: 1, .. }, 1), (Row { width: 2, .. }, _), _, ..] => true,
        _ => false,
    }
}

fn table(rows: &Rows) -> Read<Block> {
    match rows.runs[..] {
        [] => Err(ReadFault::NoGrid.into()),
        [(row, _)] => Ok(Block { at: row.at, cells: 0..rows.cells.len(), cols: row.width }),
        [(first, _), (odd, _), ..] => {
            let fault = ReadFault::Ragged {
                found: odd.width,
                expected: first.width,
                authority: "the rows above it have",
            };
            Err(Stumble::at(odd.at, fault))
        }
    }
}

fn size(cell: Cell) -> Option<usize> {
    cell.number()?.try_into().ok().filter(|&size| size > 0)
}

fn sized(rows: &Rows) -> Read<Vec<Block>> {
    let mut lines = rows.iter().peekable();
    let first = *lines.peek().ok_or(ReadFault::NoGrid)?;
    let count = lines.next_if(|row| row.width == 1).and_then(|_| size(rows.cells[0]));
    let mut next_cell = usize::from(first.width == 1);
    let mut blocks = Vec::new();
    while let Some(header) = lines.next() {
        let numbers = &rows.cells[next_cell..][..header.width];
        let sizes =
            if let &[height, width] = numbers { size(height).zip(size(width)) } else { None };
        let Some((height, cols)) = sizes else {
            let found: Vec<_> = numbers.iter().take(12).map(Cell::to_string).collect();
            return Err(Stumble::expected(
                header.at,
                "a line with the numbers of rows and columns",
                found.join(" "),
            ));
        };
        let area = height.saturating_mul(cols);
        // Some judges put all the cells on one line.
        if lines.next_if(|row| row.width == area).is_none() {
            for found in 0..height {
                let missing = || {
                    Stumble::at(
                        header.at,
                        ReadFault::WrongCount { things: "rows", found, expected: height },
                    )
                };
                let row = lines.next().ok_or_else(missing)?;
                if row.width != cols {
                    let fault = ReadFault::Ragged {
                        found: row.width,
                        expected: cols,
                        authority: "the size line says",
                    };
                    return Err(Stumble::at(row.at, fault));
                }
            }
        }
        blocks.push(Block { at: header.at, cells: next_cell + 2..next_cell + 2 + area, cols });
        next_cell += 2 + area;
    }
    let expected = if first.width == 1 { count.unwrap_or(1) } else { blocks.len() };
    if blocks.len() != expected {
        return Err(Stumble::at(
            first.at,
            ReadFault::WrongCount { things: "grids", found: blocks.len(), expected },
        ));
    }
    Ok(blocks)
}
