//! Numbers as spreadsheets write them in different countries.

/// Whether the mark in a number such as `1.000` could stand for decimals or for thousands.
pub(super) fn has_doubtful_mark(text: &str) -> bool {
    groups(text, &['.', ',']) == Some(1)
}

/// How many groups of three digits follow the first, if `text` is nothing else.
fn groups(text: &str, marks: &[char]) -> Option<usize> {
    let mut parts = text.trim_start_matches(['-', '+']).split(marks);
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    parts.next().filter(|first| {
        (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0')
    })?;
    parts.try_fold(0, |count, part| (part.len() == 3 && is_digits(part)).then_some(count + 1))
}

/// Drops the marks between thousands, and turns a decimal comma into a point.
pub(super) fn delocalize(text: &str) -> String {
    // Three digits after the last mark are thousands, unless those before it rule that out.
    let has_decimals = |&(whole, last): &(&str, &str)| {
        last.len() != 3 || groups(text, &[',', '.']).is_none() && !whole.contains(['.', ','])
    };
    let (whole, decimals) = text.rsplit_once(['.', ',']).filter(has_decimals).unwrap_or((text, ""));
    let is_grouped = [',', '.', ' ', '\''].iter().any(|&mark| groups(whole, &[mark]).is_some());
    let whole = if is_grouped { &whole.replace([',', '.', ' ', '\''], "") } else { whole };
    if decimals.is_empty() { whole.to_owned() } else { format!("{whole}.{decimals}") }
}
