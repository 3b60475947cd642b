//! Which puzzles an input holds, with which rules and answers.

use dungeon_core::{Answer, Grid, Never, Position, Problem, Puzzle, Reader, Rule};

use crate::puzzle;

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
        ("-1 0\nOutput\n\n2", Answer::Number(2)),
        ("-1 0\nOutput 2", Answer::Number(2)),
        ("Output:\n2\n-1 0", Answer::Number(2)),
        ("-1 0\nOutput 1:\n2", Answer::Number(2)),
        ("-1 0\nSample Output 1\n2", Answer::Number(2)),
        ("-1 0\nSample Output: 2", Answer::Number(2)),
        ("Input 1:\n[[-1]]\nOutput 1:\n2", Answer::Number(2)),
        ("Sample Input 1\n[[-1]]\nSample Output 1\n2", Answer::Number(2)),
        ("Sample Input\n[[-1]]\nSample Output\n2", Answer::Number(2)),
        ("Input\n[[-1]]\nStdout\n5\nOutput\n9\nExpected\n2", Answer::Number(2)),
        ("[[-1]] Output 2", Answer::Number(2)),
        ("[[-1]] Sample Output: 2", Answer::Number(2)),
        ("[[-1]] Output: \"2\"", Answer::Number(2)),
        ("[[-1]] 2 Outputtrue", Answer::Enough(true)),
        ("{\"grid\": [[-1]], \"expected\": False}", Answer::Enough(false)),
        ("result1 = [[-1]] Output: None", Answer::NoRoute),
    ] {
        assert_eq!(puzzle(text).expected(), Some(&expected), "{text}");
    }
}

#[test]
fn several_puzzles_keep_their_own_rules_and_lines() {
    let text = "[[0,1]]\n2\n\n[[-1]]\nhealth = 3\n{\"dungeon\": [[0]]}\nInput:\nfloor = 0\n[[-2]]";
    let reading = Reader::default().read(text, &Never).unwrap();
    let summary = reading
        .entries()
        .iter()
        .map(|entry| (entry.line(), entry.puzzle().health(), entry.puzzle().floor()));
    let expected =
        [(1, Some(2), Some(1)), (4, Some(3), Some(1)), (6, None, Some(1)), (9, None, Some(0))];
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
    assert_eq!(
        changed,
        Puzzle::new(Grid::from_numbers([[-1]]).unwrap(), Problem::MinPathSum).unwrap()
    );
}

#[test]
fn markers_move_the_start_and_the_goal() {
    let marked = puzzle("-1,(P) -2\n-3 (K),#");
    assert_eq!((marked.start(), marked.goal()), (Position::new(1, 0), Position::new(0, 1)));
}

#[test]
fn an_explanation_ends_at_the_next_example() {
    for second in [
        "Example 2:\n[[-2]]",
        "Input: [[-2]]",
        "Sample Input:\n[[-2]]",
        "### Example 2\n#### Input\n[[-2]]",
        "2. Input\n[[-2]]",
        "dungeon = [[-2]]",
        "and so on, for cell [1, 2] and more. Input: [[-2]]",
    ] {
        let text = format!("Input: [[-1]]\nExplanation: Example [0,0].\ngrid = 5 cells\n{second}");
        let puzzles = Reader::default().read(text, &Never).unwrap().into_puzzles();
        assert_eq!(puzzles, ["[[-1]]", "[[-2]]"].map(puzzle), "{second}");
    }
}

#[test]
fn what_comes_before_the_input_is_prose_unless_it_is_data() {
    let count = |text| Reader::default().read(text, &Never).unwrap().entries().len();
    assert_eq!(count("See cell [1, 2].\nInput: [[-2]]"), 1);
    assert_eq!(count("[[-1]]\nInput: [[-2]]"), 2);
    assert_eq!(count("first = [[-1]]\nInput: [[-2]]"), 2);
    assert_eq!(puzzle("Up to 3.\nmax_moves: 1\nInput: [[-1]]").max_moves(), Some(1));
}

#[test]
fn names_give_the_problem_away() {
    for (text, name, problem) in [
        ("obstacleGrid = [[0]]", Some("obstacleGrid"), Problem::UniquePaths),
        ("grid = [[3]], health = 2", Some("grid"), Problem::SafeWalk),
        ("dungeon = [[0]], health = 2", Some("dungeon"), Problem::Dungeon),
        ("level = [[3]], health = 2", Some("level"), Problem::Dungeon),
        ("0\nhealth = 2", None, Problem::SafeWalk),
        ("let dungeon: Vec<Vec<i32>> = vec![vec![0]];", Some("dungeon"), Problem::Dungeon),
        ("level = np.array([[-1]])", Some("level"), Problem::Dungeon),
        ("first = second = [[-1]]", Some("second"), Problem::Dungeon),
        ("ready = true\ngrid = [[-1]]", Some("grid"), Problem::Dungeon),
        ("start: [0, 0], grid = [[-1]]", Some("grid"), Problem::Dungeon),
    ] {
        let reading = Reader::default().read(text, &Never).unwrap();
        let entry = &reading.entries()[0];
        assert_eq!((entry.name(), entry.puzzle().problem()), (name, problem), "{text}");
    }
}

#[test]
fn each_sized_grid_keeps_its_own_cells_and_markers() {
    let text = "2\n1 3\n-1 -2 (P) -3\n2 3\n4 5 6\n7 (K) 8 9";
    let expected = ["[[-1,-2,-3]] goal = [0,1]", "[[4,5,6],[7,8,9]] start = [1,0]"].map(puzzle);
    assert_eq!(Reader::default().read(text, &Never).unwrap().into_puzzles(), expected);
}

#[test]
fn a_rule_beside_a_table_needs_no_sign() {
    assert_eq!(puzzle("moves four\n-1 2\n3 4"), puzzle("[[-1,2],[3,4]] moves = four"));
}

#[test]
fn an_output_may_hold_an_answer_for_each_sized_case() {
    for output in ["Output:\n2\n\n5", "Output: 2 5", "Output: 2\n5", "Sample Output 1\n2, 5\n"] {
        let text = format!("Input:\n2\n1 3\n-1 0 0\n1 1\n-4\n\n{output}");
        let puzzles = Reader::default().read(text, &Never).unwrap().into_puzzles();
        assert_eq!(puzzles, ["[[-1,0,0]] Output: 2", "[[-4]] Output: 5"].map(puzzle), "{output}");
    }
}
