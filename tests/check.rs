//! `dungeon check`, on real programs.

use indoc::indoc;
use serde_json::{Value, json};

use crate::harness::{Folder, eval, repository};

pub(crate) fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/solutions").join(name)).unwrap()
}

pub(crate) fn report(folder: &Folder, arguments: &[&str]) -> Value {
    let run = folder.run(&[&["check", "--json"], arguments].concat());
    let report: Value = run.out.parse().unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.status, Some((report["passed"] == false).into()));
    report
}

pub(crate) fn check(name: &str, code: &str, more: &[&str]) -> Value {
    report(&Folder::with(&[(name, code)]), &[&[name], more].concat())
}

/// A file that solves all four problems passes them; with one change it crashes on a line of its
/// own, and with another it does not compile.
fn speaks(name: &str, (right, crashing): (&str, &str)) {
    let code = fixture(name);
    let name = name.trim_end_matches(".txt");
    for problem in ["dungeon", "safe_walk", "min_path_sum", "unique_paths"] {
        let report = check(name, &code, &["--problem", problem, "--timeout", "20"]);
        assert_eq!((&report["passed"], &report["cases"]), (&json!(true), &json!(3000)), "{report}");
    }
    let line = 1 + code.lines().position(|line| line.contains(right)).unwrap();
    let crash = check(name, &code.replacen(right, crashing, 1), &["--problem", "dungeon"]);
    assert!(
        crash["failure"] == "crash"
            && crash["line"] == line
            && crash["error"].as_str().unwrap().contains(&format!("{name}:{line}")),
        "{crash}"
    );
    let run = Folder::with(&[(name, &code.replacen(right, "1 1", 1))]).run(&[
        "check",
        name,
        "--problem",
        "dungeon",
    ]);
    run.ends(2, name);
    assert!(
        run.err.contains(&format!(":{line}")) || run.err.contains(&format!("line {line}")),
        "{}",
        run.err
    );
}

#[test]
fn rust() {
    speaks("right.rs.txt", ("need[0]", "need[cols + 9]"));
}

#[test]
fn rust_may_declare_its_function_in_any_way_after_any_code() {
    let before = "fn first<'a>(g: &'a [i32]) -> &'a i32 { 'top: loop { break 'top &g[0] } } ";
    let body = "{ let min_path_sum = g[0][0]; min_path_sum as i32 }";
    for declaration in [
        "impl Solution { pub fn min_path_sum(g: Vec<Vec<i32>>) -> i32 BODY }",
        "pub struct Solution {} impl Solution { fn min_path_sum(g: &[Vec<u8>]) -> i32 BODY }",
        "fn min_path_sum<'b>(g: &'b mut Vec<Vec<i64>>) -> i32 BODY",
    ] {
        let code = format!("{before}{}", declaration.replace("BODY", body));
        assert_eq!(check("a.rs", &code, &["--max-size", "1", "--cases", "9"])["passed"], true);
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    speaks("right.cpp", ("need[0]", "need[cols + 9]"));
    let report = |body| {
        check(
            "a.cpp",
            &format!("int minPathSum(vector<vector<int>>& g) {{\n{body}\n}}"),
            &["--timeout", "20"],
        )
    };
    assert_eq!(report("return g[0][0];")["failure"], "wrong");
    for (body, cause) in [
        ("return g[9][9];", "a.cpp:2: an index is out of range"),
        (
            "int best[9][9] = {}; return g[0][0] + 0 * best[(int) g.size() - 2][0];",
            "a.cpp:2: index -1 out of bounds",
        ),
        ("int* own = new int[1](); int n = g.size(); return g[0][0] + own[n];", "a.cpp:2: "),
        ("return g.at(5).size();", "a.cpp:2: it threw std::out_of_range"),
        ("vector<vector<int>> all; for (;;) all.emplace_back(1 << 24, 1);", "ran out of memory"),
        (
            "if (g.empty()) return 0;",
            "a.cpp:1: execution reached the end of a value-returning function",
        ),
    ] {
        let report = report(body);
        assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    speaks("Right.java", ("need[0]", "need[cols + 9]"));
    assert_eq!(
        check(
            "a.java",
            indoc! {"
                import java.io.*;
                public int minPathSum(int[][] g) { return g[0][0]; }"},
            &[]
        )["failure"],
        "wrong"
    );
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    speaks("right.js", ("need[0]", "need[cols + 9].x"));
    assert_eq!(
        check("a.js", "class Solution { minPathSum(g) { return g[0][0]; } }", &[])["failure"],
        "wrong"
    );
}

#[test]
#[ignore = "needs Python"]
fn python() {
    speaks("right.py.txt", ("need(0, 0)", "need(0, 0) // 0"));
    for main in ["print(int(input()))", "sys.stdin.buffer.read().split()[0]", "sys.exit()"] {
        let code = format!("def minPathSum(g):\n    return g[0][0]\n{main}");
        assert_eq!(check("a.py", &code, &[])["failure"], "wrong", "{main}");
    }
}

#[test]
#[ignore = "needs Python"]
fn every_wrong_answer_is_caught_small_and_named_on_twenty_seeds() {
    let all = fixture("wrong.py.txt");
    let (shared, solutions) = all.split_once("\n## ").unwrap();
    for (name, code) in solutions.split("\n## ").map(|solution| solution.split_once('\n').unwrap())
    {
        let is_known = !name.starts_with("keeps_two");
        let on_seed = |seed: u32| {
            let report =
                check("wrong.py", &format!("{shared}\n{code}"), &["--seed", &seed.to_string()]);
            let cells: usize = report["counterexample"]["grid"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row.as_array().unwrap().len())
                .sum();
            assert!(
                cells <= if is_known { 10 } else { 20 }
                    && report["mistake"] == json!(is_known.then_some(name)),
                "{name}: {report}"
            );
        };
        std::thread::scope(|scope| {
            scope.spawn(|| (1..=10).for_each(on_seed));
            (11..=20).for_each(on_seed);
        });
    }
}

#[test]
#[ignore = "needs Python"]
fn programs_that_misbehave_are_told_how() {
    let header = "def minPathSum(grid, seen=[]):\n";
    for (body, failure, repeatable) in [
        ("    while True: print('x' * 999, file=sys.stderr)", "timeout", true),
        ("    while True: sys.__stdout__.write('x' * 999)", "timeout", true),
        ("    import os; os._exit(0)", "crash", true),
        ("    return minPathSum(grid)", "crash", true),
        ("    seen.append(1); return grid[0][0] + len(seen) - 1", "wrong", false),
    ] {
        // Only what never ends is given a limit that it could reach.
        let timeout = if failure == "timeout" { "1.5" } else { "600" };
        let report = check("a.py", &format!("{header}{body}"), &["--timeout", timeout]);
        assert_eq!(
            (&report["failure"], &report["repeatable"]),
            (&json!(failure), &json!(repeatable)),
            "{body}"
        );
    }
    let every_path = indoc! {"
        def minPathSum(g, r=0, c=0):
            on = [minPathSum(g, *at) for at in [(r + 1, c), (r, c + 1)] if at[0] < len(g) and at[1] < len(g[0])]
            return g[r][c] + min(on, default=0)"};
    let run = Folder::with(&[("a.py", every_path)]).run(&["check", "a.py", "--timeout", "0.5"]);
    assert!(
        run.out.contains("The timeouts begin at 1")
            && run.out.replace('\n', " ").contains("every path"),
        "{run:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_command_reads_leetcodes_names_and_may_chatter() {
    let folder = Folder::new();
    let yes = r#"while read line; do echo "$line" >> seen; echo thinking; echo true; done"#;
    let report = report(&folder, &["--problem", "safe_walk", "--", "sh", "-c", yes]);
    assert_eq!(
        (&report["expected"], &report["got"], &report["counterexample"]["health"]),
        (&json!(false), &json!(true), &json!(1))
    );
    assert!(folder.read("seen").starts_with(r#"{"grid":[[0,0]],"health":1}"#));
    folder
        .run(&["check", "--", "sh", "-c", "while read line; do echo 0; echo 1; done"])
        .ends(2, "several answers");
    let infinite = self::report(&folder, &["--", "sh", "-c", "while read line; do echo inf; done"]);
    assert_eq!(infinite["got"], "inf");
}

#[cfg(unix)]
#[test]
fn no_process_outlives_a_check_however_it_ends() {
    for signal in ["INT", "KILL"] {
        // The child holds a pipe open, so `cat` ends only once the child is gone.
        let line = format!(
            "set -m; mkfifo pipe; dungeon check --timeout 999 -- sh -c 'sleep 999 > pipe & wait' &
             exec 3< pipe; kill -{signal} $!; cat <&3; wait $!"
        );
        assert_eq!(Folder::new().sh(&line).status, Some(if signal == "INT" { 130 } else { 137 }));
    }
}

#[test]
fn what_cannot_be_checked_says_why() {
    let folder = Folder::with(&[
        ("a.go", ""),
        ("a.py", "def solve(g): pass"),
        ("b.cpp", "int minPathSum(Grid g) {}"),
    ]);
    folder.run(&["check", "a.go"]).ends(2, "give a command after --");
    folder.run(&["check", "a.py"]).ends(2, "no function called calculateMinimumHP");
    let output = folder
        .command(crate::harness::BINARY)
        .args(["check", "b.cpp"])
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("`g++` is needed"));
}

#[test]
fn a_closure_is_checked_like_a_program() {
    assert_eq!(
        eval(
            "let r = check(|g, health| { print(g); safe_walk(g, health) });
             [r.passed, r.cases, r.failure]"
        ),
        "[true, 3000, ()]"
    );
    assert_eq!(eval("check(|g| { loop {} }, #{timeout: 0.05}).failure"), "timeout");
    assert_eq!(
        eval(
            "let r = check(|g| min_health(g) + 0 * g[1][0]);
             [r.failure, r.error.contains(\"no row 1\")]"
        ),
        "[\"crash\", true]"
    );
    assert_eq!(
        eval("let n = 0; let r = check(|g| { n += 1; min_health(g) + n / 9 }); [r.repeatable, n]"),
        "[false, 0]"
    );
    assert_eq!(
        eval(
            "let r = check(|g| 1, #{puzzles: [[[5]], [[-4, 0]]]});
             [r.cases, r.expected, r.counterexample.grid.cols]"
        ),
        "[2, 5, 2]"
    );
    assert_eq!(eval("check(|g| min_health(g), #{puzzles: test_suite()}).passed"), "true");
    assert_eq!(eval("min_health(check(|g| 1))"), "2");
}

#[test]
fn a_folder_without_a_solution_is_a_row() {
    let folder = Folder::with(&[("amy/a.py", "pass"), ("ben/notes.txt", "")]);
    let run = folder.run(&["--seed", "1", "-e", r#"grade(["amy", "ben"]).column("file")"#]);
    assert_eq!(run.out.replace("\\\\", "/"), "[\"amy/a.py\", \"ben/notes.txt\"]\n");
    std::fs::create_dir(folder.path("empty")).unwrap();
    folder.run(&["check", "empty"]).ends(2, "there is no solution to check");
}
