//! Whole numbers in their many spellings, read exactly.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberFault {
    NotANumber,
    Fraction,
    TooLarge,
}

/// The number that `text` spells, if it is whole and fits.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    parse(text).ok()
}

/// Reads `-3`, `+3`, `3.0`, `3.`, `3e2`, `1_000`, and these with a type's suffix, such as `3L`.
pub(crate) fn parse(text: &str) -> Result<i64, NumberFault> {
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
