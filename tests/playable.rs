//! The page on which levels are played.

use serde_json::{Value, json};

use crate::harness::chromium::Browser;
use crate::harness::{Folder, repository};
use crate::playing::CELLAR;

/// Levels under every rule, and for each a random game: its moves, and the state after each.
const RANDOM_GAMES: &str = r##"
    fn state(r) { [r.at[0] * 4 + r.at[1], `${r.health}`, r.items, r.legal_moves.order()] }
    fn place() { [random(0..3), random(0..4)] }
    let levels = [];
    let games = [];
    while levels.len() < 600 {
        let all = ["R", "D", "L", "U", "DR", "DL", "UL", "UR"];
        let is_walk = random() < 0.3;
        let cells = if is_walk { [0, 0, 1, 2, "#"] } else { [0, 0, -1, -4, "#", 3, 6] };
        let items = ["key", "__proto__", #{key: 2}];
        let objects = [];
        for at in shuffled(positions(grid(3, 4), 0)).extract(0, random(0..7)) {
            let object = #{at: at};
            let keys = ["gives", "gives", "needs", "takes", "to", "exits", "when", "when", "becomes", "toggles", "carries", "carries"];
            for key in shuffled(keys).extract(0, random(1..=2)) {
                object[key] = switch key {
                    "to" => place(),
                    "exits" => shuffled(all).extract(4),
                    "when" => [0, 1].map(|| #{cell: random(cells), has: random([(), "key", "red"]), beats: random([(), [0, 2]]), by: random([(), all.extract(3)])}),
                    "becomes" => random(cells.extract(0, 5)),
                    "toggles" => "red",
                    "carries" => random(["onward", random(all)]),
                    _ => random(items),
                };
            }
            objects.push(object);
        }
        let rules = #{
            problem: if is_walk { "safe_walk" } else { "dungeon" }, moves: shuffled(all + ["W"]).extract(random(0..5)), objects: objects,
            start: place(), goal: place(), floor: random(0..=1), move_cost: random([0, 0, 1, 3]), period: 3,
            max_moves: random([(), (), 5]), max_health: random([(), 9]), health: random([(), 4, 9, 9, 999999999999999999]),
        };
        let level = ();
        try { level = puzzle(random_grid(3, 4, cells), rules); } catch { continue; }
        if min_health(level) == () { continue; }
        levels.push(level);
        let r = replay(level, "", #{health: rules.health ?? min_health(level)});
        let game = [["", state(r)]];
        while game.len() < 25 && !r.legal_moves.is_empty() {
            let step = random(r.legal_moves);
            r = moved(r, step);
            game.push([step, state(r)]);
        }
        games.push(game);
    }
    save(playable(levels, #{solutions: false, par: false}), "random.html");
    save(games, "games.json")"##;

const REPLAY_IN_NODE: &str = r#"
    const read = (name) => require("fs").readFileSync(name, "utf8");
    const levels = [...read("random.html").matchAll(/type="application\/json">(.*?)<\/script>/g)];
    const play = (game, index) => {
        const rules = new Rules(JSON.parse(levels[index][1]));
        let knight = rules.begin();
        return game.map(([by]) => {
            knight = by ? rules.moved(knight, by) : knight;
            const legal = Object.keys(MOVES).filter((by) => typeof rules.moved(knight, by) != "string");
            return [by, [knight.at, String(knight.health), Object.fromEntries(knight.items), legal.sort()]];
        });
    };
    console.log(JSON.stringify(JSON.parse(read("games.json")).map(play)));"#;

#[test]
#[ignore = "needs Node"]
fn the_pages_rules_are_those_of_moved() {
    let folder = Folder::new();
    folder.run(&["--seed", "1", "-e", RANDOM_GAMES]).success();
    let rules =
        std::fs::read_to_string(repository("crates/dungeon-script/src/playing/page/rules.js"))
            .unwrap();
    folder.write("replay.cjs", rules + REPLAY_IN_NODE);
    let [ours, theirs]: [Vec<Vec<Value>>; 2] =
        [folder.read("games.json"), folder.sh("node replay.cjs").success()]
            .map(|games| serde_json::from_str(&games).unwrap());
    assert!(ours.iter().map(Vec::len).sum::<usize>() > 2000 && ours.len() == theirs.len());
    for (level, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "level {level}");
    }
}

#[test]
fn a_level_that_cannot_be_won_or_has_no_par_is_named() {
    let folder = Folder::new();
    let doomed = r#"playable([[[0]], puzzle([[0, -5, 0]], #{health: 2})])"#;
    folder
        .run(&["-e", doomed])
        .ends(0, r#""Level 2" cannot be won: it takes 6 health, and its `health` is 2"#);
    let coins = r#"let room = puzzle(grid(12, 12), #{moves: "four", name: "Mint", objects: [#{at: [11, 11], needs: #{coin: 60}}]});
        save(playable(scattered(room, #{gives: "coin"}, 60)), "mint.html")"#;
    folder.run(&["-e", coins]).ends(0, r#""Mint" has too many states to find a shortest route"#);
    assert!(folder.read("mint.html").contains(r#"],"par":null"#));

    folder.eval(r#"save(playable([[[0, 0]]], #{solutions: false}), "secret.html")"#);
    assert!(folder.read("secret.html").contains(r#""solution":null,"par":1"#));
}

fn two_levels() -> Folder {
    let folder = Folder::with(&[("cellar.json", CELLAR)]);
    let levels = r#"[puzzle(load("cellar.json"), #{message: "Find the <key>."}), puzzle(maze(41, 41), #{name: "</script><b>"})]"#;
    folder
        .run(&["--seed", "1", "-e", &format!(r#"save(playable({levels}), "play.html")"#)])
        .success();
    folder
}

fn press(browser: &mut Browser, keys: &str) {
    keys.split(' ').for_each(|key| browser.press(key));
}

#[test]
#[ignore = "needs Chromium"]
fn a_level_is_played_by_keys_and_touch_and_its_win_outlasts_a_reload() {
    let folder = two_levels();
    let browser = &mut Browser::open(&folder, "play.html");
    assert_eq!(browser.text("message"), "Find the <key>.");
    press(browser, "ArrowRight");
    assert_eq!(browser.text("message"), "You cannot go right: it asks for key.");
    for (kind, y) in [("touchStart", Some(100)), ("touchMove", Some(200)), ("touchEnd", None)] {
        let points = Vec::from_iter(y.map(|y| json!({ "x": 100, "y": y })));
        browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }
    browser.wait_until("now().moves == 1");
    assert_eq!(browser.text("message"), "Picked up key.");
    assert_eq!(
        browser.text("surroundings"),
        "Health 1. Holding key. Right, trap: hurts 3. Down, trap: hurts 3. Up, floor. The goal is 1 up and 3 right."
    );
    browser.click("frame", 0.45);
    assert_eq!(
        [browser.text("message"), browser.eval("now().moves")],
        [json!("Trap: hurts 3."), json!(1)]
    );

    // A solution gives the attempt back, and wins nothing.
    browser.click("solve", 0.5);
    browser.wait_until("hasWon()");
    browser.wait_until("attempt === null");
    assert_eq!(browser.text("score"), "Health 1Moves 1Par 5");
    press(browser, "Enter");
    assert_eq!(browser.text("solve"), "Stop");
    press(browser, "Enter");

    browser.click("move-D", 0.5);
    assert_eq!(browser.text("message"), "Hurt by 3. You died: undo, or restart.");
    browser.eval("menu.focus()");
    press(browser, "u ArrowUp 6");
    assert_eq!(browser.text("message"), "Opened the door.");
    press(browser, "6 6");
    assert_eq!(browser.text("message"), "You won in 5 moves, which is par.");
    press(browser, "Enter");
    browser.reload();
    assert_eq!(
        browser.eval("[menu.value, menu.options[0].label, progress.best]"),
        json!(["</script><b>", "✓ Cellar", { "0": 5 }])
    );
    browser.eval("rules.level.solution.forEach(go)");
    assert!(browser.text("message").as_str().unwrap().ends_with("the end! 🎉"));
    assert_eq!(browser.errors, [] as [Value; 0]);
    assert!(browser.requests.iter().all(|address| address.contains("play.html")));
}

#[test]
#[ignore = "needs Chromium"]
fn all_of_it_is_in_sight_and_keeps_still_even_without_storage() {
    const BOXES: &str = "[...document.querySelectorAll('#frame, #message, #help, #level, #controls button')].map(e => e.getBoundingClientRect().toJSON())";
    let folder = two_levels();
    let refusal = "<body><script>Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})</script>";
    folder.write("play.html", folder.read("play.html").replace("<body>", refusal));
    let browser = &mut Browser::open(&folder, "play.html");
    for (width, height, theme) in
        [(390, 720, "light"), (667, 320, "dark"), (667, 300, "light"), (1280, 720, "dark")]
    {
        browser.emulate(width, height, theme);
        browser.eval("openLevel(0)");
        let before = browser.eval(BOXES);
        let is_seen = format!(
            "{BOXES}.every(r => r.height > 32 && r.x >= 0 && r.y >= 0 && r.right <= {width} && r.bottom <= {height})"
        );
        assert_eq!(browser.eval(&is_seen), true, "{width}×{height}: {before}");
        press(browser, "2 8 6 6 6");
        assert_eq!((browser.eval("hasWon()"), browser.eval(BOXES)), (json!(true), before));

        browser.click("next", 0.5);
        assert_eq!(browser.eval("byId('pointer').style.display"), "", "the goal is far off");
        browser.click("whole", 0.5);
        assert_eq!(browser.eval("[byId('pointer').style.display, [...document.querySelectorAll('.halo')].every(ring => ring.r.baseVal.value > 0)]"), json!(["none", true]));
        browser.click("help", 0.5);
        assert_eq!(browser.eval("about.getBoundingClientRect().height > 150"), true);
        browser.eval("about.close()");
    }
    assert_eq!(browser.errors, [] as [Value; 0]);
}
