//! One cell, from its text.

use super::ReadFault;
use super::error::{LocatedError, Read};
use crate::Cell;
use crate::number::{NumberFault, parse};
use crate::words::excerpt;

pub(super) const A_CELL: &str = "a cell (a whole number, or # for a wall)";

/// Whether `text` is meant as a cell, even if it is not a valid one.
pub(super) fn looks_like_cell(text: &str) -> bool {
    text == "#" || parse(text) != Err(NumberFault::NotANumber)
}

/// The cell that `text`, found at byte `at`, spells.
pub(super) fn read(text: &str, at: usize) -> Read<Cell> {
    if text == "#" { Ok(Cell::WALL) } else { from_parsed(parse(text), text, at) }
}

/// The cell for what `text` was parsed as.
pub(super) fn from_parsed(parsed: Result<i64, NumberFault>, text: &str, at: usize) -> Read<Cell> {
    match parsed.and_then(|number| Cell::new(number).map_err(|_| NumberFault::TooLarge)) {
        Ok(cell) => Ok(cell),
        Err(NumberFault::NotANumber) => Err(LocatedError::expected(at, A_CELL, text)),
        Err(NumberFault::Fraction) => {
            Err(LocatedError::at(at, ReadFault::Fraction { text: excerpt(text) }))
        }
        Err(NumberFault::TooLarge) => {
            Err(LocatedError::at(at, ReadFault::OutOfRange { text: excerpt(text) }))
        }
    }
}

/// The cell that one character of a map stands for.
pub(super) fn from_character(character: char) -> Option<Cell> {
    match character {
        '#' => Some(Cell::WALL),
        '.' => Some(Cell::ZERO),
        _ => character.to_digit(10).map(|digit| Cell::of(digit as i32)),
    }
}

/// Reads plain numbers from `at` for as long as each is followed by `separator`, and returns the
/// place after the last separator. Large files are little else, so this is the hot loop.
#[inline]
pub(super) fn plain_run(
    bytes: &[u8],
    mut at: usize,
    separator: u8,
    cells: &mut Vec<Cell>,
) -> usize {
    loop {
        let mut start = at;
        while bytes.get(start) == Some(&b' ') {
            start += 1;
        }
        match plain(bytes, start) {
            Some((cell, end)) if bytes[end] == separator => {
                cells.push(cell);
                at = end + 1;
            }
            _ => return at,
        }
    }
}

/// The number at `at` and the place after it, if it has one to seven digits and no leading zero.
///
/// This is SWAR parsing: eight bytes are loaded as one word, the first that is no digit is found
/// with a mask, and the digits are added up in pairs, then fours, then eights. A loop over the
/// digits would mispredict its end.
#[inline]
fn plain(bytes: &[u8], at: usize) -> Option<(Cell, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let negative = *bytes.get(at)? == b'-';
    let at = at + usize::from(negative);
    let word = u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let non_digits = (word | word.wrapping_add(EACH * 0x76)) & (EACH * 0x80);
    let length = non_digits.trailing_zeros() / 8;
    if !(1..8).contains(&length) || (word & 0xff == 0) & (length > 1) {
        return None;
    }
    let digits = word << (64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let size = (fours.wrapping_mul(10_000) + (fours >> 32)) as i32;
    Some((Cell::of(if negative { -size } else { size }), at + length as usize))
}
