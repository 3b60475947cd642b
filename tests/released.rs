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

/// A `…` stands for what the manual lets improve, such as the cases of a check.
#[test]
fn the_released_scripts_print_what_they_did() {
    for script in [
        "every_function",
        "forward_dp",
        "health_growth trials=20",
        "last_passage trials=20",
        "level",
        "percolation trials=200 side=24",
        "safe_walk",
        "sensitivity",
        "textbook trials=20",
        "tour",
        "worksheet",
    ] {
        let mut words = script.split(' ');
        let path = repository("tests/fixtures/release-0.1").join(words.next().unwrap());
        let opening = ["run", path.to_str().unwrap(), "--seed", "1"];
        let printed = Folder::new().run(&opening.into_iter().chain(words).collect::<Vec<_>>());
        let (printed, wanted) = (printed.success(), path.with_extension("out"));
        // Among best routes with potions the choice is free, and these four had a needless loop.
        let wanted = (std::fs::read_to_string(wanted).unwrap())
            .replace("DDRRUDLLRRR", "DDRRR")
            .replace("RDDLRLDRRR", "RDDLDRRR")
            .replace("RDUDDDRR", "RDDDRR")
            .replace("UUUDDULLU", "UULLU")
            .replacen("LLLUURU", "LLUUU", 1);
        assert_eq!(printed.lines().count(), wanted.lines().count(), "{script}:\n{printed}");
        for (printed, wanted) in printed.lines().zip(wanted.lines()) {
            let fits = |(head, tail)| printed.starts_with(head) && printed.ends_with(tail);
            assert!(
                wanted.split_once('…').map_or(printed == wanted, fits),
                "{script} printed\n{printed}\nin place of\n{wanted}"
            );
        }
    }
}

/// The catalogue and its suite may grow, but what they had stays where it was.
#[test]
fn the_released_mistakes_and_their_suite_keep_their_places() {
    let path = repository("tests/fixtures/release-0.1/mistakes");
    let printed = Folder::new().run(&["run", path.to_str().unwrap()]).success();
    let wanted = std::fs::read_to_string(path.with_extension("out")).unwrap();
    let parts = |text: &str| {
        Vec::from_iter(
            text.split("\n\n").map(|part| Vec::from_iter(part.lines().map(str::to_owned))),
        )
    };
    assert_eq!(parts(&printed).len(), parts(&wanted).len());
    for (printed, wanted) in parts(&printed).iter().zip(parts(&wanted)) {
        let is_kept = printed.len() >= wanted.len()
            && printed.iter().zip(&wanted).all(|(now, then)| now.starts_with(then));
        assert!(is_kept, "{printed:?} in place of {wanted:?}");
    }
}
