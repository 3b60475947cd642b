//! The script that `:save` writes.

use crate::harness::terminal::Shell;
use crate::harness::{Folder, has};

/// Enters the lines and saves them. Returns what each line printed, without its notes.
fn entered_and_saved(folder: &Folder, lines: &[&str]) -> Vec<String> {
    let mut shell = Shell::plain(folder, &["--seed", "1"]);
    let mut outputs = Vec::new();
    for line in lines {
        let output = shell.enter(line);
        let kept: Vec<&str> = output.lines().filter(|text| !text.starts_with("note")).collect();
        outputs.push(kept.join("\n"));
    }
    has(shell.enter(":save kept/s.rhai"), "saved");
    outputs
}

fn output_of_saved(folder: &Folder) -> String {
    folder.run(&["run", "kept/s.rhai"]).success().trim_end().to_owned()
}

#[test]
fn a_saved_session_gives_the_same_results() {
    let folder = Folder::with(&[
        ("work/a.rhai", "import \"b\" as b;\nlet size = arg(\"size\", 1) + b::ONE;"),
        ("work/b.rhai", "export const ONE = 1;"),
    ]);
    let outputs = entered_and_saved(
        &folder,
        &[
            "let lost = random(0..1000); fn kept() { 1 } oops()",
            "Input: grid = [[1,0,1],[1,0,0]], health = 2",
            "solve(ans)",
            "let g = random_grid(2, 3, -9..=-1) // mine",
            "min_health(g) // least",
            "random(0..1000) + lost + g[0][0] + kept()",
            "fn f(n) { n + 1 } fn twice(n) { f(f(n)) }",
            "twice(ans)",
            "for i in 0..2 { print(i) } twice(1)",
            ":run work/a size=4",
            "if size > 1 { size } else { 0 }",
        ],
    );
    let shown: Vec<&str> =
        outputs[2..].iter().map(String::as_str).filter(|text| !text.is_empty()).collect();
    assert_eq!(shown.last(), Some(&"5"));
    assert_eq!(output_of_saved(&folder), shown.join("\n"));
    has(folder.read("kept/s.rhai"), "let size = 4 + b::ONE;");
}

#[test]
fn a_saved_script_is_laid_out_as_a_person_would() {
    let folder = Folder::with(&[("kept/lib.rhai", "fn one() { 1 }")]);
    let import = format!("import {:?} as lib;", folder.path("kept/lib"));
    let lines = [
        "fn mydp(n) { n }",
        "let first = mydp(2);",
        &import,
        "first + lib::one()",
        "/* Twice. */ fn mydp(n) { 2 * n }",
        &import,
        "mydp(first)",
    ];
    entered_and_saved(&folder, &lines);
    let wanted = format!(
        "// Saved from the dungeon shell.
seed(1);

{import}

/* Twice. */ fn mydp(n) {{ 2 * n }}

// This used an older `mydp`:
// let first = mydp(2);
let first = 2;
print(first + lib::one());
print(mydp(first));
"
    );
    assert_eq!(folder.read("kept/s.rhai"), wanted);
}

#[test]
fn every_way_of_reaching_an_older_definition_is_found() {
    for call in [
        "k(1)",
        "outer()",
        "[1].map(k)[0]",
        "`${k(1)}`.parse_int()",
        r#"call(Fn("k"), 1)"#,
        r#"eval("k(1)")"#,
        "later.call()",
        "abs(-2)",
    ] {
        let folder = Folder::new();
        let lines = [
            "fn k(x) { x * 2 } fn outer() { k(1) } let later = || k(1);",
            &format!("let old = {call};"),
            "fn k(x) { x * 3 } fn abs(x) { 3 }",
            &format!("[old, {call}]"),
        ];
        assert_eq!(entered_and_saved(&folder, &lines)[3], "[2, 3]", "{call}");
        assert_eq!(output_of_saved(&folder), "[2, 3]", "{call}");
    }
}

#[test]
fn random_numbers_go_on_as_they_did_after_a_line_that_became_a_comment() {
    for stale in ["let a = f(random_grid(9, 9, 0..9));", "seed(7); let a = f(random(0..9));"] {
        let folder = Folder::new();
        let lines = ["fn f(x) { 1 }", stale, "fn f(x) { 2 }", "random(0..1000000000)"];
        let outputs = entered_and_saved(&folder, &lines);
        assert_eq!(output_of_saved(&folder), outputs[3]);
    }
}

#[test]
fn lines_that_need_a_value_which_cannot_be_written_become_comments_too() {
    let folder = Folder::new();
    let lines = [
        "fn level() { [[-1]] }",
        "let s = solve(level());",
        "let need = s.answer;",
        "fn level() { [[-5]] }",
        "let s = solve(level());",
        "[need, s.answer]",
    ];
    entered_and_saved(&folder, &lines);
    assert_eq!(output_of_saved(&folder), "[2, 6]");
}

#[test]
fn saving_again_after_a_run_and_an_edit_renames_nothing() {
    let folder = Folder::new();
    entered_and_saved(&folder, &["fn mydp(n) { n }", "fn mydp(n) { n + 1 }", "let a = mydp(1);"]);
    entered_and_saved(&folder, &[":run kept/s", "fn mydp(n) { n + 2 }", "[a, mydp(1)]"]);
    assert_eq!(folder.read("kept/s.rhai").matches("fn ").count(), 1);
    assert_eq!(output_of_saved(&folder), "[2, 3]");
}

#[test]
fn running_the_saved_file_does_not_double_it() {
    let folder = Folder::new();
    let lines = ["fn f(n) { n * 2 }", "f(3)", ":save kept/s.rhai", ":run kept/s", ":run kept/s"];
    entered_and_saved(&folder, &lines);
    assert_eq!(output_of_saved(&folder), "6");
    assert_eq!(folder.read("kept/s.rhai").matches("seed(").count(), 1);
}

#[test]
fn only_the_stale_statements_of_a_script_become_comments() {
    let script = r#"fn f(n) { n * 2 }
        let y = f(3);
        print(y);
        let all = [];
        for i in 0..2 { all.push(f(i)); }
        all.push(9);
        if y > 0 { print("kept") } else { print("no") }"#;
    let folder = Folder::with(&[("a.rhai", script)]);
    entered_and_saved(&folder, &[":run a", "fn f(n) { 0 }", "all"]);
    assert_eq!(output_of_saved(&folder), "6\nkept\n[0, 2, 9]");
}
