//! What each release ran and saved must work in every later one. These files come from the
//! release's own binary, and are never regenerated.

use crate::harness::{Folder, repository};

fn folder_with(fixtures: &str) -> Folder {
    let folder = Folder::new();
    for entry in repository("tests/fixtures").join(fixtures).read_dir().unwrap().map(Result::unwrap)
    {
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
    assert_eq!(folder_with("version-1").eval(code), "[true, true, true, true, true]");
}

#[test]
fn a_journal_resumes_to_the_rows_of_an_unbroken_run() {
    let folder = folder_with("version-1");
    let run = folder.run(&["run", "sweep.rhai", "side=4", "--reuse-journal"]);
    // Half of its eight trials are in the journal, and each other one says that it runs.
    assert_eq!(run.err.matches("running").count(), 4, "{run:?}");
    assert_eq!(run.success(), folder.read("sweep.out"));
}

#[test]
fn saved_levels_arrays_and_tables_open_whole() {
    let code = r#"import "values" as saved;
        let level = load("level.json");
        [level == saved::LEVEL, level.name == "Cellar", load_all("levels.jsonl") == [saved::LEVEL, saved::EIGHT], load("grid.npy").grid == saved::GRID]
            + ["csv", "json", "jsonl"].map(|end| to_array(load_table(`table.${end}`)) == to_array(saved::TABLE))"#;
    let folder = folder_with("levels-and-tables");
    assert_eq!(folder.eval(code), "[true, true, true, true, true, true, true]");
}

#[test]
fn a_saved_level_whose_cells_change_opens_whole() {
    let code = r#"import "values" as saved;
        let level = load("level.json");
        [level == saved::LEVEL, level.rules == saved::LEVEL.rules]"#;
    assert_eq!(folder_with("mechanics").eval(code), "[true, true]");
}

#[test]
fn a_named_journal_grows_to_the_rows_of_an_unbroken_run() {
    let folder = folder_with("levels-and-tables");
    let run = folder.run(&["run", "sweep.rhai", "--reuse-journal"]);
    assert_eq!(run.err.matches("running").count(), 4, "{run:?}");
    assert_eq!(run.success(), folder.read("sweep.out"));
}

#[test]
fn an_older_releases_rows_are_kept_but_computed_again() {
    for (fixtures, command, trials) in [
        ("version-1", &["run", "sweep.rhai", "side=4"][..], 8),
        ("levels-and-tables", &["run", "sweep.rhai"], 8),
    ] {
        let folder = folder_with(fixtures);
        let first = folder.run(command);
        first.ends(0, "--reuse-journal takes them as they are");
        assert_eq!(first.err.matches("running").count(), trials, "{first:?}");
        assert_eq!(first.out, folder.read("sweep.out"));

        let second = folder.run(command);
        assert!(!second.err.contains("running") && !second.err.contains("older"), "{second:?}");
        for entry in repository("tests/fixtures").join(fixtures).read_dir().unwrap() {
            let original = entry.unwrap().path();
            let kept = folder.path(original.file_name().unwrap().to_str().unwrap());
            assert_eq!(std::fs::read(kept).unwrap(), std::fs::read(original).unwrap());
        }
    }
}

#[test]
fn an_older_journal_without_a_name_can_be_reused_after_an_edit() {
    let folder = folder_with("version-1");
    folder.write("sweep.rhai", folder.read("sweep.rhai") + "let edited = true;");
    folder.run(&["run", "sweep.rhai", "side=5", "--reuse-journal"]).ends(1, "other arguments");
    let run = folder.run(&["run", "sweep.rhai", "side=4", "--reuse-journal"]);
    assert_eq!(run.err.matches("running").count(), 4, "{run:?}");
    assert_eq!(run.success(), folder.read("sweep.out"));
}

#[test]
fn seeds_carve_scatter_and_draw_what_they_did() {
    let folder = folder_with("levels-and-tables");
    assert_eq!(folder.run(&["run", "streams.rhai"]).success(), folder.read("streams.out"));
}

/// The script calls each function of the first release, and prints what it returns as JSON.
#[test]
fn the_documented_calls_return_what_they_did() {
    let folder = folder_with("release-0.1");
    let printed = folder.run(&["run", "every_function.rhai", "--seed", "1"]).success();
    assert_eq!(printed, folder.read("every_function.out"));
}

#[test]
fn a_saved_table_of_arrays_maps_and_levels_opens_whole() {
    let code = r#"
        import "values" as saved;
        [load_table("table.json") == saved::TABLE, load_table("table.jsonl") == saved::TABLE]
    "#;
    assert_eq!(folder_with("release-0.2").eval(code), "[true, true]");
}

#[test]
fn saved_grids_whose_first_row_counts_open_whole() {
    let code = r#"
        import "values" as saved;
        [load("grid.csv").grid == saved::GRID, load("level.json") == saved::LEVEL]
    "#;
    assert_eq!(folder_with("release-0.2").eval(code), "[true, true]");
}

#[test]
fn journals_of_arrays_maps_and_levels_resume_to_the_rows_of_an_unbroken_run() {
    let folder = folder_with("release-0.2");
    let run = folder.run(&["run", "sweeps.rhai", "--reuse-journal"]);
    // Each of the two sweeps has two of its four trials in the journal.
    assert_eq!(run.err.matches("running").count(), 4, "{run:?}");
    assert_eq!(run.success(), folder.read("sweeps.out"));
}
