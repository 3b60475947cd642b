//! Making grids: at random, from text, and to order.

use std::process::Command;

use dungeon_core::{Design, Distribution, Law, Never, Problem, Random, Reader};

use crate::dungeons::random;
use crate::timing::{compare, numbers, state, time};

pub(crate) fn numpy(work: &str) -> Vec<f64> {
    numbers(Command::new("python3").args(["-c", include_str!("numpy_peers.py"), work]))
}

pub(crate) fn random_grids() {
    let law = |law: Result<Law, _>| law.map(Distribution::from);
    let integers = "numpy's `integers`";
    let unrounded = "numpy's, unrounded";
    for (work, side, cells, peer, name) in [
        ("`random_grid` of −10 to 2", 200, Distribution::range(-10..=2), "small_200", integers),
        ("`random_grid` of −10 to 2", 2000, Distribution::range(-10..=2), "small_2000", integers),
        ("`random_grid` of ±1000", 2000, Distribution::range(-1000..=1000), "integers", integers),
        ("`hazard_grid`", 2000, Distribution::hazard(0.41), "hazards", "numpy's `random`"),
        ("`geometric(0.5)`", 2000, law(Law::geometric(0.5)), "geometric", "numpy's"),
        ("`exponential(10)`", 2000, law(Law::exponential(10.0)), "exponential", unrounded),
        ("`normal(0, 10)`", 2000, law(Law::normal(0.0, 10.0)), "normal", unrounded),
    ] {
        let cells = cells.unwrap();
        let mut stream = Random::new(1);
        // They take turns, to meet the same load.
        let mut ours = f64::MAX;
        let mut theirs = f64::MAX;
        for _ in 0..3 {
            ours = ours.min(time(|| cells.grid(side, side, &mut stream, &Never).unwrap()).0);
            theirs = theirs.min(numpy(peer)[0]);
        }
        compare(&format!("{work}, {side}²"), ours, name, theirs);
    }
}

pub(crate) fn reading() {
    let text = random(2000).json().to_string();
    let (ours, reading) = time(|| Reader::default().read(text.as_str(), &Never).unwrap());
    let (theirs, rows) = time(|| serde_json::from_str::<Vec<Vec<i32>>>(&text).unwrap());
    let cells =
        reading.entries()[0].puzzle().grid().cells().iter().filter_map(|cell| cell.number());
    assert!(cells.eq(rows.into_iter().flatten()));
    compare("Reading JSON, 2000²", ours, "`serde_json`", theirs);
}

pub(crate) fn designs() {
    const PUZZLES: u64 = 200;
    for side in [6, 12, 30] {
        let order = Design::new(Problem::Dungeon, side, side, 12..=12)
            .one_route(true)
            .defeats("greedy".parse().unwrap());
        let (seconds, ()) = time(|| {
            (0..PUZZLES).for_each(|seed| drop(order.build(&mut Random::new(seed), &Never).unwrap()))
        });
        state(
            &format!("`design`, {side}², health 12, one route, defeats `greedy`"),
            seconds / PUZZLES as f64,
        );
    }
}
