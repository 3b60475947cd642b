//! Results as JSON.

use dungeon_core::{Audit, Position, Puzzle, Replay, Solution, Step};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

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

pub(crate) fn audit(audit: &Audit) -> Value {
    let (shortest, pair) = (audit.shortest(), |at: &Position| [at.row, at.col]);
    json!({
        "health": audit.health(),
        "route": shortest.route().to_string(),
        "start": pair(&shortest.start()),
        "par": audit.par(),
        "orders": audit.orders(),
        "idle": Vec::from_iter(audit.idle().iter().map(pair)),
        "skippable": audit.skippable(),
        "pitfalls": audit.pitfalls(),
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
