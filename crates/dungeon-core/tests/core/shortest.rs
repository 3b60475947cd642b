//! The bounds and the dominance of the search for shortest wins, against a brute force.

use dungeon_core::{Never, Position, Puzzle, Route};
use serde_json::{Value, json};

use crate::level_walker::Level;
use crate::levels::{drawn, levels, levels_that_change, read};
use crate::puzzle;
use crate::random_levels::skirmish_level;

/// Checks that a level's route is a shortest of its best ones.
fn assert_route_is_shortest(json: &Value, puzzle: &Puzzle) {
    let Ok(Some(health)) = puzzle.min_health(&Never) else { return };
    let (fewest, _) = Level::of(json).arrivals(health, true)[0];
    let solution = puzzle.solve(&Never).unwrap();
    let best = solution.best(&Never).unwrap().unwrap();
    assert_eq!((best.length(), best.min_health()), (fewest, Some(health)), "{json}");
    assert_eq!(puzzle.audit(&Never).unwrap().par(&Never), Ok(fewest), "{json}");
}

#[test]
fn a_solutions_route_is_a_shortest_of_the_best() {
    for (json, puzzle) in levels(7, 1500).chain(levels_that_change(7, 500)) {
        assert_route_is_shortest(&json, &puzzle);
    }
}

#[test]
fn health_is_traded_for_potions_and_monsters_only_where_that_is_safe() {
    for (json, puzzle) in drawn(skirmish_level, 8, 1500) {
        assert_route_is_shortest(&json, &puzzle);
    }
}

/// In a large level, the bounds have no room for the items, and guess at them.
#[test]
fn the_bounds_hold_where_they_forget_the_items() {
    for (json, _) in levels_that_change(9, 100) {
        let mut padded = json.clone();
        let rows = padded["grid"].as_array_mut().unwrap();
        let width = 33_000 / rows.len();
        for row in rows {
            row.as_array_mut().unwrap().resize(width, json!("#"));
        }
        assert_route_is_shortest(&json, &read(padded).unwrap());
    }
}

/// Follows the hints, with a replay that is made afresh for each one. Returns the number of moves.
fn follow_fresh_hints(level: &Puzzle) -> usize {
    let mut moves = Vec::new();
    loop {
        let replay = level.replay(moves.iter().copied().collect::<Route>()).unwrap();
        let Some(hint) = replay.hint(&Never).unwrap() else {
            assert!(replay.reached_goal() && replay.survived());
            return moves.len();
        };
        moves.push(hint);
        assert!(moves.len() < 1000, "the hints go round in a circle");
    }
}

#[test]
fn fresh_hints_follow_a_shortest_win() {
    for (_, level) in drawn(skirmish_level, 10, 60) {
        let Ok(audit) = level.audit(&Never) else { continue };
        assert_eq!(Ok(follow_fresh_hints(audit.level())), audit.par(&Never));
    }
}

/// A shortest round of so many coins is past any budget.
fn field_of_coins() -> Puzzle {
    let rows = ["S.c.c.c.c.c.c.", "c.c.c.c.c.c.c."].into_iter().chain([".c.c.c.c.c.c.c"; 4]);
    let rows: Vec<&str> = rows.chain(["c.c.c.c.c.c.cG"]).collect();
    let legend =
        json!({ "c": { "gives": "coin" }, "G": { "is_goal": true, "needs": { "coin": 48 } } });
    puzzle(&json!({ "dungeon": rows, "legend": legend, "moves": "four" }).to_string())
}

#[test]
fn hints_win_even_where_no_shortest_win_can_be_found() {
    let mut replay = field_of_coins().replay(Route::default()).unwrap();
    while let Some(hint) = replay.hint(&Never).unwrap() {
        replay = replay.moved(hint).unwrap();
        assert!(replay.length() < 1000, "the hints go round in a circle");
    }
    assert_eq!(replay.at(), Position::new(6, 13));
}
