//! The sentences that text, pictures and pages have in common.

use std::collections::BTreeMap;

use dungeon_core::{
    Answer, Change, Items, Move, MoveSet, Moves, Object, Places, Position, Puzzle, Replay, Rule,
    Solution, Step, counted, listed,
};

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
            format!("moving {}", directions(puzzle.move_set()))
        }
        (_, Some(Rule::Health(Some(health)))) => format!("starting with {health} health"),
        (_, Some(Rule::Floor(Some(floor)))) => format!("health never below {floor}"),
        (_, Some(Rule::MaxHealth(Some(cap)))) => format!("health never above {cap}"),
        (_, Some(Rule::MaxMoves(Some(most)))) => format!("at most {}", counted(most, "move")),
        (_, Some(Rule::MoveCost(Some(cost)))) => format!("each move costs {cost}"),
        (_, Some(Rule::Start(Some(at)))) => format!("from {at}"),
        (_, Some(Rule::Goal(Some(at)))) => format!("to {at}"),
        _ => as_typed(setting),
    })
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
        .filter(|setting| !matches!(setting, Change::Objects(_) | Change::Name(_)));
    let rules: String = rules.map(|setting| format!(", {}", word(&setting))).collect();
    format!("{name}{problem}, {}×{}{rules}", grid.rows(), grid.cols())
}

/// An object's own symbol, or else one that suits it.
pub(crate) fn symbol(object: &Object) -> char {
    let initial =
        |items: &Items| items.keys().next()?.chars().next().filter(char::is_ascii_alphabetic);
    let one_way =
        object.exits.and_then(|exits| exits.iter().next().filter(|_| exits.iter().count() == 1));
    (object.symbol)
        .or(object.to.map(|_| 'T'))
        .or(object.is_door().then_some('D'))
        .or(initial(&object.gives).map(|letter| letter.to_ascii_lowercase()))
        .or(one_way.map(Move::arrow))
        .unwrap_or('*')
}

/// A line on each kind of object.
pub(crate) fn legend(puzzle: &Puzzle) -> Vec<String> {
    const MOST_LINES: usize = 24;
    let mut kinds: BTreeMap<(char, String), Vec<Position>> = BTreeMap::new();
    for object in puzzle.objects() {
        let trades = [("needs", &object.needs), ("takes", &object.takes), ("gives", &object.gives)];
        let trades = trades.into_iter().filter(|(_, items)| !items.is_empty());
        let deeds = (trades.map(|(verb, items)| format!("{verb} {}", listed(items))))
            .chain(object.to.map(|to| format!("teleports to {to}")))
            .chain(object.exits.map(|exits| format!("is one-way: {}", directions(exits))));
        kinds
            .entry((symbol(object), Vec::from_iter(deeds).join("; ")))
            .or_default()
            .push(object.at);
    }
    let line = |((symbol, deeds), places): (&(char, String), &Vec<Position>)| {
        // One symbol may stand for several kinds, such as the two ends of a teleporter.
        let is_shared = kinds.keys().filter(|(other, _)| other == symbol).count() > 1;
        let more = if places.len() > 1 { " and elsewhere" } else { "" };
        let place = if is_shared { format!("at {}{more} ", places[0]) } else { String::new() };
        format!("{symbol}  {place}{}", if deeds.is_empty() { "does nothing" } else { deeds })
    };
    let rest = (kinds.len() > MOST_LINES)
        .then(|| format!("… and {} more kinds", kinds.len() - MOST_LINES));
    kinds.iter().take(MOST_LINES).map(line).chain(rest).collect()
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

/// Each change of what the knight holds, such as "key at [1, 5] → nothing at [2, 7]".
pub(crate) fn holdings(replay: &Replay) -> Vec<String> {
    let (mut held, has_objects) = (Items::new(), !replay.puzzle().objects().is_empty());
    let change = |(step, items): (Step, Items)| {
        (items != std::mem::replace(&mut held, items.clone()))
            .then(|| format!("{} at {}", listed(&items), step.position()))
    };
    replay
        .steps_alive()
        .zip(replay.items_along())
        .take_while(|_| has_objects)
        .filter_map(change)
        .collect()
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
        effects(puzzle)
    )
}

/// The rules alone.
pub(crate) fn rules(puzzle: &Puzzle) -> String {
    format!("Go {}. {}", pace(puzzle), effects(puzzle))
}

fn pace(puzzle: &Puzzle) -> String {
    let moves = match puzzle.moves() {
        Moves::Four => "one cell up, down, left or right".to_owned(),
        Moves::Eight => "one cell in any of eight directions".to_owned(),
        _ => format!("one cell {}", directions(puzzle.move_set())),
    };
    let limit =
        puzzle.max_moves().map(|most| format!(", in at most {most} moves")).unwrap_or_default();
    format!("{moves} at a time{limit}")
}

fn effects(puzzle: &Puzzle) -> String {
    let sentences = [
        Some(puzzle.problem().cell_rule().to_owned()),
        (puzzle.can_loop() && puzzle.problem().has_potions())
            .then(|| "A positive one counts only the first time.".to_owned()),
        (puzzle.move_cost() > 0).then(|| format!("Each move first costs {}.", puzzle.move_cost())),
        puzzle.max_health().map(|cap| format!("Health never rises above {cap}.")),
        (!puzzle.objects().is_empty())
            .then(|| "Symbols are explained below; each gives and takes only once.".to_owned()),
        puzzle.floor().map(|floor| format!("Health must never fall below {floor}.")),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}
