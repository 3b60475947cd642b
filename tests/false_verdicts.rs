//! Solutions on which a careless checker would give the wrong verdict.

use indoc::indoc;
use serde_json::json;

use crate::harness::{Folder, Run};

const RIGHT: &str = "def minPathSum(g):\n    return sum(g[0])";
const WRONG: &str = "def minPathSum(g):\n    return 0";

/// Checks a solution to Minimum Path Sum on puzzles of one row.
fn check(name: &str, code: &str, flags: &[&str]) -> Run {
    let folder = Folder::with(&[(name, code), ("rows.jsonl", "[[1]]\n[[2, 5]]")]);
    let call = ["check", name, "--problem", "min_path_sum", "--puzzles", "rows.jsonl"];
    folder.run(&[&call, flags].concat())
}

#[track_caller]
fn assert_notebook_ends(cells: &[&str], status: i32) -> Run {
    let all: Vec<_> =
        cells.iter().map(|text| json!({"cell_type": "code", "source": text})).collect();
    let run = check("a.ipynb", &json!({ "cells": all }).to_string(), &[]);
    assert_eq!(run.status, Some(status), "{cells:?}: {run:?}");
    run
}

#[test]
#[ignore = "needs Python"]
fn the_body_of_a_cell_magic_defines_only_what_jupyter_would() {
    for magic in ["%%writefile other.py", "%%timeit", "\n%%timeit -n 1", "%%bash"] {
        assert_notebook_ends(&[WRONG, &format!("{magic}\n{RIGHT}")], 1);
        assert_notebook_ends(&[RIGHT, &format!("{magic}\n{WRONG}")], 0);
    }
    assert_notebook_ends(&[WRONG, &format!("%%time\n{RIGHT}")], 0);
    let module = "%%writefile helpers.py\ndef total(g):\n    return sum(g[0])";
    assert_notebook_ends(
        &[module, "import helpers\ndef minPathSum(g): return helpers.total(g)"],
        0,
    );
}

#[test]
#[ignore = "needs Python"]
fn jupyters_own_lines_do_not_stop_their_cell() {
    let uses_zero = "def minPathSum(g):\n    return sum(g[0]) + zero";
    for line in [
        "%time zero = 0",
        "zero = %time 0",
        "files = !ls\nzero = 0",
        "sum?\nzero = 0",
        "!echo it's \\\n  fine\nzero = 0",
        "zero = (4\n%2)",
        "text = \"\"\"\n%\"\"\"\nzero = len(text) - 2",
    ] {
        assert_notebook_ends(&[&format!("{line}\n{uses_zero}")], 0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_cell_that_fails_is_reported_and_the_others_go_on() {
    let method = indoc! {"
        class Solution:
            def minPathSum(self, g):
                return sum(g[0])"};
    for cell in ["import otter", "from google.colab import drive", "print((1)", "print 1", "1 / 0"]
    {
        let run = assert_notebook_ends(&[cell, method], 0);
        assert!(run.err.contains("code cell 1"), "{run:?}");
    }
    assert_notebook_ends(&[&format!("{RIGHT}\nassert False")], 0);
    assert_notebook_ends(&["import otter\nzero = 0", &format!("{RIGHT} + zero")], 0);
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_whose_function_is_never_reached_gets_no_verdict() {
    assert_notebook_ends(&[RIGHT, &format!("1 / 0\n{WRONG}")], 2);
    assert_notebook_ends(&[RIGHT, &format!("{WRONG} +")], 2);
    assert_notebook_ends(&["import absent", "def minPathSum(g): return absent.total(g)"], 2);
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_is_wrong_only_through_division_gets_no_verdict() {
    let halving = "def minPathSum(g):\n    return (2 * sum(g[0]) + 1) / 2\n";
    let indexing = indoc! {"
        def minPathSum(g):
            row = 1
            row /= 2
            return sum(g[row])
    "};
    let whole = indoc! {"
        import sys
        print((2 * sum(map(int, sys.stdin.read().split()[2:])) + 1) / 2)"};
    check("a.py", halving, &[]).ends(2, "only if / rounds down");
    check("a.py", indexing, &[]).ends(2, "only if / rounds down");
    check("a.py", whole, &["--stdin"]).ends(2, "only if / rounds down");

    let annotated = halving.replace("(g):", "(g) -> int:");
    let declared = format!("#!/usr/bin/env python3\n{halving}");
    let wrong_anyway = halving.replace("+ 1", "+ 2");
    for code in [annotated, declared, wrong_anyway] {
        assert_eq!(check("a.py", &code, &[]).status, Some(1), "{code}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_reads_standard_input_finds_it_empty() {
    for reading in ["open(0).read()", "open('/dev/stdin').read()", "import os; os.read(0, 9)"] {
        check("a.py", &format!("{reading}\n{RIGHT}"), &[]).success();
    }
}

#[test]
#[ignore = "needs g++"]
fn a_signed_overflow_is_a_crash_even_if_the_answer_is_right() {
    let code = "int minPathSum(vector<vector<int>>& g) {
        int total = INT_MAX;
        for (int cell : g[0]) total += cell;
        return unsigned(total) - INT_MAX;
    }";
    let run = check("a.cpp", code, &[]);
    assert!(
        run.status == Some(1) && run.out.contains("a.cpp:3: signed integer overflow"),
        "{run:?}"
    );
}
