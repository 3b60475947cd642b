//! What each release saved must open in every later one. These files are never regenerated.

use crate::harness::{Folder, repository};

fn folder_with_version_1() -> Folder {
    let folder = Folder::new();
    for entry in repository("tests/fixtures/version-1").read_dir().unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn saved_grids_and_puzzles_open_whole() {
    let code = r##"
        let g = grid([[0, "#", -1000000000], [-3, 5, -2]]);
        let p = puzzle(g, #{moves: "four", start: [1, 0], goal: [0, 2], health: 9, floor: 0, max_moves: 7, expected: false});
        let all = [p, puzzle([[0, 0]], #{problem: "unique_paths", expected: "100000000000000000000"})];
        [load("grid.json").grid == g, load("grid.csv").grid == g, load("puzzle.json") == p, load_all("puzzles.json") == all, load_all("puzzles.jsonl") == all]"##;
    assert_eq!(folder_with_version_1().eval(code), "[true, true, true, true, true]");
}

#[test]
fn a_journal_resumes_to_the_rows_of_an_unbroken_run() {
    let folder = folder_with_version_1();
    let run = folder.run(&["run", "sweep.rhai", "side=4"]);
    // Half of its eight trials are in the journal, and each other one says that it runs.
    assert_eq!(run.err.matches("running").count(), 4, "{run:?}");
    assert_eq!(run.success(), folder.read("sweep.out"));
}
