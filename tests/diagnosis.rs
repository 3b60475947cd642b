//! A check gives what LeetCode gives, and leads from a failure to its line.

use indoc::indoc;
use serde_json::json;

use crate::check::{check, fixture, report};
use crate::harness::{BINARY, Folder, Run, eval};

fn run(name: &str, code: &str, more: &[&str]) -> Run {
    Folder::with(&[(name, code)]).run(&[&["check", name, "--seed", "1"], more].concat())
}

#[track_caller]
fn says(run: &Run, status: i32, parts: &[&str]) {
    let all = [&*run.err, &run.out].concat().replace('\n', " ");
    assert!(
        run.status == Some(status) && parts.iter().all(|part| all.contains(part)),
        "{parts:?}: {run:?}"
    );
}

const FEW: &[&str] = &["--cases", "40", "--max-size", "1"];

#[test]
#[ignore = "needs Python"]
fn a_wrong_table_leads_to_the_line_that_wrote_it_or_to_none() {
    for solution in fixture("tables.py.txt").split("\n## ").skip(1) {
        let (name, code) = solution.split_once('\n').unwrap();
        let line = code.lines().position(|line| line.ends_with("# <-")).map(|index| index + 1);
        assert_eq!(check("a.py", code, &["--seed", "1"])["line"], json!(line), "{name}");
        if name == "rows that are one list" {
            says(
                &run("a.py", code, &[]),
                1,
                &["Its table `dp`", "The right one", "all one list, made on line 3"],
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_memo_whose_marker_is_a_result_times_out_in_every_problem() {
    let memoized = |name: &str, marker: &str, body: &str| {
        let memo = indoc::formatdoc! {"
            def {name}(g, health=0):
                memo, m, n = {{}}, len(g), len(g[0])
                def f(*key):
                    if memo.get(key, {marker}) == {marker}:
                        memo[key] = step(*key)
                    return memo[key]
        "};
        format!("{memo}{}", textwrap::indent(body, "    "))
    };
    for (code, advice) in [
        (
            memoized(
                "calculateMinimumHP",
                "1",
                indoc! {"
                    def step(r, c):
                        if r == m or c == n:
                            return inf
                        after = 1 if r + c == m + n - 2 else min(f(r + 1, c), f(r, c + 1))
                        return max(1, after - g[r][c])
                    return f(0, 0)"},
            ),
            "A larger grid of varied cells",
        ),
        (
            memoized(
                "minPathSum",
                "0",
                indoc! {"
                    def step(r, c):
                        if min(r, c) < 0:
                            return inf
                        return g[r][c] + (r + c and min(f(r - 1, c), f(r, c - 1)))
                    return f(m - 1, n - 1)"},
            ),
            "A larger grid of varied cells",
        ),
        (
            memoized(
                "uniquePathsWithObstacles",
                "0",
                indoc! {"
                    def step(r, c):
                        if min(r, c) < 0 or g[r][c]:
                            return 0
                        return 1 if r + c == 0 else f(r - 1, c) + f(r, c - 1)
                    return f(m - 1, n - 1)"},
            ),
            "marker",
        ),
        (
            memoized(
                "findSafeWalk",
                "False",
                indoc! {"
                    def step(r, c, h, k):
                        if not (0 <= r < m and 0 <= c < n):
                            return False
                        if h <= g[r][c] or k > (8 if m * n < 9 else 999):
                            return False
                        if r + c == m + n - 2:
                            return True
                        moves = ((0, 1), (1, 0), (0, -1), (-1, 0))
                        return any(f(r + a, c + b, h - g[r][c], k + 1) for a, b in moves)
                    return f(0, 0, health, 0)"},
            ),
            "despite its memo",
        ),
    ] {
        says(&run("a.py", &code, &["--max-size", "40"]), 1, &["timeout", advice]);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_gets_what_leetcode_gives_and_is_told_what_it_lacks() {
    let with = |before: &str, value: &str, after: &str| {
        run(
            "a.py",
            &format!("{before}\ndef minPathSum(g: list[List[int]]):\n    return {value}\n{after}"),
            FEW,
        )
    };
    let given = "array('i', g[0])[0] + 0 * array.array('i', [median(g[0])])[0] + \
         len(json.dumps(1) + StringIO().read()) - timedelta(1).days";
    says(&with("", given, ""), 0, &["passed"]);
    says(
        &with("", "g[0][0]", "assert minPathSum([[1, 2]]) == 3\nprint(1)"),
        0,
        &["skipped: a.py:4", "AssertionError"],
    );
    says(
        &with("import no_such_module", "g[0][0]", ""),
        2,
        &["`no_such_module`, which is neither beside it nor among LeetCode's libraries"],
    );
    says(
        &with("", "__import__('no_such_module')", ""),
        2,
        &["`no_such_module`, which is neither beside it nor among LeetCode's libraries"],
    );
    // Whether a name is the machine's lack or the solution's mistake depends on the version.
    let ask = ["-c", "import sys; sys.exit(sys.version_info[1])"];
    let minor = std::process::Command::new("python3").args(ask).status().unwrap().code().unwrap();
    let (status, words) =
        if minor < 11 { (2, "LeetCode has Python 3.11") } else { (1, "AttributeError") };
    says(&with("", "g.lcm", ""), status, &[words]);
    let (status, words) = if minor < 12 { (2, "needs Python 3.12") } else { (0, "passed") };
    says(&with("", "exec('from math import sumprod') or g[0][0]", ""), status, &[words]);
    says(&with("", "len([0] * 10**9)", ""), 1, &["ran out of memory", "Line 3:"]);
    says(
        &with("print('loading')", "print('out', g) or print('err', file=stderr) or 7", ""),
        1,
        &["It printed: out [[0]] err "],
    );
    says(&with("", "[print(n) for n in range(2999)] and 7", ""), 1, &["11 … about 29", "2998"]);
    says(
        &with("seen = []", "seen.append(g[0][0]) or seen[0]", ""),
        1,
        &["After 1 earlier call in the same process: [[0]]"],
    );
    says(
        &with("class Solution:\n  def minPathSum(self, g): return g[0][0]", "-1", ""),
        0,
        &["`minPathSum` on line 3 was not checked"],
    );
    says(
        &with("def minPathSum(g): pass\ndef minPathSum2(g): pass", "g[0][0]", ""),
        0,
        &["line 3 replaces it", "--function minPathSum2"],
    );

    // It is never run as Python 3, where it would crash.
    let old = with("", "sum(g[0][c] for c in xrange(1))", "");
    assert!(old.status == Some(2) || old.status == Some(0), "{old:?}");
    let folder = Folder::with(&[("a.py", "def minPathSum(g):\n    print g\n")]);
    let output = folder.command(BINARY).args(["check", "a.py"]).env("PATH", "").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("install Python 2.7")
            && output.status.code() == Some(2)
    );
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_uses_the_libraries_that_are_installed_and_may_be_a_module() {
    let queued = "var minPathSum = (g) => new Queue([g[0][0]]).front();";
    let library = (
        "node_modules/@datastructures-js/queue/index.js",
        "exports.Queue = class { constructor(a) { this.front = () => a[0]; } };",
    );
    let module = indoc! {"
        import { Queue } from '@datastructures-js/queue';
        import { id } from './own.mjs';
        const minPathSum = (g) => id(new Queue(g[0]).front());
        export { minPathSum };
        throw new Error('my test');"};
    let folder = Folder::with(&[
        ("a.js", queued),
        library,
        ("b.mjs", module),
        ("own.mjs", "export const id = (x) => x;"),
    ]);
    says(&folder.run(&[&["check", "a.js"], FEW].concat()), 0, &["passed"]);
    says(&folder.run(&[&["check", "b.mjs"], FEW].concat()), 0, &["passed", "my test"]);
    says(
        &run("a.js", "const minPathSum = (g) => require('no-such-package');", FEW),
        2,
        &["`no-such-package`, which is neither"],
    );
    says(
        &run(
            "a.mjs",
            indoc! {"
                import fs from 'fs';
                export function minPathSum(g) {
                 console.log('at', g); return g[1][0]; }"},
            FEW,
        ),
        1,
        &["Line 3:", "It printed: at [ [ 0 ] ]"],
    );
}

#[test]
#[ignore = "needs a JDK and g++"]
fn java_has_pair_and_cpp_leetcodes_settings() {
    let paired =
        "class Solution { int minPathSum(int[][] g) { return new Pair<>(g[0][0], 1).getKey(); } }";
    let own = indoc! {r#"
        import javafx.util.Pair;
        class Other { int minPathSum(int[][] g) { System.err.println("here"); return 9; } }
    "#};
    says(&run("a.java", paired, FEW), 0, &["passed"]);
    says(&run("a.java", &format!("{own}{paired}"), FEW), 0, &["--function Other.minPathSum"]);
    says(
        &run("a.java", &format!("{own}{paired}"), &["--function", "Other.minPathSum"]),
        1,
        &["It printed: here"],
    );
    let overloaded = indoc! {"
        class Solution {
            public boolean findSafeWalk(List<List<Integer>> g, int h) {
                int[][] cells = g.stream()
                    .map(row -> row.stream().mapToInt(x -> x).toArray())
                    .toArray(int[][]::new);
                return findSafeWalk(cells, h - 1);
            }
            boolean findSafeWalk(int[][] g, int h) {
                int r = g.length - 1, c = g[0].length - 1;
                return h >= g[0][0] + g[r][c] + (r * c > 0 ? Math.min(g[0][1], g[1][0]) : 0);
            }
        }"};
    let small = ["--cases", "40", "--max-size", "2"];
    says(&run("a.java", overloaded, &small), 0, &["is on lines 2 and 8"]);
    says(&run("a.java", &overloaded.replace(", h - 1", ", h"), &small), 1, &["wrong"]);
    let cpp = indoc! {"
        #ifndef ONLINE_JUDGE
        #error
        #endif
        #include <bits/stdc++.h>
        struct Solution {
            int minPathSum(vector<vector<int>>& g) {
                int n = INT_MAX;
                n += g.size();
                return span(g[0])[0] + 0 * n;
            }
        };"};
    says(&run("a.cpp", cpp, FEW), 0, &["passed"]);
}

#[test]
fn a_crash_in_rust_has_its_line_wherever_it_arose() {
    for body in [
        "(0..9).step_by(g.len() - 1).sum::<i32>()",
        "std::hint::black_box(min_path_sum(g.clone())) + g[0][0]",
    ] {
        assert_eq!(
            check(
                "a.rs",
                &format!("fn min_path_sum(g: Vec<Vec<i32>>) -> i32 {{\n{body}\n}}"),
                &["--timeout", "60"]
            )["line"],
            2,
            "{body}"
        );
    }
}

#[test]
#[ignore = "needs every language"]
fn a_whole_program_reads_its_case_and_its_crash_has_a_line() {
    let few = ["--stdin", "--problem", "min_path_sum", "--cases", "5", "--max-size", "1"];
    for (name, code) in [
        ("a.py", "input()\nprint('total:', int(input()) // DIVISOR)"),
        (
            "a.js",
            indoc! {r"
                const cells = require('fs').readFileSync(0, 'utf8').split(/\s/);
                console.log(String(BigInt(cells[2]) / BigInt(DIVISOR)));"},
        ),
        (
            "a.cpp",
            indoc! {"
                #include <iostream>
                int main() { int m, n, x; std::cin >> m >> n >> x; std::cout << x / (m * DIVISOR); }"},
        ),
        (
            "A.java",
            indoc! {"
                public class A { public static void main(String[] a) { Scanner in = new Scanner(System.in); in.nextLine();
                System.out.println(in.nextInt() / DIVISOR); } }"},
        ),
        (
            "a.rs",
            indoc! {r#"
                fn main() { let cell: i32 = std::io::stdin().lines().nth(1).unwrap().unwrap().parse().unwrap();
                println!("{}", cell / std::hint::black_box(DIVISOR)); }"#},
        ),
    ] {
        assert_eq!(check(name, &code.replace("DIVISOR", "1"), &few)["passed"], true, "{name}");
        assert_eq!(check(name, &code.replace("DIVISOR", "0"), &few)["line"], 2, "{name}");
    }
    let folder = Folder::with(&[
        ("amy/a.py", "from own import *\nif __name__ == '__main__':\n    main()"),
        ("amy/own.py", "def main():\n    input()\n    print(input())"),
        ("amy/forgetful.py", "print(sys.stdin.read().split()[-1])"),
        ("amy/a.js", "require('./own');"),
    ]);
    let run = |name| folder.run(&[&["check", name], &few[..]].concat());
    says(&run("amy/a.py"), 0, &["passed"]);
    assert!(!folder.path("amy/__pycache__").exists());
    says(&run("amy/forgetful.py"), 1, &["NameError", "Line 1:"]);
    says(&run("amy/a.js"), 2, &["--stdin -- node amy/a.js"]);
}

#[test]
fn a_variant_is_checked_on_its_own_puzzles() {
    let puzzles = r##"[
        {"grid": [[0, "#"], [-2, 0]], "problem": "dungeon",
         "health": 2, "floor": 0, "expected": false},
        {"grid": [[1]], "problem": "unique_paths"}
    ]"##;
    let folder = Folder::with(&[("p.json", puzzles)]);
    let command = [
        "--puzzles",
        "p.json",
        "--problem",
        "dungeon",
        "--stdin",
        "--",
        "sh",
        "-c",
        "cat > seen; echo I say YES",
    ];
    says(
        &folder.run(&[&["check"], &command[..]].concat()),
        0,
        &["puzzle 1 expects false, but its answer is true", "skipped 1 puzzle"],
    );
    assert_eq!(folder.read("seen"), "2 2 2\n0 #\n-2 0\n");
    assert_eq!(report(&folder, &[&["--trust-expected"], &command[..]].concat())["got"], true);
    let code = r##"let rules = #{moves: "eight"};
        let all = [puzzle([[0, -9], [-9, 0]], rules), puzzle([[0, "#", 0]], rules)];
        let right = check(|g| min_health(g, rules) ?? -1, #{puzzles: all});
        let wrong = check(|g| min_health(g), #{puzzles: all});
        [right.passed, wrong.got]"##;
    assert_eq!(eval(code), "[true, 10]");
}

#[test]
fn a_closures_report_has_its_output_and_repeats_by_its_seed() {
    let code = r#"
        let solution = |g| {
            print(g.cols);
            min(min_path_sum(g), 2500)
        };
        let report = || check(solution, #{problem: "min_path_sum", seed: 5});
        let first = report.call();
        [
            first.output == `${first.counterexample.grid.cols}`,
            first.cases == report.call().cases,
            first.seed,
            first.problem,
            first.seconds > 0.0,
        ]"#;
    assert_eq!(eval(code), r#"[true, true, 5, "min_path_sum", true]"#);
}

#[test]
fn a_counterexample_is_pasted_as_its_own_problem() {
    let folder = Folder::new();
    let printed = folder.eval(r#"check(|g| 1, #{problem: "min_path_sum"})"#);
    let pasted = printed.split("paste into the shell:\n").nth(1).unwrap().lines().next().unwrap();
    assert!(
        crate::harness::terminal::Shell::plain(&folder, &[])
            .enter(pasted)
            .contains("Minimum Path Sum"),
        "{pasted}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_report_says_what_its_line_did_and_that_nothing_was_returned() {
    let table = indoc! {"
        def minPathSum(g):
         dp = [[0] * len(g[0]) for _ in g]
         for r in range(len(g)):
          for c in range(len(g[0])):
           if r + c == 0: dp[0][0] = g[0][0]
           elif BODY
         return dp[-1][-1]"};
    let step = "dp[r][c] = g[r][c] + min(dp[r - 1][c] if r else inf, dp[r][c - 1] if c else inf)";
    says(
        &run("a.py", &table.replace("BODY", &format!("c: {step}")), &[]),
        1,
        &["never written after line 2:"],
    );
    says(
        &run("a.py", &table.replace("BODY", &format!("1: {step} + (r == c)")), &[]),
        1,
        &["last written by line 6:"],
    );
    says(&run("a.py", "def minPathSum(g): g[0][0]", FEW), 1, &["it returned no value"]);
}

#[test]
#[ignore = "needs Python"]
fn a_solution_is_timed_by_its_processor_and_may_sleep_a_while() {
    // Its clock runs on, as on a busy machine, while it uses no processor.
    let dozing = "import time\ndef minPathSum(g): time.sleep(0.5); return g[0][0]";
    let flags = |timeout| ["--cases", "2", "--max-size", "1", "--timeout", timeout];
    says(&run("a.py", dozing, &flags("0.4")), 0, &["passed"]);
    says(&run("a.py", &dozing.replace("0.5", "99"), &flags("0.05")), 1, &["timeout"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_its_helpers_and_io_and_its_errors_quote_only_its_own_code() {
    let solution = "package hw; class Solution { int minPathSum(int[][] g) throws IOException { \
         return Util.first(g); } }";
    let folder = Folder::with(&[
        ("Solution.java", solution),
        (
            "Util.java",
            indoc! {"
                package hw;
                public class Util { static int first(int[][] g) { return More.same(g[0][0]); } }"},
        ),
        (
            "More.java",
            "class More { static int same(int n) { return new ArrayList<>(List.of(n)).get(0); } }",
        ),
        ("Broken.java", "int minPathSum(int[][] g) { return nothing; }"),
    ]);
    says(&folder.run(&[&["check", "Solution.java"], FEW].concat()), 0, &["passed"]);
    let run = folder.run(&["check", "Broken.java"]);
    says(
        &run,
        2,
        &[&format!("  int minPathSum(int[][] g) {{ return nothing; }} {}^ ", " ".repeat(7 + 35))],
    );
}

#[test]
#[ignore = "needs Node"]
fn a_tool_that_is_older_than_leetcodes_is_named_with_both_versions() {
    let folder = Folder::with(&[
        ("a.js", "var minPathSum = (g) => g[0].newest();"),
        ("bin/node", "#!/bin/sh\n[ $1 = --version ] && exec echo $SAYS; exec $REAL \"$@\""),
    ]);
    let with = |version| {
        folder.sh(&format!(
            "chmod +x bin/node; REAL=$(which node) SAYS={version} \
             PATH=$PWD/bin:$PATH dungeon check a.js"
        ))
    };
    says(
        &with("v14.21.3"),
        2,
        &["newest is not a function", "Node 14.21.3, and LeetCode has Node 22"],
    );
    says(&with("v22.1.0"), 1, &["crash"]);
}
