//! Results as JSON.

use std::fmt;

use dungeon_core::{Answer, Failure, Mistake, Puzzle, Replay, Reply, Solution, Step};
use serde_json::{Value, json};

use super::wording::measure;
use crate::experiment::Table;
use crate::judge::Checked;

/// What `dungeon solve --json` prints, and a saved Solution begins with.
pub(crate) fn solution(solution: &Solution, best: Option<&Replay>) -> Value {
    json!({
        "problem": solution.puzzle().problem().name(),
        "answer": solution.answer().to_json(),
        "min_health": solution.min_health(),
        "route": best.map(|best| best.route().to_string()),
    })
}

pub(crate) fn replay(replay: &Replay) -> Value {
    json!({
        "problem": replay.puzzle().problem().name(),
        "route": replay.route().to_string(),
        "min_health": replay.min_health(),
        "survived": replay.survived(),
        "reached_goal": replay.reached_goal(),
        "steps": steps(replay),
    })
}

pub(crate) fn steps(replay: &Replay) -> Value {
    replay.steps().map(|entered| step(replay.puzzle(), entered)).collect()
}

pub(crate) fn step(puzzle: &Puzzle, step: Step) -> Value {
    json!({
        "row": step.position().row,
        "col": step.position().col,
        "cell": step.cell().number(),
        measure(puzzle): step.after(),
    })
}

/// A Report's fields, with the counterexample as a saved puzzle.
pub(crate) fn report(checked: &Checked) -> Value {
    let failure = checked.report.failure();
    let (case, reply) = (failure.map(Failure::counterexample), failure.map(Failure::reply));
    json!({
        "passed": failure.is_none(),
        "cases": checked.report.cases(),
        "failure": reply.map(Reply::kind),
        "counterexample": case.and_then(|case| case.json().to_string().parse::<Value>().ok()),
        "expected": case.and_then(Puzzle::expected).map(Answer::to_json),
        "got": if let Some(Reply::Gave(value)) = reply { Some(value) } else { None },
        "mistake": failure.and_then(Failure::mistake).map(Mistake::name),
        "error": if let Some(Reply::Crashed(message)) = reply { Some(message) } else { None },
        "repeatable": failure.map(Failure::is_repeatable),
        "problem": checked.report.problem().name(),
        "seed": checked.seed as i64,
    })
}

/// An array with an object for each row.
pub(crate) fn table(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("[")?;
    for index in 0..table.len() {
        write!(f, "{}{}", if index == 0 { "" } else { "," }, row(table, index))?;
    }
    f.write_str("]")
}

/// An object for each row, on a line of its own.
pub(crate) fn table_lines(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    (0..table.len()).try_for_each(|index| writeln!(f, "{}", row(table, index)))
}

fn row(table: &Table, index: usize) -> Value {
    table.row(index).map(|(name, datum)| (name, datum.to_json())).collect()
}
