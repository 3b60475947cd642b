//! Results as JSON.

use dungeon_core::{Puzzle, Replay, Solution, Step};
use serde_json::{Value, json};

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
    let at = step.position();
    json!({ "row": at.row, "col": at.col, "cell": step.cell().number(), super::wording::measure(puzzle): step.after() })
}
