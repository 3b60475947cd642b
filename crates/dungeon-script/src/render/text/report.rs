//! How a check went.

use dungeon_core::{Failure, Grid, Never, Puzzle, Reply, counted};
use serde_json::Value;

use super::wrapped;
use crate::check::Checked;
use crate::console::printable;
use crate::render::Style;

/// A larger case is of no use in a terminal.
const MOST_CELLS: usize = 2500;
const MOST_CELLS_DRAWN: usize = 100;

const SLOW_AFTER_OTHERS: &str = "It timed out only after other cases, and passes this one in a \
    fresh process. It may be close to the limit, or keep state between calls.";
const WRONG_AFTER_OTHERS: &str = "It fails only after other cases, and passes this one in a fresh \
    process. Look for state that lasts between calls: a global, a static, a cache or a default \
    argument.";

pub(crate) fn report(checked: &Checked, style: Style) -> String {
    let (report, seed) = (&checked.report, checked.seed);
    let title = report.problem().title();
    let Some(failure) = report.failure() else {
        let (rows, cols) = report.largest_passed().unwrap_or_default();
        let verdict = style.strong(&format!("passed {}", counted(report.cases(), "case")));
        return format!("{title}: {verdict}, up to {rows}×{cols} (seed {seed})");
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
        format!("expected  {expected}\n{}", printable(&outcome)),
    ];
    parts.extend(best_route(case, style));
    parts.extend(advice(checked, failure).map(|advice| wrapped(&advice, style)));
    parts.join("\n\n")
}

fn best_route(case: &Puzzle, style: Style) -> Option<String> {
    if case.grid().cells().len() > MOST_CELLS_DRAWN {
        return None;
    }
    let solution = case.solve(&Never).ok()?;
    let best = solution.best(&Never).ok()??;
    let fate = if best.survived() { "" } else { ", on which he still dies" };
    Some(format!("A best route{fate}:\n{}", super::route(best, style.short())))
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
    let timed_out = *failure.reply() == Reply::TimedOut;
    if !failure.is_repeatable() {
        return Some(if timed_out { SLOW_AFTER_OTHERS } else { WRONG_AFTER_OTHERS }.to_owned());
    }
    if timed_out {
        return Some(about_timeout(
            failure.counterexample().grid(),
            checked.report.largest_passed(),
        ));
    }
    let mistake = failure.mistake()?;
    Some(format!("Its answers match the known mistake `{}`. {}", mistake.name(), mistake.about()))
}

fn about_timeout(grid: &Grid, largest_passed: Option<(usize, usize)>) -> String {
    /// Even trying every path is quick on so few cells.
    const FEW_CELLS: usize = 24;
    let opening = format!("The timeouts begin at {}×{}", grid.rows(), grid.cols());
    match largest_passed {
        Some((rows, cols)) if grid.cells().len() > FEW_CELLS => format!(
            "{opening}; the largest case that passed was {rows}×{cols}. Trying every path is \
             right but too slow: remember the result for each cell."
        ),
        _ => format!("{opening}. On so small a grid, look for a loop that never ends."),
    }
}
