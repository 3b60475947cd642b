//! A report as JSON.

use dungeon_core::{Answer, Failure, Mistake, Puzzle, Reply};
use serde_json::{Value, json};

use crate::checking::Checked;

/// A Report's fields, with the counterexample as a saved puzzle.
pub(crate) fn report(checked: &Checked) -> Value {
    let mut report = findings(checked);
    let failure = checked.report.failure();
    let case = failure
        .and_then(|failure| failure.counterexample().json().to_string().parse::<Value>().ok());
    report["counterexample"] = case.into();
    report
}

/// A Report's fields without the counterexample, which may be large.
pub(crate) fn findings(checked: &Checked) -> Value {
    let failure = checked.report.failure();
    let case = failure.map(Failure::counterexample);
    let reply = failure.map(Failure::reply);
    json!({
        "passed": failure.is_none(),
        "cases": checked.report.cases(),
        "failure": reply.map(Reply::kind),
        "counterexample": null,
        "expected": case.and_then(Puzzle::expected).map(Answer::to_json),
        "got": if let Some(Reply::Gave(value)) = reply { Some(value) } else { None },
        "mistake": failure.and_then(Failure::mistake).map(Mistake::name),
        "error": if let Some(Reply::Crashed(message)) = reply { Some(message) } else { None },
        "repeatable": failure.map(Failure::is_repeatable),
        "problem": checked.report.problem().name(),
        "seed": checked.seed as i64,
        "output": checked.output,
        "line": checked.line,
        "seconds": checked.seconds,
    })
}
