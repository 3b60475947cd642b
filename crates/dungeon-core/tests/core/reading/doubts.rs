//! Inputs with two readings are refused, and the message says how to choose.

use dungeon_core::{Format, Never, Problem, Reader, Rule, decode};

use super::{failures, grid, read_as};
use crate::puzzle;

fn assert_refused(cases: &[(&str, &str)]) {
    let wrong = failures(cases.iter().map(|&(text, message)| {
        let reading = Reader::default().read(text, &Never);
        let got = reading.map(|_| "accepted").map_err(|error| error.to_string());
        let is_right = got.as_ref().is_err_and(|error| error.contains(message));
        (text, got, is_right)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_gap_between_rows_could_begin_another_grid() {
    let texts = [
        "-1 2\n3 4\n\n5 6\n7 8",
        "-1 2\n3 4\n\n5 6\n\n7 8\n9 1",
        "-1 2\n3 4\n# second\n5 6\n7 8",
        "-1,2\n,\n3,4",
        "-1\n\"\"\n3",
        "[-1,2]\n[3,4]\n\n[5,6]\n[7,8]",
    ];
    assert_refused(&texts.map(|text| (text, "one grid or several")));
    assert_eq!(read_as(Format::Table, texts[0]).rows(), 4);
    assert_eq!(puzzle("-1 2\n3 4\n\n5 6").grid(), &grid(&[&[-1, 2], &[3, 4], &[5, 6]]));
}

#[test]
fn a_row_or_column_that_counts_up_could_be_labels() {
    assert_refused(&[
        ("0,1,2\n-2,-3,3", "the first row counts up"),
        ("| 1 | 2 |\n|---|---|\n| -3 | 4 |\n| 5 | 6 |", "the first row counts up"),
        ("0,-4\n1,-2\n2,-3", "the first column counts up"),
        ("id,a\n1,-2\n2,-3\n3,-4", "the first column counts up"),
        ("x  y\n0 -4  2\n1 -1 -7", "the first column counts up"),
    ]);
    let cells = grid(&[&[0, 1, 2], &[-2, -3, 3]]);
    assert_eq!(read_as(Format::Table, "0,1,2\n-2,-3,3"), cells);
    assert_eq!(cells.csv().to_string(), "+0,1,2\n-2,-3,3\n");
    assert_eq!(puzzle(&cells.csv().to_string()).grid(), &cells);
}

#[test]
fn a_line_that_could_be_cells_is_not_skipped() {
    assert_refused(&[
        ("K,X,X\n-5,-10,1", "line 1, column 1: `K,X,X` could be a title or cells"),
        ("My level\nS E\n-5 1", "line 2"),
        ("wall,trap,trap\n-5,-10,1", "line 1"),
        ("NaN,inf\n-5,1", "line 1"),
        ("â2,â3\n-5,1", "line 1"),
        ("S\n-1\n-2", "line 1"),
        ("S|G\n7|2\n3|4", "could be a title or cells"),
        ("top 1 2 3\n-5 1 2", "line 1"),
        ("0 -1 -2\n# x -3\n1 3 -5", "line 2"),
        ("0 -1 -2\n1 3 -5\n# -2-3", "line 3"),
        ("0 -1 -2\n# potion -3", "line 2"),
        ("0 -1 # S\n1 2 # G", "line"),
        ("-1,2\n#3,4", "line 2"),
        ("abc\n010\n000", "line 1"),
        ("010\n#^\n000", "line 2"),
        ("[0 -1\n # 3\n 5 6]", "line 2"),
        ("G\n5\n7", "a title over a column"),
    ]);
}

#[test]
fn a_rule_is_read_or_refused() {
    assert_refused(&[
        ("[[-1]]\n7", "could be a health or the answer"),
        ("[[-1]] hp 7", "hp"),
        ("[[-1]] weight: 7", "is not a rule"),
        ("{\"input\": \"[[-1]] hp 7\"}", "hp"),
        ("moves fuor\n-1 2\n3 4", "four"),
        ("helth 2\n0 1\n1 1", "health"),
        ("moves: four\n[[-1]]\n[[-2]]", "only some of the grids"),
    ]);
    assert_eq!(puzzle("moves four\n-1 2\n3 4"), puzzle("moves = four\n-1 2\n3 4"));
    assert_ne!(puzzle("moves four\n-1 2\n3 4"), puzzle("-1 2\n3 4"));
}

#[test]
fn a_harmless_grid_needs_its_problem() {
    let statement = "Input: grid = [[1,3,1],[1,5,1],[4,2,1]]";
    assert_refused(&[(statement, "--problem min_path_sum")]);
    let reader = Reader::default().rules([Rule::Problem(Problem::MinPathSum)]);
    let puzzles = reader.read(statement, &Never).unwrap().into_puzzles();
    assert_eq!(puzzles[0].problem(), Problem::MinPathSum);
}

#[test]
fn short_or_round_numbers_could_be_a_column_or_a_map() {
    let texts = ["10\n20\n30", "Level\n10\n20", "12\n34", "10000\n20000"];
    assert_refused(&texts.map(|text| (text, "a column of numbers or a map")));
}

#[test]
fn a_no_break_space_could_separate_thousands_or_cells() {
    assert_refused(&[("-1\u{a0}200\n-3\u{a0}400", "no-break space")]);
    assert_eq!(puzzle("-1\u{a0}2\n3\u{a0}4").grid(), &grid(&[&[-1, 2], &[3, 4]]));
}

#[test]
fn bytes_that_are_not_utf8_are_refused_only_among_the_cells() {
    let in_cells = decode(b"-1,2\n\x963,4").text;
    assert_refused(&[(&in_cells, "line 2, column 1: some of this is not UTF-8")]);
    let in_text = decode(b"Gr\xf6\xdfe\n-1,2 # caf\xe9\n3,4").text;
    assert_eq!(puzzle(&in_text).grid(), &grid(&[&[-1, 2], &[3, 4]]));
}
