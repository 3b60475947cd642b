//! A replay, a move at a time.

use dungeon_core::{
    Grid, Move, Moves, Never, Position, Puzzle, Random, Replay, Route, RouteError, Rule,
};

use crate::levels::levels;

/// Each state of a random game on each of some levels that have health.
fn states(seed: u64, count: usize) -> impl Iterator<Item = Replay> {
    let mut random = Random::new(seed);
    levels(seed, count).flat_map(move |(_, puzzle)| {
        let health = random.between(1..=puzzle.max_health().unwrap_or(8));
        let puzzle = puzzle.with([Rule::Health(Some(health))]).ok();
        let opening =
            puzzle.and_then(|puzzle| puzzle.replay_from(puzzle.start(), Route::default()).ok());
        let onward =
            |now: &Replay| now.moved(*random.pick(&now.legal_moves().collect::<Vec<_>>())?).ok();
        std::iter::successors(opening, onward).take(7).collect::<Vec<_>>()
    })
}

#[test]
fn moves_one_at_a_time_come_to_the_whole_route() {
    for now in states(3, 3000) {
        let whole = now.puzzle().replay_from(now.start(), now.route().clone()).unwrap();
        let last = whole.steps().last().unwrap();
        assert_eq!(
            (now.at(), now.items()),
            (last.position(), &*whole.holdings().last().unwrap().1)
        );
        assert_eq!(now.health() >= now.puzzle().floor(), last.is_alive(), "{now:?}");
        assert!(!last.is_alive() || now.health() == Some(last.after()), "{now:?}");
        let is_legal = |&by: &Move| {
            let longer = now.route().moves().iter().copied().chain([by]).collect();
            last.is_alive() && now.puzzle().replay_from(now.start(), longer).is_ok()
        };
        assert!(now.legal_moves().eq(Moves::EIGHT.iter().filter(is_legal)), "{now:?}");
    }
}

#[test]
fn winning_moves_are_found_whenever_any_exist() {
    fn can_win(now: &Replay, moves: usize) -> bool {
        now.survived() && now.reached_goal()
            || moves > 0 && now.legal_moves().any(|by| can_win(&now.moved(by).unwrap(), moves - 1))
    }
    let mut wins = 0;
    for now in states(4, 1500) {
        let Some(route) = now.fewest_winning_moves(&Never).unwrap() else {
            assert!(!can_win(&now, 4), "{now:?}");
            continue;
        };
        let end = route.moves().iter().try_fold(now.clone(), |now, &by| now.moved(by)).unwrap();
        assert!(end.survived() && end.reached_goal(), "{now:?}");
        wins += 1;
    }
    assert!(wins > 500, "{wins}");
}

#[test]
fn a_long_game_leaves_earlier_states_as_they_were_and_ends_at_death() {
    let mut row = vec![1; 200_000];
    row.extend([-300_000, 0]);
    let rules = [Rule::Moves(Some(Moves::FOUR)), Rule::Health(Some(1))];
    let corridor = Puzzle::from(Grid::from_numbers([row]).unwrap()).with(rules).unwrap();
    let first = corridor.replay(Route::default()).unwrap();
    let last = (0..200_000).fold(first.clone(), |now, _| now.moved(Move::Right).unwrap());
    assert_eq!(
        (first.moved(Move::Right).unwrap().health(), last.health()),
        (Some(3), Some(-99_999))
    );
    assert_eq!(last.moved(Move::Left), Err(RouteError::Dead { number: 200_001, by: Move::Left }));
}

#[test]
fn a_replay_knows_its_moves_its_teleports_and_its_equals() {
    let level = r#"{"dungeon": [[0, 0, 0], [0, -9, 0]], "moves": ["R", "D", "L"], "health": 2,
        "start": [[0, 0], [1, 0]], "objects": [{"at": [0, 1], "to": [0, 2]}]}"#;
    let level = crate::puzzle(level);
    let replay = |level: &Puzzle, row, route: &str| {
        level.replay_from(Position::new(row, 0), route.parse().unwrap())
    };
    let won = replay(&level, 0, "RD").unwrap();
    let steps: Vec<_> = won.steps().map(|step| (step.arrival(), step.is_teleport())).collect();
    assert_eq!(
        steps,
        [(None, false), (Some(Move::Right), false), (None, true), (Some(Move::Down), false)]
    );
    assert_eq!(won.length(), 2);

    let right = replay(&level, 0, "R").unwrap();
    assert_eq!(right.moved(Move::Down), Ok(won.clone()));
    let dead = replay(&level, 1, "R").unwrap();
    let stronger = level.clone().with([Rule::Health(Some(3))]).unwrap();
    assert!(right != won && right != dead && right != replay(&stronger, 0, "R").unwrap());
    assert_eq!(dead.moved(Move::Left), Err(RouteError::Dead { number: 2, by: Move::Left }));
    assert!(matches!(replay(&level, 1, "U"), Err(RouteError::NotAmongMoves { number: 1, .. })));
}
