//! What objects do, in the words of the rules, for a designer or a reader of a worksheet.

use std::collections::BTreeMap;

use dungeon_core::{Carry, Case, Cell, Object, Position, Puzzle, counted, listed};

use super::wording::{direction, directions};

const MOST_LINES: usize = 24;

/// The most beats of a case that are listed one by one.
const MOST_BEATS: usize = 8;

/// A line for each kind of object, with its symbol.
pub(crate) fn legend(puzzle: &Puzzle) -> Vec<String> {
    let mut kinds: BTreeMap<(char, String), Vec<Position>> = BTreeMap::new();
    for object in puzzle.objects() {
        let symbol = puzzle.symbol_at(object.at).unwrap_or(' ');
        kinds.entry((symbol, description(puzzle, object))).or_default().push(object.at);
    }

    let mut lines = Vec::new();
    for ((symbol, description), places) in kinds.iter().take(MOST_LINES) {
        // One symbol may stand for several kinds, such as the two ends of a teleporter.
        let is_shared = kinds.keys().filter(|(other, _)| other == symbol).count() > 1;
        let more = if places.len() > 1 { " and elsewhere" } else { "" };
        let place = if is_shared { format!("at {}{more} ", places[0]) } else { String::new() };
        let description = if description.is_empty() { "does nothing" } else { description };
        lines.push(format!("{symbol}  {place}{description}"));
    }
    if kinds.len() > MOST_LINES {
        lines.push(format!("… and {} more kinds", kinds.len() - MOST_LINES));
    }
    lines
}

/// The object's icon and label, and then what it does.
fn description(puzzle: &Puzzle, object: &Object) -> String {
    let names: Vec<&str> = [&object.looks.icon, &object.looks.label]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect();
    let mut parts = vec![names.join(" "), behaviour(puzzle, object)];
    parts.retain(|part| !part.is_empty());
    parts.join(": ")
}

/// Such as "needs key; gives 2 coin". The grid's number is left to the drawing, unless a case hides
/// it.
fn behaviour(puzzle: &Puzzle, object: &Object) -> String {
    let mut facts = Vec::new();
    if !object.when.is_empty() {
        facts.push(cases(puzzle, object));
    }
    for (verb, items) in
        [("needs", &object.needs), ("takes", &object.takes), ("gives", &object.gives)]
    {
        if !items.is_empty() {
            facts.push(format!("{verb} {}", listed(items)));
        }
    }
    if let Some(item) = &object.toggles {
        facts.push(format!("switches {item} on and off"));
    }
    if let Some(to) = object.to {
        facts.push(format!("teleports to {to}"));
    }
    match object.carries {
        Some(Carry::Toward(by)) => facts.push(format!("carries {}", direction(by))),
        Some(_) => facts.push("carries onward".to_owned()),
        None => {}
    }
    if let Some(exits) = object.exits {
        facts.push(format!("is one-way: {}", directions(exits)));
    }
    match object.becomes {
        Some(Cell::ZERO) => facts.push("is gone after one visit".to_owned()),
        Some(cell) => facts.push(format!("{} after one visit", effect(puzzle, cell))),
        None => {}
    }
    facts.join("; ")
}

fn cases(puzzle: &Puzzle, object: &Object) -> String {
    let mut cases = Vec::new();
    for case in &object.when {
        cases.push(format!("{} {}", effect(puzzle, case.cell), conditions(puzzle, case)));
    }
    let own = puzzle.grid()[object.at];
    if own != Cell::ZERO {
        cases.push(format!("else {}", effect(puzzle, own)));
    }
    cases.join(", ")
}

/// What a cell does, such as "hurts 3".
pub(crate) fn effect(puzzle: &Puzzle, cell: Cell) -> String {
    match cell.number() {
        None => "is a wall".to_owned(),
        Some(number) if !puzzle.problem().has_health() => format!("costs {number}"),
        Some(0) => "is harmless".to_owned(),
        Some(number @ 1..) if puzzle.problem().has_potions() => format!("heals {number}"),
        Some(number) => format!("hurts {}", number.abs()),
    }
}

fn conditions(puzzle: &Puzzle, case: &Case) -> String {
    let mut conditions = Vec::new();
    if !case.has.is_empty() {
        conditions.push(format!("with {}", listed(&case.has)));
    }
    if let Some(beats) = &case.beats {
        conditions.push(if (1..=MOST_BEATS).contains(&beats.len()) {
            let numbers: Vec<String> = beats.iter().map(u32::to_string).collect();
            let noun = if beats.len() == 1 { "beat" } else { "beats" };
            format!("on {noun} {}", numbers.join(" or "))
        } else {
            let period = puzzle.period().unwrap_or(1);
            format!("on {} in every {period}", counted(beats.len(), "move"))
        });
    }
    if let Some(ways) = case.by {
        conditions.push(format!("going {}", directions(ways)));
    }
    if conditions.is_empty() { "always".to_owned() } else { conditions.join(" ") }
}
