//! Puzzles to order.

use std::collections::HashSet;

use dungeon_core::{Design, DesignError, Mistake, Never, Problem, Puzzle, Random};

use crate::brute_force::World;

fn build(design: &Design, seed: u64) -> Result<Puzzle, DesignError> {
    design.build(&mut Random::new(seed), &Never)
}

fn teachers(side: usize) -> Design {
    Design::new(Problem::Dungeon, side, side, 12..=12)
        .one_route(true)
        .defeats("greedy".parse().unwrap())
}

fn world(puzzle: &Puzzle) -> World {
    let cells = puzzle
        .grid()
        .iter_rows()
        .map(|row| row.iter().map(|cell| cell.number().map(i64::from)).collect())
        .collect();
    let problem = puzzle.problem().name();
    let goal = (puzzle.goal().row, puzzle.goal().col);
    World {
        cells,
        problem,
        four: problem == "safe_walk",
        start: (0, 0),
        goal,
        floor: 1,
        max_moves: None,
    }
}

#[test]
fn the_brute_force_search_confirms_every_demand() {
    for (rows, cols, health, cells) in [
        (6, 6, 12, -9..=9),
        (6, 6, 1, -9..=9),
        (5, 5, 70, -9..=9),
        (2, 7, 20, -5..=-1),
        (4, 4, 3, -1..=1),
        (1, 1, 5, -9..=9),
        (5, 1, 9, -1000..=3),
    ] {
        for (seed, one_route) in (0..10).zip([true, false].into_iter().cycle()) {
            let design = Design::new(Problem::Dungeon, rows, cols, health..=health)
                .cells(cells.clone())
                .one_route(one_route);
            let world = world(&build(&design, seed).unwrap());
            let survivors = |health| {
                world.routes().iter().filter(|route| world.survives(route, health)).count()
            };
            assert!(
                survivors(health - 1) == 0
                    && survivors(health) >= 1
                    && (!one_route || survivors(health) == 1)
            );
            assert!(world.cells.iter().flatten().all(|cell| cells.contains(&cell.unwrap())));
        }
    }
    for health in 1..=8 {
        let walk = build(&Design::new(Problem::SafeWalk, 4, 4, health..=health), 1).unwrap();
        assert_eq!(world(&walk).least_health(), Some(health));
    }
}

#[test]
fn every_mistake_about_health_can_be_defeated() {
    for mistake in Mistake::all().filter(|mistake| mistake.problem().has_health()) {
        let is_dungeon = mistake.problem() == Problem::Dungeon;
        let health = if is_dungeon { 12 } else { 3 };
        let mut design =
            Design::new(mistake.problem(), 6, 6, health..=health).one_route(is_dungeon);
        // Only a need in the thousands reaches a sentinel.
        if mistake.name() == "small_sentinel" {
            design = design.cells(-2000..=2000);
        }
        let puzzle = build(&design.defeats(mistake), 1).unwrap();
        assert_ne!(mistake.answer(&puzzle).unwrap().number(), Some(health), "{}", mistake.name());
    }
}

#[test]
fn puzzles_differ_and_their_routes_do_not_stand_out() {
    for side in [6, 12, 30] {
        let mut routes = HashSet::new();
        let mut counts = [0.0; 19];
        let mut on_route = 0.0;
        for seed in 0..200 {
            let puzzle = build(&teachers(side), seed).unwrap();
            assert_eq!(build(&teachers(side), seed).as_ref(), Ok(&puzzle));
            let solution = puzzle.solve(&Never).unwrap();
            let best = solution.best(&Never).unwrap().unwrap();
            routes.insert(best.route().clone());
            on_route += best.steps().map(|step| step.change() as f64).sum::<f64>()
                / (2 * side - 1) as f64
                / 200.0;
            puzzle.grid().cells().iter().for_each(|cell| {
                counts[(cell.number().unwrap() + 9) as usize] += 19.0 / (200 * side * side) as f64
            });
        }
        let mean: f64 =
            (-9..).zip(counts).map(|(number, share)| f64::from(number) * share / 19.0).sum();
        assert!(
            routes.len() > 100 && on_route < mean + 0.5,
            "{side}: {} routes, {on_route} beside {mean}",
            routes.len()
        );
        assert!(counts.iter().all(|share| (0.6..1.5).contains(share)), "{side}: {counts:.2?}");
    }
}

#[test]
fn an_order_that_cannot_be_met_says_why() {
    let dungeon = |rows, cols, health| Design::new(Problem::Dungeon, rows, cols, health..=health);
    let mistake = |name: &str| name.parse::<Mistake>().unwrap();
    for (design, error) in [
        (dungeon(2, 2, 29), DesignError::HealthOutOfReach { least: 1, most: 28 }),
        (dungeon(2, 2, 3).cells(-5..=-1), DesignError::HealthOutOfReach { least: 4, most: 16 }),
        (dungeon(2, 2, 28).one_route(true), DesignError::RoutesTie),
        (dungeon(1, 5, 3).defeats(mistake("greedy")), DesignError::NoChoice { name: "greedy" }),
        (
            dungeon(3, 3, 3).defeats(mistake("free_goal")),
            DesignError::OtherProblem { name: "free_goal", problem: Problem::SafeWalk },
        ),
        (
            dungeon(2, 2, 3).defeats(mistake("greedy")),
            DesignError::MistakeTooHard { name: "greedy" },
        ),
        (dungeon(501, 500, 3), DesignError::TooLarge),
    ] {
        assert_eq!(build(&design, 1), Err(error));
    }
}
