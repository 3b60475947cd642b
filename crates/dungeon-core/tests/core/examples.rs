//! Known answers, and the corners of each rule.

use std::sync::atomic::AtomicBool;

use dungeon_core::{
    Answer, Cell, Distribution, Grid, Interrupted, Moves, Never, Position, Problem, Puzzle, Random,
    Rule, SolveError,
};

use crate::puzzle;

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const FOUR: Rule = Rule::Moves(Some(Moves::FOUR));

fn answer(text: &str) -> String {
    puzzle(text).answer(&Never).unwrap().to_string()
}

fn route(text: &str) -> String {
    puzzle(text).solve(&Never).unwrap().best(&Never).unwrap().unwrap().route().to_string()
}

fn open(side: usize, problem: Problem) -> Puzzle {
    Puzzle::new(Grid::new(side, side, Cell::ZERO).unwrap(), problem).unwrap()
}

#[test]
fn leetcodes_examples() {
    for (text, expected) in [
        (CLASSIC, "7"),
        ("[[0,-3],[-10,0]]", "4"),
        ("[[1,-3,3],[0,-2,0],[-3,-3,-3]]", "3"),
        ("[[0]]", "1"),
        ("[[100]]", "1"),
        ("[[-5]]", "6"),
        ("grid = [[1,0,1],[1,0,0]], health = 2", "true"),
        ("grid = [[0,1],[1,1]], health = 2", "false"),
    ] {
        assert_eq!(answer(text), expected, "{text}");
    }
    assert_eq!(route(CLASSIC), "RRDD");
    assert_eq!(route("[[0,-3],[-10,0]]"), "RD");
}

#[test]
fn the_classic_table() {
    let solution = puzzle(CLASSIC).solve(&Never).unwrap();
    let table = solution.table(&Never).unwrap().unwrap();
    let need = |row, col| table.get(Position::new(row, col)).unwrap().number().unwrap();
    assert_eq!(
        [0, 1, 2].map(|row| [0, 1, 2].map(|col| need(row, col))),
        [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
    );
    assert_eq!((table.get(Position::new(3, 0)), table.get(Position::new(0, 3))), (None, None));
}

#[test]
fn the_corners_of_each_rule() {
    for (text, expected) in [
        ("[[-1000,-1000,0]]", "2001"),
        ("[[0,0],[0,0],[0,0]]", "1"),
        ("[[0,0,-3,1,0],[1,-3,0,2,0],[7,-1,-8,1,-3]]", "3"),
        ("obstacleGrid = [[0,1,0]]", "0"),
        ("[[1,9,1,1,1],[1,1,1,9,1]] problem = min_path_sum", "14"),
        ("[[1,9,1,1,1],[1,1,1,9,1]] problem = min_path_sum, moves = four", "8"),
        ("[[0,1,0,0,0],[0,0,0,1,0]] problem = safe_walk, max_moves = 5", "2"),
        ("[[0,1,0,0,0],[0,0,0,1,0]] problem = safe_walk, max_moves = 7", "1"),
        ("grid = [[0,1],[1,1]], health = 2, floor = 0", "true"),
        ("[[0,-1,-9],[-1,#,0],[20,#,0]] moves = four", "2"),
        ("[[5,-1,-9]] moves = four", "6"),
        ("[[0,0],[0,0]] start = [1,1], goal = [0,0]", "no route"),
        ("[[-1e9,-1e9,-1e9],[-1e9,-1e9,-1e9]]", "4000000001"),
        ("[[-1e9,1e9]] health = -1e18", "false"),
        ("[[1e9,1e9]] health = 1e18", "true"),
    ] {
        assert_eq!(answer(text), expected, "{text}");
    }
    assert_eq!(open(16, Problem::UniquePaths).answer(&Never), Ok(Answer::Number(155_117_520)));
}

#[test]
fn questions_of_health_are_refused_where_there_is_none() {
    let puzzle = open(2, Problem::MinPathSum);
    let refusal = SolveError::NoHealth { problem: Problem::MinPathSum };
    assert_eq!(puzzle.min_health(&Never), Err(refusal.clone()));
    assert_eq!(puzzle.tradeoff(&Never), Err(refusal.clone()));
    assert_eq!(puzzle.surviving_routes(&Never), Err(refusal));
    assert_eq!(puzzle.solve(&Never).unwrap().min_health(), None);
}

#[test]
fn a_step_has_its_cell_even_where_the_potion_is_empty() {
    let replay = puzzle("[[5,-1,0]] moves = four").replay("RLRR".parse().unwrap()).unwrap();
    let steps = replay
        .steps()
        .map(|step| (step.position().col, step.cell().number().unwrap(), step.change()));
    assert!(steps.eq([(0, 5, 5), (1, -1, -1), (0, 5, 0), (1, -1, -1), (2, 0, 0)]));
    assert_eq!((replay.total(), replay.starting_health()), (None, Some(1)));

    let sum = puzzle("[[2,3]] problem = min_path_sum").replay("R".parse().unwrap()).unwrap();
    assert!(sum.steps().map(|step| step.after()).eq([2, 5]));
    assert_eq!((sum.total(), sum.min_health()), (Some(5), None));
}

#[test]
fn equal_needs_go_right_even_where_down_gains_more() {
    assert_eq!(route("[[0,0],[9,0]]"), "RD");
}

#[test]
fn a_route_goes_out_of_its_way_for_a_potion_and_back_over_the_trap() {
    let text = "[[0,-1,-9],[-1,#,0],[20,#,0]] moves = four";
    let solution = puzzle(text).solve(&Never).unwrap();
    let best = solution.best(&Never).unwrap().unwrap();
    assert_eq!(best.route().to_string(), "DDUURRDD");
    assert_eq!(
        best.steps().map(|step| step.after()).collect::<Vec<_>>(),
        [2, 1, 21, 20, 20, 19, 10, 10, 10]
    );
}

#[test]
fn counts_are_exact_past_64_bits() {
    // C(198, 99), from Python's `math.comb`.
    let digits = "22750883079422934966181954039568885395604168260154104734000";
    let solution = open(100, Problem::UniquePaths).solve(&Never).unwrap();
    let Answer::Big(count) = solution.answer() else { panic!("the count is small") };
    assert_eq!(count.to_string(), digits);
    assert_eq!((count.checked_rem(1_000_000), count.checked_rem(0)), (Some(734_000), None));
    assert_eq!(
        solution.table(&Never).unwrap().unwrap().get(Position::default()).as_ref(),
        Some(solution.answer())
    );
    // C(197, 98) is half of it.
    let half = solution.table(&Never).unwrap().unwrap().get(Position::new(1, 0)).unwrap();
    assert_eq!(half.to_string(), "11375441539711467483090977019784442697802084130077052367000");
    assert_eq!(
        open(100, Problem::Dungeon).surviving_routes(&Never).as_ref(),
        Ok(solution.answer())
    );
}

/// A corridor of `count` pairs of a trap and a potion that more than makes up for it.
fn potion_corridor(count: i64) -> Puzzle {
    let row: Vec<i64> = (0..count).flat_map(|n| [-3 - n, 4 + n]).chain([-9]).collect();
    Puzzle::from(Grid::from_numbers([[&[0], &row[..]].concat()]).unwrap()).with([FOUR]).unwrap()
}

#[test]
fn more_than_twenty_potions_are_solved_where_the_budget_allows() {
    assert_eq!(potion_corridor(14).min_health(&Never), Ok(Some(4)));
    assert_eq!(potion_corridor(40).min_health(&Never), Ok(Some(4)));
    assert_eq!(
        potion_corridor(200).min_health(&Never),
        Err(SolveError::TooManyPotions { potions: 200 })
    );
}

#[test]
fn potions_that_are_too_far_away_do_not_count_against_the_budget() {
    let mut grid = Grid::new(20, 20, Cell::new(1).unwrap()).unwrap();
    grid.set(Position::new(0, 1), Cell::new(-9).unwrap()).unwrap();
    let puzzle = Puzzle::from(grid).with([FOUR, Rule::Goal(Some(Position::new(0, 1)))]).unwrap();
    assert_eq!(puzzle.min_health(&Never), Err(SolveError::TooManyPotions { potions: 398 }));
    assert_eq!(puzzle.with([Rule::MaxMoves(Some(3))]).unwrap().min_health(&Never), Ok(Some(7)));
}

#[test]
fn the_search_among_many_potions_has_a_budget() {
    // Every order of the potions is as good as any other, until the last move.
    let mut grid = Grid::new(10, 10, Cell::new(1).unwrap()).unwrap();
    grid.set(Position::new(9, 9), Cell::new(-500).unwrap()).unwrap();
    let puzzle = Puzzle::from(grid).with([FOUR, Rule::MaxMoves(Some(60))]).unwrap();
    assert_eq!(puzzle.min_health(&Never), Err(SolveError::TooManyDetours { potions: 98 }));
}

#[test]
fn solutions_are_equal_where_their_puzzles_are() {
    let solution = |text| puzzle(text).solve(&Never).unwrap();
    assert_eq!(solution("[[-1]]"), solution("[[-1]]"));
    assert_ne!(solution("[[-1]]"), solution("[[-1,0]]"));
}

#[test]
fn counting_survivors_has_a_budget() {
    let cells = Distribution::range(-1_000_000..=1_000_000).unwrap();
    let grid = cells.grid(40, 40, &mut Random::new(1), &Never).unwrap();
    let puzzle = Puzzle::from(grid).with([Rule::Health(Some(3_000_000))]).unwrap();
    assert!(matches!(puzzle.surviving_routes(&Never), Err(SolveError::TooManyHealths { .. })));
}

#[test]
fn every_solver_can_be_interrupted() {
    let stop = AtomicBool::new(true);
    let random = |range| {
        Distribution::range(range).unwrap().grid(600, 600, &mut Random::new(1), &Never).unwrap()
    };
    let walk = Puzzle::new(random(0..=1), Problem::SafeWalk).unwrap();
    let row = [-9, 1, -9, 1, -9, 1, -9, 1, -9];
    let field = Grid::from_numbers([[-9; 9], row, row, row, row]).unwrap();
    let sixteen_potions = Puzzle::from(field).with([FOUR]).unwrap();
    for puzzle in [
        open(600, Problem::Dungeon),
        open(600, Problem::UniquePaths),
        Puzzle::from(random(-1_000_000_000..=0)),
        Puzzle::from(random(-9..=0)).with([FOUR]).unwrap(),
        walk.clone().with([Rule::MaxMoves(Some(1200))]).unwrap(),
        walk,
        sixteen_potions,
    ] {
        assert_eq!(
            puzzle.answer(&stop),
            Err(Interrupted.into()),
            "{:?}",
            puzzle.settings().collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_replay_names_the_move_that_is_wrong() {
    for (rules, route, message) in [
        ("", "RRR", "move 3 (R) from [0, 2] leaves the grid"),
        ("", "DR", "move 2 (R) from [1, 0] runs into a wall"),
        ("", "RL", "move 2 (L) from [0, 1] is not allowed: `moves` is \"right_down\""),
        ("moves = four", "U", "move 1 (U) from [0, 0] leaves the grid"),
        ("moves = four", "RRDU", "move 4 (U) comes after the goal, where a route ends"),
        ("max_moves = 1", "RR", "move 2 (R) is one too many: `max_moves` is 1"),
        ("start = [1,1]", "", "no route can begin: the start [1, 1] is blocked"),
        ("", "RX", "move 2 is 'X', but a route is made of R, D, L and U, and W for a wait"),
    ] {
        let puzzle = puzzle(&format!("[[0,-1,0],[0,#,0]] {rules}"));
        assert_eq!(
            route.parse().and_then(|route| puzzle.replay(route)).unwrap_err().to_string(),
            message
        );
    }
}

#[test]
fn a_replay_goes_on_past_death_and_need_not_arrive() {
    let replay =
        puzzle(&format!("dungeon = {CLASSIC}, health = 7")).replay("dd".parse().unwrap()).unwrap();
    assert_eq!(
        (replay.min_health(), replay.survived(), replay.reached_goal()),
        (Some(8), false, false)
    );
    assert_eq!(replay.steps().map(|step| step.after()).collect::<Vec<_>>(), [5, 0, 10]);
}

#[test]
fn rules_that_do_not_fit_name_the_cause() {
    let problem = Rule::Problem;
    for (rules, message) in [
        (
            &[problem(Problem::MinPathSum), Rule::Health(Some(1))][..],
            "`health` does not apply to min_path_sum",
        ),
        (
            &[problem(Problem::UniquePaths), Rule::Floor(Some(1))],
            "`floor` does not apply to unique_paths",
        ),
        (&[problem(Problem::UniquePaths), FOUR], "there are infinitely many"),
        (&[problem(Problem::UniquePaths)], "cell [0, 0] is 2, but unique_paths"),
        (&[problem(Problem::SafeWalk)], "cell [0, 1] is -1, but a cell of safe_walk"),
        (&[problem(Problem::MinPathSum), FOUR], "cell [0, 1] is -1, but min_path_sum"),
        (&[Rule::Goal(Some(Position::new(1, 0)))], "the goal [1, 0] is outside the 1×2 grid"),
        (&[Rule::Floor(Some(2))], "`floor` must be 1 or 0, not 2"),
        (&[Rule::Health(Some(10i64.pow(18) + 1))], "within ±10¹⁸"),
    ] {
        let error = puzzle("[[2,-1]]").with(rules).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_a_real_change_of_rules_drops_the_expected_answer() {
    let given = puzzle(r#"{"dungeon": [[-1, 0]], "expected": 2}"#);
    let same = [Rule::Floor(Some(1)), Rule::Goal(Some(Position::new(0, 1))), Rule::Health(None)];
    assert_eq!(given.clone().with(same).unwrap(), given);
    assert_eq!(given.with([FOUR]).unwrap().expected(), None);
}
