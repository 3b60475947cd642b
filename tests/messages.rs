//! Error messages, word for word. Review changes with `cargo insta review`.

use crate::harness::Folder;

#[test]
fn mistakes_in_scripts() {
    let mistakes = [
        "min_helth([[1]])",
        "solve([[1]]).rout",
        "solve([[1]], #{helth: 2})",
        "solve([[1]], #{moves: \"for\"})",
        "solve([[1]], #{start: 3})",
        "solve([[1]], {health: 2})",
        "grid(\"a\", 2)",
        "grid(0, 2)",
        "grid(1000000, 1000000)",
        "grid(1, 2, |r, c| c / 2.0)",
        "min_health([1, 2])",
        "min_health([[1, 2], [3]])",
        "min_health([[1, 2000000000]])",
        "min_health(\"[[1, x]]\")",
        "min_health([[\"#\"]]) + 1",
        "min_health([[1]], #{problem: \"min_path_sum\"})",
        "safe_walk([[1]])",
        "replay([[0, 0]], \"D\")",
        "let g = grid(2, 2); g[2][0]",
        "let g = grid(2, 2); g[0][-3] = 1",
        "let g = grid(2, 2); g[0, 1]",
        "let g = grid(2, 2); for row in g { row[0] = 1 }",
        "let s = solve([[1]]); s.puzzle.grid[0][0] = 5",
        "let a = [1, 2]; a.retain(|x| x < a[1])",
        "let p = puzzle([[1]]); p.rules.health = 5",
        "let s = solve([[1]]); s.dp[0][0] = 5",
        "pasted(grid(2, 2), [[1, 2]], 0, 1)",
        "size = 3",
        "min_health([[1]]) # least",
        "solve([[1]], #{moves: 'four'})",
        "solve([[1]], moves=1)",
        "true and false",
        "for i in 0..3: print(i)",
        "let size = 3;\nfn area() {\n    size * size\n}\narea()",
        "save(solve([[1]]), \"a.csv\")",
        "load(\"missing.json\")",
        "import \"tuor\"",
        "grid(2, 2, |r| 1)",
        "random_grid(2, 2, range(0, 10, 2))",
        "table([#{a: 1}])[\"a\"]",
        "save(puzzle([[-1]]), \"a.csv\")",
        "sweep(#{trials: 10}, |t| 1)",
        "worksheet([])",
        "if grid(2, 2) < 0 { 1 }",
        "random_grid(int(7.9), 2, 0..2)",
        "(0..5).push(1)",
        "str(None)",
        "array([[1]])",
        "table([#{a: 1}]).a",
        "table([#{value: 1}]).filter(|row| row.vlaue > 0 && row.value.abs() > 0).len",
        "seed(1); sweep(#{side: [1]}, |t| t.sid + t.trial).len",
        "import \"keys\" as k; k.level",
        "import \"keys\" as k; k::hidden",
        "let p = puzzle([[-1]]); p.name = \"a\"",
        "save([grid(1, 1)], \"a.html\")",
        "save(trace([[-1]]), \"a.html\"); load(\"a.html\")",
    ];
    let folder = Folder::new();
    insta::assert_snapshot!(mistakes.map(|code| folder.run(&["-e", code]).err).join("\n"));
}

#[test]
fn mistakes_in_input() {
    let mistakes = [
        ("", ""),
        ("[[1,2],\n [3]]", ""),
        ("1,2\n3,x", ""),
        ("[[4.5]]", ""),
        ("[[1e10]]", ""),
        ("[[-1]]", "--problem safewalk"),
        ("[[-1]]", "--problem safe_walk"),
        ("[[-1]]", "--goal 1,1"),
        ("[[-1]]", "--start 1"),
        ("[[-1]]", "--max-moves -1"),
        ("[[-1]] [[-2]]", "--html a.html"),
        ("1 2\n3 4", ""),
    ];
    let message = |(input, flags): (&str, &str)| {
        let arguments: Vec<_> =
            ["solve", "-"].into_iter().chain(flags.split_whitespace()).collect();
        let run = Folder::new().feed(&arguments, input);
        run.ends(2, "");
        format!("{input:?} {flags}\n{}", run.err)
    };
    insta::assert_snapshot!(mistakes.map(message).join("\n"));
}
