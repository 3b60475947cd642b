//! Small random puzzles under every mix of rules.

use dungeon_core::{Cell, Grid, GridError, Moves, Position, Problem, Puzzle, Rule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::brute_force::World;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn worlds(problems: &'static [&'static str]) -> impl Strategy<Value = World> {
    let shape = (prop::sample::select(problems), any::<bool>(), 1..=4usize, 1..=4usize);
    shape.prop_flat_map(|(problem, four, rows, cols)| {
        let four = four && problem != "unique_paths";
        let number = match problem {
            "unique_paths" => prop_oneof![6 => Just(0i64), 1 => Just(1)].boxed(),
            "dungeon" => prop_oneof![5 => -4..=0i64, 2 => 1..=9i64, 1 => Just(-9)].boxed(),
            "min_path_sum" if !four => (-9..=9i64).boxed(),
            _ => prop_oneof![0..=1i64, 0..=9i64].boxed(),
        };
        let cells = prop::collection::vec(
            prop::collection::vec(prop::option::weighted(0.92, number), cols),
            rows,
        );
        let end = |usual| prop_oneof![Just(usual), (0..rows, 0..cols)];
        let rules =
            (end((0, 0)), end((rows - 1, cols - 1)), 0..=1i64, prop::option::of(0..12usize));
        (cells, rules).prop_map(move |(cells, (start, goal, floor, max_moves))| World {
            cells,
            problem,
            four,
            start,
            goal,
            floor,
            max_moves,
        })
    })
}

/// Dungeons with four moves, in which the limit on moves decides which potions can be had.
pub(crate) fn hurried_worlds() -> impl Strategy<Value = World> {
    let number = prop_oneof![3 => -9..=-1i64, 1 => 1..=25i64].prop_map(Some);
    let cells = prop::collection::vec(prop::collection::vec(number, 5), 3);
    (cells, 0..5usize, 3..12usize).prop_map(|(mut cells, start, max_moves)| {
        // A dear goal makes every potion worth having.
        cells[2][4] = Some(-30);
        World {
            cells,
            problem: "dungeon",
            four: true,
            start: (1, start),
            goal: (2, 4),
            floor: 1,
            max_moves: Some(max_moves),
        }
    })
}

pub(crate) fn any_world() -> impl Strategy<Value = World> {
    worlds(&["dungeon", "safe_walk", "min_path_sum", "unique_paths"])
}

impl World {
    pub(crate) fn puzzle(&self) -> Puzzle {
        let cell = |at: Position| self.cells[at.row][at.col].map_or(Ok(Cell::WALL), Cell::new);
        let grid =
            Grid::try_from_fn::<GridError>(self.cells.len(), self.cells[0].len(), cell).unwrap();
        let problem: Problem = self.problem.parse().unwrap();
        let rules = [
            Rule::Moves(Some(if self.four { Moves::FOUR } else { Moves::RIGHT_DOWN })),
            Rule::Start(Some(Position::new(self.start.0, self.start.1))),
            Rule::Goal(Some(Position::new(self.goal.0, self.goal.1))),
            Rule::Floor(problem.has_health().then_some(self.floor)),
            Rule::MaxMoves(self.max_moves.map(|moves| moves as u64)),
        ];
        Puzzle::new(grid, problem).unwrap().with(rules).unwrap()
    }
}
