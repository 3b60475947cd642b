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
    browser.eval(&format!(
        "{texts}.filter(e => getComputedStyle(e).visibility == 'visible').map(e \
         => e.textContent).join(' ')"
    ))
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
            "no route reaches the goal. Why: walls, or the moves that are allowed, cut off the \
             goal.",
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
    browser.eval(
        "const delays = [], start = setInterval; setInterval = (f, ms) => \
         (delays.push(ms), start(f, ms))",
    );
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
    assert_eq!(working(browser), "No, it needs 4 health; route RR");
    assert_eq!(
        browser.eval("document.title"),
        "Dungeon Game, 1×3, starting with 2 health, at most 2 moves"
    );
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
        assert_eq!(browser.text("stage"), "Your score: 0 of 6, with 5 skipped.");
    }
}

fn type_answer(browser: &mut Browser, text: &str) {
    browser.call("Input.insertText", json!({ "text": text }));
}

#[test]
#[ignore = "needs Chromium"]
fn a_quiz_counts_every_question_and_can_be_tried_again() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, CLASSIC);
    browser.press("End");
    browser.click("quiz", 0.5);
    assert_eq!(browser.text("working"), "need[2][2] = ?");

    type_answer(browser, "6");
    browser.eval("byId('check').focus()");
    browser.press(" ");
    assert_eq!(browser.text("stage"), "Right. You have 1 of 1.");

    // The step after a question shows its value, so going back does not open it again.
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft"] {
        browser.press(key);
    }
    assert_eq!(browser.text("stage"), "Skipped. You have 1 of 2.");
    browser.reload();
    assert_eq!(browser.text("stage"), "Skipped. You have 1 of 2.");
    browser.press("End");
    assert_eq!(browser.text("stage"), "Your score: 1 of 14, with 13 skipped.");

    browser.click("again", 0.5);
    assert_eq!(browser.text("working"), "need[2][2] = ?");
    assert_eq!(browser.errors, [] as [Value; 0]);
}

/// Code that says whether these cells lie wholly within their frames and on the screen.
fn all_in_sight(selector: &str) -> String {
    format!(
        "all('{selector}').every(cell => {{
            const inner = cell.querySelector('rect').getBoundingClientRect();
            const outer = cell.closest('.frame').getBoundingClientRect();
            return inner.top >= outer.top - 3 && inner.bottom <= Math.min(outer.bottom + 3, innerHeight)
                && inner.left >= outer.left - 3 && inner.right <= Math.min(outer.right + 3, innerWidth);
        }}) && all('.panel')[0].getBoundingClientRect().bottom <= innerHeight"
    )
}

#[test]
#[ignore = "needs Chromium"]
fn a_small_board_is_whole_on_a_phone() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, "grid(5, 5, -1)");
    browser.click("quiz", 0.5);
    for (width, height) in [(390, 720), (360, 560), (667, 320)] {
        browser.emulate(width, height, "light");
        browser.eval("fitBoards()");
        assert_eq!(browser.eval(&all_in_sight(".cell")), true, "{width}×{height}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_large_board_stays_legible_and_shows_the_neighbours_above_a_keyboard() {
    let folder = Folder::new();
    let browser = &mut trace_page(&folder, "grid(25, 30, -1)");
    browser.emulate(1280, 720, "light");
    browser.press("End");
    assert_eq!(browser.eval("all('.board')[0].getScreenCTM().a * 10 > 8.9"), true);
    assert_eq!(browser.eval("all('.partial').length"), 2);

    browser.click("quiz", 0.5);
    browser.emulate(390, 360, "light");
    for step in [1, 31, 400, 749] {
        browser.eval(&format!("goTo({step})"));
        assert_eq!(browser.eval(&all_in_sight(".current, .source")), true, "step {step}");
    }
}
