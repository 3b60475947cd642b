//! Results as JSON.

use dungeon_core::{Position, Puzzle, Replay, Solution, Step};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Findings;
use super::wording::measure;

/// What `dungeon solve --json` prints, and a saved Solution begins with.
pub(crate) fn solution(solution: &Solution, best: Option<&Replay>) -> Value {
    let object = json!({
        "problem": solution.puzzle().problem().name(),
        "answer": solution.answer().to_json(),
        "min_health": solution.min_health(),
        "route": best.map(|best| best.route().to_string()),
    });
    with_start(object, solution.puzzle(), best)
}

fn with_start(mut object: Value, puzzle: &Puzzle, route: Option<&Replay>) -> Value {
    if puzzle.starts().len() > 1 {
        object["start"] = json!(route.map(|route| [route.start().row, route.start().col]));
    }
    object
}

pub(crate) fn replay(replay: &Replay) -> Value {
    let object = json!({
        "problem": replay.puzzle().problem().name(),
        "route": replay.route().to_string(),
        "min_health": replay.min_health(),
        "survived": replay.survived(),
        "reached_goal": replay.reached_goal(),
    });
    with_start(object, replay.puzzle(), Some(replay))
}

/// A finding that cannot be settled is `null`, and is listed under `unsettled`.
pub(crate) fn audit(findings: &Findings) -> Value {
    let pair = |at: &Position| [at.row, at.col];
    let shortest = findings.shortest;
    json!({
        "health": findings.audit.health(),
        "route": shortest.map(|shortest| shortest.route().to_string()),
        "start": shortest.map(|shortest| pair(&shortest.start())),
        "par": shortest.map(Replay::length),
        "orders": findings.orders,
        "idle": findings.idle.map(|idle| idle.iter().map(pair).collect::<Vec<_>>()),
        "skippable": findings.skippable,
        "pitfalls": findings.pitfalls,
        "unsettled": findings.unsettled(),
    })
}

/// An object, and last in it the steps of a route, which are too many to hold at once.
#[derive(Serialize)]
pub(crate) struct WithSteps<'a> {
    #[serde(flatten)]
    pub(crate) head: Value,
    #[serde(serialize_with = "steps")]
    pub(crate) steps: Option<&'a Replay>,
}

fn steps<S: Serializer>(replay: &Option<&Replay>, out: S) -> Result<S::Ok, S::Error> {
    let Some(replay) = replay else { return out.serialize_none() };
    out.collect_seq(each_step(replay))
}

/// With the knight's `items`, where the puzzle has any.
pub(crate) fn each_step(replay: &Replay) -> impl Iterator<Item = Value> {
    let has_items = replay
        .puzzle()
        .objects()
        .iter()
        .any(|object| !object.gives.is_empty() || object.toggles.is_some());
    replay.holdings().map(move |(entered, items)| {
        let mut step = step(replay.puzzle(), entered);
        if has_items {
            step["items"] = json!(*items);
        }
        step
    })
}

fn step(puzzle: &Puzzle, step: Step) -> Value {
    json!({
        "row": step.position().row,
        "col": step.position().col,
        "cell": step.cell().number(),
        measure(puzzle): step.after(),
    })
}
