//! A trace as a walkthrough.

use dungeon_core::{Never, Trace, TraceEntry};

use super::wrapped;
use crate::render::Style;
use crate::render::elision::visible;
use crate::render::wording::{heading, verdict};

/// The most entries of one list that a terminal shows: all of a 6×6 grid.
const MOST_ENTRIES: usize = 37;

pub(crate) fn trace(trace: &Trace, style: Style) -> String {
    let solution = trace.solution();
    let puzzle = trace.solution().puzzle();
    let mut parts = vec![
        format!("{}\n{}", heading(puzzle), super::board(puzzle, None, style)),
        wrapped(trace.method(), style),
        entries(trace.entries(), style),
    ];
    // A trace has already worked out both.
    if let Ok(Some(table)) = solution.table(&Never) {
        let title = style.strong("The finished table");
        parts.push(format!("{title}\n{}", super::dp_table(table, style)));
    }
    parts.push(entries(trace.journey(), style));
    if let Ok(Some(best)) = solution.best(&Never) {
        parts.push(super::board(puzzle, Some(best), style));
    }
    parts.push(format!("Answer: {}", style.strong(&verdict(solution))));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn entries(entries: &[TraceEntry], style: Style) -> String {
    let shown = visible(entries.len(), style.width.map_or(usize::MAX, |_| MOST_ENTRIES));
    let mut lines = Vec::new();
    let mut stage = "";
    for &index in &shown {
        let Some(entry) = index.map(|index| &entries[index]) else {
            let hidden = entries.len() + 1 - shown.len();
            lines.push(format!(
                "  … {hidden} more; send this to a file, or save it as a page, to see all"
            ));
            continue;
        };
        if std::mem::replace(&mut stage, entry.stage()) != entry.stage() {
            lines.push(style.strong(stage));
        }
        lines.push(format!("  {}{}", entry.text(), entry.remark()));
    }
    lines.join("\n")
}
