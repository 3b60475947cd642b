//! Levels: every mix of rules against a brute force, and the maps that draw them.

use dungeon_core::{
    Answer, Legend, LegendError, Never, Position, Puzzle, Random, ReadFault, Reader, Rule,
    SolveError,
};
use serde_json::{Value, json};

use crate::level_walker::Level;
use crate::puzzle;
use crate::random_levels::{any_level, changing_level, tempting_level};

pub(crate) fn read(text: impl ToString) -> Result<Puzzle, String> {
    let reading =
        Reader::default().read(text.to_string(), &Never).map_err(|error| error.to_string())?;
    Ok(reading.into_puzzles().remove(0))
}

pub(crate) fn levels(seed: u64, count: usize) -> impl Iterator<Item = (Value, Puzzle)> {
    drawn(any_level, seed, count)
}

/// As many of each kind.
pub(crate) fn levels_that_change(seed: u64, count: usize) -> impl Iterator<Item = (Value, Puzzle)> {
    drawn(changing_level, seed, count).chain(drawn(tempting_level, seed, count))
}

pub(crate) fn drawn(
    draw: fn(&mut Random) -> Value,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = (Value, Puzzle)> {
    // More can be asked for, to look further than a test has time to.
    let count = count * std::env::var("TIMES").map_or(1, |times| times.parse().unwrap());
    let mut random = Random::new(seed);
    let all = std::iter::repeat_with(move || draw(&mut random));
    all.filter_map(|level| read(&level).ok().map(|puzzle| (level, puzzle))).take(count)
}

#[test]
fn every_mix_of_rules_agrees_with_brute_force_and_replays() {
    for (level, puzzle) in levels(1, 6000).chain(levels_that_change(1, 1200)) {
        let truth = Level::of(&level).answer();
        let solution = puzzle.solve(&Never).unwrap();
        assert_eq!(
            (solution.answer(), &puzzle.answer(&Never).unwrap()),
            (&truth.into(), &truth.into()),
            "{level}"
        );
        assert_eq!(read(puzzle.json()).as_ref(), Ok(&puzzle));
        if puzzle.problem().counts_routes() {
            continue;
        }
        let best = solution.best(&Never).unwrap();
        let again = best.map(|best| {
            puzzle.replay_from(best.start(), best.route().to_string().parse().unwrap()).unwrap()
        });
        assert_eq!(
            again.as_ref().and_then(|again| again.min_health().or(again.total())),
            truth,
            "{level}"
        );
        assert!(
            again.is_none_or(
                |again| again.reached_goal() && again.steps().all(|step| step.is_alive())
            ),
            "{level}"
        );
    }
}

#[test]
fn tables_tradeoffs_counts_and_traces_agree_with_brute_force() {
    for (level, puzzle) in levels(2, 1500).chain(levels_that_change(2, 60)) {
        let with = |key: &str, value: Value| {
            let mut level = level.clone();
            level[key] = value;
            Level::of(&level).answer()
        };
        let trace = puzzle.trace(&Never).unwrap();
        for entry in trace.entries() {
            let Position { row, col } = entry.position();
            if puzzle.object_at(entry.position()).is_none() {
                let truth = with("start", json!([[row, col]]))
                    .filter(|&count| count > 0 || !puzzle.problem().counts_routes());
                assert_eq!(
                    entry.value().and_then(Answer::number),
                    truth,
                    "{level} at {row}, {col}"
                );
            }
            assert!(puzzle.max_moves().is_some() || !entry.text().contains("dearer"), "{level}");
        }
        let (Ok(routes), Ok(least)) = (puzzle.tradeoff(&Never), puzzle.min_health(&Never)) else {
            continue;
        };
        for most in 0..=puzzle.max_moves().unwrap_or(6) {
            let best = routes.iter().rfind(|best| best.route().moves().len() as u64 <= most);
            assert_eq!(
                best.and_then(|best| best.min_health()),
                with("max_moves", json!(most)),
                "{level}"
            );
        }
        if let (Ok(count), Some(least)) = (puzzle.surviving_routes(&Never), least) {
            assert_eq!(
                count,
                Answer::Number(Level::of(&level).arrivals(least, false).len() as i64),
                "{level}"
            );
        }
    }
}

#[test]
fn a_level_that_breaks_a_rule_is_refused_by_its_cause() {
    for (rules, message) in [
        (r#""objects": [{"at": [0, 0], "needs": "key"}]"#, "on a start"),
        (r#""objects": [{"at": [0, 0], "to": [0, 1]}]"#, "on a start"),
        (r#""objects": [{"at": [1, 1], "to": [0, 1]}]"#, "on a goal"),
        (r#""objects": [{"at": [0, 1], "to": [1, 0]}]"#, "into a wall"),
        (r#""objects": [{"at": [0, 1], "to": [0, 1]}]"#, "to itself"),
        (r#""objects": [{"at": [1, 0]}]"#, "in a wall"),
        (r#""objects": [{"at": [0, 1]}, {"at": [0, 1]}]"#, "shares its cell"),
        (r#""objects": [{"at": [0, 1], "give": "key"}]"#, "`gives`"),
        (r#""objects": [{"at": [0, 1], "gives": {"key": 0}}]"#, "counts from 1"),
        (r#""objects": [{"at": [5, 1]}]"#, "[5, 1]"),
        (r#""objects": [{"at": [0, 1], "when": [{"beats": [0], "cell": 1}]}]"#, "no `period`"),
        (
            r#""period": 2, "objects": [{"at": [0, 1], "when": [{"beats": [2], "cell": 1}]}]"#,
            "outside the `period`",
        ),
        (r#""objects": [{"at": [0, 1], "when": [{"has": "key"}]}]"#, "with its `cell`"),
        (r#""objects": [{"at": [0, 1], "when": [{"cell": 1, "beat": [0]}]}]"#, "`beats`?"),
        (r#""objects": [{"at": [0, 1], "to": [1, 1], "carries": "R"}]"#, "both `to` and `carries`"),
        (r#""objects": [{"at": [0, 1], "exits": ["W"]}]"#, "waiting needs no exit"),
        (
            r#""objects": [{"at": [0, 1], "when": [{"by": ["W"], "cell": 1}]}]"#,
            "takes only directions",
        ),
        (r#""objects": [{"at": [0, 1], "carries": "W"}]"#, "must be a direction"),
        (r#""objects": [{"at": [0, 1], "becomes": 1}]"#, "that heals"),
        (
            r#""objects": [{"at": [0, 1], "toggles": "red", "gives": "red"}]"#,
            "`toggles` the item `red`",
        ),
        (r#""objects": [{"at": [0, 1], "color": "url(x)"}]"#, "a colour's name"),
        (r#""objects": [{"at": [0, 1], "icon": "ab"}]"#, "one emoji"),
        (r#""period": 10001"#, "from 1 to 10,000"),
        (r#""problem": "unique_paths", "moves": ["R", "D", "W"]"#, "infinitely many"),
        (r#""start": []"#, "`start` must be"),
        (r#""moves": []"#, "`moves` must be"),
        (r#""goal": "botom""#, "`bottom`"),
        (r#""move_cost": -1"#, "from 0 to"),
        (r#""health": 5, "max_health": 4"#, "at most `max_health`"),
        (r#""max_health": 0"#, "from the `floor`"),
        (r#""problem": "min_path_sum", "max_health": 4"#, "has no health"),
        (r#""problem": "min_path_sum", "moves": ["R", "L"]"#, "no negative cell"),
        (
            r#""problem": "min_path_sum", "objects": [{"at": [0, 1], "to": [1, 1]}]"#,
            "no negative cell",
        ),
        (r#""problem": "unique_paths", "moves": ["R", "D", "UL"]"#, "infinitely many"),
        (r#""problem": "unique_paths", "move_cost": 1"#, "only counts"),
    ] {
        let error = read(format!(r##"{{"grid": [[0, -1], ["#", 0]], {rules}}}"##)).unwrap_err();
        assert!(error.contains(message), "{rules}: {error}");
    }
}

#[test]
fn a_cap_can_rule_a_route_out_and_a_move_can_kill_before_its_potion() {
    let capped = puzzle(r#"{"grid": [[9, -3, -3]], "max_health": 6}"#);
    let replay = capped.replay("RR".parse().unwrap()).unwrap();
    assert_eq!((replay.min_health(), replay.fatal_step()), (None, Some(2)));
    assert!(capped.obstacle().unwrap().contains("`max_health` of 6"));

    let tiring = puzzle(r#"{"dungeon": [[0, 9]], "move_cost": 1, "health": 1}"#);
    let replay = tiring.replay("R".parse().unwrap()).unwrap();
    assert_eq!(replay.steps_alive().map(|step| step.after()).collect::<Vec<_>>(), [1, 0]);
    assert_eq!(replay.steps_alive().last().unwrap().change(), -1);

    // A move that leaves him on the floor does not kill, and a trap counts even after one that
    // does.
    for (cell, health, last) in [(9, 2, 10), (-3, 1, -3)] {
        let level = json!({ "dungeon": [[0, cell]], "move_cost": 1, "health": health });
        let replay = puzzle(&level.to_string()).replay("R".parse().unwrap()).unwrap();
        assert_eq!(replay.steps_alive().last().unwrap().after(), last);
    }
}

#[test]
fn too_many_cells_that_act_once_are_refused() {
    let level = puzzle(&json!({ "dungeon": vec![[1; 20]; 20], "moves": "eight" }).to_string());
    assert_eq!(level.answer(&Never), Err(SolveError::TooManyStates { cells: 399 }));
    for (coins, answer) in
        [(128, Ok(Some(1))), (129, Err(SolveError::TooManyStates { cells: 129 }))]
    {
        let coin = |col| json!({ "at": [0, col], "gives": "coin" });
        let door = json!({ "at": [0, coins], "needs": { "coin": coins } });
        let objects: Vec<_> = (0..coins).map(coin).chain([door]).collect();
        let corridor = json!({ "dungeon": [vec![0; coins + 1]], "objects": objects });
        assert_eq!(puzzle(&corridor.to_string()).min_health(&Never), answer);
    }
}

#[test]
fn harmless_cells_do_not_act_once() {
    let mut cells = vec![[0; 20]; 20];
    (cells[19][0], cells[19][19]) = (5, -5);
    let level = |cells| puzzle(&json!({ "dungeon": cells, "moves": "eight" }).to_string());
    assert_eq!(level(cells.clone()).min_health(&Never), Ok(Some(1)));
    cells[19][0] = 0;
    assert!(level(cells).solve(&Never).unwrap().table(&Never).unwrap().is_some());
}

#[test]
fn the_search_keeps_a_weaker_knight_who_can_still_do_better() {
    for (level, answer) in [
        // He has more moves left.
        (
            r#"{"dungeon": [[0, -1, 0, 0, 0], [0, 0, 0, -5, 0]], "moves": "four", "max_moves": 5,
            "objects": [{"at": [0, 0], "gives": "key"}, {"at": [1, 4], "needs": "key"}]}"#,
            2,
        ),
        // He steps off a teleporter and back, to make it fire.
        (
            r##"{"dungeon": [[0, 0, "#", 0, 0, "#", 0, 0]], "moves": "four", "objects": [
            {"at": [0, 1], "gives": "key", "to": [0, 3]}, {"at": [0, 3], "to": [0, 6]},
            {"at": [0, 6], "gives": "key"}, {"at": [0, 7], "needs": {"key": 2}}]}"##,
            1,
        ),
        // Another has paid to come upon the same loot, and is healthier only by its potion.
        (
            r#"{"dungeon": [[0, 0, 0, 2, -4], [0, 0, 0, 0, 0], [-1, -1, 0, 0, -4]], "moves": "four", "start": [1, 0], "objects": [
            {"at": [0, 0], "becomes": 0}, {"at": [1, 1], "becomes": 0}, {"at": [2, 0], "becomes": 0}, {"at": [2, 1], "becomes": 0}]}"#,
            3,
        ),
        // A gain is still to come, after another has reached the goal.
        (
            r#"{"problem": "min_path_sum", "grid": [[0, 5, -9], [0, 9, 0], [0, 0, 0]],
            "objects": [{"at": [0, 1], "gives": "key"}, {"at": [1, 1], "needs": "key"}]}"#,
            -4,
        ),
    ] {
        assert_eq!(puzzle(level).answer(&Never), Ok(Answer::Number(answer)), "{level}");
    }
}

#[test]
fn one_coin_cannot_be_taken_twice_nor_pass_for_a_key() {
    let level = |moves: &str, far: &str, needs: Value| {
        let objects = json!([{ "at": [0, 1], "gives": far }, { "at": [1, 0], "gives": "coin" }, { "at": [1, 2], "needs": needs }]);
        let level =
            json!({ "dungeon": [[0, -5, 0], [0, 0, 0]], "moves": moves, "objects": objects });
        puzzle(&level.to_string()).min_health(&Never).unwrap()
    };
    assert_eq!(level("four", "coin", json!({ "coin": 2 })), Some(6));
    assert_eq!(level("right_down", "key", json!({ "key": 1, "coin": 1 })), None);
    let objects = json!([{ "at": [0, 1], "gives": "key" }, { "at": [1, 0], "gives": "coin" }, { "at": [1, 1], "needs": "key" }, { "at": [2, 0], "needs": { "coin": 9 } }]);
    let fork = json!({ "dungeon": [[0, -5], [0, 0], [0, 0]], "objects": objects });
    assert_eq!(puzzle(&fork.to_string()).min_health(&Never), Ok(Some(6)));
}

#[test]
fn a_map_reads_back_equal() {
    let legend = json!({ "^": -3, " ": -1, "k": { "gives": "key", "cell": 2 }, "T": { "to": "T" }, "E": { "needs": "key", "is_goal": true } });
    let legend = Legend::parse(&legend).unwrap();
    let read = |text: &str| {
        Reader::default()
            .legend(Some(legend.clone()))
            .read(text, &Never)
            .unwrap()
            .into_puzzles()
            .remove(0)
    };
    let map = "#S^T#\n#k 7S\n#T.E#\n";
    let level = read(map);
    assert_eq!(level.starts(), [Position::new(0, 1), Position::new(1, 4)]);
    assert_eq!(level.object_at(Position::new(0, 3)).unwrap().to, Some(Position::new(2, 1)));
    assert_eq!(legend.draw(&level, &Never).unwrap(), map);
    for spelling in [
        "\n  #S^T#\r\n  #k 7S\r\n  #T.E#\r\n\n",
        "3 5\n#S^T#\n#k 7S\n#T.E#",
        r##"["#S^T#", "#k 7S", "#T.E#"]"##,
    ] {
        assert_eq!(read(spelling), level, "{spelling}");
    }
    assert!(
        Legend::default()
            .draw(&level, &Never)
            .unwrap_err()
            .to_string()
            .contains("the -3 at [0, 2]")
    );
}

#[test]
fn a_map_needs_a_legend_only_for_its_own_characters() {
    assert_eq!(
        puzzle("#S.\n#1G"),
        puzzle(r##"{"dungeon": [["#", 0, 0], ["#", 1, 0]], "start": [0, 1]}"##)
    );
    assert_eq!(
        puzzle(r#"{"grid": ["1S2G"], "legend": {"2": -7}, "start": [0, 0]}"#),
        puzzle("[[1, 0, -7, 0]]")
    );
    for (text, message) in [
        ("#####\n#S^G#\n#####", "line 2, column 3: the map has '^', which needs a legend"),
        ("S..\n..\n..G", "line 2, column 1: this row has 2 cells"),
        (r#"{"grid": ["STG"], "legend": {"T": {"to": "T"}}}"#, "appears 1 time"),
        (r#"{"grid": [[1]], "legend": {"T": 1}}"#, "needs a map"),
    ] {
        assert!(read(text).unwrap_err().contains(message), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_written_map_reads_back_or_is_refused() {
    let legend = Legend::parse(&json!({ "T": { "to": "x" }, "x": 0, " ": -1 })).unwrap();
    let read =
        |text: &str| Reader::default().legend(Some(legend.clone())).read(text, &Never).unwrap();
    for map in ["STx.G\n", "   \nS#G\n"] {
        assert_eq!(legend.draw(read(map).entries()[0].puzzle(), &Never).unwrap(), map);
    }
    let indented = Reader::default().legend(Some(legend.clone())).read(" S.\n .G", &Never);
    assert_eq!(indented.unwrap_err().fault(), &ReadFault::AmbiguousIndent);
    assert_eq!(legend.draw(&puzzle("[[-1, 1], [-1, 1]]"), &Never), Err(LegendError::Indented));
    for numbers in ["[[1, 2, 3]]", "[[1, 0, 1], [2, 0, 2]]", "[[1], [5]]", "[[7]]"] {
        assert_eq!(
            puzzle(&Legend::default().draw(&puzzle(numbers), &Never).unwrap()),
            puzzle(numbers)
        );
    }
}

#[test]
fn a_name_is_kept_and_is_no_rule() {
    let named = puzzle(r#"{"name": "Crypt", "grid": [[-1]], "expected": 2}"#);
    assert_eq!(named, puzzle(r#"{"grid": [[-1]], "expected": 2}"#));
    let changed = named.with([Rule::Floor(Some(0))]).unwrap();
    assert_eq!(puzzle(&changed.json().to_string()).name(), Some("Crypt"));
}
