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
        (r#"[[0,"$"],["$",0]], #{problem: "safe_walk"}"#, "no route reaches the goal"),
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
