//! The pages, in a real browser.

use serde_json::{Value, json};

use crate::harness::chromium::Browser;
use crate::harness::{CLASSIC, Folder};

fn trace_page(folder: &Folder, puzzle: &str) -> Browser {
    folder.eval(&format!(r#"save(trace({puzzle}), "trace.html")"#));
    Browser::open(folder, "trace.html")
}

fn working(browser: &mut Browser) -> Value {
    browser.eval("document.getElementById('working').textContent")
}

/// The texts that can be seen in the elements that match.
fn seen(browser: &mut Browser, selector: &str) -> Value {
    let texts = format!("[...document.querySelectorAll('{selector} text')]");
    browser.eval(&format!("{texts}.filter(e => getComputedStyle(e).visibility == 'visible').map(e => e.textContent).join(' ')"))
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_steps_by_mouse_and_keyboard() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, CLASSIC);
    assert_eq!(working(browser), "need[2][2] = max(1, 1 − (−5)) = 6");
    assert_eq!(
        (seen(browser, "#table .cell"), seen(browser, "#grid .step")),
        (json!("6"), json!(""))
    );

    (0..4).for_each(|_| browser.click("next", 0.5));
    browser.press("ArrowRight");
    assert_eq!(working(browser), "need[1][1] = max(1, min(1, 5) − (−10)) = 11");
    assert_eq!(
        (seen(browser, "#table .current"), seen(browser, "#table .source")),
        (json!("11"), json!("5 1"))
    );
    browser.click("back", 0.5);
    browser.press("ArrowLeft");
    assert_eq!(working(browser), "need[1][2] = max(1, 6 − 1) = 5");

    browser.click("slider", 0.99);
    assert_eq!(working(browser), "needs 7 health; route RRDD");
    assert_eq!(seen(browser, "#table .cell"), "7 5 2 6 11 5 1 1 6");
    assert_eq!(seen(browser, "#grid .step"), "5 2 5 6 1");

    browser.press("Home");
    browser.press(" ");
    browser.wait_until("document.getElementById('slider').value > 0");
    browser.click("play", 0.5);
    assert_eq!(browser.eval("document.getElementById('play').textContent"), "Play");
    assert_eq!(
        (browser.errors.len(), browser.requests.len()),
        (0, 1),
        "{:?}",
        (&browser.errors, &browser.requests)
    );
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_of_trace_plays_to_its_end_on_a_dark_phone() {
    for (puzzle, end) in [
        (
            r#"[[0,-1,-9],[-1,"$",0],[20,"$",0]], #{moves: "four"}"#,
            "needs 2 health; route DDUURRDD",
        ),
        (
            r#"[[0,"$"],["$",0]], #{problem: "safe_walk"}"#,
            "no route reaches the goal. Why: walls, or the moves that are allowed, shut the goal off.",
        ),
        (r#"grid(20, 20), #{problem: "unique_paths"}"#, "35345263800 routes"),
    ] {
        let folder = Folder::new();
        let browser = &mut trace_page(&folder, &puzzle.replace('$', "#"));
        browser.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true }),
        );
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
        );
        browser.eval("for (let i = 0; i < 500; i++) document.getElementById('next').click()");
        assert_eq!(working(browser), end);
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), 360);
        assert_eq!(
            browser.eval("getComputedStyle(document.body).backgroundColor"),
            "rgb(20, 23, 29)"
        );
        assert_eq!(browser.errors, [] as [Value; 0]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_current_cell_and_the_axes_stay_in_sight_on_a_short_screen() {
    const ALL_SEEN: &str = "[...document.querySelectorAll('.frame')].every(frame => {
        const on_top = (e, x, y) => e.contains(document.elementFromPoint(x, y)) || document.elementFromPoint(x, y)?.closest('.step');
        const cell = frame.querySelector('.current'), box = cell.getBoundingClientRect(), edge = frame.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        return on_top(cell, x, y) && on_top(frame.querySelector('.rows'), edge.x + 4, y) && on_top(frame.querySelector('.cols'), x, edge.y + 4);
    }) && document.querySelector('.panel').getBoundingClientRect().bottom <= innerHeight";
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, "grid(25, 25, -1)");
    for (width, height) in [(844, 340), (1280, 585), (360, 700)] {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        for step in (0..700).step_by(53) {
            browser.eval(&format!("goTo({step})"));
            assert_eq!(browser.eval(ALL_SEEN), true, "step {step} at {width}×{height}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn space_plays_at_the_chosen_speed_and_the_end_shows_the_answer() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, CLASSIC);
    browser.eval("const delays = [], start = setInterval; setInterval = (f, ms) => (delays.push(ms), start(f, ms))");
    browser.click("next", 0.5);
    browser.press(" ");
    browser.eval("speed.value = 8; speed.dispatchEvent(new Event('change'))");
    browser.wait_until("document.getElementById('stage').textContent == 'The answer'");
    assert_eq!(browser.eval("delays"), json!([1000, 125]));
    assert_eq!(seen(browser, "#table .current"), "7");
    assert_eq!(browser.eval("document.querySelectorAll('#table .step:not(.pending)').length"), 5);
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_shows_every_visit_and_stops_at_a_death() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, r#"[[5, -1, -5]], #{moves: "four", start: [0, 1]}"#);
    browser.press("End");
    assert_eq!(seen(browser, "#grid .step"), "2› 7 6 1");

    let folder = Folder::new();
    let browser = &mut trace_page(&folder, "[[0, -3, 9]], #{health: 2, max_moves: 2}");
    browser.press("End");
    assert_eq!(seen(browser, "#grid .step"), "2 −1 †");
    assert_eq!(working(browser), "No, it takes 4 health; route RR");
    assert_eq!(
        browser.eval("document.title"),
        "Dungeon Game, 1×3, starting with 2 health, at most 2 moves"
    );
}

/// The text of each printed page.
fn printed(folder: &Folder, paper: &str) -> Vec<String> {
    let page =
        folder.read("sheet.html").replace("size: portrait", &format!("size: {paper} portrait"));
    folder.write("sized.html", page);
    let browser = &mut Browser::open(folder, "sized.html");
    let pdf = browser.call("Page.printToPDF", json!({ "preferCSSPageSize": true }));
    folder.write("sheet.txt", pdf["data"].as_str().unwrap());
    let text = folder.sh("base64 -d sheet.txt | pdftotext - -").success();
    text.split_terminator('\x0c').map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn a_worksheet_fills_its_first_page_and_has_its_key_on_another_sheet() {
    for (side, count, paper, rules, key) in [
        (4, 12, "letter", "#{}", 2),
        (8, 8, "letter", "#{}", 2),
        (8, 3, "A4", "#{}", 2),
        (30, 1, "letter", "#{}", 2),
        (8, 8, "letter", r#"#{health: 5 + n, moves: "eight", move_cost: 1, max_health: 99}"#, 4),
        (10, 4, "letter", "#{health: 5 + n}", 4),
    ] {
        let folder = Folder::new();
        folder.eval(&format!(
            r#"let all = []; for n in 0..{count} {{ all.push(puzzle(grid({side}, {side}, -1), {rules})) }} save(worksheet(all), "sheet.html")"#
        ));
        let pages = printed(&folder, paper);
        assert!(
            pages[0].contains("1. Dungeon Game") && pages[0].contains("Answer"),
            "{side}: {pages:?}"
        );
        assert_eq!(pages.iter().position(|page| page.contains("Key:")), Some(key), "{side}×{side}");
        assert!(
            pages[key..].iter().all(|page| page.contains("Key:") && page.contains("Answer:")),
            "{side}"
        );

        let gap = "(q => q('.key').top - q('.puzzles').bottom >= innerHeight)(s => document.querySelector(s).getBoundingClientRect())";
        let browser = &mut Browser::open(&folder, "sheet.html");
        assert_eq!(browser.eval(gap), true);

        let paper = json!({ "width": 688, "height": 950, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", paper);
        browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
        let points = "Math.min(...[...document.querySelectorAll('.board')].map(board => board.getScreenCTM().a)) * 15 * 0.75";
        let note = folder
            .run(&["-e", &format!(r#"save(worksheet([grid({side}, {side}, -1)]), "one.html")"#)])
            .err;
        let is_small = browser.eval(points).as_f64().unwrap() < 8.0;
        assert_eq!([is_small, note.contains("smaller than 8 pt")], [side == 30; 2], "{side}");
    }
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
            (browser.text("working"), browser.eval(is_hidden)),
            (json!(format!("{} = ?", &working[..10])), json!(true))
        );
        browser.call("Input.insertText", json!({ "text": said }));
        browser.eval("document.getElementById('question').requestSubmit()");
        assert_eq!(
            [browser.text("stage"), browser.text("working"), browser.eval(is_hidden)],
            [json!(verdict), json!(working), json!(false)]
        );
        browser.press("ArrowRight");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_quiz_keeps_its_controls_still_and_loses_no_answer() {
    const PLACES: &str =
        "['check', 'next'].map(id => document.getElementById(id).getBoundingClientRect().y)";
    for (width, height) in [(390, 720), (667, 320)] {
        let folder = Folder::new();
        let browser = &mut trace_page(&folder, r##"[[-1, "#"], [-2, -3]]"##);
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.click("quiz", 0.5);
        let places = browser.eval(PLACES);
        for (said, button, stage) in [
            ("six", "check", "Type a whole number."),
            ("5", "next", "Not 5. You have 0 of 1."),
            ("", "check", "Not 5. You have 0 of 1."),
        ] {
            browser.eval(&format!("guess.value = '{said}'"));
            browser.click(button, 0.5);
            assert_eq!((browser.text("stage"), &browser.eval(PLACES)), (json!(stage), &places));
        }
        assert_eq!(browser.eval("document.activeElement.id"), "guess");
        assert_eq!(browser.eval("document.querySelector('.frame').clientHeight > 100"), true);
        assert_eq!(browser.eval("steps.some(step => step.cell == 1 && step.question)"), false);
        let first = browser.eval("steps[firstOfRoute].question");
        assert_eq!(first, "He starts with 7. What is the health after [0, 0]?");
        browser.press("End");
        assert_eq!(browser.text("stage"), "Your score: 0 of 1.");
    }
}
