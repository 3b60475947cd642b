//! Beyond the corners: other ends, a cost for moves, a cap, other moves, and percolation.

use std::hint::black_box;
use std::process::Command;

use dungeon_core::{Distribution, Grid, Never, Puzzle, Random, Rule};
use serde_json::{Value, json};

use crate::dungeons::{in_cpp, random};
use crate::timing::{compare, numbers, output, time, time_both};

const SIDE: usize = 256;

pub(crate) fn run() {
    let drawn = |cells| {
        Distribution::range(cells).unwrap().grid(SIDE, SIDE, &mut Random::new(1), &Never).unwrap()
    };
    let sum = json!({ "problem": "min_path_sum" });
    let walk = json!({ "problem": "safe_walk" });
    let directed = json!({ "problem": "safe_walk", "moves": "right_down" });
    for (work, cells, usual, rules) in [
        ("A sum to the bottom edge", 0..=9, &sum, json!({ "goal": "bottom" })),
        (
            "Safe Walk, right and down, to the bottom edge",
            0..=1,
            &directed,
            json!({ "goal": "bottom" }),
        ),
        (
            "A dungeon of ±10, top to bottom",
            -10..=10,
            &json!({}),
            json!({ "start": "top", "goal": "bottom" }),
        ),
        (
            "A dungeon, top to bottom",
            -1000..=1000,
            &json!({}),
            json!({ "start": "top", "goal": "bottom" }),
        ),
        ("A dungeon of ±10 with `move_cost`", -10..=10, &json!({}), json!({ "move_cost": 1 })),
        ("A dungeon with `move_cost`", -1000..=1000, &json!({}), json!({ "move_cost": 1 })),
        ("A dungeon of ±10 with `max_health`", -10..=10, &json!({}), json!({ "max_health": 20 })),
        ("A dungeon with `max_health`", -1000..=1000, &json!({}), json!({ "max_health": 2000 })),
        ("Safe Walk, left to right", 0..=1, &walk, json!({ "start": "left", "goal": "right" })),
        (
            "A dungeon, left to right",
            -1000..=1000,
            &json!({}),
            json!({ "start": "left", "goal": "right" }),
        ),
    ] {
        let grid = drawn(cells);
        let usual = changes(usual);
        let all = [usual.clone(), changes(&rules)].concat();
        let [(ours, found), (corners, _)] =
            time_both(|| answer(&grid, &all), || answer(&grid, &usual));
        assert_eq!(
            found,
            Puzzle::from(grid.clone())
                .with(&all)
                .unwrap()
                .textbook_answer(&Never)
                .unwrap()
                .number()
        );
        compare(&format!("{work}, {SIDE}²"), ours, "corner to corner", corners);
    }
    let grid = random(SIDE);
    let falling = changes(&json!({ "moves": ["DL", "D", "DR"], "start": "top", "goal": "bottom" }));
    let (ours, found) = time(|| answer(&grid, &falling));
    let (theirs, wanted) = in_cpp(&grid, "falling");
    assert_eq!(found, Some(wanted));
    compare(
        &format!("A dungeon with `[\"DL\", \"D\", \"DR\"]`, {SIDE}²"),
        ours,
        "a rolling row in C++",
        theirs,
    );

    percolate("Percolation", "site", 0.593, r#"start: "left", goal: "right""#, "scipy's `label`");
    percolate(
        "Directed percolation",
        "directed",
        0.69,
        r#"start: "top", goal: "bottom", moves: ["D", "DR"]"#,
        "batched numpy",
    );
}

fn changes(rules: &Value) -> Vec<Rule> {
    rules.as_object().unwrap().iter().map(|(key, value)| Rule::parse(key, value).unwrap()).collect()
}

/// With the checks that a call needs.
fn answer(grid: &Grid, rules: &[Rule]) -> Option<i64> {
    Puzzle::from(black_box(grid).clone()).with(rules).unwrap().answer(&Never).unwrap().number()
}

/// The whole command, beside the peer's work without its start.
fn percolate(work: &str, peer: &str, safe: f64, rules: &str, beside: &str) {
    let code = format!(
        "summary(sweep(#{{}}, #{{trials: 2000}}, |t| safe_walk(hazard_grid({SIDE}, {SIDE}, 1 - \
         {safe}), 1, #{{{rules}}})))[0].mean"
    );
    let (ours, share) = time(|| {
        output(Command::new(env!("CARGO_BIN_EXE_dungeon")).args([
            "--threads",
            "1",
            "--seed",
            "1",
            "-e",
            &code,
        ]))
    });
    let theirs =
        numbers(Command::new("python3").args(["-c", include_str!("numpy_peers.py"), peer]));
    assert!(
        (share.trim().parse::<f64>().unwrap() - theirs[1]).abs() < 0.06,
        "{share} and {theirs:?}"
    );
    compare(&format!("{work}, 2,000 fields of {SIDE}², 1 thread"), ours, beside, theirs[0]);
}
