//! The forms in which people hold puzzles.

use dungeon_core::{
    Answer, Format, Grid, Never, Note, Position, Problem, Puzzle, Reader, Rule, Rules, decode,
};

use crate::puzzle;

/// Each spells `[[-2,-3,3],[-5,-10,1]]`.
pub(crate) const CLASSICS: &[&str] = &[
    "[[-2,-3,3],[-5,-10,1]]",
    "\"[[-2,-3,3],[-5,-10,1]]\"",
    "[\n  [\n    -2,\n    -3,\n    3\n  ],\n  [\n    -5,\n    -10,\n    1\n  ]\n]\n",
    "[[\"-2\", '-3', 3.0], [-5e0, -1_0, +1],]",
    "{\"id\": 7, \"name\": \"a [b]\", \"tags\": [\"x\"], \"dungeon\": [[-2,-3,3],[-5,-10,1]]}",
    "{\"levels\": [{\"matrix\": [[-2,-3,3],[-5,-10,1]]}]}",
    "#{dungeon: [[-2,-3,3],[-5,-10,1]]}",
    "# mine\nlevel: List[List[int]] = [\n  [-2, -3, 3],  # top [row]\n  [-5, -10, 1],\n]",
    "((-2, -3, 3), (-5, -10, 1))",
    "[(-2, -3, 3), (-5, -10, 1)]",
    "array([[ -2.,  -3.,   3.],\n       [ -5., -10.,   1.]], dtype=float32)",
    "[np.array([-2, -3, 3]), np.array([-5, -10, 1])]",
    "[[ -2  -3\n    3]\n [ -5 -10\n    1]]",
    "Solution().calculateMinimumHP([[-2,-3,3],[-5,-10,1]])",
    "int m = 2, n = 3;\nint a[2][3] = { {-2, -3, 3}, /* last */ {-5, -10, 1} };",
    "std::array<std::array<int, 3>, 2> dungeon{{{-2,-3,3},{-5,-10,1}}};",
    "vector<vector<int>> d{vector<int>{-2,-3,3}, vector<int>{-5,-10,1}};",
    "var d = new int[][] { new int[] {-2,-3,3}, new[] {-5,-10,1} };",
    "int[,] d = new int[,] {{-2,-3,3},{-5,-10,1}};",
    "List.of(List.of(-2, -3, 3), List.of(-5L, -10L, 1L))",
    "val d = arrayOf(intArrayOf(-2, -3, 3), intArrayOf(-5, -10, 1))",
    "d := [2][3]int{{-2, -3, 3}, []int{-5, -10, 1}}",
    "[][]int{{-2, -3, 3}, {-5, -10, 1}}",
    "let d: [[i32; 3]; 2] = [[-2i32, -3, 3], [-5, -10, 1]];",
    "let dungeon: [[Int]] = [[-2,-3,3],[-5,-10,1]]",
    "let d = vec![vec![-2, -3, 3], vec![-5, -10, 1]];",
    "const dungeon: number[][] = [[-2,-3,3],[-5,-10,1]]; // 2 rows",
    "$dungeon = array(array(-2,-3,3), array(-5,-10,1));",
    "d <- rbind(c(-2,-3,3), c(-5,-10,1))",
    "A = [-2 -3 3; -5 -10 1]",
    "[-2 -3 3\n -5 -10 1]",
    "[-2,-3,3],\n[-5,-10,1]",
    "dungeon:\n  - [-2, -3, 3]\n  - [-5, -10, 1]\n",
    "174. Dungeon Game\nThe grid is m x n, from (0, 0).\n\nExample 1:\nInput: dungeon = [[-2,-3,3],[-5,-10,1]]\n\
     Explanation: via [0,1] -> [0,2], 3 moves.\nConstraints:\nm == dungeon.length\n-1000 <= dungeon[i][j] <= 1000",
    "输入：dungeon = ［［－２，-3,3］,[-5,-10,1]］",
    "-2,-3,3\n-5,-10,1",
    "-2, -3, 3,\r-5, -10, 1,\r",
    "\"-2\",\"-3\",\"3\"\r\n\"-5\",\"-10\",\"1\"\r\n",
    "sep=;\nMy level (2nd try);;;\n;;;\n;-2,0;-3,0;3,0\n;-5,00;-10,00;1,00\n",
    "a\tb\tc\n-2\t-3\t3\n-5\t-10\t1\t\n",
    "Level 1\n# from the book\n−2\u{a0}–3  +3  # top\n\n-5 -10 1 // bottom",
    "-2.000 -3.000 3.000\n-5.000 -10.000 1.000",
    "-2 (K) -3 3\n-5 -10 1 (P)",
    "```\n| a | b | c |\n|:-:|--:|---|\n| **-2** | -3 | 3 |\n| -5 | -10 | 1 |\n```",
    "+----+-----+---+\n| -2 | -3  | 3 |\n+----+-----+---+\n| -5 | -10 | 1 |\n+----+-----+---+",
    "2 3\n-2 -3 3\n-5 -10 1",
    "Input:\n1\n2 3\n-2 -3 3 -5 -10 1\n",
];

/// Each spells the Safe Walk `[[0,1],[1,1]]` with health 2.
pub(crate) const WALKS: &[&str] = &[
    "{\"health\": \"2\", \"grid\": [[0,1],[1,1]]}",
    "{'input': {'grid': [[0,1],[1,1]], 'health': 2.0}}",
    "{\"input\": \"grid = [[0,1],[1,1]], health = 2\"}",
    "{\"input\": [[[0,1],[1,1]], 2]}",
    "[[0,1],[1,1]], 2",
    "findSafeWalk([[0,1],[1,1]], 2)",
    "s.findSafeWalk(grid=[[0,1],[1,1]], health=2)",
    "let health: i32 = 2;\nlet grid = vec![vec![0,1],vec![1,1]];",
    "<strong>Input:</strong> <span>grid = [[0,1],[1,1]], health = 2</span>",
    "Case 1\nInput\ngrid =\n[[0,1],[1,1]]\nhealth =\n2",
    "Input: grid = [[0,1],[1,1]], health = 2.",
    "health = 2\n0 1\n1 1",
    "01\n11\nhealth: 2",
];

fn grid(rows: &[&[i64]]) -> Grid {
    Grid::from_numbers(rows).unwrap()
}

fn read_as(format: Format, text: &str) -> Grid {
    Reader::default().format(Some(format)).read(text, &Never).unwrap().into_puzzles()[0]
        .grid()
        .clone()
}

/// The inputs whose result is not the wanted one, with what came instead.
fn failures<'a, T: std::fmt::Debug + 'a>(
    cases: impl IntoIterator<Item = (&'a str, T, bool)>,
) -> Vec<String> {
    let failed = cases.into_iter().filter(|(_, _, is_right)| !is_right);
    failed.map(|(text, got, _)| format!("{text:?} gave {got:?}")).collect()
}

fn assert_all_spell(texts: &[&str], expected: &Puzzle) {
    let wrong = failures(texts.iter().map(|&text| {
        let got = Reader::default().read(text, &Never).map_err(|error| error.to_string());
        let is_right = got.clone().is_ok_and(|got| {
            got.notes().iter().all(|note| *note == Note::Digits)
                && got.into_puzzles() == [expected.clone()]
        });
        (text, got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_spelling_of_a_dungeon() {
    assert_all_spell(CLASSICS, &grid(&[&[-2, -3, 3], &[-5, -10, 1]]).into());
}

#[test]
fn every_spelling_of_a_safe_walk() {
    let rules = Rules::new(Problem::SafeWalk).with([Rule::Health(Some(2))]);
    assert_all_spell(WALKS, &Puzzle::new(grid(&[&[0, 1], &[1, 1]]), rules).unwrap());
}

#[test]
fn every_encoding() {
    let text = "Größe\r\n-2\u{a0}3\r\n";
    let units = |order: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        units(u16::to_le_bytes, &marked),
        units(u16::to_be_bytes, &marked),
        units(u16::to_le_bytes, text),
        units(u16::to_be_bytes, text),
        b"Gr\xf6\xdfe\r\n\x962\xa03\r\n\x1a".to_vec(),
    ] {
        assert_eq!(puzzle(&decode(bytes)).grid(), &grid(&[&[-2, 3]]));
    }
}

#[test]
fn thousands_are_read_where_they_are_beyond_doubt() {
    for text in [
        "\"-1,000\",\"2,000,000\"",
        "-1\u{a0}000;2.000.000",
        "-1'000;2 000 000,00",
        "-1.000,00;2e6",
    ] {
        assert_eq!(puzzle(text).grid(), &grid(&[&[-1000, 2_000_000]]), "{text}");
    }
}

#[test]
fn expected_answers_come_along() {
    for (text, expected) in [
        ("Input: dungeon = [[-1]]\nOutput: 2", Answer::Number(2)),
        ("Input\ngrid =\n[[0]]\nhealth =\n1\nOutput\nfalse\nExpected\ntrue", Answer::Enough(true)),
        ("Input{\"dungeon\":[[-1]]}\nExpected2", Answer::Number(2)),
        ("Input: [[-1]]\nExpected Output: 2", Answer::Number(2)),
        ("{\"expected\": null, \"input\": {\"dungeon\": [[\"#\"]]}}", Answer::NoRoute),
        ("{\"input\": \"dungeon = [[-1]]\", \"output\": \"2\"}", Answer::Number(2)),
        ("-1 0\nOutput:\n2", Answer::Number(2)),
    ] {
        assert_eq!(puzzle(text).expected(), Some(&expected), "{text}");
    }
}

#[test]
fn several_puzzles_keep_their_own_rules_and_lines() {
    let text = "[[0,1]]\n2\n\n[[-1]]\nhealth = 3\n{\"grid\": [[0]]}\nfloor = 0\n[[-2]]";
    let reading = Reader::default().read(text, &Never).unwrap();
    let summary = reading
        .entries()
        .iter()
        .map(|entry| (entry.line(), entry.puzzle().health(), entry.puzzle().floor()));
    let expected =
        [(1, Some(2), Some(1)), (4, Some(3), Some(1)), (6, None, Some(1)), (8, None, Some(0))];
    assert_eq!(summary.collect::<Vec<_>>(), expected);
}

#[test]
fn the_caller_states_the_problem_before_the_input_does() {
    let read = |text: &str| {
        let reader = Reader::default().rules([Rule::Problem(Problem::MinPathSum)]);
        reader.read(text, &Never).unwrap().into_puzzles().remove(0)
    };
    assert_eq!(read(r#"{"grid": [[1]], "expected": 1}"#).expected(), Some(&Answer::Number(1)));
    let changed = read(r#"{"grid": [[-1]], "health": 2, "expected": true}"#);
    assert_eq!((changed.rules(), changed.expected()), (Rules::new(Problem::MinPathSum), None));
}

#[test]
fn markers_move_the_start_and_the_goal() {
    let marked = puzzle("-1,(P) -2\n-3 (K),#");
    assert_eq!((marked.start(), marked.goal()), (Position::new(1, 0), Position::new(0, 1)));
}

#[test]
fn a_line_of_cells_is_a_row_even_if_it_starts_with_a_wall() {
    assert_eq!(
        puzzle("# a comment, 3 x 2\n# -1 #\n0 # 2 # why").grid(),
        puzzle("[[#,-1,#],[0,#,2]]").grid()
    );
    assert_eq!(puzzle("2 3\n##1\n.#.").grid(), puzzle("[[#,#,1],[0,#,0]]").grid());
}

#[test]
fn a_list_of_strings_is_a_map_but_a_row_of_them_is_numbers() {
    for text in [r##"["01#", ".00"]"##, r##"{"grid": ['01#', '000',]}"##] {
        assert_eq!(puzzle(text).grid(), puzzle("[[0,1,#],[0,0,0]]").grid());
    }
    assert_eq!(puzzle(r#"[["10", "20"], ["30", "40"]]"#).grid(), &grid(&[&[10, 20], &[30, 40]]));
}

#[test]
fn an_explanation_ends_at_the_next_example() {
    let text = "Input: [[-1]]\nExplanation: see [0,0].\nExample 2:\ndungeon = [[-2]]";
    assert_eq!(Reader::default().read(text, &Never).unwrap().entries().len(), 2);
}

#[test]
fn a_square_may_follow_its_one_size() {
    assert_eq!(puzzle("2\n-1 2\n3 4").grid(), &grid(&[&[-1, 2], &[3, 4]]));
    assert_eq!(
        puzzle("3\n1 2 3\n4 5 6\n7 8 9").grid(),
        &grid(&[&[1, 2, 3], &[4, 5, 6], &[7, 8, 9]])
    );
}

#[test]
fn the_format_settles_what_could_be_read_two_ways() {
    assert_eq!(read_as(Format::Table, "1 2\n3 4"), grid(&[&[1, 2], &[3, 4]]));
    assert_eq!(read_as(Format::Sized, "1 2\n3 4"), grid(&[&[3, 4]]));
    assert_eq!(read_as(Format::Table, "12\n34"), grid(&[&[12], &[34]]));
    assert_eq!(read_as(Format::Digits, "12"), grid(&[&[1, 2]]));
}

#[test]
fn each_guess_is_noted() {
    for (text, note) in [
        ("12\n34", Note::Digits),
        ("[[1,2]]", Note::HarmlessDungeon),
        ("['12', '34']", Note::StringsAsRows),
        ("-1 2\n3 4\n\n5 6\n7 8", Note::JoinedRows),
        ("[-1,2]\n[3,4]\n\n[5,6]\n[7,8]", Note::JoinedRows),
        ("[[-1]]\n7", Note::NumberAsHealth { health: 7 }),
        ("0,1,2\n-2,-3,3", Note::CountingLabels { line: "row" }),
        ("id,a\n1,-2\n2,-3", Note::CountingLabels { line: "column" }),
        ("[[-1]] hp 7", Note::Skipped { text: "hp 7".into() }),
    ] {
        let reading = Reader::default().read(text, &Never).unwrap();
        assert!(reading.notes().contains(&note), "{text}: {:?}", reading.notes());
    }
    assert_eq!(Reader::default().read("dungeon = [[1,2]]", &Never).unwrap().notes(), []);
}

#[test]
fn faults_name_their_place_and_cause() {
    let deep = "[".repeat(100_000);
    let cases = [
        (" \n", "the input is empty"),
        ("PK\x03\x04", "this is not text"),
        ("hello there", "found no grid"),
        ("[]", "line 1, column 1: the grid is empty"),
        ("[[],[]]", "line 1, column 2: the grid is empty"),
        ("[[1,2],\n [3]]", "line 2, column 2: this row has 1 cell, but the rows above it have 2"),
        ("[[1,2],[3", "line 1, column 8: the input ends before this `[` is closed"),
        ("[[1,2]]]", "line 1, column 8: expected a grid, found `]`"),
        ("[[1,,2]]", "line 1, column 5: expected a cell"),
        (
            "[[1,x]]",
            "line 1, column 5: expected a cell (a whole number, or # for a wall), found `x`",
        ),
        ("[[x,1],[2,3]]", "line 1, column 3: expected a cell"),
        ("[[1,2],[null,3]]", "line 1, column 9: expected a cell"),
        ("[[1,2],3]", "line 1, column 8: expected a row"),
        ("[[1.5]]", "line 1, column 3: 1.5 is not a whole number"),
        ("[[1000000001]]", "1000000001 is out of range"),
        ("[[1e400]]", "1e400 is out of range"),
        ("[[1-2]]", "line 1, column 4: expected a comma"),
        ("[[0]*3]", "line 1, column 5"),
        ("[[0,0]] * 3", "no arithmetic"),
        ("vec![vec![0; 3]; 3]", "expected a comma"),
        ("[[1 2 ... 9]]", "found `...`"),
        ("np.array([1,2,3,4]).reshape(2,2)", "expected a list of rows"),
        ("grid = [[0]]\ngrid[0][0] = 5", "line 2"),
        ("grid = [[0]], helth = 2", "did you mean `health`?"),
        ("grid = [[0]], health = lots", "`lots`"),
        ("grid = [[0]], health = 2.5", "`health` must be a whole number"),
        ("[[0]] 1 2", "line 1, column 9: expected a grid"),
        ("{\"grid\": [[0]], \"moves\": \"for\"}", "did you mean `four`?"),
        ("{\"grid\": [[0]], \"dungeon\": [[1]]}", "`dungeon` is given twice"),
        ("{\"grid\": [[0]], \"portals\": 1, \"version\": 2}", "format version 2"),
        ("{\"health\": 2}", "found no grid"),
        (&deep, "nested more than 32 deep"),
        ("1,2\n3", "line 2, column 1: this row has 1 cell"),
        ("-1,2\n,3", "line 2, column 1: a cell is empty"),
        ("-1,,2", "line 1, column 4: a cell is empty"),
        (",a,b\n0,-1,-2", "line 1, column 1: the first cell is empty"),
        ("l,2,3\n-4,5,6", "line 1, column 1: expected a cell"),
        ("#,0,x\n-4,5,6", "line 1, column 5: expected a cell"),
        ("#DIV/0!,-3\n-4,5", "found `#DIV/0!`"),
        ("-1\t#N/A", "found `#N/A`"),
        ("####;-3\n-4;5", "found `####`"),
        ("(2),(3)\n(4),(5)", "found `(2)`"),
        ("S01\n110\n100", "line 1, column 1: expected a digit, `.` or `#`, found `S`"),
        ("S..#\n.#..\n...G", "line 1, column 1: expected a digit"),
        ("-1,2\nTotal,3", "line 2, column 1: expected a cell"),
        ("-1;2,5", "2,5 is not a whole number"),
        ("-1;1.000", "1.000 could have decimals or a thousands separator"),
        ("-1 1.000", "1.000 could have decimals"),
        ("-1,000\n-2,000", "-1,000 could have decimals"),
        ("1 (K) 2 (K)", "`start` is given twice"),
        ("0100\n010", "line 2, column 1: this row has 3 cells"),
        (
            "1 2\n3 4",
            "a 2×2 table or a size line and a 1×2 grid; choose with --format table or --format \
             sized",
        ),
        ("1.0\n2.0", "--format table or --format digits"),
        ("3 3\n1 2 3\n4 5 6", "the size line promises 3 rows, but 2 follow"),
        ("top,-2,-3\nlow,4,5", "line 2, column 1: expected a cell"),
        ("3\n1 3\n1 2 3", "promises 3 grids, but 1 follow"),
    ];
    let wrong = failures(cases.map(|(text, message)| {
        let got = Reader::default().read(text, &Never).map_err(|error| error.to_string());
        let is_right = got.as_ref().is_err_and(|error| error.contains(message));
        (&text[..text.len().min(80)], got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
