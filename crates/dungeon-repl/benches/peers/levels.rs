//! Levels with keys and a cap, and large ones with eight moves.

use dungeon_core::{
    Cell, Distribution, Grid, Moves, Never, Object, Places, Position, Problem, Puzzle, Random, Rule,
};
use pathfinding::prelude::dijkstra;

use crate::timing::{compare, state, time};

pub(crate) fn run() {
    for (rows, cols, count) in [(21, 39, 8), (50, 50, 16)] {
        let mixes =
            (0..=4).flat_map(|quarters| (0..3).map(move |seed| (count * quarters / 4, seed)));
        let times = mixes.map(|(keys, seed)| {
            let level = level(rows, cols, count - keys, keys, seed);
            time(|| level.min_health(&Never).unwrap()).0
        });
        state(
            &format!("{count} potions or keys and a cap on {rows}×{cols}, the slowest of 15"),
            times.fold(0.0, f64::max),
        );
    }
    let crowded = level(50, 50, 10, 30, 0);
    state(
        "40 of them, 30 of which are keys, until it is refused",
        time(|| crowded.min_health(&Never).unwrap_err()).0,
    );
    for count in [20, 21] {
        let cells: Vec<_> = (0..=2 * count).map(|col| if col % 2 == 1 { 2 } else { -3 }).collect();
        let corridor = Puzzle::from(Grid::from_numbers([cells]).unwrap())
            .with([Rule::Moves(Some(Moves::FOUR))])
            .unwrap();
        state(
            &format!("{count} potions in a corridor"),
            time(|| corridor.min_health(&Never).unwrap()).0,
        );
    }
    for side in [1000, 3000] {
        crossing(side);
    }
}

/// Traps everywhere, and a goal that wants every key.
fn level(rows: usize, cols: usize, potions: usize, keys: usize, seed: u64) -> Puzzle {
    let random = &mut Random::new(seed);
    let mut grid = Distribution::range(-4..=0).unwrap().grid(rows, cols, random, &Never).unwrap();
    let mut goal = Object::new(Position::new(rows - 1, cols - 1));
    let mut objects = Vec::new();
    for index in 0..potions + keys {
        let col = 1 + index * (cols - 2) / (potions + keys);
        let at = Position::new(random.between(0..=rows as i64 - 1) as usize, col);
        if (index + 1) * keys / (potions + keys) == objects.len() {
            grid.set(at, Cell::new(random.between(10..=60)).unwrap()).unwrap();
            continue;
        }
        let mut key = Object::new(at);
        key.gives.insert(format!("key {index}"), 1);
        goal.needs.extend(key.gives.clone());
        objects.push(key);
    }
    objects.push(goal);
    let rules = [
        Rule::Moves(Some(Moves::FOUR)),
        Rule::MaxHealth(Some(if potions == 0 { 900 } else { 300 })),
    ];
    Puzzle::from(grid).with(rules).unwrap().with([Rule::Objects(objects)]).unwrap()
}

fn crossing(side: usize) {
    let grid =
        Distribution::range(1..=9).unwrap().grid(side, side, &mut Random::new(1), &Never).unwrap();
    let rules = [
        Rule::Problem(Problem::MinPathSum),
        Rule::Moves(Some(Moves::EIGHT)),
        Rule::MoveCost(Some(1)),
    ];
    let edges = [Rule::Starts(Places::Left), Rule::Goals(Places::Right)];
    let level = Puzzle::from(grid.clone()).with(rules).unwrap().with(&edges).unwrap();
    let (ours, answer) = time(|| level.answer(&Never).unwrap().number());

    // One node beyond the grid leads to every start.
    let outside = side * side;
    let cost = |cell: usize| i64::from(grid.cells()[cell].number().unwrap());
    let onward = |&cell: &usize| {
        let starts =
            (0..if cell == outside { side } else { 0 }).map(|row| (row * side, cost(row * side)));
        let neighbours = Moves::EIGHT.iter().filter_map(move |by| {
            let row = (cell / side).checked_add_signed(by.offset().0).filter(|&row| row < side)?;
            let col = (cell % side).checked_add_signed(by.offset().1).filter(|&col| col < side)?;
            (cell != outside).then(|| (row * side + col, 1 + cost(row * side + col)))
        });
        starts.chain(neighbours)
    };
    let (theirs, total) =
        time(|| dijkstra(&outside, onward, |&cell| cell % side == side - 1).map(|found| found.1));
    assert_eq!(answer, total);
    compare(
        &format!("Edge to edge, eight moves, `move_cost`, {side}²"),
        ours,
        "`pathfinding`",
        theirs,
    );
}
