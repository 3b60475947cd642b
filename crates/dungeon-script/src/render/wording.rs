//! The sentences that text, pictures and pages have in common.

use dungeon_core::{Answer, Moves, Puzzle, Replay, Rule, Solution, counted};

/// Such as "Safe Walk, 2×3, max_moves 4": the rules as they are typed.
pub(super) fn heading(puzzle: &Puzzle) -> String {
    headed(puzzle, as_typed)
}

/// Such as "Safe Walk, 2×3, at most 4 moves", for readers who have never typed a rule.
pub(super) fn title(puzzle: &Puzzle) -> String {
    headed(puzzle, |rule| match rule {
        Rule::Moves(Some(Moves::Four)) => "moving in four directions".to_owned(),
        Rule::Moves(Some(Moves::RightDown)) => "moving right or down".to_owned(),
        Rule::Health(Some(health)) => format!("starting with {health} health"),
        Rule::Floor(Some(floor)) => format!("health never below {floor}"),
        Rule::MaxMoves(Some(most)) => format!("at most {}", counted(most, "move")),
        Rule::Start(Some(at)) => format!("from {at}"),
        Rule::Goal(Some(at)) => format!("to {at}"),
        _ => as_typed(rule),
    })
}

fn as_typed(rule: Rule) -> String {
    match (rule, rule.to_json()) {
        (Rule::Start(Some(at)) | Rule::Goal(Some(at)), (key, _)) => format!("{key} {at}"),
        (_, (key, value)) => format!("{key} {}", value.to_string().trim_matches('"')),
    }
}

fn headed(puzzle: &Puzzle, word: impl Fn(Rule) -> String) -> String {
    let size = format!("{}×{}", puzzle.grid().rows(), puzzle.grid().cols());
    let rules = puzzle.rules().settings().map(word);
    let parts: Vec<_> =
        [puzzle.problem().title().to_owned(), size].into_iter().chain(rules).collect();
    parts.join(", ")
}

/// The [`verdict`] for the same readers.
pub(super) fn plain_verdict(solution: &Solution) -> String {
    verdict(solution).replacen("true,", "Yes,", 1).replacen("false,", "No,", 1)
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

/// Where the knight dies, if he does.
pub(super) fn death(replay: &Replay) -> Option<String> {
    let step = replay.steps().nth(replay.fatal_step()?)?;
    Some(format!("he dies at {}", step.position()))
}

/// What is counted along a route.
pub(super) fn measure(puzzle: &Puzzle) -> &'static str {
    if puzzle.problem().has_health() { "health" } else { "total" }
}
