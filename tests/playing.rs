//! Playing, in a pseudo-terminal and on a page.

use serde_json::{Value, json};

use crate::harness::chromium::Browser;
use crate::harness::terminal::Shell;
use crate::harness::{CLASSIC, Folder};

const CELLAR: &str = r##"{"name": "Cellar", "moves": "four", "grid": ["SD.G", "k^##", "^###"],
    "legend": {"^": -3, "k": {"gives": "key"}, "D": {"needs": "key"}}}"##;
const LEAVES_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

/// Presses keys, with `RDLU` for the arrows, and waits for what they should show.
#[track_caller]
fn press(game: &mut Shell, keys: &str, shown: &str) {
    let arrow =
        |key| "UDRL".find(key).map_or(String::from(key), |at| format!("\x1b[{}", &"ABCD"[at..=at]));
    game.type_keys(&keys.chars().map(arrow).collect::<String>());
    game.wait_for(shown);
}

#[test]
fn a_game_refuses_hints_undoes_and_returns_its_replay() {
    let folder = Folder::with(&[("cellar.json", CELLAR)]);
    let shell = &mut Shell::editing(&folder, &[]);
    press(shell, "let r = play(load(\"cellar.json\"));\n", "Health 1   Moves 0   Items: nothing");
    press(shell, "R", "You cannot go right: it asks for key.");
    press(shell, "h", "Hint: go down");
    press(shell, "D", "Items: key");
    press(shell, "D", "You died.");
    press(shell, "h", "No move wins from here.");
    press(shell, "u", "Health 1   Moves 1");
    press(shell, "h", "Hint: go up");
    press(shell, "r", "Moves 0   Items: nothing");
    press(shell, "\rDURRR", "You won! Enter leaves.");
    press(shell, "\r", LEAVES_SCREEN);
    shell.wait_for(">> ");
    assert_eq!(shell.enter("[r.route, r.items]"), r#"["DURRR", #{key: 1}]"#);

    press(shell, "play(maze(9, 9))\n", "q quit");
    press(shell, "\x03", LEAVES_SCREEN);
    shell.wait_for("interrupted");
    shell.wait_for(">> ");
    assert_eq!(shell.enter("r.reached_goal"), "true");
}

#[test]
fn the_command_plays_each_level_in_turn_and_scrolls_a_large_one() {
    let folder = Folder::new();
    folder.eval(r#"save([puzzle([[0, 0], [0, -1]], #{moves: "eight"}), puzzle(filled(grid(1, 300), 0, 140, -777))], "two.json")"#);
    let game = &mut Shell::start(&folder, "xterm", &["play", "two.json"]);
    game.wait_for("3 ↘");
    press(game, "3", "Enter goes to the next level");
    press(game, "\r", "Level 1: won after 1 move (DR)");
    assert!(!game.wait_for("q quit").contains("-777"));
    press(game, &"R".repeat(138), "-777");
    press(game, "q", "Level 2: left after 138 moves");

    let game = &mut Shell::start(&folder, "xterm", &["play"]);
    game.wait_for("q quit");
    game.pty.process_mut().signal(rexpect::process::Signal::SIGTERM).unwrap();
    game.wait_for(LEAVES_SCREEN);
    folder.run(&["play", "two.json"]).ends(2, "playing needs a terminal");
}

/// Levels under every rule, and for each a random game: its moves, and the state after each.
const RANDOM_GAMES: &str = r##"
    fn state(r) { [r.at[0] * 4 + r.at[1], `${r.health}`, r.items, r.legal_moves.order()] }
    fn place() { [random(0..3), random(0..4)] }
    let levels = [];
    let games = [];
    while levels.len() < 300 {
        let all = ["R", "D", "L", "U", "DR", "DL", "UL", "UR"];
        let objects = [];
        for i in 0..random(0..6) {
            let object = #{at: place()};
            for key in shuffled(["gives", "gives", "needs", "takes", "to", "exits"]).extract(0, random(1..=2)) {
                object[key] = switch key { "to" => place(), "exits" => shuffled(all).extract(4), _ => random(["key", "__proto__", #{key: 2}]) };
            }
            objects.push(object);
        }
        let is_walk = random() < 0.3;
        let rules = #{
            problem: if is_walk { "safe_walk" } else { "dungeon" }, moves: shuffled(all).extract(random(0..5)), objects: objects,
            start: [place(), place()], goal: [place(), place()], floor: random(0..=1), move_cost: random([0, 0, 1, 3]),
            max_moves: random([(), (), 5]), max_health: random([(), 9]), health: random([(), 4, 9, 9, 999999999999999999]),
        };
        let r = ();
        try {
            let level = puzzle(random_grid(3, 4, if is_walk { [0, 0, 1, 2, "#"] } else { [0, 0, -1, -4, 3, 6, "#"] }), rules);
            let best = solve(level);
            playable([level]);
            r = replay(level, "", #{start: best.start, health: rules.health ?? best.min_health});
            levels.push(level);
        } catch { continue; }
        let game = [["", state(r)]];
        while game.len() < 25 && !r.legal_moves.is_empty() {
            let step = random(r.legal_moves);
            r = moved(r, step);
            game.push([step, state(r)]);
        }
        games.push(game);
    }
    save(playable(levels), "random.html");
    print(to_json(games))"##;

#[test]
#[ignore = "needs Chromium"]
fn the_pages_rules_are_those_of_moved() {
    let folder = Folder::new();
    let games: Vec<Vec<(String, Value)>> =
        serde_json::from_str(&folder.run(&["--seed", "1", "-e", RANDOM_GAMES]).success()).unwrap();
    assert!(games.iter().map(Vec::len).sum::<usize>() > 1000);
    let browser = &mut Browser::open(&folder, "random.html");
    let state = "(k => [k.at, String(k.health), Object.fromEntries(k.items), \
        Object.keys(MOVES).filter(by => typeof rules.moved(k, by) != 'string').sort()])(now())";
    for (level, game) in games.iter().enumerate() {
        for (by, wanted) in game {
            let act = if by.is_empty() {
                format!("openLevel({level})")
            } else {
                format!("byId('move-{by}').click()")
            };
            let found = browser.eval(&format!("{act}; JSON.stringify({state})"));
            assert_eq!(
                found.as_str().unwrap().parse::<Value>().unwrap(),
                *wanted,
                "level {level}: {game:?}"
            );
        }
    }
    assert_eq!((browser.errors.len(), browser.requests.len()), (0, 1));
}

fn text(browser: &mut Browser, id: &str) -> Value {
    browser.eval(&format!("document.getElementById('{id}').textContent"))
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_is_played_by_keys_and_touch_on_a_phone_either_way_up() {
    let folder = Folder::with(&[("cellar.json", CELLAR)]);
    folder.eval(r#"save(playable([load("cellar.json"), puzzle(maze(41, 41), #{name: "</script><b>"})]), "play.html")"#);
    let browser = &mut Browser::open(&folder, "play.html");
    browser.press("ArrowRight");
    assert_eq!(text(browser, "message"), "You cannot go right: it asks for key.");
    for (kind, y) in [("touchStart", Some(100)), ("touchMove", Some(200)), ("touchEnd", None)] {
        let points = Vec::from_iter(y.map(|y| json!({ "x": 100, "y": y })));
        browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }
    browser.wait_until("now().moves == 1");
    assert_eq!(
        text(browser, "surroundings"),
        "Health 1. Moves 1. Items: key. Row 2, column 1. right: hurts 3. down: hurts 3. up: floor"
    );
    browser.click("move-D", 0.5);
    assert_eq!(text(browser, "message"), "You died. Undo, or restart.");
    ["u", "ArrowUp", "6", "6", "6"].into_iter().for_each(|key| browser.press(key));
    assert_eq!(text(browser, "message"), "You won!");
    browser.click("solve", 0.5);
    browser.wait_until("byId('message').textContent.startsWith('That is one way')");
    browser.press("Enter");
    assert_eq!(browser.eval("menu.value"), "</script><b>");

    for (width, height) in [(360, 640), (640, 360)] {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.wait_until(&format!(
            "innerWidth == {width} && [...document.querySelectorAll('.knight, #pad button, #undo, #solve')]\
             .map(e => e.getBoundingClientRect()).every(r => r.width > 25 && r.x >= 0 && r.y >= 0 && r.right <= {width} && r.bottom <= {height})"
        ));
    }
    assert_eq!((browser.errors.len(), browser.requests.len()), (0, 1));
}

#[test]
#[ignore = "needs Chromium"]
fn a_quiz_hides_each_value_until_it_is_answered() {
    let folder = Folder::new();
    folder.eval(&format!(r#"save(trace({CLASSIC}), "trace.html")"#));
    let browser = &mut Browser::open(&folder, "trace.html");
    browser.click("quiz", 0.5);
    for (said, verdict, working) in [
        ("6", "Right. You have 1 of 1.", "need[2][2] = max(1, 1 − (−5)) = 6"),
        ("-24", "Not -24. You have 1 of 2.", "need[2][1] = max(1, 6 − 30) = 1"),
    ] {
        let is_hidden = "document.querySelector('#table .current').classList.contains('pending')";
        assert_eq!(
            (text(browser, "working"), browser.eval(is_hidden)),
            (json!(format!("{} = ?", &working[..10])), json!(true))
        );
        browser.call("Input.insertText", json!({ "text": said }));
        browser.eval("document.getElementById('question').requestSubmit()");
        assert_eq!(
            [text(browser, "stage"), text(browser, "working"), browser.eval(is_hidden)],
            [json!(verdict), json!(working), json!(false)]
        );
        browser.press("ArrowRight");
    }
}
