//! Generators, ways, scattering and tuning.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use dungeon_core::{
    BuildError, Cell, Distribution, Grid, Layout, Legend, Moves, Never, Object, Position, Puzzle,
    Random, Rule, Tuning,
};

use crate::levels::levels;
use crate::puzzle;

const MAZE: Layout = Layout::Maze { loops: None };
const CAVES: Layout = Layout::Caves { walls: None };
const ROOMS: Layout = Layout::Rooms { count: None };

fn carved(layout: Layout, rows: usize, cols: usize, seed: u64) -> Puzzle {
    layout.carve(rows, cols, &mut Random::new(seed), &Never).unwrap()
}

fn open_cells(level: &Puzzle) -> Vec<Position> {
    level.grid().positions(|cell| !cell.is_wall()).collect()
}

/// The fewest moves to each cell, a ring at a time. It never enters `shunned`.
fn flood(
    level: &Puzzle,
    shunned: Option<Position>,
    stops_at_goals: bool,
) -> BTreeMap<Position, i64> {
    let is_open = |at: &Position| {
        Some(*at) != shunned && level.grid().get(*at).is_some_and(|cell| !level.blocks(cell))
    };
    let mut standing: BTreeMap<_, _> =
        level.starts().into_iter().filter(is_open).map(|at| (at, 0)).collect();
    let mut entered = standing.clone();
    let mut front: Vec<_> = standing.keys().copied().collect();
    for moves in 1.. {
        for at in std::mem::take(&mut front)
            .into_iter()
            .filter(|&at| !(stops_at_goals && level.is_goal(at)))
        {
            let exits = level.object_at(at).and_then(|object| object.exits);
            for by in
                level.moves().iter().filter(|&by| exits.is_none_or(|exits| exits.contains(by)))
            {
                let next = Position::new(
                    at.row.wrapping_add_signed(by.offset().0),
                    at.col.wrapping_add_signed(by.offset().1),
                );
                let end = level.object_at(next).and_then(|object| object.to).unwrap_or(next);
                if is_open(&next) && is_open(&end) {
                    for cell in [next, end] {
                        entered.entry(cell).or_insert(moves);
                    }
                    front.extend((*standing.entry(end).or_insert(moves) == moves).then_some(end));
                }
            }
        }
        front.sort();
        front.dedup();
        if front.is_empty() {
            break;
        }
    }
    entered
}

#[test]
fn every_layout_of_every_size_is_joined_and_has_its_ends_far_apart() {
    let others = [
        Layout::Maze { loops: Some(1.0) },
        Layout::Caves { walls: Some(1.0) },
        Layout::Caves { walls: Some(0.0) },
    ];
    for layout in [MAZE, CAVES, ROOMS].into_iter().chain(others) {
        for (rows, cols) in (5..14).flat_map(|rows| [5, 6, 7, 12, 41].map(|cols| (rows, cols))) {
            let level = carved(layout, rows, cols, (rows * cols) as u64);
            let reached = flood(&level, None, false);
            let open = open_cells(&level);
            assert!(reached.keys().eq(&open) && level.moves() == Moves::FOUR, "{level:?}");
            assert!(
                open.iter()
                    .all(|at| (1..rows - 1).contains(&at.row) && (1..cols - 1).contains(&at.col))
            );
            assert!(
                reached[&level.goal()] > 0
                    && Some(&reached[&level.goal()]) == reached.values().max()
            );
        }
    }
}

#[test]
fn a_maze_is_a_tree_until_its_dead_ends_are_opened() {
    for (rows, cols) in [(5, 5), (6, 9), (20, 31), (21, 30)] {
        let degrees = |loops| {
            let maze = carved(Layout::Maze { loops }, rows, cols, 1);
            open_cells(&maze)
                .into_iter()
                .map(|at| maze.neighbors(at).unwrap().len())
                .collect::<Vec<_>>()
        };
        let loops = |degrees: Vec<usize>| degrees.iter().sum::<usize>() / 2 + 1 - degrees.len();
        assert_eq!(loops(degrees(None)), 0);
        assert!(loops(degrees(Some(0.01))) > 0 && !degrees(Some(1.0)).contains(&1));
    }
}

#[test]
fn caves_have_their_share_of_walls_and_rooms_take_any_count_that_fits() {
    assert_eq!(open_cells(&carved(Layout::Caves { walls: Some(0.3) }, 22, 52, 1)).len(), 700);
    for count in 1..=24 {
        let rooms = carved(Layout::Rooms { count: Some(count) }, 14, 20, count as u64);
        assert!(flood(&rooms, None, false).keys().eq(&open_cells(&rooms)));
    }
    let crowded = Layout::Rooms { count: Some(25) }.carve(14, 20, &mut Random::new(1), &Never);
    assert_eq!(crowded, Err(BuildError::RoomCount { count: 25, most: 24 }));
}

#[test]
fn layouts_differ_by_seed() {
    for layout in [MAZE, CAVES, ROOMS] {
        let maps = (0..20)
            .map(|seed| Legend::default().draw(&carved(layout, 11, 16, seed), &Never).unwrap());
        assert_eq!(maps.collect::<HashSet<_>>().len(), 20);
    }
}

#[test]
fn distances_and_chokepoints_agree_with_flooding() {
    let mazes = (0..40).map(|seed| {
        let maze = carved(Layout::Maze { loops: Some(0.3) }, 9, 9, seed);
        let mut free = open_cells(&maze);
        free.retain(|&at| !maze.is_start(at) && !maze.is_goal(at));
        Random::new(seed).shuffle(&mut free);
        let teleporter = |(from, to): (usize, usize)| {
            let mut object = Object::new(free[from]);
            object.to = Some(free[to]);
            object
        };
        maze.with([Rule::Objects([(0, 1), (1, 0), (2, 0)].map(teleporter).into())]).unwrap()
    });
    let mut found = 0;
    for level in levels(5, 4000).map(|(_, level)| level).chain(mazes) {
        let table = level.distances(&Never).unwrap();
        let truth = flood(&level, None, false);
        let all = || level.grid().positions(|_| true);
        assert!(all().all(|at| table.get(at).and_then(|moves| moves.number()) == truth.get(&at).copied()), "{level:?}");

        let has_route = |shunned| flood(&level, shunned, true).keys().any(|&at| level.is_goal(at));
        let is_vital = |&at: &Position| {
            !level.is_start(at) && !level.is_goal(at) && has_route(None) && !has_route(Some(at))
        };
        let chokepoints = level.chokepoints(&Never).unwrap();
        assert_eq!(
            chokepoints.iter().copied().collect::<BTreeSet<_>>(),
            all().filter(is_vital).collect(),
            "{level:?}"
        );
        let moves = flood(&level, None, true);
        assert!(chokepoints.is_sorted_by_key(|at| moves[at]), "{level:?}");
        found += chokepoints.len();
    }
    assert!(found > 300, "{found}");
}

#[test]
fn scattering_is_even_and_takes_only_free_cells() {
    let level = puzzle(
        r##"{"grid": [[0, 0, 5, 0, "#", 0, 0, 0]], "objects": [{"at": [0, 1], "to": [0, 6]}], "expected": 1}"##,
    );
    let scatter = |cell, count, seed| {
        level.scattered(
            &Distribution::choice(&[cell]).unwrap(),
            None,
            count,
            None,
            &mut Random::new(seed),
            &Never,
        )
    };
    let mut hits = BTreeMap::new();
    for changed in (0..900).map(|seed| scatter(Cell::new(-1).unwrap(), 1, seed).unwrap()) {
        assert_eq!((changed.objects(), changed.expected()), (level.objects(), None));
        changed
            .grid()
            .differences(level.grid())
            .unwrap()
            .for_each(|at| *hits.entry(at.col).or_insert(0) += 1);
    }
    assert!(
        hits.keys().eq(&[3, 5, 6]) && hits.values().all(|count| (250..350).contains(count)),
        "{hits:?}"
    );
    assert_eq!(scatter(Cell::WALL, 3, 1), Err(BuildError::TooFewCells { count: 3, free: 2 }));
}

#[track_caller]
fn assert_tuned(level: &Puzzle, tuned: &Puzzle, health: i64, allowed: &[i64]) -> Vec<Position> {
    assert_eq!(tuned.min_health(&Never), Ok(Some(health)), "{level:?}");
    assert_eq!(&level.with_grid(tuned.grid().clone()).unwrap(), tuned);
    let changed: Vec<_> = tuned.grid().differences(level.grid()).unwrap().collect();
    for &at in &changed {
        assert!(
            !(level.is_start(at)
                || level.is_goal(at)
                || level.object_at(at).is_some()
                || level.grid()[at].is_wall())
        );
        assert!(allowed.contains(&tuned.grid()[at].number().unwrap().into()));
        let mut undone = tuned.grid().clone();
        undone.set(at, level.grid()[at]).unwrap();
        assert_ne!(
            level.with_grid(undone).unwrap().min_health(&Never),
            Ok(Some(health)),
            "{at} in {level:?}"
        );
    }
    changed
}

#[test]
fn tuning_meets_any_rules_with_no_needless_change_and_gives_up_only_where_it_must() {
    let random = &mut Random::new(6);
    let mut tuned_count = 0;
    for (_, level) in levels(6, 5000).filter(|(_, level)| level.problem().has_health()) {
        let allowed =
            [&[-3, -2, -1, 0, 1, 2, 3][..], &[-2, 3], &[0, 1]][random.between(0..=2) as usize];
        let health = random.between(1..=7);
        let tuning = Tuning::new(health..=health).cells(allowed.iter().map(|&cell| cell..=cell));
        if let Ok(tuned) = tuning.apply(&level, random, &Never) {
            tuned_count += usize::from(!assert_tuned(&level, &tuned, health, allowed).is_empty());
            continue;
        }
        // At the least, no single change would have done.
        let is_free = |&at: &Position| {
            !level.is_start(at) && !level.is_goal(at) && level.object_at(at).is_none()
        };
        for (at, &number) in open_cells(&level)
            .into_iter()
            .filter(is_free)
            .flat_map(|at| allowed.iter().map(move |number| (at, number)))
        {
            let mut grid = level.grid().clone();
            grid.set(at, Cell::new(number).unwrap()).unwrap();
            let need =
                level.with_grid(grid).ok().and_then(|other| other.min_health(&Never).unwrap());
            assert_ne!(need, Some(health), "{number} at {at} in {level:?}");
        }
    }
    assert!(tuned_count > 100, "{tuned_count}");
}

#[test]
fn tuning_spreads_its_traps_and_leaves_what_is_fixed() {
    let field = Puzzle::from(Grid::new(15, 25, Cell::ZERO).unwrap())
        .with([Rule::Moves(Some(Moves::FOUR))])
        .unwrap();
    for (level, seed) in
        [field, carved(MAZE, 15, 25, 1), carved(CAVES, 15, 25, 1), carved(ROOMS, 15, 25, 1)]
            .iter()
            .zip(1..)
    {
        let random = &mut Random::new(seed);
        let tuned = Tuning::new(13..=13).apply(level, random, &Never).unwrap();
        let changed = assert_tuned(level, &tuned, 13, &(-9..=9).collect::<Vec<_>>());
        let moves = flood(level, None, false);
        let stations: BTreeSet<_> =
            changed.iter().map(|at| 100 * moves[at] / moves[&level.goal()]).collect();
        let first = stations.first().unwrap();
        let last = stations.last().unwrap();
        assert!(*first >= 10 && last - first >= 20, "{stations:?}");

        let again =
            Tuning::new(13..=13).fixed(changed.clone()).apply(level, random, &Never).unwrap();
        assert!(changed.iter().all(|&at| again.grid()[at] == Cell::ZERO));
        let softened = Tuning::new(2..=2).apply(&tuned, random, &Never).unwrap();
        assert_tuned(&tuned, &softened, 2, &(-9..=0).collect::<Vec<_>>());
    }
}

#[test]
fn tuning_draws_whole_lines_across_a_wide_floor_with_no_needless_trap() {
    for (seed, rules) in (1..).zip([
        "moves = four",
        "moves = eight, floor = 0",
        r#"moves = four, start = "left", goal = "right""#,
        "moves = four, start = [20, 9], max_health = 30",
    ]) {
        let level = puzzle(&format!("{:?} {rules}", [[0; 70]; 70]));
        let tuned = Tuning::new(12..=12).apply(&level, &mut Random::new(seed), &Never).unwrap();
        assert_tuned(&level, &tuned, 12, &(-9..=0).collect::<Vec<_>>());
    }
}

#[test]
fn tuning_says_what_to_relax_and_can_be_stopped() {
    let tune = |text, tuning: Tuning| tuning.apply(&puzzle(text), &mut Random::new(1), &Never);
    assert_eq!(
        tune("[[0, 0, 0, 0]]", Tuning::new(20..=30)),
        Err(BuildError::NeverSoHard { most: 19 })
    );
    assert_eq!(
        tune("[[0, 0, 0, 0]]", Tuning::new(4..=4).cells([-2..=-2])),
        Err(BuildError::NotFound)
    );
    assert_eq!(
        tune(r#"{"grid": [[0, 0, 0]], "max_health": 5}"#, Tuning::new(6..=6)),
        Err(BuildError::PastRules)
    );
    assert!(matches!(
        tune(r##"[[0, "#", 0]]"##, Tuning::new(2..=2)),
        Err(BuildError::NoRoute { .. })
    ));
    let stopped = Tuning::new(99..=99).apply(
        &carved(CAVES, 40, 40, 1),
        &mut Random::new(1),
        &AtomicBool::new(true),
    );
    assert_eq!(stopped.unwrap_err().to_string(), "interrupted");
}
