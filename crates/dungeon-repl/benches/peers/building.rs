//! Carving levels and tuning them.

use dungeon_core::{
    Cell, Distribution, Grid, Layout, Moves, Never, Object, Puzzle, Random, Rule, Tuning,
};

use crate::timing::{compare, state, time};

const LAYOUTS: [(&str, Layout); 3] = [
    ("maze", Layout::Maze { loops: Some(0.3) }),
    ("caves", Layout::Caves { walls: None }),
    ("rooms", Layout::Rooms { count: None }),
];

pub(crate) fn run() {
    let random = &mut Random::new(1);
    for (name, layout) in LAYOUTS {
        state(
            &format!("`{name}`, 2000²"),
            time(|| layout.carve(2000, 2000, random, &Never).unwrap()).0,
        );
    }
    let carved = LAYOUTS.map(|(_, layout)| layout.carve(21, 39, random, &Never).unwrap());
    let field = |moves| {
        Puzzle::from(Grid::new(21, 39, Cell::ZERO).unwrap())
            .with([Rule::Moves(Some(moves))])
            .unwrap()
    };
    for (kind, bare) in [("carved", &carved[..]), ("open", &[Moves::FOUR, Moves::EIGHT].map(field))]
    {
        let mut times = Vec::new();
        for (bare, keys, traps) in
            bare.iter().flat_map(|bare| [(bare, 0, 0), (bare, 4, 80), (bare, 8, 160)])
        {
            let level = furnished(bare, keys, traps, random);
            for health in [3, 40] {
                let (seconds, tuned) = time(|| {
                    Tuning::new(health..=health).apply(&level, &mut Random::new(1), &Never).unwrap()
                });
                assert_eq!(tuned.min_health(&Never), Ok(Some(health)));
                times.push(seconds);
            }
        }
        let work = format!(
            "`tune`, {kind} 21×39 with 8 potions or keys and a cap, the slowest of {}",
            times.len()
        );
        state(&work, times.into_iter().fold(0.0, f64::max));
    }
    let [small, large] = [158, 500].map(|side| {
        let floor = Puzzle::from(Grid::new(side, side, Cell::ZERO).unwrap());
        let floor = floor.with([Rule::Moves(Some(Moves::FOUR))]).unwrap();
        time(|| Tuning::new(10..=10).apply(&floor, &mut Random::new(1), &Never).unwrap()).0
    });
    compare("`tune`, open 158²", small, "ten times the cells", large);
}

/// With a goal that wants every key.
fn furnished(bare: &Puzzle, keys: usize, traps: usize, random: &mut Random) -> Puzzle {
    let mut scatter = |level: Puzzle, cells, object: Option<&Object>, count| {
        level
            .scattered(&Distribution::range(cells).unwrap(), object, count, None, random, &Never)
            .unwrap()
    };
    let mut level = scatter(bare.clone(), 3..=9, None, 8 - keys);
    let mut goal = Object::new(level.goal());
    for name in 0..keys {
        let mut key = Object::default();
        key.gives.insert(name.to_string(), 1);
        goal.needs.extend(key.gives.clone());
        level = scatter(level, 0..=0, Some(&key), 1);
    }
    let objects = Rule::Objects([level.objects(), &[goal]].concat());
    scatter(level, -4..=-1, None, traps).with([objects, Rule::MaxHealth(Some(60))]).unwrap()
}
