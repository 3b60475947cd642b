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

const RIGHT: &str = "def minPathSum(g):\n    return sum(g[0])\n";
const WRONG: &str = "def minPathSum(g):\n    return 0\n";
const HELPED: &str = "from helpers import total\ndef minPathSum(g): return total(g)\n";
const HELPER: &str = "def total(g): return sum(g[0])\n";

/// Each row's student, file and verdict, and the rows themselves.
fn graded(files: &[(&str, &str)]) -> (Folder, Vec<String>, Vec<Value>) {
    let folder = Folder::with(files);
    folder.write("rows.jsonl", "[[1]]\n[[0, 5]]");
    let run = folder.run(&["grade", "in", "--puzzles", "rows.jsonl", "--json", "--out", "in/out"]);
    let rows = Vec::from_iter(run.out.lines().map(|line| line.parse::<Value>().unwrap()));
    let brief = |row: &Value| {
        ["student", "file", "verdict"].map(|key| row[key].as_str().unwrap()).join("|")
    };
    (folder, rows.iter().map(brief).collect(), rows)
}

#[test]
#[ignore = "needs Python"]
fn a_moodle_export_has_one_row_for_each_student() {
    let notebook = json!({ "cells": [
        { "cell_type": "markdown", "source": ["# Mine"] },
        { "cell_type": "code", "source": ["%pip install nothing\n", "!ls"] },
        { "cell_type": "code", "source": RIGHT },
    ] });
    let (folder, briefs, rows) = graded(&[
        ("in/=Ada Ö_1_assignsubmission_file_/hw/src/main.py", HELPED),
        ("in/=Ada Ö_1_assignsubmission_file_/hw/src/helpers.py", HELPER),
        ("in/=Ada Ö_1_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("in/Bo_2_assignsubmission_file_/hw.ipynb", &notebook.to_string()),
        ("in/Bo_2_assignsubmission_file_/.ipynb_checkpoints/hw.ipynb", ""),
        ("in/Bo_3_assignsubmission_file_/a.py", WRONG),
        ("in/Bo_3_assignsubmission_file_/b.py", RIGHT),
        ("in/Con_4_assignsubmission_file_/hw.zip", ""),
        ("in/Di_5_assignsubmission_file_/.DS_Store", ""),
        ("in/Ed_6_assignsubmission_file_hw.py", "def minPathSum(g):\n    return g[9]"),
        ("in/.DS_Store", ""),
    ]);
    let wanted = [
        "=Ada Ö|hw/src/main.py|passed",
        "Bo (2)|hw.ipynb|passed",
        "Bo (3)|b.py|passed",
        "Con|hw.zip|refused",
        "Di||refused",
        "Ed|hw.py|crash",
    ];
    assert_eq!(briefs, wanted);
    assert_eq!(rows[2]["note"], "the best verdict of 2 files stands: a.py (wrong), b.py (passed)");
    assert!(rows[3]["error"].as_str().unwrap().contains("unpack it") && rows[5]["line"] == 2);
    assert!(folder.read("in/out/grades.csv").contains("\n'=Ada Ö,"));
    assert!(
        folder.read("in/out/Ed.txt").contains("Line 2: return g[9]")
            && folder.read("in/out/_Con.txt").contains("archive")
    );

    // What it wrote is no student the second time.
    let again = folder.run(&["grade", "in", "--puzzles", "rows.jsonl", "--out", "in/out"]);
    again.ends(2, "2 students could not be checked");
    assert_eq!(again.out.lines().count(), 1 + wanted.len());
}

#[test]
#[ignore = "needs Python"]
fn a_canvas_export_is_gathered_by_student_and_an_endless_loop_costs_a_few_waits() {
    let (folder, briefs, _) = graded(&[
        ("in/adalee_11_901_solution.py", HELPED),
        ("in/adalee_11_902_helpers-1.py", HELPER),
        ("in/bo_LATE_12_903_my_hw_2.py", WRONG),
        ("in/cy_13_904_report.pdf", ""),
        ("in/di_14_text.html", ""),
        ("in/ed_15_905_helpers.py", HELPER),
        ("in/stray.py", RIGHT),
    ]);
    let wanted = [
        "adalee|solution.py|passed",
        "bo|my_hw_2.py|wrong",
        "cy|report.pdf|refused",
        "di|text.html|refused",
        "ed|helpers.py|refused",
        "stray|stray.py|passed",
    ];
    assert_eq!(briefs, wanted);
    folder.run(&["grade", "in/stray.py"]).ends(2, "unpack it first");

    folder.write(
        "loops/zed.py",
        "def minPathSum(g):\n    open('calls', 'a').write('x')\n    while True: pass",
    );
    folder.write("many.jsonl", "[[1]]\n".repeat(50));
    let run =
        folder.run(&["grade", "loops", "--puzzles", "many.jsonl", "--timeout", "0.1", "--json"]);
    assert!(
        run.out.contains("47 puzzles no smaller") && folder.read("calls").len() <= 5,
        "{run:?}"
    );
}

#[test]
fn a_variant_is_checked_where_its_rules_change_the_answer() {
    let folder = Folder::new();
    let check = |solution: &str, rules: &str| {
        format!(
            "let r = check(|g| {solution}, #{{rules: {rules}, cases: 1000, max_size: 30}}); [r.passed, r.mistake]"
        )
    };
    let cap = "#{max_health: 20}";
    assert_eq!(folder.eval(&check(&format!("min_health(g, {cap}) ?? -1"), cap)), "[true, ()]");
    for ignores_it in ["min_health(g)", "if min_health(g) > 20 { -1 } else { min_health(g) }"] {
        assert_eq!(folder.eval(&check(ignores_it, cap)), "[false, ()]", "{ignores_it}");
    }
    for (solution, is_usual) in [("min_health(g)", true), ("0", false)] {
        let report = folder.eval(&format!("check(|g| {solution}, #{{rules: {cap}}})"));
        assert_eq!(report.contains("the answer under the usual rules"), is_usual, "{report}");
    }
    let four = r#"#{moves: "four"}"#;
    assert_eq!(folder.eval(&check(&format!("min_health(g, {four})"), four)), "[true, ()]");
    folder
        .run(&["-e", &check("min_health(g)", "#{max_moves: 999}")])
        .ends(0, "no case was found whose answer these rules change");
    folder
        .run(&["check", "--problem", "min_path_sum", "--max-health", "9", "--", "true"])
        .ends(2, "has no health");
}
