//! Tells comments and ruled lines from cells. A `#` can begin a comment or be a wall.

use super::fields;
use super::span::Span;

/// A line without its comment, unless nothing is left of it but separators and rules.
pub(super) fn without_comment(line: Span<'_>) -> Option<Span<'_>> {
    let mut line = line.up_to(line.text.find("//").unwrap_or(line.text.len()));
    if let Some(start) = comment_start(line) {
        line = line.up_to(start);
    }
    let is_frame = |c: char| " \t,;|\"`".contains(c);
    let is_ruled_line = || {
        line.text.chars().all(|c| is_frame(c) || "-=:+".contains(c))
            && ["--", "==", ":-", "|-", "- |"].iter().any(|part| line.text.contains(part))
    };
    let is_blank = line.text.chars().all(is_frame) || is_ruled_line();
    (!is_blank && !line.text.trim_start().starts_with("```")).then_some(line)
}

/// Such as `#DIV/0!`, `#N/A` or `#NV`, which stand where a number should.
fn is_spreadsheet_error(field: &str) -> bool {
    let Some(code) = field.strip_prefix('#') else { return false };
    let is_code = !code.contains(|c: char| c.is_lowercase() || c.is_whitespace()) && code.len() > 1;
    is_code && (code.ends_with(['!', '?']) || code.starts_with('N') && code.len() <= 3)
}

/// A line made only of cells has no comment. In any other, the last `#` before the first field
/// that is no cell starts one.
fn comment_start(line: Span<'_>) -> Option<usize> {
    memchr::memchr(b'#', line.text.as_bytes())?;
    let separator = fields::separator_of(line.text);
    let non_cell = fields::split(line, separator)
        .find(|&field| !field.text.is_empty() && !fields::is_cell(field, separator))?;
    let non_cell_at = non_cell.at - line.at;
    let opens_line = line.text.trim_start().starts_with('#');
    let first = line.text.find('#')?;
    // A spreadsheet shows `###` where a column is too narrow for its number.
    let is_too_narrow = separator != b' '
        && non_cell.text.trim_matches('#').is_empty()
        && non_cell.text != line.text.trim();
    match non_cell.text.find('#') {
        _ if is_too_narrow || is_spreadsheet_error(non_cell.text) => None,
        _ if opens_line && separator == b' ' => Some(first),
        Some(inside) => Some(non_cell_at + inside),
        None if separator == b' ' => line.text[..non_cell_at].rfind('#'),
        // Between separators a lone `#` is a wall, so the field that is no cell is a typo.
        None => None,
    }
}
