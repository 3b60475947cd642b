//! How a check went.

pub(super) mod json;
mod own_table;

use dungeon_core::{Failure, Never, Problem, Puzzle, Reply, Slowness, counted};
use serde_json::Value;

use self::own_table::own_table;
use super::Checked;
use super::tables::Kind;
use crate::host::printable;
use crate::render::Style;
use crate::render::text::wrapped;

/// A larger case is of no use in a terminal.
const MOST_CELLS: usize = 2500;
const MOST_CELLS_DRAWN: usize = 100;

const SLOW_AFTER_OTHERS: &str = "It timed out only after other cases, and passes this one in a \
    fresh process. It may be close to the limit, or keep state between calls.";
const WRONG_AFTER_OTHERS: &str = "It fails only after other cases, and passes this one in a fresh \
    process. Look for state that lasts between calls: a global, a static, a cache or a default \
    argument.";

pub(crate) fn text(checked: &Checked, style: Style) -> String {
    let report = &checked.report;
    let seed = checked.seed;
    let title = report.problem().title();
    let Some(failure) = report.failure() else {
        let (rows, cols) = report.largest_passed().unwrap_or_default();
        let verdict = style.strong(&format!("passed {}", counted(report.cases(), "case")));
        return format!("{title}: {verdict}, up to {rows}×{cols} (seed {seed})");
    };
    let case = failure.counterexample();
    let expected = case.expected().map(ToString::to_string).unwrap_or_default();
    let (verdict, outcome) = match failure.reply() {
        Reply::Gave(value) if value.is_null() || value == "None" || value == "undefined" => (
            "wrong answer",
            "got       nothing: it returned no value; check that every branch ends in a `return`"
                .to_owned(),
        ),
        Reply::Gave(Value::String(text)) => ("wrong answer", format!("got       {text}")),
        Reply::Gave(value) => ("wrong answer", format!("got       {value}")),
        Reply::Crashed(message) => ("crash", format!("got       a crash:\n{message}")),
        _ => ("timeout", format!("got       no answer in {:?}", checked.timeout)),
    };
    let mut parts = vec![format!(
        "{title}: {} on case {} (seed {seed})",
        style.strong(verdict),
        report.cases()
    )];
    parts.extend(earlier_calls(failure.earlier()));
    parts.extend([input(case), format!("expected  {expected}\n{}", printable(&outcome))]);

    let output = checked.output.as_deref().filter(|output| !output.is_empty());
    parts.extend(output.map(|output| format!("It printed:\n{}", printable(output))));
    parts.extend(best_route(case, style));
    parts.extend(checked.table.as_ref().map(|finding| own_table(finding, style)));
    parts.extend(source_line(checked, style));
    parts.extend(advice(checked, failure).map(|advice| wrapped(&advice, style)));
    parts.join("\n\n")
}

/// The line of the solution that the failure points to, with what it has to do with the failure.
fn source_line(checked: &Checked, style: Style) -> Option<String> {
    let number = checked.line?;
    let text = checked.source_line.as_ref()?;
    let wrong_cell =
        checked.table.as_ref().and_then(|table| Some((table.kind, table.first_wrong?)));
    let role = match wrong_cell {
        None => "Line",
        Some((Kind::Returned, _)) => "That value was returned by line",
        Some((_, wrong)) if wrong.is_written => "That cell was last written by line",
        Some(_) => "That cell was never written after line",
    };
    Some(format!("{} {}", style.strong(&format!("{role} {number}:")), printable(text)))
}

fn best_route(case: &Puzzle, style: Style) -> Option<String> {
    if case.grid().cells().len() > MOST_CELLS_DRAWN {
        return None;
    }
    let solution = case.solve(&Never).ok()?;
    let best = solution.best(&Never).ok()??;
    let fate = if best.survived() { "" } else { ", on which he still dies" };
    Some(format!("A best route{fate}:\n{}", crate::render::text::route(best, style.short())))
}

fn input(case: &Puzzle) -> String {
    let grid = case.grid();
    if grid.cells().len() > MOST_CELLS {
        return format!(
            "The input is {}×{}; --json and `.counterexample` give all of it.",
            grid.rows(),
            grid.cols()
        );
    }
    let leetcode = format!("Input, as LeetCode takes it:\n{}", as_leetcode_input(case, "\n"));
    // The shell takes a bare grid for the usual Dungeon Game.
    if case.problem() == Problem::Dungeon && case.settings().next().is_none() {
        return leetcode;
    }
    format!("{leetcode}\nThe same, to paste into the shell:\n{}", case.json())
}

pub(crate) fn as_leetcode_input(case: &Puzzle, between: &str) -> String {
    format!(
        "{}{}",
        case.grid().json(),
        case.health().map(|health| format!("{between}{health}")).unwrap_or_default()
    )
}

/// The last few of the calls that must come first for the failure to show.
fn earlier_calls(cases: &[Puzzle]) -> Option<String> {
    const MOST: usize = 3;
    if cases.is_empty() {
        return None;
    }
    let mut lines =
        vec![format!("After {} in the same process:", counted(cases.len(), "earlier call"))];
    let (others, last) = cases.split_at(cases.len().saturating_sub(MOST));
    if !others.is_empty() {
        lines.push(format!("… {}, and then", counted(others.len(), "case")));
    }
    for case in last {
        let grid = case.grid();
        lines.push(if grid.cells().len() > MOST_CELLS {
            format!("a grid of {}×{}", grid.rows(), grid.cols())
        } else {
            as_leetcode_input(case, ", ")
        });
    }
    Some(lines.join("\n"))
}

fn advice(checked: &Checked, failure: &Failure) -> Option<String> {
    let timed_out = *failure.reply() == Reply::TimedOut;
    if !failure.is_repeatable() {
        return Some(if timed_out { SLOW_AFTER_OTHERS } else { WRONG_AFTER_OTHERS }.to_owned());
    }
    if timed_out {
        return failure
            .slowness()
            .map(|slowness| about_timeout(checked, failure.counterexample(), slowness));
    }
    if failure.gave_usual_answer() {
        return Some(
            "That is the answer under the usual rules, so it may ignore the variant's.".to_owned(),
        );
    }
    let mistake = failure.mistake()?;
    Some(format!("Its answers match the known mistake `{}`. {}", mistake.name(), mistake.about()))
}

fn about_timeout(checked: &Checked, case: &Puzzle, slowness: Slowness) -> String {
    let advice = match slowness {
        Slowness::Endless if checked.has_memo && case.problem() == Problem::SafeWalk => {
            "On so small a grid, look for a loop that never ends, or for walks that are tried \
             again despite its memo, whose marker for \"not known yet\" must not also be a \
             result."
        }
        Slowness::Endless => "On so small a grid, look for a loop that never ends.",
        Slowness::OnFlatGrids => {
            "A larger grid of varied cells is no trouble, but here most cells have the same \
             result. If the memo's marker for \"not known yet\", such as 0 or -1, is also that \
             result, it is worked out again and again. Use a marker that no result can be."
        }
        Slowness::Polynomial => {
            "It is not trying every path, but does too much for each cell. Look for copies of \
             the grid, a search through a list, or a memo whose key holds more than the cell."
        }
        _ if checked.has_memo && case.problem() == Problem::SafeWalk => {
            "It tries the same walks again, despite its memo. Check that the memo also stores \
             dead ends, and that its marker for \"not known yet\", such as 0, -1 or false, is not \
             also a result."
        }
        _ if checked.has_memo => {
            "It is as slow as trying every path, despite its memo. Check that the memo is both \
             read and written, and that its key is only the cell."
        }
        _ => "Trying every path is right but too slow: remember the result for each cell.",
    };
    format!(
        "The timeouts begin at {}×{}, or a little before. {advice}",
        case.grid().rows(),
        case.grid().cols()
    )
}
