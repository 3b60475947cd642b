//! A solution's own table beside the right one.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::checking::tables::{Finding, Key, Kind, Wrong};
use crate::host::printable;
use crate::render::Style;
use crate::render::text::wrapped;

/// Of a larger table, the part around the wrong cell is shown.
const MOST_LINES: i64 = 12;

pub(super) fn own_table(finding: &Finding, style: Style) -> String {
    let passes = if finding.kind == Kind::Rolling { ", pass by pass" } else { "" };
    let title = format!("Its table `{}`{passes}", printable(&finding.name));
    let mut lines = draw(finding, &title, &finding.own);
    if let Some((_, values)) = &finding.right {
        let values = values.iter().map(|(&key, value)| (key, value.to_string())).collect();
        lines = side_by_side(lines, draw(finding, "The right one", &values), style);
    }
    let drawing = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");

    let mut sentences = Vec::new();
    if finding.kind == Kind::Shared {
        let place = finding.made.map(|line| format!(", made on line {line}")).unwrap_or_default();
        sentences.push(format!(
            "Its rows are all one list{place}, so a write to one changes them all. Create each \
             row separately: [[0] * n for _ in range(m)]."
        ));
    }
    sentences.extend(verdict(finding));
    if sentences.is_empty() {
        return drawing;
    }
    format!("{drawing}\n\n{}", wrapped(&sentences.join(" "), style))
}

/// The indices to show along one axis: all of them, or those around the wrong cell.
fn span(finding: &Finding, axis: fn(&Key) -> i64) -> Range<i64> {
    let mut indices: Vec<i64> = finding.own.keys().map(axis).collect();
    if let Some((_, values)) = &finding.right {
        indices.extend(values.keys().map(axis));
    }
    let first = indices.iter().copied().min().unwrap_or(0);
    let last = indices.iter().copied().max().unwrap_or(0);
    let from = match finding.first_wrong {
        Some(wrong) => (axis(&wrong.key) - MOST_LINES / 2).min(last + 1 - MOST_LINES).max(first),
        None => first,
    };
    from..last.min(from + MOST_LINES - 1) + 1
}

/// A table under its title and its indices, with the wrong cell in brackets.
fn draw(finding: &Finding, title: &str, cells: &BTreeMap<Key, String>) -> Vec<String> {
    let cols = span(finding, |key| key.1);
    let width = cells
        .values()
        .map(|text| text.chars().count())
        .fold(cols.end.to_string().len(), usize::max);
    let indices: String = cols.clone().map(|col| format!(" {col:>width$} ")).collect();
    let mut lines = vec![title.to_owned(), format!("    {indices}")];
    for row in span(finding, |key| key.0) {
        let mut line = format!("{row:>2} │");
        for col in cols.clone() {
            let text = printable(cells.get(&(row, col)).map_or("·", String::as_str));
            let is_wrong = finding.first_wrong.is_some_and(|wrong| wrong.key == (row, col));
            line +=
                &if is_wrong { format!("[{text:>width$}]") } else { format!(" {text:>width$} ") };
        }
        lines.push(line);
    }
    lines
}

/// Two drawings beside each other, or one under the other if the screen is too narrow.
fn side_by_side(left: Vec<String>, right: Vec<String>, style: Style) -> Vec<String> {
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
    if width + right[1].len() > style.width.unwrap_or(usize::MAX) {
        return [left, vec![String::new()], right].concat();
    }
    left.iter().zip(right).map(|(left, right)| format!("{left:width$}{right}")).collect()
}

/// What the table was taken to mean, and which cell is the first wrong one.
fn verdict(finding: &Finding) -> Option<String> {
    let (meaning, values) = finding.right.as_ref()?;
    let Some(Wrong { key, line, is_written }) = finding.first_wrong else {
        return Some(format!(
            "Read as {meaning}, every cell that it has filled is right. Look at the cells that \
             it leaves out, and at how the answer is returned."
        ));
    };
    let name = printable(&finding.name);
    let (row, col) = key;
    let cell = match finding.kind {
        Kind::Returned => format!("{}({row}, {col})", name.split('(').next().unwrap_or_default()),
        Kind::Rolling if row == 0 => format!("{name}[{col}] before the first pass"),
        Kind::Rolling => format!("{name}[{col}] after pass {row}"),
        Kind::Stored | Kind::Shared => format!("{name}[{row}][{col}]"),
    };
    let origin = match (line, is_written) {
        (Some(_), true) => "",
        (Some(_), false) => " It still has the value that the table was made with.",
        (None, _) => " It was not written when it should have been.",
    };
    Some(format!(
        "Read as {meaning}, the first wrong cell is {cell}: it is {}, and should be {}.{origin}",
        printable(&finding.own[&key]),
        values[&key]
    ))
}
