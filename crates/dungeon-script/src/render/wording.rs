//! The sentences that text, pictures and pages have in common.

use dungeon_core::{
    Answer, Items, Move, Moves, Places, Position, Puzzle, Replay, Rule, Solution, Step, counted,
    listed,
};

use super::elision::elided;

/// Who reads the rules. A player sees the board, and has no use for a beat's number or a legend.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Designer,
    Player,
}

/// Such as "Safe Walk, 2×3, max_moves 4": the rules as they are typed.
pub(crate) fn heading(puzzle: &Puzzle) -> String {
    headed(puzzle, as_typed)
}

/// Such as "Safe Walk, 2×3, at most 4 moves", for readers who have never typed a rule.
pub(crate) fn title(puzzle: &Puzzle) -> String {
    headed(puzzle, in_words)
}

fn in_words(rule: &Rule) -> String {
    match rule {
        Rule::Start(Some(at)) => format!("from {at}"),
        Rule::Goal(Some(at)) => format!("to {at}"),
        Rule::Starts(starts) => format!("from {}", any_of(starts)),
        Rule::Goals(goals) => format!("to {}", any_of(goals)),
        Rule::Moves(Some(Moves::FOUR)) => "moving in four directions".to_owned(),
        Rule::Moves(Some(Moves::EIGHT)) => "moving in eight directions".to_owned(),
        Rule::Moves(Some(moves)) => {
            let waiting = if moves.contains(Move::Wait) { ", or waiting" } else { "" };
            format!("moving {}{waiting}", directions(moves.steps()))
        }
        Rule::Health(Some(health)) => format!("starting with {health} health"),
        Rule::Floor(Some(floor)) => format!("health never below {floor}"),
        Rule::MaxHealth(Some(cap)) => format!("health never above {cap}"),
        Rule::MaxMoves(Some(most)) => format!("at most {}", counted(most, "move")),
        Rule::MoveCost(Some(cost)) => format!("each move costs {cost}"),
        Rule::Period(Some(period)) => format!("in rounds of {}", counted(period, "beat")),
        _ => as_typed(rule),
    }
}

pub(crate) fn may_wait(puzzle: &Puzzle) -> bool {
    puzzle.moves().contains(Move::Wait)
}

fn any_of(places: &Places) -> String {
    match places {
        Places::List(list) => format!("any of {} cells", list.len()),
        _ => format!("the {} edge", places.edge().unwrap_or_default()),
    }
}

/// Such as "down-right".
pub(crate) fn direction(by: Move) -> String {
    let (rows, cols) = by.offset();
    let words =
        [["up", "", "down"][(rows + 1) as usize], ["left", "", "right"][(cols + 1) as usize]];
    words.join("-").trim_matches('-').to_owned()
}

/// Such as "go down", or "wait".
pub(crate) fn action(by: Move) -> String {
    if by == Move::Wait { "wait".to_owned() } else { format!("go {}", direction(by)) }
}

/// Such as "right, down or down-right".
pub(crate) fn directions(moves: Moves) -> String {
    let all = moves.iter().map(direction).collect::<Vec<_>>().join(", ");
    all.rsplit_once(", ").map_or(all.clone(), |(others, last)| format!("{others} or {last}"))
}

fn as_typed(setting: &Rule) -> String {
    let (key, value) = setting.to_json();
    match setting {
        Rule::Start(Some(at)) | Rule::Goal(Some(at)) => format!("{key} {at}"),
        Rule::Starts(Places::List(list)) | Rule::Goals(Places::List(list)) => {
            counted(list.len(), key)
        }
        _ => format!("{key} {}", value.to_string().replace(['"', '[', ']'], "")),
    }
}

fn headed(puzzle: &Puzzle, word: impl Fn(&Rule) -> String) -> String {
    let name = puzzle
        .name()
        .map(|name| format!("{}: ", name.replace(char::is_control, " ")))
        .unwrap_or_default();
    let problem = puzzle.problem().title();
    let grid = puzzle.grid();
    let rules = puzzle
        .settings()
        .filter(|setting| !matches!(setting, Rule::Objects(_)) && !setting.is_wording());
    let rules: String = rules.map(|setting| format!(", {}", word(&setting))).collect();
    format!("{name}{problem}, {}×{}{rules}", grid.rows(), grid.cols())
}

/// Why a door is shut to the knight.
pub(crate) fn missing_items(knight: &Replay, door: Position) -> String {
    let mut missing = Items::new();
    if let Some(door) = knight.puzzle().object_at(door) {
        for (item, count) in door.needs.iter().chain(&door.takes) {
            if knight.items().get(item) < Some(count) {
                missing.insert(item.clone(), *count);
            }
        }
    }
    format!("it asks for {}", listed(&missing))
}

/// Each change of what the knight holds, such as "key at [1, 5]", or the first and last of more
/// than `most`.
pub(crate) fn holdings(replay: &Replay, most: usize) -> Vec<String> {
    if replay.puzzle().objects().is_empty() {
        return Vec::new();
    }
    let count = replay.steps_alive().filter(Step::trades).count();
    let changes = replay.holdings().filter(|(step, _)| step.trades());
    elided(changes, count, most, |(step, items)| {
        format!("{} at {}", listed(&items), step.position())
    })
}

/// Where a route turns straight back or jumps, in order, which arrows alone would leave unclear.
pub(crate) fn turns(replay: &Replay) -> Vec<(Position, &'static str)> {
    let mut turns = Vec::new();
    let mut previous = None;
    let mut before_previous = None;
    for step in replay.steps().filter(|step| step.arrival() != Some(Move::Wait)) {
        if let Some(previous) = previous {
            if step.is_teleport() {
                turns.push((previous, "jumps"));
            } else if before_previous == Some(step.position()) {
                turns.push((previous, "turns back"));
            }
        }
        before_previous = if step.is_teleport() { None } else { previous };
        previous = Some(step.position());
    }
    turns
}

/// Why a puzzle that has no route has none, where that is simple.
pub(crate) fn obstacle(solution: &Solution, best: Option<&Replay>) -> Option<String> {
    let lacks_route = best.is_none() && !solution.puzzle().problem().counts_routes();
    lacks_route.then(|| solution.puzzle().obstacle())?.map(|why| format!("Why: {why}."))
}

/// The [`verdict`] with "Yes" and "No", for readers who do not program.
pub(crate) fn plain_verdict(solution: &Solution) -> String {
    verdict(solution).replacen("true,", "Yes,", 1).replacen("false,", "No,", 1)
}

/// The answer, in words.
pub(crate) fn verdict(solution: &Solution) -> String {
    match (solution.answer(), solution.min_health(), solution.puzzle().problem().counts_routes()) {
        (Answer::NoRoute, ..) => "no route reaches the goal".to_owned(),
        (Answer::Enough(_), None, _) => "false, no route reaches the goal".to_owned(),
        (Answer::Enough(true), Some(need), _) => {
            format!("true, it is enough (the least is {need})")
        }
        (Answer::Enough(false), Some(need), _) => format!("false, it needs {need} health"),
        (_, Some(need), _) => format!("needs {need} health"),
        (count, _, true) => counted(count, "route"),
        (total, ..) => format!("the least total is {total}"),
    }
}

/// How a route fares, to follow "this route".
pub(crate) fn outcome(replay: &Replay) -> String {
    let outcome = match (replay.min_health(), replay.puzzle().health()) {
        (Some(need), Some(_)) if replay.survived() => format!("survives (it needs {need} health)"),
        (Some(need), Some(_)) => format!("dies (it needs {need} health)"),
        (Some(need), None) => format!("needs {need} health"),
        (None, _) if replay.total().is_none() => {
            "dies on any health that the cap allows".to_owned()
        }
        (None, _) => format!("totals {}", replay.total().unwrap_or(0)),
    };
    if replay.reached_goal() { outcome } else { format!("{outcome} and stops short of the goal") }
}

/// Where the knight dies, if he does.
pub(crate) fn grave(replay: &Replay) -> Option<Position> {
    replay.steps().nth(replay.fatal_step()?).map(|step| step.position())
}

pub(crate) fn death(replay: &Replay) -> Option<String> {
    grave(replay).map(|at| format!("he dies at {at}"))
}

/// What is counted along a route.
pub(crate) fn measure(puzzle: &Puzzle) -> &'static str {
    if puzzle.problem().has_health() { "health" } else { "total" }
}

/// The rules and the question, for someone who has not met the puzzle.
pub(crate) fn task(puzzle: &Puzzle) -> String {
    let any = |ends: Vec<_>| if ends.len() > 1 { "any " } else { "" };
    let question = match (puzzle.floor(), puzzle.health()) {
        (Some(_), Some(health)) => format!("Is {health} enough to start with?"),
        (Some(_), None) => "What is the least that you can start with?".to_owned(),
        (None, _) if puzzle.problem().counts_routes() => "How many routes are there?".to_owned(),
        (None, _) => "What is the least total?".to_owned(),
    };
    let walls =
        puzzle.grid().positions(|cell| cell.is_wall()).next().map_or("", |_| " A # is a wall.");
    let any_start = any(puzzle.starts());
    let any_goal = any(puzzle.goals());
    format!(
        "Go from {any_start}START to {any_goal}GOAL, {}.{walls} {} {question}",
        movement(puzzle),
        effects(puzzle, Audience::Designer)
    )
}

/// The rules alone.
pub(crate) fn rules(puzzle: &Puzzle) -> String {
    format!("Go {}. {}", movement(puzzle), effects(puzzle, Audience::Player))
}

fn movement(puzzle: &Puzzle) -> String {
    let steps = puzzle.moves().steps();
    let wait = if may_wait(puzzle) { ", or wait a move" } else { "" };
    let moves = match steps {
        Moves::FOUR => "one cell up, down, left or right".to_owned(),
        Moves::EIGHT => "one cell in any of eight directions".to_owned(),
        _ => format!("one cell {}", directions(steps)),
    };
    let limit =
        puzzle.max_moves().map(|most| format!(", in at most {most} moves")).unwrap_or_default();
    format!("{moves} at a time{wait}{limit}")
}

fn effects(puzzle: &Puzzle, audience: Audience) -> String {
    let mut sentences = vec![puzzle.problem().cell_rule().to_owned()];
    if puzzle.can_loop() && puzzle.problem().has_potions() {
        sentences.push("A positive one counts only the first time.".to_owned());
    }
    if puzzle.move_cost() > 0 {
        sentences.push(format!("Each move first costs {}.", puzzle.move_cost()));
    }
    if let Some(cap) = puzzle.max_health() {
        sentences.push(format!("Health never rises above {cap}."));
    }
    if let Some(period) = puzzle.period() {
        sentences.push(match audience {
            Audience::Designer => format!("Move n is on beat n mod {period}."),
            Audience::Player => {
                "Each tile shows what it would do in your next move, and its dots the moves to \
             come."
                    .to_owned()
            }
        });
    }
    if !puzzle.objects().is_empty() && audience == Audience::Designer {
        sentences.push("Symbols are explained below; each gives and takes only once.".to_owned());
    }
    if let Some(floor) = puzzle.floor() {
        sentences.push(format!("Health must never fall below {floor}."));
    }
    sentences.join(" ")
}
