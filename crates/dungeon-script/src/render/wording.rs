//! The sentences that text, pictures and pages have in common.

use dungeon_core::{Answer, Puzzle, Replay, Rule, Solution, counted};

/// Such as "Safe Walk, 2×3, health 2".
pub(super) fn heading(puzzle: &Puzzle) -> String {
    let size = format!("{}×{}", puzzle.grid().rows(), puzzle.grid().cols());
    let rules = puzzle.rules().settings().map(|rule| match (rule, rule.to_json()) {
        (Rule::Start(Some(at)) | Rule::Goal(Some(at)), (key, _)) => format!("{key} {at}"),
        (_, (key, value)) => format!("{key} {}", value.to_string().trim_matches('"')),
    });
    let parts: Vec<_> =
        [puzzle.problem().title().to_owned(), size].into_iter().chain(rules).collect();
    parts.join(", ")
}

/// The answer, in words.
pub(super) fn verdict(solution: &Solution) -> String {
    match (solution.answer(), solution.min_health(), solution.puzzle().problem().counts_routes()) {
        (Answer::NoRoute, ..) => "no route reaches the goal".to_owned(),
        (Answer::Enough(_), None, _) => "false, no route reaches the goal".to_owned(),
        (Answer::Enough(true), Some(need), _) => {
            format!("true, it is enough (the least is {need})")
        }
        (Answer::Enough(false), Some(need), _) => format!("false, it takes {need} health"),
        (_, Some(need), _) => format!("needs {need} health"),
        (count, _, true) => counted(count, "route"),
        (total, ..) => format!("the least total is {total}"),
    }
}

/// How a route fares, to follow "this route".
pub(super) fn fate(replay: &Replay) -> String {
    let fate = match (replay.min_health(), replay.puzzle().health()) {
        (Some(need), Some(_)) if replay.survived() => format!("survives (it needs {need} health)"),
        (Some(need), Some(_)) => format!("dies (it needs {need} health)"),
        (Some(need), None) => format!("needs {need} health"),
        (None, _) => format!("totals {}", replay.total().unwrap_or(0)),
    };
    if replay.reached_goal() { fate } else { format!("{fate} and stops short of the goal") }
}

/// What is counted along a route.
pub(super) fn measure(puzzle: &Puzzle) -> &'static str {
    if puzzle.problem().has_health() { "health" } else { "total" }
}
