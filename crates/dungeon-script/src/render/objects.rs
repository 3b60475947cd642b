//! What objects do, in words.

use std::collections::BTreeMap;

use dungeon_core::{Carry, Case, Cell, Object, Position, Puzzle, counted, listed};

use super::wording::{direction, directions};

/// A player sees the board, and has no use for a position or a beat's number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Designer,
    Player,
}

/// A line on each kind of object.
pub(crate) fn legend(puzzle: &Puzzle) -> Vec<String> {
    const MOST_LINES: usize = 24;
    let mut kinds: BTreeMap<(char, String), Vec<Position>> = BTreeMap::new();
    for object in puzzle.objects() {
        let name =
            Vec::from_iter(object.looks.icon.iter().chain(&object.looks.label).cloned()).join(" ");
        let deeds = deeds(puzzle, object, Audience::Designer);
        let words =
            Vec::from_iter([name, deeds].into_iter().filter(|words| !words.is_empty())).join(": ");
        kinds
            .entry((puzzle.symbol_at(object.at).unwrap_or(' '), words))
            .or_default()
            .push(object.at);
    }
    let line = |((symbol, words), places): (&(char, String), &Vec<Position>)| {
        // One symbol may stand for several kinds, such as the two ends of a teleporter.
        let is_shared = kinds.keys().filter(|(other, _)| other == symbol).count() > 1;
        let more = if places.len() > 1 { " and elsewhere" } else { "" };
        let place = if is_shared { format!("at {}{more} ", places[0]) } else { String::new() };
        format!("{symbol}  {place}{}", if words.is_empty() { "does nothing" } else { words })
    };
    let rest = (kinds.len() > MOST_LINES)
        .then(|| format!("… and {} more kinds", kinds.len() - MOST_LINES));
    kinds.iter().take(MOST_LINES).map(line).chain(rest).collect()
}

/// Such as "needs key; gives 2 coin". The grid's number is left to the drawing, unless a case hides it.
pub(crate) fn deeds(puzzle: &Puzzle, object: &Object, audience: Audience) -> String {
    let own = (!object.when.is_empty())
        .then(|| format!("else {}", effect(puzzle, puzzle.grid()[object.at])));
    let cases = object.when.iter().map(|case| {
        format!("{} {}", effect(puzzle, case.cell), conditions(puzzle, case, audience))
    });
    let cases = Vec::from_iter(cases.chain(own.filter(|_| puzzle.grid()[object.at] != Cell::ZERO)))
        .join(", ");
    let trades = [("needs", &object.needs), ("takes", &object.takes), ("gives", &object.gives)];
    let trades = trades.into_iter().filter(|(_, items)| !items.is_empty());
    let others = [
        object.toggles.as_ref().map(|item| format!("switches {item} on and off")),
        object.to.map(|to| match audience {
            Audience::Designer => format!("teleports to {to}"),
            Audience::Player => "teleports to the same mark".to_owned(),
        }),
        object.carries.map(|carry| match carry {
            Carry::Toward(by) => format!("carries {}", direction(by)),
            _ => "carries onward".to_owned(),
        }),
        object.exits.map(|exits| format!("is one-way: {}", directions(exits))),
        object.becomes.map(|cell| match cell {
            Cell::ZERO => "is gone after one visit".to_owned(),
            _ => format!("{} after one visit", effect(puzzle, cell)),
        }),
    ];
    let all = (!cases.is_empty()).then_some(cases).into_iter();
    let all = all.chain(trades.map(|(verb, items)| format!("{verb} {}", listed(items))));
    Vec::from_iter(all.chain(others.into_iter().flatten())).join("; ")
}

/// Such as "hurts 3".
fn effect(puzzle: &Puzzle, cell: Cell) -> String {
    match cell.number() {
        None => "is a wall".to_owned(),
        Some(number) if !puzzle.problem().has_health() => format!("costs {number}"),
        Some(0) => "is harmless".to_owned(),
        Some(number @ 1..) if puzzle.problem().has_potions() => format!("heals {number}"),
        Some(number) => format!("hurts {}", number.abs()),
    }
}

fn conditions(puzzle: &Puzzle, case: &Case, audience: Audience) -> String {
    let beats = case.beats.as_ref().map(|beats| match beats.len() {
        count @ 1..=8 if audience == Audience::Designer => {
            let list = Vec::from_iter(beats.iter().map(u32::to_string)).join(" or ");
            format!("on beat{} {list}", if count == 1 { "" } else { "s" })
        }
        count => format!("on {} in every {}", counted(count, "move"), puzzle.period().unwrap_or(1)),
    });
    let all = [
        (!case.has.is_empty()).then(|| format!("with {}", listed(&case.has))),
        beats,
        case.by.map(|ways| format!("going {}", directions(ways))),
    ];
    all.into_iter()
        .flatten()
        .reduce(|all, one| format!("{all} {one}"))
        .unwrap_or("always".to_owned())
}
