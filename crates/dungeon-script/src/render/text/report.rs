//! How a check went.

use dungeon_core::{Failure, Never, Puzzle, Reply};
use serde_json::Value;

use super::trace::wrapped;
use crate::judge::Checked;
use crate::render::{Style, counted};

/// A larger case is of no use in a terminal.
const MOST_CELLS: usize = 2500;

pub(crate) fn report(checked: &Checked, style: Style) -> String {
    let (report, seed) = (&checked.report, checked.seed);
    let title = report.problem().title();
    let Some(failure) = report.failure() else {
        let (rows, cols) = report.largest_passed().unwrap_or_default();
        return format!(
            "{title}: {}, up to {rows}×{cols} (seed {seed})",
            style.strong(&format!("passed {}", counted(report.cases(), "case")))
        );
    };
    let case = failure.counterexample();
    let expected = case.expected().map(ToString::to_string).unwrap_or_default();
    let (verdict, outcome) = match failure.reply() {
        Reply::Gave(Value::String(text)) => ("wrong answer", format!("got       {text}")),
        Reply::Gave(value) => ("wrong answer", format!("got       {value}")),
        Reply::Crashed(message) => ("crash", format!("got       a crash:\n{message}")),
        _ => ("timeout", format!("got       no answer in {:?}", checked.timeout)),
    };
    let mut parts = vec![
        format!("{title}: {} on case {} (seed {seed})", style.strong(verdict), report.cases()),
        input(case),
        format!("expected  {expected}\n{outcome}"),
    ];
    if let Some(best) = case
        .solve(&Never)
        .ok()
        .filter(|_| case.grid().cells().len() <= 100)
        .and_then(|solution| solution.best(&Never).ok()?.cloned())
    {
        let fate = if best.survived() { "" } else { ", on which he still dies" };
        parts.push(format!("A best route{fate}:\n{}", super::route(&best, style.short())));
    }
    parts.extend(
        advice(checked, failure).map(|advice| wrapped(&advice, style.width.unwrap_or(80).min(80))),
    );
    parts.join("\n\n")
}

fn input(case: &Puzzle) -> String {
    let grid = case.grid();
    if grid.cells().len() > MOST_CELLS {
        return format!(
            "The input is {}×{}; --json gives it whole, as does `.counterexample`.",
            grid.rows(),
            grid.cols()
        );
    }
    let health = case.health().map(|health| format!("\n{health}")).unwrap_or_default();
    format!("Input, as the judge takes it:\n{}{health}", grid.json())
}

fn advice(checked: &Checked, failure: &Failure) -> Option<String> {
    let grid = failure.counterexample().grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    match (failure.reply(), checked.report.largest_passed()) {
        (Reply::TimedOut, _) if !failure.is_repeatable() => Some(
            "It timed out only after other cases, and passes this one in a fresh process. It may be close to the limit, or keep state between calls.".to_owned(),
        ),
        _ if !failure.is_repeatable() => Some(
            "It fails only after other cases, and passes this one in a fresh process. Look for state that lasts between calls: a global, a static, a cache or a default argument.".to_owned(),
        ),
        (Reply::TimedOut, Some((passed_rows, passed_cols))) if rows * cols > 24 => Some(format!(
            "The timeouts begin at {rows}×{cols}; the largest case that passed was {passed_rows}×{passed_cols}. Trying every path is right but too slow: remember the result for each cell."
        )),
        (Reply::TimedOut, _) => Some(format!("The timeouts begin at {rows}×{cols}. On so small a grid, look for a loop that never ends.")),
        _ => failure.mistake().map(|mistake| format!("Its answers match the known mistake `{}`. {}", mistake.name(), mistake.about())),
    }
}
