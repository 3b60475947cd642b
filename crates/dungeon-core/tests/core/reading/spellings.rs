//! The forms in which people hold puzzles.

use dungeon_core::{Format, Never, Note, Problem, Puzzle, Reader, Rule, decode};

use super::{failures, grid, read_as};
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
    "| a | b | c |\n| - | - | - |\n| -2 | -3 | 3 |\n| -5 | -10 | 1 |",
    "|a|b|c|\n|-|-|-|\n|-2|-3|3|\n|-5|-10|1|",
    "a b c\n=======\n-2 -3 3;\n-5 -10 1;",
    "-2\t-3\t3;\n-5,\t-10,\t1",
    "-2 -3 3\n\n-5 -10 1\n\n",
    "-2,-3,3\r\n-5,-10,1\r\n,,\r\n\u{1a}",
    "-2,-3,3\r\n-5,-10,1 # é\r\n",
    "_id (x) [y]\n(K) -2 -3 3\n-5 -10 (P)1",
    "result,b,c\n-2,-3,3\n-5,-10,1",
    "health,damage,gold\n-2,-3,3\n-5,-10,1",
    "Problem 3\n-2 -3 3\n-5 -10 1",
    "// as in [[1]]\n# or [[2]]\n-2 -3 3\n-5 -10 1",
    "start = [0, 0]\n-2 -3 3\n-5 -10 1\ngoal: (1, 2)",
    "\u{feff}[[\u{200b}-2,“-3”,‘3’],[-5,-10,1]]",
    "'[[-2,-3,3],[-5,-10,1]]'",
    "-[-2,-3,3]\n-[-5,-10,1]",
    "the-[[-2,-3,3],[-5,-10,1]]",
    "rows [[-2,-3,3],[-5,-10,1]] {",
    "{\"rows\": 2, \"cols\": 3, \"version\": 1, \"dungeon\": [[-2,-3,3],[-5,-10,1]]}",
    "{\"a \\\"b\\\" c\": [[-2,-3,3],[-5,-10,1]], \"rows\": \"two\"}",
    "var d = new List<List<int>> { new List<int> {-2,-3,3}, new List<int> {-5,-10,1} };",
    "let d = &[&[-2, -3, 3], &[-5, -10, 1]];",
    "d = @[@[-2, -3, 3], @[-5, -10, 1]]",
    "[Vec::from([-2, -3, 3]), Vec::from([-5, -10, 1])]",
    "d := [...][3]int{{-2, -3, 3}, {-5, -10, 1}}",
    "[[-2,-3,3],\\r\\n[-5,-10,1]]",
    "[[-20e-1, -0.3e+1, .3e1], [-5, -10, 1]]",
    "Problem: Dungeon Game\n\n### Input\n[[-2,-3,3],[-5,-10,1]]",
    "Sample Input 1\n2 3\n-2 -3 3\n-5 -10 1",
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
    "health 2\n0 1\n1 1",
    "My map\n2\n01\n11\nhealth,2",
    "2,2\n.1 // top\n11\nhealth = 2",
    "health = 2\nInput: [[0,1],[1,1]]",
    "Input: [[0,1],[1,1]], 2",
    "problem = \"safe_walk\"\nhealth: '2'\n[[0,1],[1,1]]",
    "grid:\n[0,1]\n[1,1]\nstart: [0, 0] {\nhealth 2",
    "int grid[2][2] = {{0,1},{1,1}}; int health = 2; goal = [1, 1]; floor = 1",
    "Input\ngrid =\n[[0,1],[1,1]]\nhealth =\n2\nStdout\n5\n[[7]]",
];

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
    let walk = Puzzle::new(grid(&[&[0, 1], &[1, 1]]), Problem::SafeWalk).unwrap();
    assert_all_spell(WALKS, &walk.with([Rule::Health(Some(2))]).unwrap());
}

#[test]
fn every_encoding_that_a_byte_order_mark_names() {
    let text = "Größe\r\n-2\u{a0}3\r\n";
    let units = |order: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        units(u16::to_le_bytes, &marked),
        units(u16::to_be_bytes, &marked),
    ] {
        assert_eq!(puzzle(&decode(&bytes).text).grid(), &grid(&[&[-2, 3]]));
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
fn a_line_of_cells_is_a_row_even_if_it_starts_with_a_wall() {
    assert_eq!(
        puzzle("# a comment, 3 x 2\n# -1 #\n0 # 2 # why").grid(),
        puzzle("[[#,-1,#],[0,#,2]]").grid()
    );
    assert_eq!(puzzle("2 3\n##1\n.#.").grid(), puzzle("[[#,#,1],[0,#,0]]").grid());
}

#[test]
fn a_list_of_strings_is_a_map_but_a_row_of_them_is_numbers() {
    for text in [r##"["01#", ".00"]"##, r##"{"dungeon": ['01#', '000',]}"##] {
        assert_eq!(puzzle(text).grid(), puzzle("[[0,1,#],[0,0,0]]").grid());
    }
    assert_eq!(puzzle(r#"[["10", "20"], ["30", "40"]]"#).grid(), &grid(&[&[10, 20], &[30, 40]]));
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
fn digits_are_a_map_only_where_they_are_no_column_of_numbers() {
    for (text, same) in [
        ("010", "[[0,1,0]]"),
        ("1#", "[[1,#]]"),
        ("10", "[[10]]"),
        ("0", "[[0]]"),
        ("0.0", "[[0]]"),
        ("1\n2", "[[1],[2]]"),
        ("10\n200", "[[10],[200]]"),
        ("3\n10\n20", "[[3],[10],[20]]"),
        ("-1\n-2", "[[-1],[-2]]"),
        ("Level\n01\n20", "[[0,1],[2,0]]"),
        ("Level 1\n01\n20", "[[0,1],[2,0]]"),
        ("2 2\n1.\n2.", "[[1,0],[2,0]]"),
        ("1 2\n10", "[[1,0]]"),
        ("3\n010\n000\n110", "[[0,1,0],[0,0,0],[1,1,0]]"),
        (". 1\n# .", "[[0,1],[#,0]]"),
        ("result\n-1\n-2", "[[-1],[-2]]"),
        ("#,-1\n#,#", "[[#,-1],[#,#]]"),
        ("####\n-1,2", "[[-1,2]]"),
        ("-1,2 #NOTE\n3,4\n5,6 #Hi!", "[[-1,2],[3,4],[5,6]]"),
        ("-100,000\n5,0.0", "[[-100,0],[5,0]]"),
        ("100,000,1,2,3,4", "[[100,0,1,2,3,4]]"),
        ("# 2 # rows\n-1 2", "[[-1,2]]"),
        ("-1,2 #NO WAY!\n3,4 #TODO", "[[-1,2],[3,4]]"),
        ("A1\n10\n200", "[[10],[200]]"),
        ("[ note ]\n-1 2", "[[-1,2]]"),
        ("stdout = [[-1,2]]", "[[-1,2]]"),
        ("#{dungeon: [[#,-1]]}", "[[#,-1]]"),
        ("[#{dungeon: [[-1]]}]", "[[-1]]"),
        ("['-1', '2']", "[[-1,2]]"),
        ("['1', '2']", "[[1,2]]"),
        ("['12']", "[[12]]"),
        ("{'name': 'a', 'level': [[-1]]}", "[[-1]]"),
    ] {
        assert_eq!(puzzle(text).grid(), puzzle(same).grid(), "{text}");
    }
}

#[test]
fn the_format_settles_what_could_be_read_two_ways() {
    assert_eq!(read_as(Format::Table, "1 2\n3 4"), grid(&[&[1, 2], &[3, 4]]));
    assert_eq!(read_as(Format::Sized, "1 2\n3 4"), grid(&[&[3, 4]]));
    assert_eq!(read_as(Format::Table, "12\n34"), grid(&[&[12], &[34]]));
    assert_eq!(read_as(Format::Digits, "12"), grid(&[&[1, 2]]));
    let csv = Reader::default().for_file("A.CSV").read("12\n34", &Never).unwrap();
    assert_eq!(csv.entries()[0].puzzle().grid(), &grid(&[&[12], &[34]]));
}
