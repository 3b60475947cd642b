//! Many solutions at once.

use serde_json::{Value, json};

use crate::harness::Folder;

fn handed_in() -> Folder {
    let sum = |body: &str| format!("fn min_path_sum(g: Vec<Vec<i32>>) -> i32 {{ {body} }}");
    Folder::with(&[
        ("in/=ada.rs", &sum("g[0].iter().sum()")),
        ("in/bob.rs", &sum("g[0][1]")),
        ("in/cy.rs", &sum("1 1")),
        ("in/di.rs", "fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { 1 }"),
        ("in/notes.txt", ""),
        ("in/old/ed.rs", ""),
        ("rows.jsonl", "[[1]]\n[[0, 5]]\n[[2, 3]]\n[[0, 0, 0]]"),
    ])
}

#[test]
fn each_file_gets_a_row_and_a_score_on_every_puzzle() {
    let folder = handed_in();
    let rows = folder.eval(r#"save(grade("in", #{puzzles: "rows.jsonl", problem: "min_path_sum"}), "grades.csv");
        to_array(load_table("grades.csv")).map(|row| `${row.file} ${row.verdict} ${row.score}`).join("\n")"#);
    assert_eq!(
        rows,
        "in/=ada.rs passed 1.0\nin/bob.rs crash 0.5\nin/cy.rs refused \nin/di.rs refused"
    );
    assert!(
        folder
            .read("grades.csv")
            .starts_with("file,verdict,problem,mistake,counterexample,error,seconds,score\n")
    );
}

#[test]
fn the_command_has_the_highest_status_and_passes_nothing_over_in_silence() {
    let folder = handed_in();
    let run = folder.run(&["check", "in", "--json"]);
    for note in [
        "in/notes.txt, in/old",
        "in/di.rs solves dungeon, where others solve min_path_sum",
        "1 file could not be checked",
    ] {
        run.ends(2, note);
    }
    let reports = Vec::from_iter(run.out.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(
        Value::from_iter(reports.iter().map(|report| report["failure"].clone())),
        json!(["wrong", "crash", "refused", "wrong"])
    );
    assert_eq!(
        (&reports[1]["file"], &reports[0]["seed"]),
        (&json!("in/bob.rs"), &reports[3]["seed"])
    );
    let run = folder.run(&["check", "in/=ada.rs", "in/bob.rs"]);
    assert!(run.status == Some(1) && run.out.lines().count() == 3, "{run:?}");
}

#[test]
fn a_table_of_grades_names_its_seed() {
    let folder = Folder::with(&[("class/a.rs", "fn main() {}")]);
    for call in [&["check", "class"][..], &["-e", "grade(\"class\")"]] {
        assert!(folder.run(call).err.contains("repeat this run with --seed"), "{call:?}");
    }
}
