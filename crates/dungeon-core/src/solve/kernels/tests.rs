//! Each kernel against its textbook solver, on every back end.

use fearless_simd::Level;

use super::wavefront::{self, Window};
use super::{bits, rolling, small_board, tiles};
use crate::interrupt::InterruptPoll;
use crate::solve::four::{Terrain, dijkstra};
use crate::solve::level::search;
use crate::solve::right_down;
use crate::{Cell, Distribution, Grid, Moves, Never, Position, Problem, Puzzle, Random, Rule};
use crate::{Move, Places};

fn back_ends() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best, Level::baseline()]).collect()
}

/// A puzzle of every shape up to two strips and a bit, and some long ones.
fn puzzles(
    seed: u64,
    rules: Vec<Rule>,
    numbers: impl Fn(usize, usize) -> Vec<i64>,
) -> impl Iterator<Item = Puzzle> {
    let mut random = Random::new(seed);
    let small = (1..=35).flat_map(|rows| (1..=35).map(move |cols| (rows, cols)));
    small
        .chain([
            (1, 500),
            (500, 1),
            (2, 300),
            (300, 2),
            (97, 131),
            (64, 64),
            (63, 64),
            (64, 65),
            (65, 50),
        ])
        .map(move |(rows, cols)| {
            let numbers = numbers(rows, cols).into_iter().map(|number| Cell::new(number).unwrap());
            let cells: Vec<_> = numbers.chain([Cell::WALL]).collect();
            let mut weights: Vec<_> =
                cells.iter().map(|_| random.fraction().powi(2) + 1e-9).collect();
            weights[cells.len() - 1] *= [0.0, 0.0, 0.1, 0.5][random.below(4)];
            let kept = cells.len() - usize::from(weights[cells.len() - 1] == 0.0);
            let grid = Distribution::weighted(&cells[..kept], &weights[..kept])
                .unwrap()
                .grid(rows, cols, &mut random, &Never)
                .unwrap();
            let mut anywhere = || {
                (random.below(3) == 0)
                    .then(|| Position::new(random.below(rows), random.below(cols)))
            };
            let ends = [Rule::Start(anywhere()), Rule::Goal(anywhere())];
            Puzzle::from(grid).with(&rules).unwrap().with(ends).unwrap()
        })
}

fn check_wavefront(puzzle: &Puzzle) {
    let poll = &mut InterruptPoll::new(&Never);
    let value = right_down::value(puzzle, poll);
    let route = right_down::route(puzzle, poll);
    assert_eq!(puzzle.answer(&Never), value.clone().map(Into::into), "{puzzle:?}");
    if let Some(window) = Window::of_any_size(puzzle) {
        for level in back_ends() {
            assert_eq!(wavefront::value(level, window, poll), value, "{level:?} on {puzzle:?}");
            assert_eq!(wavefront::route(level, window, poll), route, "{level:?} on {puzzle:?}");
        }
    }
}

/// The largest cell that lanes of so many bits take in a grid of this size.
fn largest(bits: u32, rows: usize, cols: usize) -> i64 {
    ((1 << bits) - 1) / (rows + cols + 128) as i64
}

#[test]
fn the_wavefront_matches_the_rolling_row() {
    let no_floor = vec![Rule::Floor(Some(0))];
    for (seed, rules) in (0..).zip([vec![], no_floor, vec![Rule::Problem(Problem::MinPathSum)]]) {
        puzzles(seed, rules.clone(), |_, _| vec![-9, -2, 0, 1, 7])
            .for_each(|puzzle| check_wavefront(&puzzle));
        for (bits, past) in [(16, 0), (16, 1), (29, 0), (29, 1)] {
            let extremes = |rows, cols| {
                let largest = largest(bits, rows, cols);
                vec![-largest - past, largest, 1]
            };
            puzzles(seed, rules.clone(), extremes).for_each(|puzzle| check_wavefront(&puzzle));
        }
    }
    let walk = vec![Rule::Problem(Problem::SafeWalk), Rule::Moves(Some(Moves::RIGHT_DOWN))];
    puzzles(3, walk, |_, _| vec![0, 1, 5]).for_each(|puzzle| check_wavefront(&puzzle));
}

#[test]
fn the_wavefront_is_exact_at_the_edge_of_its_lanes_and_yields_past_it() {
    let edge = largest(29, 33, 40);
    for number in [edge, -edge, edge + 1, -edge - 1, 3 * edge, 1_000_000_000, -1_000_000_000] {
        let open = Grid::new(33, 40, Cell::new(number).unwrap()).unwrap();
        for grid in [open.filled(31..32, 0..40, Cell::WALL, &Never).unwrap(), open] {
            for problem in [Problem::Dungeon, Problem::MinPathSum] {
                let puzzle = Puzzle::new(grid.clone(), problem).unwrap();
                assert_eq!(Window::of(&puzzle).is_some(), number.abs() == edge);
                check_wavefront(&puzzle);
            }
        }
    }
}

#[test]
fn narrow_lanes_are_exact_up_to_their_top_and_are_redone_near_it() {
    for (rows, cols) in [(17, 3000), (3000, 17), (150, 150)] {
        let edge = largest(16, rows, cols);
        for (size, healing) in [(edge, 0), (edge, edge), (edge + 1, edge + 1)] {
            let traps = Grid::new(rows, cols, Cell::new(-size).unwrap()).unwrap();
            let healing = Cell::new(healing).unwrap();
            for (down, along) in [(1, 1), (rows / 2, cols), (rows, cols / 2), (rows - 1, cols - 1)]
            {
                let puzzle =
                    Puzzle::from(traps.filled(0..down, 0..along, healing, &Never).unwrap());
                assert_eq!(Window::of(&puzzle).unwrap().may_be_narrow(), size == edge);
                check_wavefront(&puzzle);
            }
        }
    }
}

#[test]
fn the_bitboards_match_dijkstra() {
    let traps = vec![Rule::Moves(Some(Moves::FOUR))];
    let walks = (0..3)
        .flat_map(|seed| puzzles(seed, vec![Rule::Problem(Problem::SafeWalk)], |_, _| vec![0, 1]));
    for puzzle in walks.chain(puzzles(3, traps, |_, _| vec![0, -1])) {
        let poll = &mut InterruptPoll::new(&Never);
        let expected = dijkstra::total(&Terrain::of(&puzzle), poll).unwrap();
        assert!(bits::suits(puzzle.grid()));
        assert_eq!(puzzle.min_health(&Never), Ok(expected.map(|total| total + 1)), "{puzzle:?}");
        for level in back_ends() {
            let most = expected.unwrap_or(i64::MAX);
            assert_eq!(
                tiles::total(level, &puzzle, most, poll),
                Ok(expected),
                "{level:?} on {puzzle:?}"
            );
            assert_eq!(tiles::total(level, &puzzle, most - 1, poll), Ok(None));
            if small_board::suits(puzzle.grid()) {
                let totals = [most, most - 1].map(|most| small_board::total(level, &puzzle, most));
                assert_eq!(totals, [expected, None], "{level:?} on {puzzle:?}");
            }
        }
    }
}

/// The puzzle between other ends, and perhaps with a cost for moves and a cap.
fn widened(puzzle: Puzzle, random: &mut Random) -> Puzzle {
    let rows = puzzle.grid().rows();
    let cols = puzzle.grid().cols();
    let mut places = |usual: Places| {
        let kind = random.below(8);
        let row = random.below(rows);
        let mut list = |count, is_level| {
            Places::List(
                (0..count)
                    .map(|_| {
                        Position::new(
                            if is_level { row } else { random.below(rows) },
                            random.below(cols),
                        )
                    })
                    .collect(),
            )
        };
        [list(1, true), list(3, true), list(4, false), Places::Left, Places::Right]
            .get(kind)
            .cloned()
            .unwrap_or(usual)
    };
    let mut changes = vec![Rule::Starts(places(Places::Top)), Rule::Goals(places(Places::Bottom))];
    let caps = [Some(1), Some(12), Some(40), Some(65_000), Some(1 << 40), None, None, None];
    changes.push(Rule::MaxHealth(caps[random.below(8)].filter(|_| puzzle.problem().has_health())));
    changes.push(Rule::MoveCost(Some([0, 0, 1, 40][random.below(4)])));
    puzzle.with(&changes).unwrap()
}

fn searched(puzzle: &Puzzle) -> Option<i64> {
    search::best(puzzle, &mut InterruptPoll::new(&Never)).unwrap().map(|best| best.value())
}

#[test]
fn any_ends_and_moves_that_cannot_loop_match_the_general_search() {
    use Move::*;
    const FAN: [Move; 8] = [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight];
    let random = &mut Random::new(1);
    let poll = &mut InterruptPoll::new(&Never);
    let problems = [
        (Problem::Dungeon, [-9, -2, 0, 7]),
        (Problem::Dungeon, [-300, -1, 0, 200]),
        (Problem::MinPathSum, [-9, 0, 1, 7]),
        (Problem::SafeWalk, [0, 0, 1, 5]),
    ];
    let mut in_lanes = 0;
    for (seed, (problem, numbers)) in (0..).zip(problems) {
        let rules = vec![Rule::Problem(problem), Rule::Moves(Some(Moves::RIGHT_DOWN))];
        for puzzle in puzzles(seed, rules, |_, _| numbers.to_vec()).step_by(3) {
            let fan = FAN.into_iter().cycle().skip(random.below(8)).take(4).enumerate();
            let moves = Rule::Moves(Some(
                fan.filter(|&(index, _)| index == 1 || random.below(4) > 0)
                    .map(|(_, by)| by)
                    .collect(),
            ));
            let puzzle = widened(puzzle, random);
            let window = Window::of_any_size(&puzzle);
            in_lanes += usize::from(window.is_some());
            for (puzzle, window) in
                [(&puzzle, window), (&puzzle.clone().with([moves]).unwrap(), None)]
            {
                let expected = Ok(searched(puzzle));
                assert_eq!(puzzle.answer(&Never), expected.clone().map(Into::into), "{puzzle:?}");
                for level in back_ends() {
                    assert_eq!(
                        rolling::value(level, puzzle, puzzle.sweep().unwrap(), poll),
                        expected,
                        "{level:?} on {puzzle:?}"
                    );
                    assert!(
                        window
                            .is_none_or(|window| wavefront::value(level, window, poll) == expected),
                        "{level:?} on {puzzle:?}"
                    );
                }
            }
        }
    }
    assert!(in_lanes > 300, "{in_lanes}");
}

#[test]
fn the_bitboards_between_any_ends_match_the_general_search() {
    let random = &mut Random::new(2);
    let poll = &mut InterruptPoll::new(&Never);
    for puzzle in puzzles(4, vec![Rule::Problem(Problem::SafeWalk)], |_, _| vec![0, 1]) {
        let capped = widened(puzzle, random).with([Rule::MoveCost(None)]).unwrap();
        assert_eq!(capped.min_health(&Never), Ok(searched(&capped)), "{capped:?}");
        let puzzle = capped.with([Rule::MaxHealth(None)]).unwrap();
        let total = searched(&puzzle).map(|health| health - 1);
        for level in back_ends() {
            assert_eq!(
                tiles::total(level, &puzzle, i64::MAX, poll),
                Ok(total),
                "{level:?} on {puzzle:?}"
            );
            assert!(
                !small_board::suits(puzzle.grid())
                    || small_board::total(level, &puzzle, i64::MAX) == total,
                "{level:?} on {puzzle:?}"
            );
        }
    }
}
