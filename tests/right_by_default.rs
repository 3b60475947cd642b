//! What could give a wrong number is done right or refused.

use crate::harness::{Folder, eval};

/// Runs code that must fail with this message.
#[track_caller]
fn refused(code: &str, message: &str) {
    Folder::new().run(&["--seed", "1", "-e", code]).ends(1, message);
}

const WALK: &str = r#"let p = puzzle([[0, 1], [1, 1]], #{problem: "safe_walk"});"#;

#[test]
fn a_changed_puzzle_keeps_its_rules() {
    for (code, answer) in [
        ("min_health(replaced(p, 0, 1))", "4"),
        ("min_health(map_cells(p, |cell| cell * 2))", "5"),
        ("min_health(p * 2)", "5"),
        ("p[1][1] = 0; min_health(p)", "2"),
        ("p.grid = replaced(p, 0, 1); min_health(p)", "4"),
        ("[p.rows, p.cols, p[0][1], sum(p)]", "[2, 2, 1, 3]"),
        ("min_health(replaced(maze(9, 9), 0, -1)) != ()", "true"),
    ] {
        assert_eq!(eval(&format!("{WALK} {code}")), answer, "{code}");
    }
}

#[test]
fn what_would_lose_a_puzzles_rules_is_refused() {
    refused(&format!("{WALK} transposed(p)"), "turned");
    refused(&format!("{WALK} p == p.grid"), ".grid");
    refused(&format!(r#"{WALK} save(p, "p.csv")"#), ".grid");
}

#[test]
fn a_saved_grid_that_counts_up_loads_back_and_an_older_one_names_its_flag() {
    let folder = Folder::with(&[("old.csv", "0,1,2\n-2,-3,3\n")]);
    let code =
        r#"let g = grid([[0, 1, 2], [-2, -3, 3]]); save(g, "g.csv"); load("g.csv").grid == g"#;
    assert_eq!(folder.eval(code), "true");
    folder.run(&["solve", "old.csv"]).ends(2, "--format table");
    assert_eq!(folder.run(&["solve", "old.csv", "--format", "table", "-q"]).success(), "1\n");
}

#[test]
fn a_binary_file_with_more_than_one_grid_is_refused() {
    let folder = Folder::new();
    folder.eval(r#"save(grid([[1, -2]]), "one.npy")"#);
    let array = std::fs::read(folder.path("one.npy")).unwrap();
    for (name, bytes, message) in [
        ("two.npy", array.repeat(2), "more than one array"),
        ("all.npz", b"PK\x03\x04".to_vec(), "archive of arrays"),
        ("two.pgm", b"P5 2 1 255\n\x01\x02".repeat(2), "more than one image"),
        ("long.pgm", b"P2 2 1 255\n1 2 3\n".to_vec(), "more samples"),
        ("comment.pgm", b"P5 2 1 255# note\n\x01\x02".to_vec(), "comment"),
    ] {
        folder.write(name, bytes);
        folder.run(&["solve", name]).ends(2, message);
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_in_data_and_in_code() {
    let folder = Folder::new();
    folder.write("t.csv", b"name,n\ncaf\xe9,1\n");
    folder.run(&["-e", r#"load_table("t.csv")"#]).ends(1, "save the file as UTF-8");
    folder.write("text.rhai", b"print(\"caf\xe9\");");
    folder.run(&["run", "text.rhai"]).ends(2, "UTF-8");
    folder.write("comment.rhai", b"// caf\xe9\nprint(1);");
    assert_eq!(folder.run(&["run", "comment.rhai"]).success(), "1\n");
    folder.run(&["-e", "let\u{a0}x = 1;"]).ends(2, "no-break space");
}

const RUNS: &str = r#"
    fn runs(trials, k) { sweep(#{side: [2, 4]}, #{name: "a", trials: trials}, |t| t.side * k) }
    let tagged = runs(2, 1).with_column("k", |r| 1) + runs(2, 3).with_column("k", |r| 3);"#;

#[test]
fn joined_tables_count_each_trial_once() {
    assert_eq!(eval(&format!("{RUNS} (runs(100, 1) + runs(200, 1)).len()")), "400");
    let means = eval(&format!(r#"{RUNS} summary(tagged).column("mean")"#));
    assert_eq!(means, "[2.0, 4.0, 6.0, 12.0]");
    refused(&format!("{RUNS} runs(2, 1) + runs(2, 3)"), "side = 2, trial = 0");
}

#[test]
fn a_fit_pools_only_when_it_is_told_to() {
    refused(&format!(r#"{RUNS} fit(tagged, #{{x: "side"}})"#), "pool: true");
    let each = eval(&format!(r#"{RUNS} fit(tagged, #{{x: "side", by: "k"}}).column("slope")"#));
    assert_eq!(each, "[1.0, 3.0]");
    let pooled = eval(&format!(r#"{RUNS} fit(tagged, #{{x: "side", pool: true}}).slope"#));
    assert_eq!(pooled, "2.0");
}

#[test]
fn a_saved_figure_says_what_it_leaves_out() {
    let folder = Folder::new();
    folder.eval(
        r#"let t = sweep(#{p: [1, 2, 3]}, #{trials: 4}, |t| if t.trial > t.p { 1 });
        save(plot(t, #{x: "p"}), "plot.svg");
        save(histogram(t.column("value")), "histogram.svg");"#,
    );
    for name in ["plot.svg", "histogram.svg"] {
        assert!(folder.read(name).contains("Leaves out 9 of 12 values"), "{name}");
    }
}

#[test]
fn a_tables_numbers_are_read_as_their_country_writes_them() {
    for (text, options, values) in [
        ("a;b\n0,5;2.155\n", "", "[2155]"),
        ("a;b\n5;2.155\n", r#", #{decimal: ","}"#, "[2155]"),
        ("a;b\n5;2.155\n", r#", #{decimal: "."}"#, "[2.155]"),
        ("a,b\n5,\"21,6\"\n", "", r#"["21,6"]"#),
        ("a,b\n5,\"21,6\"\n", r#", #{decimal: ","}"#, "[21.6]"),
    ] {
        let code = format!(r#"load_table("t.csv"{options}).column("b")"#);
        assert_eq!(Folder::with(&[("t.csv", text)]).eval(&code), values, "{text}{options}");
    }
}

#[test]
fn the_group_labels_that_pandas_writes_are_a_column() {
    let folder = Folder::with(&[("t.json", r#"{"need":{"5":20.5,"40":113.0}}"#)]);
    assert_eq!(folder.eval(r#"load_table("t.json").column("index")"#), "[5, 40]");
}

#[test]
fn json_cannot_hold_infinity() {
    refused(r#"save(table([#{a: 1.0 / 0.0}]), "t.json")"#, "JSON cannot hold");
    refused("to_json([0.0 / 0.0])", "JSON cannot hold");
}

#[test]
fn the_tiled_script_replaces_no_file() {
    let folder = Folder::new();
    folder.run(&["run", "tiled"]).success();
    let edited = folder.read("example.tmj") + "\n\n";
    folder.write("example.tmj", &edited);
    folder.run(&["run", "tiled"]).success();
    folder.run(&["run", "tiled", "out=example.tmj"]).ends(1, "example.tmj");
    assert_eq!(folder.read("example.tmj"), edited);
}

#[test]
fn a_worksheet_shows_its_seed() {
    let folder = Folder::new();
    folder.run(&["run", "worksheet", "count=1", "--seed", "4711"]).success();
    assert!(folder.read("worksheet.html").contains("Seed 4711"));
}
