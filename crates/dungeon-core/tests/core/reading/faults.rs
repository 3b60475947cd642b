//! Inputs that are refused.

use dungeon_core::{Format, Never, Reader};

use super::failures;

#[test]
fn faults_name_their_place_and_cause() {
    let deep = "[".repeat(100_000);
    let cases = [
        (" \n", "the input is empty"),
        ("#####\n#S^G#\n#####", "line 2, column"),
        ("#key#\n#...#\n#####", "line 1, column 2"),
        ("0000\n#o00\n0000", "line 2, column 2"),
        ("; 7\n#####\n#@$.#\n#####", "line 3, column 2"),
        ("0 -1 -2\n# 1O 3\n4 5 6", "line 2, column 3: expected a cell"),
        ("NCOLS 2\nNROWS 1\nXLLCENTER 0\nYLLCENTER 0\nCELLSIZE 1\n4 -9999", "ESRI"),
        ("{\"layers\": [{\"data\": [1, 2]}], \"tilewidth\": 8}", "Tiled"),
        ("<map tilewidth=\"8\"><data>\n1,2,\n3,4\n</data></map>", "Tiled"),
        ("type octile\nheight 1\nwidth 2\nmap\n..", "Moving AI"),
        ("     [,1] [,2]\n[1,]    1   -2", "as R prints it"),
        (">>> df\n    a  b\n3  -1  2\n10  3 -4", "pandas"),
        ("   0  1\n0 -1  2\n1  3 -4", "pandas"),
        ("  V1 V2\n1 -1  2\n2  3 -4", "as R writes it"),
        ("2\n1 2\n1 2\n1 3\n1 2 3\nOutput:\n1", "line 7, column 1: found 1 answer for 2 grids"),
        ("-1 2\nOutput:\n2\n3", "found 2 answers for 1 grid"),
        ("PK\x03\x04", "this is not UTF-8 text"),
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
        ("K01\n110\n100", "line 1, column 1: expected a digit, `.` or `#`, found `K`"),
        ("S..#\n.#..\n...E", "line 3, column 4: the map has 'E', which needs a legend"),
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
        ("-3\n2 3\n1 2 3\n4 5 6", "expected the number of grids, 1 or more"),
        ("0\n2 3\n1 2 3\n4 5 6", "expected the number of grids, 1 or more"),
        ("top,-2,-3\nlow,4,5", "line 2, column 1: expected a cell"),
        ("2 3\n1 2 3\n4 5", "line 3, column 1: this row has 2 cells, but the size line says 3"),
        (
            "2 4\n1 2 3\n4 5 6",
            "line 2, column 1: this row has 3 cells, but the rows above it have 2",
        ),
        ("3\n1 2 3\n4 5 6", "line 2, column 1: this row has 3 cells, but the rows above it have 1"),
        ("4\n1 2 3\n4 5 6\n7 8 9", "but the rows above it have 1"),
        ("1 3\n1 2 3\n1 3\n4 5 6\nhealth = 2", "line 5, column 10: expected no setting"),
        ("helth = 3\n0 1 0 1\n0 0 0 1", "did you mean `health`?"),
        ("health = lots\n0 1", "`health` must be a whole number"),
        ("#,#,O\n1,-1,2", "line 1, column 5: expected a cell"),
        ("-1,#NV", "found `#NV`"),
        ("-1,#NAME?", "found `#NAME?`"),
        (",-1\n2,3", "line 1, column 1: the first cell is empty"),
        ("| | a |\n| 0 | -1 |", "the first cell is empty"),
        ("-1\t1,000", "1,000 could have decimals"),
        ("-1;2;1,0005", "1,0005 is not a whole number"),
        ("-1;0,500", "0,500 is not a whole number"),
        ("-1;1234,500", "1234,500 is not a whole number"),
        ("-10,000\n-20,000", "could have decimals"),
        ("-1,000,5,6,7,8", "could have decimals"),
        ("-1 1.000 2.000", "1.000 could have decimals"),
        ("-1.000;2.000", "could have decimals"),
        ("-1,.", "found `.`"),
        ("[[-1]] moves = 'right down'", "`right down`"),
        ("x;1,0\n2;3", "line 1, column 1: expected a cell"),
        ("é\r\n1,2\r\n3", "line 3, column 1"),
        ("{\"input\":\n \"[[1,x]]\"}", "line 2, column 2: expected a cell"),
        ("[[-1]]\ng = {x, 1}", "expected a cell"),
        ("[\n]", "the grid is empty"),
        ("-1 000 5", "could have decimals"),
        ("-1,1 00", "found `1 00`"),
        ("[[_1]]", "expected a cell"),
        ("[[-1]], 2, 3", "line 1, column 12: expected a grid"),
        ("7 [[-1]]", "line 1, column 1: expected a grid, found `7`"),
        ("{\"grid\": [[0]]} 2", "expected a grid"),
        ("[[-1]] Output: 1,000", "expected a grid"),
        ("[[-1]] Output: [2]", "expected an answer"),
        ("[[-1]] health = [[2]]", "`health` must be a whole number"),
        ("[[-1]] weight = 7", "unknown key `weight`"),
        ("[[-1]] helth: 7", "did you mean `health`?"),
        ("[[-1]]\nend = [0, 0]", "line 2, column 1: unknown key `end`"),
        ("floor = 0, floor = 1 [[0]]", "`floor` is given twice"),
        ("[[0,0]]  * [3]", "line 1, column 10: expected a plain value"),
        ("[[0]] health = 2 + 1", "found `+ 1`"),
        ("g = -np.array([[1,2]])", "line 1, column 5: expected a plain value"),
        ("np.array([[1,-2]]).T", "found `.T`"),
        ("[1 -2; 3 4]'", "no arithmetic"),
        ("[1 2; 3]", "line 1, column 7: this row has 1 cell"),
        ("[[\"1]]", "line 1, column 3: the input ends before this `\"` is closed"),
        ("[7, [[1]]]", "expected a cell"),
        ("[[[1]], \"x\"]", "found `x`"),
        ("{\"grid\": [[0]], 5}", "expected a key and a colon"),
        ("{\"grid\": [[0]], \"other\": [[1]]}", "unknown key `other`"),
        ("{\"version\": 0, \"grid\": [[0]]}", "expected the version 1"),
        (
            "{\"rows\": 2, \"cols\": 2, \"grid\": [-1,2,3,4]}",
            "`rows` does not fit the grid, which is 1×4",
        ),
        ("{\"cols\": 3, \"grid\": [[-1,2]]}", "`cols` does not fit"),
        (
            "{\"floor\": 0, \"cases\": [{\"grid\": [[0]]}]}",
            "`floor` is outside the list of puzzles",
        ),
        ("3\n1 3\n1 2 3", "promises 3 grids, but 1 follow"),
    ];
    let wrong = failures(cases.map(|(text, message)| {
        let got = Reader::default().read(text, &Never).map_err(|error| error.to_string());
        let is_right = got.as_ref().is_err_and(|error| error.contains(message));
        (&text[..text.len().min(80)], got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_faults_place_counts_characters() {
    let error = Reader::default().read("[[1],\n /* é */ [x]]", &Never).unwrap_err();
    assert_eq!(error.place(), Some((2, 11)));
}

#[test]
fn a_stated_format_is_held_to() {
    for (format, text, message) in [
        (
            Format::Sized,
            "1 2 3",
            "expected a line with the numbers of rows and columns, found `1 2 3`",
        ),
        (Format::Sized, "0 2\n1 2", "found `0 2`"),
        (Format::Sized, "a title", "found no grid"),
        (
            Format::Digits,
            "2 3\n010\n01",
            "line 3, column 1: this row has 2 cells, but the size line says 3",
        ),
        (Format::Digits, "3 3\n010\n011", "promises 3 rows, but 2 follow"),
        (Format::Digits, "010\n01x", "line 2, column 3: expected a digit"),
    ] {
        let error = Reader::default().format(Some(format)).read(text, &Never).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}
