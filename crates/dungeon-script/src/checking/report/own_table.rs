//! A solution's own table beside the right one.

use std::collections::BTreeMap;

use crate::checking::tables::{Finding, Key, Kind, Wrong};
use crate::host::printable;
use crate::render::Style;
use crate::render::text::wrapped;

/// Of a larger table, the part around the wrong cell is shown.
const MOST_LINES: i64 = 12;

pub(super) fn own_table(finding: &Finding, style: Style) -> String {
    let Finding { name, kind, made, own, right, first_wrong } = finding;
    let (name, marked) = (printable(name), first_wrong.map(|wrong| wrong.key));
    let span = |axis: fn(&Key) -> i64| {
        let all = own.keys().chain(right.iter().flat_map(|(_, values)| values.keys())).map(axis);
        let (first, last) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
        let from = marked.map_or(first, |key| {
            (axis(&key) - MOST_LINES / 2).min(last + 1 - MOST_LINES).max(first)
        });
        from..last.min(from + MOST_LINES - 1) + 1
    };
    let (rows, cols) = (span(|key| key.0), span(|key| key.1));
    let draw = |title: &str, cells: &BTreeMap<Key, String>| {
        let width = cells
            .values()
            .map(|text| text.chars().count())
            .chain([cols.end.to_string().len()])
            .max()
            .unwrap_or(1);
        let cell = |key| match printable(cells.get(&key).map_or("·", String::as_str)) {
            text if Some(key) == marked => format!("[{text:>width$}]"),
            text => format!(" {text:>width$} "),
        };
        let heading = format!(
            "    {}",
            cols.clone().map(|col| format!(" {col:>width$} ")).collect::<String>()
        );
        let line = |row| {
            format!("{row:>2} │{}", cols.clone().map(|col| cell((row, col))).collect::<String>())
        };
        Vec::from_iter([title.to_owned(), heading].into_iter().chain(rows.clone().map(line)))
    };
    let passes = if *kind == Kind::Rolling { ", pass by pass" } else { "" };
    let mut lines = draw(&format!("Its table `{name}`{passes}"), own);
    if let Some((_, values)) = right {
        let theirs = draw(
            "The right one",
            &values.iter().map(|(&key, value)| (key, value.to_string())).collect(),
        );
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
        if width + theirs[1].len() <= style.width.unwrap_or(usize::MAX) {
            lines = lines
                .iter()
                .zip(theirs)
                .map(|(left, right)| format!("{left:width$}{right}"))
                .collect();
        } else {
            lines.extend([String::new()].into_iter().chain(theirs));
        }
    }

    let shared = (*kind == Kind::Shared).then(|| {
        let place = made.map(|line| format!(", made on line {line}")).unwrap_or_default();
        format!("Its rows are all one list{place}, so a write to one changes them all. Make each row anew: [[0] * n for _ in range(m)].")
    });
    let verdict = right.as_ref().map(|(meaning, values)| {
        let Some(Wrong { key, line, is_written }) = *first_wrong else {
            return format!("Read as {meaning}, no cell that it has filled is wrong here. Look at the cells that it leaves out, and at how the answer is taken from it.");
        };
        let cell = match kind {
            Kind::Returned => format!("{}({}, {})", name.split('(').next().unwrap_or_default(), key.0, key.1),
            Kind::Rolling if key.0 == 0 => format!("{name}[{}] before the first pass", key.1),
            Kind::Rolling => format!("{name}[{}] after pass {}", key.1, key.0),
            _ => format!("{name}[{}][{}]", key.0, key.1),
        };
        let origin = match (line, is_written) {
                        (Some(_), true) => "",
            (Some(_), false) => " It still has the value that the table was made with.",
            (None, _) => " Nothing wrote it when it was due.",
        };
        format!("Read as {meaning}, the first wrong cell is {cell}: it is {}, and should be {}.{origin}", printable(&own[&key]), values[&key])
    });
    let words = Vec::from_iter(shared.into_iter().chain(verdict)).join(" ");
    let drawing = Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n");
    if words.is_empty() { drawing } else { format!("{drawing}\n\n{}", wrapped(&words, style)) }
}
