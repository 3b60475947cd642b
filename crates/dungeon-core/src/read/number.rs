//! Whole numbers in their many spellings, read exactly.

use super::ReadFault;
use super::stumble::{Read, Stumble};
use crate::Cell;
use crate::spelling::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberFault {
    NotANumber,
    Fraction,
    TooLarge,
}

pub(super) const A_CELL: &str = "a cell (a whole number, or # for a wall)";

/// The number that `text` spells, if it is whole and fits.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    parse(text).ok()
}

/// Reads `-3`, `+3`, `3.0`, `3.`, `3e2`, `1_000`, and these with a type's suffix, such as `3L`.
pub(super) fn parse(text: &str) -> Result<i64, NumberFault> {
    const SUFFIXES: &[&str] = &["i8", "i16", "i32", "i64", "u8", "u32", "LL", "ll", "L", "n"];
    let text = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().filter(|&byte| byte != b'_').chain(decimals.bytes());
    let exponent: i16 = exponent.parse().map_err(|_| NumberFault::NotANumber)?;
    if whole.starts_with('_')
        || digits().next().is_none()
        || !digits().all(|byte| byte.is_ascii_digit())
    {
        return Err(NumberFault::NotANumber);
    }

    let shift = i64::from(exponent) - decimals.len() as i64;
    let kept = digits().count().saturating_sub(shift.min(0).unsigned_abs() as usize);
    if digits().skip(kept).any(|digit| digit != b'0') {
        return Err(NumberFault::Fraction);
    }
    let zeros = std::iter::repeat_n(b'0', shift.clamp(0, 20) as usize);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let append = |number: i64, digit: u8| {
        number.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'))
    };
    digits().take(kept).chain(zeros).try_fold(0, append).ok_or(NumberFault::TooLarge)
}

/// Whether `text` is meant as a cell, even if it is not a valid one.
pub(super) fn looks_like_cell(text: &str) -> bool {
    text == "#" || parse(text) != Err(NumberFault::NotANumber)
}

/// The cell that `text`, found at byte `at`, spells.
pub(super) fn cell(text: &str, at: usize) -> Read<Cell> {
    if text == "#" { Ok(Cell::WALL) } else { cell_from(parse(text), text, at) }
}

/// The cell for what `text` was parsed as.
pub(super) fn cell_from(parsed: Result<i64, NumberFault>, text: &str, at: usize) -> Read<Cell> {
    match parsed.and_then(|number| Cell::new(number).map_err(|_| NumberFault::TooLarge)) {
        Ok(cell) => Ok(cell),
        Err(NumberFault::NotANumber) => Err(Stumble::expected(at, A_CELL, text)),
        Err(NumberFault::Fraction) => {
            Err(Stumble::at(at, ReadFault::Fraction { text: excerpt(text) }))
        }
        Err(NumberFault::TooLarge) => {
            Err(Stumble::at(at, ReadFault::OutOfRange { text: excerpt(text) }))
        }
    }
}

/// The cell that one character of a map stands for.
pub(super) fn character_cell(character: char) -> Option<Cell> {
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

/// The number at `at`, if it has a few digits and no leading zero, and the place after it.
/// All digits are converted at once, since a loop over them mispredicts its end.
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
