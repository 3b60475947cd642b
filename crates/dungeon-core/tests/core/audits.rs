//! Audits and hints against a brute force.

use std::collections::{BTreeSet, HashSet};

use dungeon_core::{AuditError, Never, Position, Puzzle, Rule};
use serde_json::{Value, json};

use crate::level_walker::{Level, Place, Walker};
use crate::levels::{levels, levels_that_change};
use crate::puzzle;

fn place(at: Position) -> Place {
    (at.row as i64, at.col as i64)
}

fn par(level: &Level, health: i64) -> Option<usize> {
    level.arrivals(health, true).first().map(|&(moves, _)| moves)
}

fn orders(level: &Level, health: i64) -> usize {
    let mut seen = HashSet::new();
    let mut orders = HashSet::new();
    let mut open: Vec<_> =
        level.beginners(health).into_iter().map(|walker| (walker, Vec::new())).collect();
    while let Some((mut walker, mut order)) = open.pop().filter(|_| orders.len() < 100) {
        for at in std::mem::take(&mut walker.trail) {
            order.extend((level.is_spent_once(at) && !order.contains(&at)).then_some(at));
        }
        if level.goal.contains(&walker.at) {
            orders.insert(order);
        } else if seen.insert((walker.clone(), order.clone())) {
            open.extend(level.onward(&walker).into_iter().map(|next| (next, order.clone())));
        }
    }
    orders.len()
}

fn floored(level: &Value, at: Position) -> Level {
    let mut level = level.clone();
    level["grid"][at.row][at.col] = json!(0);
    level["objects"]
        .as_array_mut()
        .unwrap()
        .retain(|object| object["at"] != json!([at.row, at.col]));
    Level::of(&level)
}

/// Levels that can be won, on their least health or a little more.
fn winnable(seed: u64, count: usize) -> impl Iterator<Item = (Value, Puzzle)> {
    let all = levels(seed, count).chain(levels_that_change(seed, count)).zip((0..3).cycle());
    all.filter_map(|((json, puzzle), spare)| {
        let health = puzzle.min_health(&Never).ok()?? + spare;
        Some((json, puzzle.with([Rule::Health(Some(health))]).ok()?))
    })
}

#[test]
fn every_figure_agrees_with_brute_force() {
    for (json, puzzle) in winnable(1, 70) {
        let level = Level::of(&json);
        let audit = puzzle.audit(&Never).unwrap();
        let health = audit.health();
        let least = level.answer();
        let shortest = audit.shortest(&Never).unwrap();
        assert_eq!(
            (Some(audit.par(&Never).unwrap()), audit.orders(&Never).unwrap()),
            (par(&level, health), orders(&level, health)),
            "{json}"
        );
        assert!(shortest.reached_goal() && shortest.survived(), "{json}");

        let is_idle = |&at: &Position| {
            let is_piece = puzzle.grid()[at].number() != Some(0) || puzzle.object_at(at).is_some();
            is_piece
                && par(&floored(&json, at), health) == Some(audit.par(&Never).unwrap())
                && floored(&json, at).answer() == least
        };
        assert_eq!(
            audit.idle(&Never).unwrap(),
            puzzle.grid().positions(|cell| !cell.is_wall()).filter(is_idle).collect::<Vec<_>>(),
            "{json}"
        );

        let symbol =
            |&(row, col): &Place| puzzle.symbol_at(Position::new(row as usize, col as usize));
        let mut symbols: BTreeSet<_> =
            puzzle.objects().iter().filter_map(|object| puzzle.symbol_at(object.at)).collect();
        symbols.retain(|&shunned| {
            let is_fit =
                |walker: &Walker| walker.trail.iter().all(|at| symbol(at) != Some(shunned));
            !level.walk(level.beginners(health), true, is_fit).is_empty()
        });
        assert_eq!(
            audit.skippable(&Never).unwrap(),
            symbols.into_iter().collect::<Vec<_>>(),
            "{json}"
        );

        let mut walker = level
            .beginners(health)
            .into_iter()
            .find(|walker| walker.at == place(shortest.start()))
            .unwrap();
        let mut pitfalls = 0;
        for by in shortest.route().moves() {
            let is_lost = |next| level.walk(vec![next], true, |_| true).is_empty();
            pitfalls += usize::from(level.onward(&walker).into_iter().any(is_lost));
            walker = level.moved(&walker, by.name()).unwrap();
        }
        assert_eq!(audit.pitfalls(&Never).unwrap(), pitfalls, "{json}");
    }
}

#[test]
fn a_pruned_level_keeps_its_health_and_par_and_has_nothing_idle() {
    for (json, puzzle) in winnable(2, 50) {
        let pruned = puzzle.pruned(&Never).unwrap();
        let [before, after] = [&puzzle, &pruned].map(|level| {
            (level.audit(&Never).unwrap().par(&Never).unwrap(), level.min_health(&Never))
        });
        assert_eq!(
            (after, pruned.audit(&Never).unwrap().idle(&Never).unwrap()),
            (before, &[][..]),
            "{json}"
        );
    }
}

#[test]
fn hints_win_from_wherever_the_game_can_be_won() {
    for (json, puzzle) in winnable(3, 80) {
        let level = Level::of(&json);
        let start = puzzle.audit(&Never).unwrap().shortest(&Never).unwrap().start();
        let opening = puzzle.replay_from(start, Default::default()).unwrap();
        let walker = level
            .beginners(puzzle.health().unwrap())
            .into_iter()
            .find(|walker| walker.at == place(start))
            .unwrap();
        for by in opening.legal_moves() {
            let mut replay = opening.moved(by).unwrap();
            let next = level.moved(&walker, by.name()).unwrap();
            let can_win = !next.is_dead && !level.walk(vec![next], true, |_| true).is_empty();
            assert_eq!(replay.can_win(&Never), Ok(can_win), "{json} {by}");
            while let Some(hint) = replay.hint(&Never).unwrap() {
                replay = replay.moved(hint).unwrap();
            }
            assert_eq!(replay.reached_goal() && replay.survived(), can_win, "{json} {by}");
        }
    }
}

#[test]
fn what_cannot_be_won_is_refused_with_its_cause() {
    let audit = |text| puzzle(text).audit(&Never).unwrap_err();
    assert_eq!(
        audit(r#"{"dungeon": [[0, -5]], "health": 2}"#),
        AuditError::TooLittleHealth { health: 2, least: 6 }
    );
    assert!(audit(r##"[[0, "#", 0]]"##).to_string().contains("walls"));
    assert!(
        audit(r#"{"grid": [[1]], "problem": "min_path_sum"}"#).to_string().contains("no health")
    );
}

#[test]
fn looks_are_saved_and_are_no_rules() {
    let dressed = puzzle(
        r##"{"grid": [[0, 0]], "message": "Hi", "objects": [{"at": [0, 1], "label": "Imp", "icon": "🧙‍♂️", "color": "#aa00ff"}]}"##,
    );
    assert_eq!(dressed, puzzle(r#"{"grid": [[0, 0]], "objects": [{"at": [0, 1]}]}"#));
    let again = puzzle(&dressed.with([Rule::Floor(Some(0))]).unwrap().json().to_string());
    assert_eq!(
        (again.message(), again.objects()[0].looks.icon.as_deref()),
        (Some("Hi"), Some("🧙‍♂️"))
    );
}
