//! Every solver against the brute-force search.

use dungeon_core::{Answer, Never, Puzzle, Rule};
use proptest::prelude::*;

use crate::brute_force::World;
use crate::strategies::{any_world, hurried_worlds, seeded, worlds};

fn best_route(puzzle: &Puzzle) -> Option<String> {
    puzzle.solve(&Never).unwrap().best(&Never).unwrap().map(|best| best.route().to_string())
}

fn with_health() -> impl Strategy<Value = World> {
    worlds(&["dungeon", "dungeon", "safe_walk"])
}

fn has_potions(world: &World) -> bool {
    world.four
        && world.problem == "dungeon"
        && world.cells.iter().flatten().any(|&cell| cell > Some(0))
}

#[test]
fn a_healthier_order_of_the_same_potions_is_not_pruned() {
    let rows = [[8, -2, -7, 12], [-3, 12, -5, -2], [12, -9, 12, -39]];
    let world = World {
        cells: rows.map(|row| row.map(Some).to_vec()).to_vec(),
        problem: "dungeon",
        four: true,
        start: (0, 0),
        goal: (2, 3),
        floor: 1,
        max_moves: Some(9),
    };
    assert_eq!(world.puzzle().min_health(&Never), Ok(world.least_health()));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_answer_is_exact_under_every_mix_of_rules(world in any_world()) {
        let expected = Answer::from(world.value());
        prop_assert_eq!(&world.puzzle().answer(&Never)?, &expected);
        prop_assert_eq!(&world.puzzle().textbook_answer(&Never)?, &expected);
        let solution = world.puzzle().solve(&Never)?;
        prop_assert_eq!(solution.answer(), &expected);
    }

    #[test]
    fn a_health_is_enough_just_if_some_route_survives(world in with_health(), health in -1..14i64) {
        let puzzle = world.puzzle().with([Rule::Health(Some(health))])?;
        let survives = world.fewest_moves(health).is_some();
        prop_assert_eq!(puzzle.answer(&Never)?, Answer::Enough(survives));
        prop_assert_eq!(puzzle.min_health(&Never)?, world.least_health());
        prop_assert_eq!(puzzle.solve(&Never)?.min_health(), world.least_health());
    }

    #[test]
    fn the_route_survives_on_the_answer_and_none_on_less(world in with_health()) {
        let least = world.puzzle().min_health(&Never)?;
let route = best_route(&world.puzzle());
        prop_assert_eq!(least.is_some(), route.is_some());
        if let Some((least, route)) = least.zip(route) {
            prop_assert!(world.survives(&route, least));
            prop_assert_eq!(world.fewest_moves(least - 1), None);
            if !has_potions(&world) {
                prop_assert_eq!(Some(route.len()), world.fewest_moves(least));
            }
        }
    }

    #[test]
    fn potions_are_weighed_exactly_against_a_limit_on_moves(world in hurried_worlds()) {
        prop_assert_eq!(world.puzzle().min_health(&Never)?, world.least_health());
    }

    #[test]
    fn the_cheapest_route_is_the_shortest_and_goes_right_first(world in worlds(&["min_path_sum"])) {
        let rank = |route: &String| (world.total(route), route.len());
        let expected = world.routes().into_iter().min_by_key(rank);
        let route = best_route(&world.puzzle());
        prop_assert_eq!(route.as_ref().map(rank), expected.as_ref().map(rank));
        prop_assert!(world.four || route == expected);
    }

    #[test]
    fn each_cell_of_the_table_is_the_answer_from_there(world in any_world()) {
        let solution = world.puzzle().solve(&Never)?;
        let table = solution.table(&Never)?;
        prop_assert_eq!(table.is_none(), has_potions(&world));
        let Some(table) = table else { return Ok(()) };
        prop_assert_eq!((table.rows(), table.cols()), (world.cells.len(), world.cells[0].len()));
        for at in solution.puzzle().grid().positions(|_| true) {
            let from_here = World { start: (at.row, at.col), ..world.clone() };
            let expected = from_here.routes().first().and(from_here.value());
            prop_assert_eq!(table.get(at), expected.map(Answer::Number));
        }
    }

    #[test]
    fn the_tradeoff_has_each_length_that_needs_less(world in with_health()) {
        let mut expected: Vec<(usize, i64)> = Vec::new();
        if let Some(least) = world.least_health() {
            let shortest = world.routes().iter().map(String::len).min();
            for health in least.. {
                let moves = world.fewest_moves(health).unwrap();
                if expected.first().is_none_or(|&(longer, _)| moves < longer) {
                    expected.insert(0, (moves, health));
                }
                if Some(moves) == shortest {
                    break;
                }
            }
        }
        let mut found = Vec::new();
        for replay in world.puzzle().tradeoff(&Never)? {
            let route = replay.route().to_string();
let health = replay.min_health().unwrap();
            prop_assert!(world.survives(&route, health));
            found.push((route.len(), health));
        }
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn surviving_routes_are_counted_exactly(
        world in with_health(),
        health in prop::option::of(0..25i64),
    ) {
        let world = World { four: false, ..world };
        let enough = health.or(world.least_health()).unwrap_or(0);
        let expected = world.routes().iter().filter(|route| world.survives(route, enough)).count();
        let puzzle = world.puzzle().with([Rule::Health(health)])?;
        prop_assert_eq!(puzzle.surviving_routes(&Never)?, Answer::Number(expected as i64));
    }

    #[test]
    fn a_replay_needs_the_least_health_on_which_it_survives(world in with_health()) {
        for route in world.routes().iter().take(4) {
            let replay = world.puzzle().replay(route.parse()?)?;
            let need = replay.min_health().unwrap();
            prop_assert!(replay.reached_goal() && replay.survived());
            prop_assert!(world.survives(route, need) && !world.survives(route, need - 1));
        }
    }
}
