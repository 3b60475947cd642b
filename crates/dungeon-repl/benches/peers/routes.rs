//! What a route costs beyond the answer.

use dungeon_core::{Distribution, Never, Problem, Puzzle, Random, Replay, Rule};

use crate::timing::{compare, time_both};

fn route(puzzle: &Puzzle) -> Replay {
    puzzle.solve(&Never).unwrap().best(&Never).unwrap().unwrap().clone()
}

fn puzzle(side: usize, cells: Distribution, problem: Problem) -> Puzzle {
    Puzzle::new(cells.grid(side, side, &mut Random::new(1), &Never).unwrap(), problem).unwrap()
}

pub(crate) fn run() {
    let range = |cells| Distribution::range(cells).unwrap();

    for (work, puzzle) in [
        ("Dungeon Game of ±10, 2000²", puzzle(2000, range(-10..=10), Problem::Dungeon)),
        ("Dungeon Game, 2000²", puzzle(2000, range(-1000..=1000), Problem::Dungeon)),
        ("Four moves, cells 1 to 9, 1000²", puzzle(1000, range(1..=9), Problem::SafeWalk)),
    ] {
        let [answer, route] =
            time_both(|| puzzle.min_health(&Never).unwrap(), || route(&puzzle).min_health());
        assert_eq!(answer.1, route.1);
        compare(&format!("{work}, the answer"), answer.0, "with its route", route.0);
    }

    let free = puzzle(2000, Distribution::hazard(0.41).unwrap(), Problem::SafeWalk);
    let limited = free
        .clone()
        .with([Rule::MaxMoves(Some(route(&free).route().moves().len() as u64))])
        .unwrap();
    let [free, limited] = time_both(|| route(&free), || route(&limited));
    assert_eq!(free.1.route(), limited.1.route());
    compare("Safe Walk, 2000², the route", free.0, "with a `max_moves` that it meets", limited.0);
}
