//! Cells that change, and the search that takes loot without doubling.

use dungeon_core::{
    Legend, Move, Never, Position, Puzzle, Random, Replay, Route, RouteError, SolveError, Turn,
};
use serde_json::{Value, json};

use crate::level_walker::Level;
use crate::levels::{levels, levels_that_change, read};
use crate::puzzle;

fn drawn(rows: &[&str], legend: Value) -> Puzzle {
    puzzle(&json!({ "dungeon": rows, "legend": legend, "moves": "four" }).to_string())
}

#[test]
fn random_games_go_as_the_brute_force_has_them() {
    let random = &mut Random::new(1);
    for (json, puzzle) in levels_that_change(3, 600) {
        let level = Level::of(&json);
        let Some(mut walker) = level.beginners(1 << 40).pop() else { continue };
        let mut replay = puzzle
            .replay_from(
                Position::new(walker.at.0 as usize, walker.at.1 as usize),
                Route::default(),
            )
            .unwrap();
        for _ in 0..20 {
            let by = random.pick(&level.moves).unwrap();
            let moves = replay.route().moves().iter().copied().chain(by.parse());
            let next = level.moved(&walker, by);
            let longer = puzzle.replay_from(replay.start(), moves.collect());
            assert_eq!(next.is_some(), longer.is_ok(), "{json} {} {by}", replay.route());
            let (Some(next), Ok(longer)) = (next, longer) else { continue };
            let entered = longer
                .steps()
                .skip(replay.steps().count())
                .filter(|step| step.arrival() != Some(Move::Wait));
            assert!(
                entered
                    .map(|step| (step.position().row as i64, step.position().col as i64))
                    .eq(next.trail.clone()),
                "{json}"
            );
            assert_eq!(
                [longer.items(), &*longer.holdings().last().unwrap().1],
                [&next.bag; 2],
                "{json}"
            );
            (walker, replay) = (next, longer);
        }
    }
}

#[test]
fn no_loop_can_be_cut_out_of_a_route() {
    for (json, puzzle) in levels(4, 500).chain(levels_that_change(4, 700)) {
        let solution = puzzle.solve(&Never).unwrap();
        let Some(best) = solution.best(&Never).unwrap() else { continue };
        let follow =
            |moves: &[Move]| puzzle.replay_from(best.start(), moves.iter().copied().collect());
        let moves = best.route().moves();
        let value = |replay: &Replay| replay.min_health().or(replay.total());
        let stops: Vec<_> =
            (0..moves.len()).map(|count| follow(&moves[..count]).unwrap().at()).collect();
        for (end, first) in (0..moves.len()).flat_map(|end| (0..end).map(move |first| (end, first)))
        {
            let shorter = || follow(&[&moves[..first], &moves[end..]].concat());
            let is_needless = stops[first] == stops[end]
                && shorter().is_ok_and(|cut| cut.reached_goal() && value(&cut) == value(best));
            assert!(!is_needless, "{json}: {} from {first} to {end}", best.route());
        }
    }
}

#[test]
fn a_turned_level_has_the_same_answer_and_turns_back() {
    for (json, puzzle) in levels(5, 200).chain(levels_that_change(5, 200)) {
        for turn in [Turn::Mirrored, Turn::Flipped, Turn::Transposed] {
            let turned = puzzle.turned(turn, &Never).unwrap();
            assert_eq!(turned.answer(&Never), puzzle.answer(&Never), "{json} {turn:?}");
            assert_eq!(turned.turned(turn, &Never).unwrap(), puzzle, "{json} {turn:?}");
        }
    }
    let edges = puzzle(r#"{"dungeon": [[0, 0, 0], [0, 0, 0]], "start": "top", "goal": "right"}"#);
    let turned = edges.turned(Turn::Transposed, &Never).unwrap().json().to_string();
    assert!(turned.ends_with(r#""start":"left","goal":"bottom"}"#), "{turned}");
}

#[test]
fn a_hundred_coins_are_no_decisions() {
    let mut rows = vec![".c".repeat(10); 10];
    rows.insert(0, format!("S{}G", ".".repeat(18)));
    for (needs, trap, rules, answer) in [
        (1, 0, json!({}), Some(1)),
        (57, -4, json!({}), Some(5)),
        (100, 0, json!({}), Some(1)),
        (101, 0, json!({}), None),
        (12, -4, json!({ "max_moves": 90 }), Some(5)),
        (1, 0, json!({ "move_cost": 1 }), Some(22)),
    ] {
        let legend = json!({ "c": { "gives": "coin" }, "G": { "is_goal": true, "cell": trap, "needs": { "coin": needs } } });
        let mut level = json!({ "dungeon": rows, "legend": legend, "moves": "four" });
        level.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
        let solution = puzzle(&level.to_string()).solve(&Never).unwrap();
        assert_eq!(solution.min_health(), answer, "{needs} coins");
        assert!(solution.best(&Never).unwrap().is_none_or(|best| best.length() <= 25 + 4 * needs));
    }
}

#[test]
fn a_refusal_gives_the_bounds_and_names_only_rules_that_are_set() {
    // Each of the keys is paid for, so that every order of them is another decision.
    let keys: Vec<_> = (0..60)
        .map(|key| json!({ "at": [key / 8 * 2, key % 8 * 2 + 1], "gives": key.to_string() }))
        .collect();
    let all: Value = (0..60).map(|key| (key.to_string(), json!(1))).collect();
    let objects = [keys, vec![json!({ "at": [15, 15], "needs": all })]].concat();
    let level = json!({ "dungeon": vec![[0; 16]; 16], "moves": "four", "move_cost": 1, "objects": objects });
    let error = puzzle(&level.to_string()).min_health(&Never).unwrap_err();
    let message = error.to_string();
    assert!(
        matches!(error, SolveError::PastBudget { .. })
            && message.contains("at least 31 and at most 1"),
        "{message}"
    );
    assert!(message.contains("`move_cost`") && !message.contains("max_moves"), "{message}");
}

#[test]
fn a_slide_passes_a_goal_and_a_ring_of_belts_is_not_allowed() {
    let rink = drawn(
        &["S_G_."],
        json!({ "_": { "carries": "onward" }, "G": { "is_goal": true, "carries": "onward" } }),
    );
    assert_eq!(rink.replay("R".parse().unwrap()).unwrap().at(), Position::new(0, 4));
    assert_eq!(rink.neighbors(Position::new(0, 0)).unwrap(), [Position::new(0, 4)]);
    assert_eq!(rink.min_health(&Never), Ok(None));

    let ring = drawn(&["S><", "G.."], json!({ ">": { "carries": "R" }, "<": { "carries": "L" } }));
    assert!(matches!(
        ring.replay("R".parse().unwrap()),
        Err(RouteError::Endless { number: 1, .. })
    ));

    let lanes = drawn(&["S__.#", "###_#", "###G#"], json!({ "_": { "carries": "onward" } }));
    let cells = [(0, 1), (0, 2), (0, 3), (1, 3)].map(|(row, col)| Position::new(row, col));
    assert_eq!(lanes.chokepoints(&Never).unwrap(), cells);
    assert_eq!(lanes.distances(&Never).unwrap().get(cells[1]).unwrap().number(), Some(1));
}

#[test]
fn a_cell_shows_what_it_would_be_for_the_next_move() {
    let legend = json!({ "m": { "cell": -6, "becomes": 0 }, "^": { "when": [{ "beats": [0], "cell": -3 }] }, "!": 9 });
    let level = puzzle(
        &json!({ "dungeon": ["S!m^G"], "legend": legend, "moves": "four,W", "period": 2 })
            .to_string(),
    );
    for (route, numbers) in
        [("", [9, -6, 0]), ("R", [0, -6, -3]), ("RR", [0, 0, 0]), ("RRW", [0, 0, -3])]
    {
        let replay = level.replay(route.parse().unwrap()).unwrap();
        assert_eq!(
            [1, 2, 3].map(|col| replay.cell_ahead(Position::new(0, col)).number().unwrap()),
            numbers,
            "{route}"
        );
    }
}

#[test]
fn too_few_keys_are_named() {
    let level = drawn(&["SkD.DG"], json!({ "k": { "gives": "key" }, "D": { "takes": "key" } }));
    assert_eq!(level.obstacle().unwrap(), "every route spends more key than he can find");
}

#[test]
fn objects_that_differ_have_different_symbols() {
    let objects = json!([
        { "at": [0, 1], "gives": "red" }, { "at": [0, 2], "gives": "rope" }, { "at": [0, 3], "needs": "red" },
        { "at": [0, 4], "needs": "rope" }, { "at": [0, 5], "gives": "red" }, { "at": [0, 6], "gives": "oil" },
        { "at": [0, 7], "to": [0, 8] }, { "at": [0, 8], "to": [0, 7] }, { "at": [0, 9], "symbol": "p" },
    ]);
    let level = puzzle(&json!({ "dungeon": [vec![0; 11]], "objects": objects }).to_string());
    assert_eq!(
        (0..11).filter_map(|col| level.symbol_at(Position::new(0, col))).collect::<String>(),
        "raRDroTTp"
    );
}

#[test]
fn a_legend_names_what_it_cannot_take() {
    let error = |legend| Legend::parse(&legend).unwrap_err().to_string();
    assert!(error(json!({ "m": { "cel": -6 } })).ends_with("did you mean `cell`?"));
    assert!(!error(json!({ "m": { "damage": -6 } })).contains("at,"));
    assert!(error(json!({ "🧙‍♂️": 1 })).contains("`🧙‍♂️`"));
    let level = drawn(&["S🗝️DG"], json!({ "🗝️": { "gives": "key" }, "D": { "needs": "key" } }));
    assert_eq!((level.grid().cols(), level.min_health(&Never)), (4, Ok(Some(1))));
}

#[test]
fn a_number_in_a_case_must_suit_the_problem() {
    for (problem, object, message) in [
        ("safe_walk", json!({ "at": [0, 1], "when": [{ "cell": -1 }] }), "0 or more"),
        (
            "min_path_sum",
            json!({ "at": [0, 1], "when": [{ "cell": -1 }], "carries": "R" }),
            "no negative cell",
        ),
        ("min_path_sum", json!({ "at": [0, 1], "becomes": -1 }), "lowers the total"),
    ] {
        let error = read(json!({ "grid": [[0, 0, 0]], "problem": problem, "objects": [object] }))
            .unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn heading_for_the_goal_finds_the_value_of_the_best_route_on_wide_floors() {
    let random = &mut Random::new(6);
    let legend = json!({
        "_": { "cell": 1, "carries": "onward" }, ">": { "carries": "DR", "exits": ["U"] },
        "/": { "toggles": "red" }, "|": { "cell": 1, "needs": "red" }, "v": { "exits": ["D"] },
        "^": { "cell": 1, "when": [{ "beats": [0], "cell": 9 }] }, "T": { "to": "T" },
        "k": { "gives": "key" }, "D": { "takes": "key" }, "m": { "cell": 6, "becomes": 0 },
    });
    let mut routes = 0;
    for index in 0..60 {
        let floor: Vec<_> = "..11239##__>/|v^^".chars().collect();
        let mut cells: Vec<_> = (0..136).map(|_| *random.pick(&floor).unwrap()).collect();
        cells.extend("TTkDDm".chars());
        random.shuffle(&mut cells);
        let cells = [&['S'], &cells[..], &['G']].concat();
        let level = json!({
            "problem": (["safe_walk", "min_path_sum"][index % 2]), "legend": legend, "period": 3,
            "grid": cells.chunks(12).map(String::from_iter).collect::<Vec<_>>(),
            "moves": (["four", "four,W", "eight"][index % 3]), "move_cost": index / 6 % 2,
            "max_moves": (index % 5 == 0).then_some(20),
        });
        let level = puzzle(&level.to_string());
        let solution = level.solve(&Never).unwrap();
        assert_eq!(&level.answer(&Never).unwrap(), solution.answer(), "{}", level.json());
        routes += usize::from(solution.best(&Never).unwrap().is_some());
    }
    assert!(routes > 30, "{routes}");
}
