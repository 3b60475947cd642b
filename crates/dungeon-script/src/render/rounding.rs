//! Rounding to decimal digits.

/// Rounds to a number of significant digits.
pub(crate) fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// Removes the noise that would print 0.3 as 0.30000000000000004.
pub(crate) fn tidy(number: f64) -> f64 {
    significant(number, 15)
}

/// Rounds to a number of digits after the point. A half goes away from 0.
pub(crate) fn float(number: f64, digits: i64) -> f64 {
    let scale = 10f64.powi(digits.unsigned_abs().min(300) as i32);
    let rounded = if digits < 0 {
        (number / scale).round() * scale
    } else {
        (number * scale).round() / scale
    };
    if rounded.is_finite() { rounded } else { number }
}

/// Rounds an integer exactly, to tens or more if `digits` is negative. It fails on overflow.
pub(crate) fn integer(number: i64, digits: i64) -> Option<i64> {
    let scale = 10i128.pow(digits.clamp(-20, 0).unsigned_abs() as u32);
    let number = i128::from(number);
    ((number + number.signum() * scale / 2) / scale * scale).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_integer_keeps_every_digit_that_is_not_rounded() {
        assert_eq!(integer(123_456_789_012_345_678, -1), Some(123_456_789_012_345_680));
        assert_eq!(integer(i64::MAX - 3, -1), Some(9_223_372_036_854_775_800));
        assert_eq!([-25, -24, 24, 25].map(|n| integer(n, -1)), [-30, -20, 20, 30].map(Some));
        assert_eq!([2, 0, i64::MIN].map(|digits| integer(77, digits)), [77, 77, 0].map(Some));
        assert_eq!(integer(i64::MAX, -1), None);
    }
}
