//! Random levels as JSON. One may break a rule about rules, and then it is refused.

use dungeon_core::Random;
use serde_json::{Value, json};

use crate::level_walker::MOVES;

/// Of keys, doors, teleporters and one-way tiles, under any rules.
pub(crate) fn any_level(random: &mut Random) -> Value {
    let mut roll = |sides: i64| random.between(0..=sides - 1);
    let rows = 1 + roll(4);
    let cols = 2 + roll(3);
    let problem = [0, 0, 0, 1, 2, 3][roll(6) as usize];
    let numbers =
        [&[-4, -2, -1, -1, 0, 0, 0, 5][..], &[0, 1, 3], &[0, 2, 5, 5, 9, 1, 1, -2], &[0, 0, 0, 1]]
            [problem];
    let numbers = &numbers[..numbers.len() - roll(2) as usize];
    let mut cell = |_| {
        if roll(8) == 0 { json!("#") } else { json!(numbers[roll(numbers.len() as i64) as usize]) }
    };
    let grid: Value = (0..rows).map(|_| (0..cols).map(&mut cell).collect::<Value>()).collect();
    let mut level = json!({ "problem": (["dungeon", "safe_walk", "min_path_sum", "unique_paths"][problem]), "grid": grid });
    let first = roll(8) as usize;
    let fan = [0, 4, 1, 5, 2, 6, 3, 7].into_iter().cycle().skip(first).take(2 + roll(3) as usize);
    level["moves"] = match roll(5) {
        0 => json!(["R", "D", "L", "U"]),
        1 | 2 => MOVES.iter().filter(|_| roll(3) > 0).map(|by| by.0).collect(),
        _ => fan.map(|index| MOVES[index].0).collect(),
    };
    for key in ["start", "goal"] {
        level[key] = (0..=roll(3)).map(|_| json!([roll(rows), roll(cols)])).collect();
    }
    for (key, value, fits) in [
        ("max_moves", roll(7), true),
        ("move_cost", roll(3), problem < 3),
        ("max_health", 1 + roll(9), problem < 2),
        ("floor", 0, problem < 2),
    ] {
        if fits && roll(3) == 0 {
            level[key] = json!(value);
        }
    }
    let objects = if problem < 3 { roll(5) } else { 0 };
    let object = |_| {
        let mut object = json!({ "at": [roll(rows), roll(cols)] });
        for _ in 0..=roll(2) {
            let items = json!({ ["key", "key", "coin"][roll(3) as usize]: 1 + roll(4) / 3 });
            match roll(7) {
                0 => object["to"] = json!([roll(rows), roll(cols)]),
                1 => {
                    object["exits"] = json!([MOVES[roll(8) as usize].0, MOVES[roll(4) as usize].0])
                }
                kind => {
                    object[["gives", "gives", "gives", "needs", "takes"][kind as usize - 2]] = items
                }
            }
        }
        object
    };
    level["objects"] = (0..objects).map(object).collect();
    level
}

/// The same with cells that change, a period and waits.
pub(crate) fn changing_level(random: &mut Random) -> Value {
    let mut level = any_level(random);
    let size =
        [level["grid"].as_array().unwrap().len(), level["grid"][0].as_array().unwrap().len()];
    let is_dungeon = level["problem"] == "dungeon";
    let mut roll = |sides: usize| random.between(0..=sides as i64 - 1) as usize;
    let cells = if is_dungeon { json!([0, "#", -3, -1, 4]) } else { json!([0, "#", 3, 1, 2]) };
    level["period"] = json!(2 + roll(2));
    if roll(3) == 0 {
        level["moves"].as_array_mut().unwrap().push(json!("W"));
    }
    let objects = level["objects"].as_array_mut().unwrap();
    objects.truncate(2);
    objects.extend((0..=roll(3)).map(|_| json!({ "at": size.map(&mut roll) })));
    for _ in 0..2 + roll(4) {
        let index = roll(objects.len());
        let object = &mut objects[index];
        match roll(7) {
            0 => object["becomes"] = cells[roll(4)].clone(),
            1 => object["toggles"] = json!("red"),
            2 => object["carries"] = json!("onward"),
            3 => object["carries"] = json!(MOVES[roll(5)].0),
            _ => {
                let case = |_| {
                    let mut case = json!({ "cell": cells[roll(5)] });
                    for _ in 0..=roll(4) / 3 {
                        match roll(4) {
                            0 => case["beats"] = json!([roll(2)]),
                            1 => case["by"] = json!([MOVES[roll(4)].0, MOVES[roll(8)].0]),
                            _ => case["has"] = json!({ ["red", "key", "coin"][roll(3)]: 1 }),
                        }
                    }
                    case
                };
                let cases: Vec<_> = (0..2).map(case).collect();
                object["when"] = json!(cases[..=roll(2)]);
            }
        }
    }
    level
}

/// Loot and tolls on harmless floor, beside all that can make it wrong to take the one early or to
/// put the other off.
pub(crate) fn tempting_level(random: &mut Random) -> Value {
    let pieces = json!([
        { "gives": { "key": 1 } }, { "gives": { "key": 1 } }, { "gives": { "key": 1 }, "becomes": 0 },
        { "gives": { "sword": 1 } }, { "gives": { "sword": 1 }, "cell": 2 }, { "gives": { "key": 1 }, "becomes": "#" },
        { "cell": 3 }, { "cell": 5 }, { "cell": -2 }, { "cell": -4 }, { "cell": "#" }, { "cell": "#" }, { "cell": "#" },
        { "takes": { "key": 1 } }, { "needs": { "key": 1 } }, { "needs": { "key": 2 } }, { "needs": { "red": 1 } },
        { "needs": { "key": 1 }, "becomes": 0 }, { "takes": { "sword": 1 }, "cell": -1 },
        { "cell": -3, "becomes": 0 }, { "cell": -1, "becomes": 0 }, { "cell": -1, "becomes": -2 }, { "becomes": "#" },
        { "cell": -5, "becomes": 0, "when": [{ "has": { "sword": 1 }, "cell": -1 }] },
        { "cell": -1, "becomes": 0, "when": [{ "has": { "key": 1 }, "cell": -6 }] },
        { "cell": -6, "becomes": 0, "when": [{ "has": { "red": 1 }, "cell": 0 }] },
        { "cell": -4, "becomes": 0, "when": [{ "by": ["R", "U"], "cell": -1 }] },
        { "when": [{ "has": { "sword": 1 }, "cell": "#" }] }, { "cell": 1, "when": [{ "has": { "key": 1 }, "cell": 7 }] },
        { "toggles": "red" }, { "toggles": "red", "becomes": 0, "gives": { "sword": 1 } },
        { "carries": "onward" }, { "carries": "onward", "gives": { "key": 1 }, "becomes": 0 },
        { "exits": ["R", "D"] }, { "to": [1, 1] },
    ]);
    let pieces = pieces.as_array().unwrap();
    // A few kinds at a time, so that those that help and those that hurt each get their turn.
    let kinds: Vec<_> = (0..7).map(|_| random.pick(pieces).unwrap()).collect();
    let (rows, cols) = *random.pick(&[(2, 6), (3, 4), (3, 5)]).unwrap();
    let mut grid = vec![vec![json!(0); cols]; rows];
    let mut objects = Vec::new();
    let start = [random.between(0..=1) as usize, 0];
    for (row, col) in (0..rows * cols).map(|cell| (cell / cols, cell % cols)) {
        if [row, col] != start && random.between(0..=9) < 6 {
            let mut object = random.pick(&kinds).unwrap().as_object().unwrap().clone();
            grid[row][col] = object.remove("cell").unwrap_or(json!(0));
            if !object.is_empty() {
                object.insert("at".to_owned(), json!([row, col]));
                objects.push(object);
            }
        }
    }
    let mut level = json!({
        "problem": "dungeon", "grid": grid, "moves": ["R", "D", "L", "U"], "objects": objects,
        "start": [start], "goal": [[rows - 1, cols - 1]],
    });
    match random.between(0..=7) {
        0 => level["max_health"] = json!(6),
        1 => level["max_moves"] = json!(9),
        _ => {}
    }
    level
}

/// Potions, monsters and crumbling floors, beside all that can make it wrong to trade one for
/// health.
pub(crate) fn skirmish_level(random: &mut Random) -> Value {
    let pieces = json!([
        { "cell": 2 }, { "cell": 5 }, { "cell": -1 }, { "cell": -3 }, { "cell": "#" },
        { "cell": -3, "becomes": 0 }, { "cell": -1, "becomes": -4 }, { "cell": 3, "becomes": -2 },
        { "becomes": "#" }, { "carries": "onward" }, { "carries": "onward", "becomes": 0 },
        { "cell": -1, "becomes": 0, "when": [{ "by": ["R", "D"], "cell": -5 }] },
        { "cell": 1, "when": [{ "by": ["L", "U"], "cell": 6 }] },
        { "becomes": 0, "when": [{ "by": ["R"], "cell": "#" }] },
    ]);
    let pieces = pieces.as_array().unwrap();
    let kinds: Vec<&Value> = (0..5).map(|_| random.pick(pieces).unwrap()).collect();
    let mut grid = vec![vec![json!(0); 4]; 3];
    let mut objects = Vec::new();
    for (row, col) in (1..11).map(|cell| (cell / 4, cell % 4)) {
        let mut object = random.pick(&kinds).unwrap().as_object().unwrap().clone();
        grid[row][col] = object.remove("cell").unwrap_or(json!(0));
        if !object.is_empty() {
            object.insert("at".to_owned(), json!([row, col]));
            objects.push(Value::Object(object));
        }
    }
    // The key is behind him and the goal hurts, so he must come back this way and save his health.
    let start = [1, random.between(1..=2)];
    grid[2][3] = json!(random.between(-8..=0));
    objects.push(json!({ "at": [0, 0], "gives": { "key": 1 } }));
    objects.push(json!({ "at": [2, 3], "needs": { "key": 1 } }));
    let mut level = json!({
        "problem": "dungeon", "grid": grid, "moves": ["R", "D", "L", "U"], "objects": objects,
        "start": [start], "goal": [[2, 3]],
    });
    if random.between(0..=2) == 0 {
        level["max_health"] = json!(random.between(6..=10));
    }
    level
}
