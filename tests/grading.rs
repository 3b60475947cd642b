//! Many solutions at once.

use indoc::indoc;
use serde_json::{Value, json};

use crate::harness::{Folder, Run};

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
fn each_student_gets_a_row_and_a_score_on_every_puzzle() {
    let folder = handed_in();
    let rows = folder.eval(
        r#"let grades = grade("in", #{puzzles: "rows.jsonl", problem: "min_path_sum"});
        save(grades, "grades.csv");
        for row in load_table("grades.csv") { print(`${row.file} ${row.verdict} ${row.score}`) }"#,
    );
    let wanted = [
        "in/=ada.rs passed 1.0",
        "in/bob.rs crash 0.5",
        "in/cy.rs refused",
        "in/di.rs refused",
        "in/notes.txt refused",
        "in/old/ed.rs refused",
    ];
    assert_eq!(rows.lines().map(str::trim_end).collect::<Vec<_>>(), wanted);
    let header =
        "student,file,verdict,problem,mistake,counterexample,error,seconds,score,line,note,path\n";
    assert!(folder.read("grades.csv").starts_with(header));
}

#[test]
fn a_failure_decides_the_status_before_a_refusal_does() {
    let folder = handed_in();
    let run = folder.run(&["check", "in", "--json"]);
    run.ends(1, "in/di.rs solves dungeon, where others solve min_path_sum");
    run.ends(1, "3 rows could not be checked");
    let reports = rows_of(&run);
    let failures: Value = reports.iter().map(|report| report["failure"].clone()).collect();
    assert_eq!(failures, json!(["wrong", "crash", "refused", "wrong", "refused", "refused"]));
    assert_eq!(reports[1]["file"], "in/bob.rs");
    assert_eq!(reports[0]["seed"], reports[3]["seed"]);

    let run = folder.run(&["check", "in/=ada.rs", "in/cy.rs", "--puzzles", "rows.jsonl"]);
    run.ends(2, "1 row could not be checked");
    assert_eq!(run.out.lines().count(), 3);
}

#[test]
fn a_table_of_grades_names_its_seed() {
    let folder = Folder::with(&[("class/a.rs", "fn main() {}")]);
    for call in [&["check", "class"][..], &["-e", "grade(\"class\")"]] {
        assert!(folder.run(call).err.contains("repeat this run with --seed"), "{call:?}");
    }
}

pub(crate) const RIGHT: &str = "def minPathSum(g):\n    return sum(g[0])\n";
const WRONG: &str = "def minPathSum(g):\n    return 0\n";
const HELPED: &str = "from helpers import total\ndef minPathSum(g): return total(g)\n";
const HELPER: &str = "def total(g): return sum(g[0])\n";

fn rows_of(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| line.parse().unwrap()).collect()
}

/// Grades the folder `in` on two puzzles of one row.
pub(crate) fn grade(folder: &Folder, flags: &[&str]) -> Run {
    folder.write("rows.jsonl", "[[1]]\n[[0, 5]]");
    let call = ["grade", "in", "--problem", "min_path_sum", "--puzzles", "rows.jsonl", "--json"];
    folder.run(&[&call, flags].concat())
}

/// Each row as `student|file|verdict`.
pub(crate) fn verdicts(run: &Run) -> Vec<String> {
    let brief =
        |row: Value| ["student", "file", "verdict"].map(|key| row[key].as_str().unwrap()).join("|");
    rows_of(run).into_iter().map(brief).collect()
}

fn verdicts_of(files: &[(&str, &str)]) -> Vec<String> {
    verdicts(&grade(&Folder::with(files), &[]))
}

#[test]
#[ignore = "needs Python"]
fn a_moodle_export_has_a_row_for_each_solution_and_a_report_for_each_student() {
    let notebook = json!({ "cells": [
        { "cell_type": "markdown", "source": ["# Mine"] },
        { "cell_type": "code", "source": ["%pip install nothing\n", "!ls"] },
        { "cell_type": "code", "source": RIGHT },
    ] });
    let folder = Folder::with(&[
        ("in/=Ada Ö_1_assignsubmission_file_/hw/src/main.py", HELPED),
        ("in/=Ada Ö_1_assignsubmission_file_/hw/src/helpers.py", HELPER),
        ("in/=Ada Ö_1_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("in/Bo_2_assignsubmission_file_/hw.ipynb", &notebook.to_string()),
        ("in/Bo_2_assignsubmission_file_/.ipynb_checkpoints/hw.ipynb", ""),
        ("in/Bo_3_assignsubmission_file_/a.py", WRONG),
        ("in/Bo_3_assignsubmission_file_/b.py", RIGHT),
        ("in/Con_4_assignsubmission_file_/hw.zip", ""),
        ("in/Default team_assignsubmission_file_/hw.py", RIGHT),
        ("in/Di_5_assignsubmission_file_/.DS_Store", ""),
        ("in/Ed_6_assignsubmission_file_hw.py", "def minPathSum(g):\n    return g[9]"),
        ("in/.DS_Store", ""),
    ]);
    let wanted = [
        "=Ada Ö|hw/src/main.py|passed",
        "Bo (2)|hw.ipynb|passed",
        "Bo (3)|a.py|wrong",
        "Bo (3)|b.py|passed",
        "Con|hw.zip|refused",
        "Default team|hw.py|passed",
        "Di||refused",
        "Ed|hw.py|crash",
    ];
    let run = grade(&folder, &["--out", "in/out"]);
    assert_eq!(verdicts(&run), wanted);
    assert_eq!(rows_of(&run)[7]["path"], "in/Ed_6_assignsubmission_file_hw.py");
    assert!(folder.read("in/out/grades.csv").contains("\n'=Ada Ö,"));
    assert!(folder.read("in/out/Ed.txt").contains("Line 2: return g[9]"));
    assert!(folder.read("in/out/_Con.txt").contains("unpack it"));
    let both = folder.read("in/out/Bo (3).txt");
    assert!(both.contains("a.py") && both.contains("b.py"), "{both}");

    // The first run's reports are no student.
    assert_eq!(verdicts(&grade(&folder, &["--out", "in/again"])), wanted);
}

#[test]
#[ignore = "needs Python"]
fn a_canvas_export_is_gathered_by_student() {
    let named = verdicts_of(&[
        ("in/adalee_11_901_solution.py", HELPED),
        ("in/adalee_11_902_helpers-1.py", HELPER),
        ("in/bo_LATE_12_903_my_hw_2.py", WRONG),
        ("in/cy_13_904_report.pdf", ""),
        ("in/di_14_text.html", ""),
    ]);
    let wanted = [
        "adalee|solution.py|passed",
        "bo|my_hw_2.py|wrong",
        "cy|report.pdf|refused",
        "di|text.html|refused",
    ];
    assert_eq!(named, wanted);

    let anonymous = verdicts_of(&[
        ("in/export/anon_aB3xZ_501_solution.py", HELPED),
        ("in/export/anon_aB3xZ_502_helpers.py", HELPER),
        ("in/export/LATE_anon_77777_503_solution.py", WRONG),
    ]);
    assert_eq!(anonymous, ["anon_77777|solution.py|wrong", "anon_aB3xZ|solution.py|passed"]);
}

#[test]
#[ignore = "needs Python"]
fn each_attempt_in_a_blackboard_export_runs_with_its_own_helpers() {
    let found = verdicts_of(&[
        ("in/Hw_3_a_lee_attempt_2024-03-04-11-02-10.txt", "Name: Ada"),
        ("in/Hw_3_a_lee_attempt_2024-03-04-11-02-10_solution.py", HELPED),
        ("in/Hw_3_a_lee_attempt_2024-03-04-11-02-10_helpers.py", "def total(g): return 0"),
        ("in/Hw_3_a_lee_attempt_2024-03-05-09-00-00_solution.py", HELPED),
        ("in/Hw_3_a_lee_attempt_2024-03-05-09-00-00_helpers.py", HELPER),
        ("in/Hw_3_b_lee_attempt_2024-03-04-12-00-00.txt", "Name: Bo"),
    ]);
    assert_eq!(found, ["a_lee|solution.py|wrong", "a_lee|solution.py|passed", "b_lee||refused"]);
}

#[test]
#[ignore = "needs Python"]
fn every_attempt_has_a_row_in_order_of_time() {
    let folder = Folder::with(&[
        ("in/1-8 - Ada - Sep 30, 2025 914 AM - a.py", WRONG),
        ("in/1-8 - Ada - Oct 2, 2025 1214 PM - b.py", RIGHT),
        ("in/1-8 - Ada - Oct 2, 2025 114 PM - c.zip", ""),
    ]);
    let run = grade(&folder, &[]);
    assert_eq!(verdicts(&run), ["Ada|a.py|wrong", "Ada|b.py|passed", "Ada|c.zip|refused"]);
    assert_eq!(rows_of(&run)[2]["note"], "attempt 3 of 3, 2025-10-02 13:14");
}

#[test]
#[ignore = "needs Python"]
fn the_indexes_of_brightspace_and_gradescope_are_no_students() {
    let brightspace = verdicts_of(&[
        ("in/7001-880 - Ada Lee-Ng - Oct 2, 2025 914 PM - my - solution.py", RIGHT),
        ("in/7002-880 - Bo Li - Oct 3, 2025 1001 AM/solution.py", WRONG),
        ("in/index.html", ""),
    ]);
    assert_eq!(brightspace, ["Ada Lee-Ng|my - solution.py|passed", "Bo Li|solution.py|wrong"]);

    let folder = Folder::with(&[
        ("in/submission_11/solution.py", RIGHT),
        ("in/submission_12/solution.py", WRONG),
        ("in/submission_metadata.yml", "---\nsubmission_11:\n  :submitters:\n  - :name: Ada Lee\n"),
    ]);
    let run = grade(&folder, &[]);
    let wanted = ["submission_11|solution.py|passed", "submission_12|solution.py|wrong"];
    assert_eq!(verdicts(&run), wanted);
    assert_eq!(rows_of(&run)[0]["note"], "by Ada Lee");
}

#[test]
#[ignore = "needs Python"]
fn names_that_fit_an_export_by_chance_stay_separate_students() {
    let found =
        verdicts_of(&[("in/hw_3_20231001_ada.py", RIGHT), ("in/hw_3_20231002_bob.py", WRONG)]);
    let wanted = [
        "hw_3_20231001_ada|hw_3_20231001_ada.py|passed",
        "hw_3_20231002_bob|hw_3_20231002_bob.py|wrong",
    ];
    assert_eq!(found, wanted);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn names_that_are_not_utf8_stay_separate_students() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("in/.keep", "")]);
    for (name, code) in [(b"j\xf6.py", RIGHT), (b"j\xfc.py", WRONG)] {
        std::fs::write(folder.path("in").join(std::ffi::OsStr::from_bytes(name)), code).unwrap();
    }
    let found = verdicts(&grade(&folder, &[]));
    assert_eq!(found, [r"j\xF6|j\xF6.py|passed", r"j\xFC|j\xFC.py|wrong"]);
}

#[test]
#[ignore = "needs Python"]
fn a_whole_programs_helper_gets_no_row() {
    let program = indoc! {"
        from helpers import total
        input()
        print(total([map(int, input().split())]))"};
    let folder = Folder::with(&[("in/ada/main.py", program), ("in/ada/helpers.py", HELPER)]);
    assert_eq!(verdicts(&grade(&folder, &["--stdin"])), ["ada|main.py|passed"]);
}

#[test]
fn no_report_replaces_a_file() {
    let folder = Folder::with(&[("in/ada.txt", "Ada's own"), ("marks/grades.csv", "edited")]);
    for (out, clash) in [("in", "in/ada.txt"), ("marks", "marks/grades.csv")] {
        let run = grade(&folder, &["--out", out]);
        run.ends(2, &format!("{clash} exists already"));
        assert_eq!(run.out, "");
    }
    assert_eq!(folder.read("in/ada.txt"), "Ada's own");
    assert_eq!(folder.read("marks/grades.csv"), "edited");
    folder.run(&["grade", "in/ada.txt"]).ends(2, "unpack it first");
}

#[test]
#[ignore = "needs Python"]
fn a_score_counts_the_puzzles_after_many_timeouts() {
    let code = "def minPathSum(g):\n    while g[0][0] == 1: pass\n    return g[0][0]";
    let folder = Folder::with(&[("in/zed.py", code)]);
    folder.write("many.jsonl", "[[1]]\n[[1]]\n[[1]]\n[[1]]\n[[2]]\n[[2]]\n[[2]]\n[[2]]");
    let run = folder.run(&["grade", "in", "--puzzles", "many.jsonl", "--timeout", "0.1", "--json"]);
    assert_eq!(rows_of(&run)[0]["score"], 0.5);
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
