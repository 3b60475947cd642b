//! Worksheets, printed by a real browser.

use serde_json::json;

use crate::harness::chromium::Browser;
use crate::harness::{Folder, has};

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
            r#"let all = [];
                for n in 0..{count} {{ all.push(puzzle(grid({side}, {side}, -1), {rules})) }} save(worksheet(all), "sheet.html")"#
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
#[ignore = "needs Chromium and pdftotext"]
fn the_printed_pages_are_those_laid_out_however_long_the_texts() {
    const RULES: &str = r#"#{name: `The cellar under the north tower of the old keep, part ${n}`,
        moves: "eight", move_cost: 1, max_health: 99, max_moves: 20, health: 30"#;
    for (title_words, side, rules) in [
        (14, 7, "#{}".to_owned()),
        (60, 7, "#{}".to_owned()),
        (1, 7, format!("{RULES}}}")),
        (14, 4, format!("{RULES} + n}}")),
    ] {
        let folder = Folder::new();
        let title = "WEEKLY ".repeat(title_words);
        folder.eval(&format!(
            r#"let all = (0..6).map(|n| puzzle(grid({side}, {side}, -1), {rules}));
            save(worksheet(all, #{{title: "{title}"}}), "sheet.html")"#
        ));
        let sheet = folder.read("sheet.html");
        let laid_out: Vec<&str> = sheet.split("<div class=\"page").skip(1).collect();
        for paper in ["A4", "letter"] {
            let pages = printed(&folder, paper);
            assert_eq!(pages.len(), laid_out.len(), "{paper}, {title_words} words, {rules}");
            for (page, source) in pages.iter().zip(&laid_out) {
                assert_eq!(page.matches("Answer").count(), source.matches("Answer").count());
            }
            let first_of_key = pages.iter().position(|page| page.contains("Key:"));
            assert_eq!(first_of_key.unwrap() % 2, 0);
        }
    }
}

#[test]
fn a_key_explains_its_marks_and_numbers_each_puzzle_once() {
    let folder = Folder::new();
    folder.eval(
        r#"let back = puzzle([[5, -1, -5]], #{name: "7. Back", moves: "four", start: [0, 1]});
        save(worksheet([back, puzzle([[0, -3]], #{health: 2})]), "sheet.html")"#,
    );
    let sheet = folder.read("sheet.html");
    for words in ["<h2>1. Back:", "class=\"turn\"", "Circled numbers", "5›3 is", "† marks"] {
        has(sheet.clone(), words);
    }
}
