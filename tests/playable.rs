//! The page on which levels are played.

use serde_json::{Value, json};

use crate::harness::chromium::Browser;
use crate::harness::{Folder, has};
use crate::playing::CELLAR;

#[test]
fn a_level_that_cannot_be_won_or_has_no_par_is_named() {
    let folder = Folder::new();
    let doomed = r#"playable([[[0]], puzzle([[0, -5, 0]], #{health: 2})])"#;
    folder
        .run(&["-e", doomed])
        .ends(0, r#""Level 2" cannot be won: it needs 6 health, and its `health` is 2"#);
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
    assert_eq!(
        browser.text("message"),
        "You cannot go right: the door is locked, and you need the key."
    );
    browser.touch(&[(100.0, 100.0), (100.0, 200.0)]);
    browser.wait_until("now().moves == 1");
    assert_eq!(browser.text("message"), "Picked up the key.");
    assert_eq!(
        browser.text("surroundings"),
        "Health 1. Holding key. Right, trap: hurts 3. Down, trap: hurts 3. Up, floor. The goal is \
         1 up and 3 right."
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
    assert_eq!(browser.text("score"), "Health 1Moves 1");
    assert_eq!(browser.text("record"), "Par 5");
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
    const BOXES: &str = "[...document.querySelectorAll('#frame, #message, #help, #level, \
         #controls button')].map(e => e.getBoundingClientRect().toJSON())";
    let folder = two_levels();
    let refusal = "<body><script>Object.defineProperty(window, 'localStorage', {get() { throw new \
         Error('refused') }})</script>";
    folder.write("play.html", folder.read("play.html").replace("<body>", refusal));
    let browser = &mut Browser::open(&folder, "play.html");
    for (width, height, theme) in
        [(390, 720, "light"), (667, 320, "dark"), (667, 300, "light"), (1280, 720, "dark")]
    {
        browser.emulate(width, height, theme);
        browser.eval("openLevel(0)");
        let before = browser.eval(BOXES);
        let is_seen = format!(
            "{BOXES}.every(r => r.height >= 40 && r.x >= 0 && r.y >= 0 && r.right <= {width} && \
             r.bottom <= {height})"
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

/// Opens a page with one level, which is a map under these rules and four moves.
fn one_level(folder: &Folder, map: &str, rules: &str) -> Browser {
    let level = format!(r#"puzzle({map}, #{{problem: "dungeon", moves: "four"}} + {rules})"#);
    let code = format!(r#"save(playable([{level}]), "play.html")"#);
    folder.run(&["-e", &code]).success();
    Browser::open(folder, "play.html")
}

/// Makes the moves, and returns what the page then says.
fn after(browser: &mut Browser, moves: &str) -> String {
    for by in moves.chars() {
        browser.eval(&format!("go('{by}')"));
    }
    browser.text("message").as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Chromium"]
fn a_cap_limits_the_healing_that_is_reported() {
    for (health, message) in [
        (5, "The potion was wasted, as your health was full."),
        (3, "Healed by 2, up to your limit."),
    ] {
        let folder = Folder::new();
        let rules = format!(r#"#{{legend: #{{"!": 5}}, max_health: 5, health: {health}}}"#);
        let browser = &mut one_level(&folder, r#"["S!..G"]"#, &rules);
        assert_eq!(after(browser, "R"), message);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_cost_of_a_move_and_the_last_move_are_named() {
    let folder = Folder::new();
    let rules = r#"#{legend: #{"!": 5}, move_cost: 1, health: 4}"#;
    let browser = &mut one_level(&folder, r#"["S.!..G"]"#, rules);
    assert_eq!(browser.text("score"), "Health 4Moves 0Move cost 1");
    let death = "You died from the cost of the move: undo, or restart.";
    assert_eq!(after(browser, "RLRR"), format!("The move cost 1. {death}"));
    browser.eval("tap(0)");
    assert_eq!(browser.text("message"), format!("Floor. {death}"));

    let folder = Folder::new();
    let browser = &mut one_level(&folder, r#"["S.G"]"#, "#{max_moves: 2}");
    assert_eq!(after(browser, "RL"), "That was your last move: undo, or restart.");
}

#[test]
#[ignore = "needs Chromium"]
fn a_knight_who_dies_on_a_slide_goes_no_further() {
    let folder = Folder::new();
    let map = format!(r#"["S_x{}k", "G{}"]"#, "_".repeat(60), "#".repeat(63));
    let legend =
        r#"#{"_": #{carries: "onward"}, x: #{cell: -9, carries: "onward"}, k: #{gives: "key"}}"#;
    let browser = &mut one_level(&folder, &map, &format!("#{{legend: {legend}}}"));
    assert_eq!(after(browser, "R"), "Carried 1 cell, hurt by 9. You died: undo, or restart.");
    assert_eq!(browser.text("items"), "");
    assert_eq!(browser.eval("[now().at, board.onScreen(2).x > 0]"), json!([2, true]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_reload_keeps_the_game_and_an_older_tab_erases_no_win() {
    let folder = two_levels();
    let browser = &mut Browser::open(&folder, "play.html");
    press(browser, "ArrowDown");
    browser.reload();
    assert_eq!(browser.text("score"), "Health 1Moves 1");
    assert_eq!(browser.text("items"), "key");

    let other_tab_wins =
        "localStorage.setItem(progress.key, JSON.stringify({level: 1, best: {1: 80}}))";
    browser.eval(other_tab_wins);
    browser.reload();
    assert_eq!(browser.eval("[menu.selectedIndex, now().moves]"), json!([0, 1]));
    browser.eval(&other_tab_wins.replace("80", "70"));
    press(browser, "8 6 6 6");
    let saved = browser.eval("JSON.parse(localStorage.getItem(progress.key)).best");
    assert_eq!(saved, json!({ "0": 5, "1": 70 }));
}

#[test]
#[ignore = "needs Chromium"]
fn a_tap_straight_after_a_brisk_swipe_counts() {
    let folder = two_levels();
    let browser = &mut Browser::open(&folder, "play.html");
    browser.emulate(390, 720, "light");
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser.eval("addEventListener('touchmove', event => window.isHeld = event.defaultPrevented)");
    browser.touch(&[(200.0, 200.0), (200.0, 260.0), (200.0, 330.0), (200.0, 400.0)]);
    browser.wait_until("now().moves == 1");
    assert_eq!(browser.eval("window.isHeld"), true);
    let undo = browser.eval("byId('undo').getBoundingClientRect().toJSON()");
    browser.touch(&[(undo["x"].as_f64().unwrap() + 9.0, undo["y"].as_f64().unwrap() + 9.0)]);
    browser.wait_until("now().moves == 0");
}

#[test]
#[ignore = "needs Chromium"]
fn tiles_and_refusals_are_put_in_a_players_words() {
    let folder = Folder::new();
    let rules = r##"#{health: 9, legend: #{
        v: #{exits: "D"}, "%": #{becomes: "#"}, "/": #{toggles: "red"}, "|": #{needs: "red"},
        "=": #{when: [#{has: "red", cell: "#"}]}, k: #{gives: "key"}, D: #{takes: "key"}, "^": -3,
        T: #{to: "^"}, U: #{to: "D"},
    }}"##;
    let browser = &mut one_level(&folder, r#"["Sv.kG", "|%/=.", "TU.^D"]"#, rules);
    assert_eq!(
        after(browser, "D"),
        "You cannot go down: the red gate is shut, and you need the red switch on."
    );
    has(after(browser, "RR"), "this tile is one-way, and you can only leave it going down.");
    let arrows = "[...byId('hero').querySelectorAll('[href=\"#s-exit\"]')].map(e => e.getAttribute('transform'))";
    assert_eq!(browser.eval(arrows), json!(["rotate(90 16 16)"]));
    has(
        after(browser, "DD"),
        "the teleporter lands on the door, which is locked, and you need the key.",
    );
    assert_eq!(after(browser, "R"), "Turned the red switch on.");
    assert_eq!(after(browser, "L"), "You cannot go left: there is a pit.");
    has(after(browser, "R"), "the red gate is shut. It blocks the way while the red switch is on.");

    browser.click("help", 0.5);
    let legend = browser.text("legend").as_str().unwrap().to_owned();
    for words in [
        "Key: pick it up to open a door.",
        "Red gate: lets you through while the red switch is on.",
        "it lands on the trap, which hurts 3.",
        "it lands on the door, which is locked.",
    ] {
        has(legend.clone(), words);
    }
    assert_eq!(browser.eval(&arrows.replace("hero", "legend")), json!(["rotate(90 16 16)"]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_title_and_the_scores_are_never_cut_short() {
    const IS_WHOLE: &str = "[...document.querySelectorAll('h1, #status, #status p')].every(e =>
        e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1)";
    let folder = Folder::new();
    folder.eval(
        r#"let rules = #{name: "12. A long name for a level", health: 100, max_health: 100, max_moves: 100, move_cost: 1};
        save(playable([puzzle(grid(1, 15, -1), rules)], #{title: "The campaign of the frozen vault"}), "play.html")"#,
    );
    let browser = &mut Browser::open(&folder, "play.html");
    after(browser, &"R".repeat(14));
    assert_eq!(browser.text("record"), "Par 14Best 14");
    for (width, height) in [(320, 568), (390, 720), (667, 320), (1280, 720)] {
        browser.emulate(width, height, "light");
        assert_eq!(browser.eval(IS_WHOLE), true, "{width}×{height}");
    }
}
