//! The playable page has its own copy of the rules, which must agree with the core's.

use serde_json::Value;

use crate::harness::{Folder, repository};

#[test]
#[ignore = "needs Node"]
fn the_page_plays_and_reports_random_games_as_the_core_does() {
    let folder = Folder::new();
    let script = repository("tests/programs/random_games.rhai");
    folder.run(&["run", script.to_str().unwrap(), "--seed", "1"]).success();
    let sources = [
        "crates/dungeon-script/src/playing/page/rules.js",
        "crates/dungeon-script/src/playing/page/narrator.js",
        "tests/programs/replay_games.js",
    ];
    let program = sources.map(|path| std::fs::read_to_string(repository(path)).unwrap());
    folder.write("replay.cjs", program.concat());

    let core: Vec<Vec<Value>> = serde_json::from_str(&folder.read("games.json")).unwrap();
    let page: Vec<Vec<Value>> =
        serde_json::from_str(&folder.sh("node replay.cjs").success()).unwrap();
    assert!(core.iter().map(Vec::len).sum::<usize>() > 2000);
    assert_eq!(core.len(), page.len());
    for (level, (core, page)) in core.iter().zip(&page).enumerate() {
        assert_eq!(core, page, "level {level}");
    }
}
