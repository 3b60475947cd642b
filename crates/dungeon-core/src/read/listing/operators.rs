//! Operators beside a value, which would make it another than the one that is written.

use super::cursor::Cursor;

/// Such as the `* 3` of `[[0, 0]] * 3`.
pub(super) fn is_arithmetic(after: &str) -> bool {
    let Some(rest) = after.trim_start().strip_prefix(['*', '+', '-', '/', '^']) else {
        return false;
    };
    rest.trim_start_matches(['*', ' ']).starts_with(|c: char| c.is_ascii_digit() || c == '[')
}

/// numpy's `.T`, or MATLAB's `'` where that closes no quotation.
pub(super) fn is_transposition(before: Cursor<'_>, after: &str) -> bool {
    let method =
        after.trim_start_matches(')').strip_prefix('.').map(|text| Cursor { text, at: 0 }.word());
    matches!(method, Some("T" | "transpose"))
        || after.starts_with('\'') && !before.line_behind().contains('\'')
}

/// Whether the `-` here stands right before a grid, as in `-np.array([[1]])`.
pub(super) fn is_negation(minus: Cursor<'_>) -> bool {
    let operand = Cursor { at: minus.at + 1, ..minus };
    minus.line_behind().trim_end().chars().next_back().is_none_or(|c| c == '=' || c == '(')
        && operand.depth_of_data() > Some(1)
}
