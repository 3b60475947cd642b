//! The sentences that text, pictures and pages have in common.

use super::text::visible;

use dungeon_core::{
    Answer, Change, Move, MoveSet, Moves, Places, Position, Puzzle, Replay, Rule, Solution, Step,
    counted, listed,
};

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
    headed(puzzle, |setting| match (setting, setting.rule()) {
        (Change::Starts(starts), _) => format!("from {}", any_of(starts)),
        (Change::Goals(goals), _) => format!("to {}", any_of(goals)),
        (_, Some(Rule::Moves(Some(Moves::Four)))) => "moving in four directions".to_owned(),
        (_, Some(Rule::Moves(Some(Moves::Eight)))) => "moving in eight directions".to_owned(),
        (_, Some(Rule::Moves(_) | Rule::MoveSet(_))) => {
            format!(
                "moving {}{}",
                directions(puzzle.move_set().steps()),
                if may_wait(puzzle) { ", or waiting" } else { "" }
            )
        }
        (_, Some(Rule::Health(Some(health)))) => format!("starting with {health} health"),
        (_, Some(Rule::Floor(Some(floor)))) => format!("health never below {floor}"),
        (_, Some(Rule::MaxHealth(Some(cap)))) => format!("health never above {cap}"),
        (_, Some(Rule::MaxMoves(Some(most)))) => format!("at most {}", counted(most, "move")),
        (_, Some(Rule::MoveCost(Some(cost)))) => format!("each move costs {cost}"),
        (_, Some(Rule::Period(Some(period)))) => {
            format!("in rounds of {}", counted(period, "beat"))
        }
        (_, Some(Rule::Start(Some(at)))) => format!("from {at}"),
        (_, Some(Rule::Goal(Some(at)))) => format!("to {at}"),
        _ => as_typed(setting),
    })
}

pub(crate) fn may_wait(puzzle: &Puzzle) -> bool {
    puzzle.move_set().contains(Move::Wait)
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
pub(crate) fn deed(by: Move) -> String {
    if by == Move::Wait { "wait".to_owned() } else { format!("go {}", direction(by)) }
}

/// Such as "right, down or down-right".
pub(crate) fn directions(moves: MoveSet) -> String {
    let all = Vec::from_iter(moves.iter().map(direction)).join(", ");
    all.rsplit_once(", ").map_or(all.clone(), |(others, last)| format!("{others} or {last}"))
}

fn as_typed(setting: &Change) -> String {
    let (key, value) = setting.to_json();
    match setting {
        Change::Rule(Rule::Start(Some(at)) | Rule::Goal(Some(at))) => format!("{key} {at}"),
        Change::Starts(Places::List(list)) | Change::Goals(Places::List(list)) => {
            counted(list.len(), key)
        }
        _ => format!("{key} {}", value.to_string().replace(['"', '[', ']'], "")),
    }
}

fn headed(puzzle: &Puzzle, word: impl Fn(&Change) -> String) -> String {
    let name = puzzle
        .name()
        .map(|name| format!("{}: ", name.replace(char::is_control, " ")))
        .unwrap_or_default();
    let (problem, grid) = (puzzle.problem().title(), puzzle.grid());
    let rules = puzzle
        .settings()
        .filter(|setting| !matches!(setting, Change::Objects(_)) && !setting.is_wording());
    let rules: String = rules.map(|setting| format!(", {}", word(&setting))).collect();
    format!("{name}{problem}, {}×{}{rules}", grid.rows(), grid.cols())
}

/// Why a door is shut to the knight.
pub(crate) fn lack(knight: &Replay, door: Position) -> String {
    let asked = knight
        .puzzle()
        .object_at(door)
        .into_iter()
        .flat_map(|door| door.needs.iter().chain(&door.takes));
    let lacked = asked.filter(|&(item, count)| knight.items().get(item) < Some(count));
    format!("it asks for {}", listed(&lacked.map(|(item, &count)| (item.clone(), count)).collect()))
}

/// Each change of what the knight holds, such as "key at [1, 5]", or the first and last of more than `most`.
pub(crate) fn holdings(replay: &Replay, most: usize) -> Vec<String> {
    if replay.puzzle().objects().is_empty() {
        return Vec::new();
    }
    let count = replay.steps_alive().filter(Step::trades).count();
    let mut changes = replay.holdings().filter(|(step, _)| step.trades()).enumerate();
    let change = |wanted: Option<usize>| {
        let found = wanted.and_then(|wanted| changes.find(|&(index, _)| index == wanted));
        found.map_or("…".to_owned(), |(_, (step, items))| {
            format!("{} at {}", listed(&items), step.position())
        })
    };
    visible(count, most).into_iter().map(change).collect()
}

/// Where a route turns straight back or jumps, in order, which arrows alone would leave unclear.
pub(crate) fn turns(replay: &Replay) -> Vec<(Position, &'static str)> {
    let (mut turns, mut last) = (Vec::new(), [None; 2]);
    for step in replay.steps().filter(|step| step.arrival() != Some(Move::Wait)) {
        let deed = if step.is_teleport() {
            Some("jumps")
        } else {
            (last[0] == Some(step.position())).then_some("turns back")
        };
        turns.extend(last[1].zip(deed));
        last = [last[1].filter(|_| !step.is_teleport()), Some(step.position())];
    }
    turns
}

/// Why a puzzle that has no route has none, where that is simple.
pub(crate) fn obstacle(solution: &Solution, best: Option<&Replay>) -> Option<String> {
    let lacks_route = best.is_none() && !solution.puzzle().problem().counts_routes();
    lacks_route.then(|| solution.puzzle().obstacle())?.map(|why| format!("Why: {why}."))
}

/// The [`verdict`] for the same readers.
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
        (Answer::Enough(false), Some(need), _) => format!("false, it takes {need} health"),
        (_, Some(need), _) => format!("needs {need} health"),
        (count, _, true) => counted(count, "route"),
        (total, ..) => format!("the least total is {total}"),
    }
}

/// How a route fares, to follow "this route".
pub(crate) fn fate(replay: &Replay) -> String {
    let fate = match (replay.min_health(), replay.puzzle().health()) {
        (Some(need), Some(_)) if replay.survived() => format!("survives (it needs {need} health)"),
        (Some(need), Some(_)) => format!("dies (it needs {need} health)"),
        (Some(need), None) => format!("needs {need} health"),
        (None, _) if replay.total().is_none() => {
            "dies on any health that the cap allows".to_owned()
        }
        (None, _) => format!("totals {}", replay.total().unwrap_or(0)),
    };
    if replay.reached_goal() { fate } else { format!("{fate} and stops short of the goal") }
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
    let (any_start, any_goal) = (any(puzzle.starts()), any(puzzle.goals()));
    format!(
        "Go from {any_start}START to {any_goal}GOAL, {}.{walls} {} {question}",
        pace(puzzle),
        effects(puzzle, Audience::Designer)
    )
}

/// The rules alone.
pub(crate) fn rules(puzzle: &Puzzle) -> String {
    format!("Go {}. {}", pace(puzzle), effects(puzzle, Audience::Player))
}

fn pace(puzzle: &Puzzle) -> String {
    let steps = puzzle.move_set().steps();
    let wait = if may_wait(puzzle) { ", or wait a move" } else { "" };
    let moves = match steps.kind() {
        Moves::Four => "one cell up, down, left or right".to_owned(),
        Moves::Eight => "one cell in any of eight directions".to_owned(),
        _ => format!("one cell {}", directions(steps)),
    };
    let limit =
        puzzle.max_moves().map(|most| format!(", in at most {most} moves")).unwrap_or_default();
    format!("{moves} at a time{wait}{limit}")
}

fn effects(puzzle: &Puzzle, audience: Audience) -> String {
    let beats = |period| match audience {
        Audience::Designer => format!("Move n is on beat n mod {period}."),
        Audience::Player => {
            "Each tile shows what it would do in your next move, and its dots the moves to come."
                .to_owned()
        }
    };
    let sentences = [
        Some(puzzle.problem().cell_rule().to_owned()),
        (puzzle.can_loop() && puzzle.problem().has_potions())
            .then(|| "A positive one counts only the first time.".to_owned()),
        (puzzle.move_cost() > 0).then(|| format!("Each move first costs {}.", puzzle.move_cost())),
        puzzle.max_health().map(|cap| format!("Health never rises above {cap}.")),
        puzzle.period().map(beats),
        (!puzzle.objects().is_empty() && audience == Audience::Designer)
            .then(|| "Symbols are explained below; each gives and takes only once.".to_owned()),
        puzzle.floor().map(|floor| format!("Health must never fall below {floor}.")),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}
