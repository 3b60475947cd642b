//! Cells that change, loot, and audits.

use dungeon_core::{Audit, Layout, Never, Position, Puzzle, Random, Reader};
use pathfinding::prelude::dijkstra;
use serde_json::{Value, json};

use crate::timing::{compare, state, time};

pub(crate) fn run() {
    let slowest = |times: &mut dyn Iterator<Item = f64>| times.fold(0.0, f64::max);
    let solving = |level: Puzzle| time(|| level.solve(&Never).unwrap()).0;
    state(
        "100 coins on 30², of which the goal needs 1, 50 or all, the slowest",
        slowest(&mut [1, 50, 100].map(coins).into_iter().map(solving)),
    );
    state(
        "A tower of 25 rooms with monsters, swords, keys and potions, the slowest of 10",
        slowest(&mut (0..10).map(tower).map(solving)),
    );
    state(
        "A 25×120 valley with `period: 600`, waits and walls that come and go",
        solving(valley()),
    );
    rink(200);
    audits();
}

/// The levels are those in the file that `AUDITS` names, one on each line under the key `puzzle`,
/// or else caves and rooms that are made here.
fn audits() {
    let levels: Vec<Puzzle> = match std::env::var("AUDITS") {
        Ok(path) => {
            let text = std::fs::read_to_string(path).unwrap();
            text.lines().map(|line| read(&line.parse::<Value>().unwrap()["puzzle"])).collect()
        }
        Err(_) => (0..24).map(|seed| furnished([15, 30][seed % 2], seed as u64)).collect(),
    };
    let slowest = |side: Option<usize>, work: fn(&Audit)| {
        let chosen =
            levels.iter().filter(|level| side.is_none_or(|side| level.grid().rows() == side));
        chosen.map(|level| time(|| work(&level.audit(&Never).unwrap())).0).fold(0.0, f64::max)
    };
    let par = |audit: &Audit| assert!(audit.par(&Never).unwrap() > 0);
    state("The par of caves and rooms with up to 40 pieces, the slowest", slowest(None, par));
    for side in [15, 30] {
        state(
            &format!("Their whole audit at {side}², the slowest"),
            slowest(Some(side), whole_audit),
        );
    }
}

fn whole_audit(audit: &Audit) {
    audit.orders(&Never).unwrap();
    audit.idle(&Never).unwrap();
    audit.skippable(&Never).unwrap();
    audit.pitfalls(&Never).unwrap();
}

/// Caves or rooms with traps, 18 monsters, 18 potions, and three keys that the goal needs.
fn furnished(side: usize, seed: u64) -> Puzzle {
    let random = &mut Random::new(seed);
    let layout =
        if seed % 4 < 2 { Layout::Caves { walls: None } } else { Layout::Rooms { count: None } };
    let empty = layout.carve(side, side, random, &Never).unwrap();
    let is_free = |at: &Position| !empty.is_start(*at) && !empty.is_goal(*at);
    let mut floor: Vec<Position> =
        empty.grid().positions(|cell| !cell.is_wall()).filter(is_free).collect();
    random.shuffle(&mut floor);

    let mut level: Value = empty.json().to_string().parse().unwrap();
    let goal = [empty.goal().row, empty.goal().col];
    let mut objects = vec![json!({ "at": goal, "needs": { "key 0": 1, "key 1": 1, "key 2": 1 } })];
    for (index, at) in floor.iter().enumerate().take(39 + side * side / 10) {
        let place = [at.row, at.col];
        level["grid"][at.row][at.col] = json!(match index {
            0..3 => {
                objects.push(json!({ "at": place, "gives": format!("key {index}") }));
                0
            }
            3..21 => {
                objects.push(json!({ "at": place, "becomes": 0 }));
                -4
            }
            21..39 => random.between(2..=6),
            _ => random.between(-4..=-1),
        });
    }
    level["objects"] = json!(objects);
    read(&level)
}

/// With four moves, unless the rules say otherwise.
fn drawn(rows: &[Vec<char>], legend: Value, mut rules: Value) -> Puzzle {
    rules["dungeon"] = rows.iter().map(String::from_iter).collect();
    rules["legend"] = legend;
    rules.as_object_mut().unwrap().entry("moves").or_insert(json!("four"));
    read(&rules)
}

fn read(level: &Value) -> Puzzle {
    Reader::default().read(level.to_string(), &Never).unwrap().into_puzzles().remove(0)
}

/// Floor with these pieces on random cells, but for the corners where he starts and ends.
fn strewn(side: usize, pieces: &str, random: &mut Random) -> Vec<Vec<char>> {
    let mut cells: Vec<_> = pieces.chars().collect();
    cells.resize(side * side - 2, '.');
    random.shuffle(&mut cells);
    [&['S'], &cells[..], &['G']].concat().chunks(side).map(<[char]>::to_vec).collect()
}

fn coins(needed: i64) -> Puzzle {
    let legend =
        json!({ "c": { "gives": "coin" }, "G": { "is_goal": true, "needs": { "coin": needed } } });
    drawn(&strewn(30, &"c".repeat(100), &mut Random::new(1)), legend, json!({}))
}

/// Rooms of 2×2, with a wall, a door or a monster between each two.
fn tower(seed: u64) -> Puzzle {
    let random = &mut Random::new(seed);
    let mut cell = |row: usize, col: usize| match (row % 3, col % 3) {
        _ if row + col == 0 => 'S',
        (2, 0) | (0, 2) => *random.pick(&['#', 'D', 'D', 'm', 'm', 'M', 'M']).unwrap(),
        (2, _) | (_, 2) => '#',
        _ => *random.pick(&"..........ks2345".chars().collect::<Vec<_>>()).unwrap(),
    };
    let rows: Vec<_> =
        (0..14).map(|row| (0..14).map(|col| cell(row, col)).collect::<Vec<_>>()).collect();
    let monster = |harm: i64| {
        let when = [3, 2, 1]
            .map(|swords| json!({ "has": { "sword": swords }, "cell": -harm / (swords + 1) }));
        json!({ "cell": -harm, "becomes": 0, "when": when })
    };
    let legend = json!({ "D": { "takes": "key" }, "k": { "gives": "key" }, "s": { "gives": "sword" }, "m": monster(24), "M": monster(44) });
    drawn(&rows, legend, json!({}))
}

fn valley() -> Puzzle {
    let random = &mut Random::new(1);
    let storm = |cell| {
        let beats: Vec<_> = (0..600).filter(|_| random.fraction() < 0.7).collect();
        json!({ "at": [cell / 120, cell % 120], "when": [{ "beats": beats, "cell": "#" }] })
    };
    let storms: Vec<_> = (1..2999).map(storm).collect();
    read(
        &json!({ "problem": "min_path_sum", "grid": vec![vec![1; 120]; 25], "moves": "four,W", "period": 600, "objects": storms }),
    )
}

/// Every cell costs 1, and spikes 9 on one beat in four.
fn rink(side: usize) {
    let pieces = [('_', 20), ('#', 10), ('/', 1), ('|', 3), ('^', 6)]
        .map(|(piece, share)| piece.to_string().repeat(side * side * share / 100));
    let rows = strewn(side, &pieces.concat(), &mut Random::new(1));
    let legend = json!({
        ".": 1, "_": { "cell": 1, "carries": "onward" }, "/": { "cell": 1, "toggles": "red" }, "|": { "cell": 1, "needs": "red" },
        "^": { "cell": 1, "when": [{ "beats": [0], "cell": 9 }] },
    });
    let level = drawn(&rows, legend, json!({ "problem": "min_path_sum", "period": 4 }));
    let (ours, answer) = time(|| level.answer(&Never).unwrap().number());

    let onward = |&(row, col, beat, red): &(usize, usize, u8, bool)| {
        let rows = &rows;
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |(down, right)| {
            let mut state = (row, col, (beat + 1) % 4, red);
            let mut cost = None;
            loop {
                let row = state.0.wrapping_add_signed(down);
                let col = state.1.wrapping_add_signed(right);
                let cell = rows
                    .get(row)
                    .and_then(|cells| cells.get(col))
                    .filter(|&&cell| cell != '#' && (cell != '|' || red));
                let Some(&cell) = cell else { break };
                state = (row, col, state.2, red != (cell == '/'));
                *cost.get_or_insert(0) +=
                    if cell == '^' && state.2 == 0 { 9 } else { i64::from(!"SG".contains(cell)) };
                if cell != '_' {
                    break;
                }
            }
            Some((state, cost?))
        })
    };
    let (theirs, total) = time(|| {
        dijkstra(&(0, 0, 0, false), onward, |state| rows[state.0][state.1] == 'G')
            .map(|found| found.1)
    });
    assert!(answer.is_some() && answer == total);
    compare(&format!("Ice, switches and `period: 4`, {side}²"), ours, "`pathfinding`", theirs);
    let (ours, _) = time(|| level.solve(&Never).unwrap().best(&Never).unwrap().cloned());
    compare("The same with the shortest of the best routes", ours, "`pathfinding`", theirs);
}
