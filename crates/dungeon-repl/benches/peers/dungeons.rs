//! Right and down, and potions.

use std::hint::black_box;
use std::process::Command;

use dungeon_core::{
    Cell, Distribution, Grid, Moves, Never, Position, Problem, Puzzle, Random, Rule,
};

use crate::timing::{compare, numbers, output, state, time, time_both};

pub(crate) fn random(side: usize) -> Grid {
    Distribution::range(-1000..=1000)
        .unwrap()
        .grid(side, side, &mut Random::new(1), &Never)
        .unwrap()
}

/// Through the public API, with the checks that a call needs.
pub(crate) fn ours(grid: &Grid) -> i64 {
    Puzzle::new(black_box(grid).clone(), Problem::Dungeon)
        .unwrap()
        .min_health(&Never)
        .unwrap()
        .unwrap()
}

/// The seconds and the answer of the C++ function for these moves.
pub(crate) fn in_cpp(grid: &Grid, moves: &str) -> (f64, i64) {
    let folder = tempfile::tempdir().unwrap();
    let [source, program, data] = ["row.cpp", "row", "cells"].map(|name| folder.path().join(name));
    std::fs::write(&source, include_str!("rolling_row.cpp")).unwrap();
    output(
        Command::new("g++")
            .args(["-O3", "-march=native", &format!("-DMOVES={moves}"), "-o"])
            .args([&program, &source]),
    );
    std::fs::write(
        &data,
        grid.cells()
            .iter()
            .flat_map(|cell| cell.number().unwrap().to_ne_bytes())
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let peer = numbers(Command::new(&program).arg(&data).arg(grid.rows().to_string()));
    (peer[0], peer[1] as i64)
}

pub(crate) fn right_and_down() {
    for side in [200, 1000, 2000, 10_000] {
        let grid = random(side);
        let work = format!("Dungeon Game, {side}²");
        let (seconds, answer) = time(|| ours(&grid));
        let (theirs, wanted) = in_cpp(&grid, "right_down");
        assert_eq!(answer, wanted);
        compare(&work, seconds, "a rolling row in C++", theirs);
        if side >= 2000 {
            let read = || {
                black_box(&grid).cells().iter().fold(false, |walls, cell| walls | cell.is_wall())
            };
            compare(&work, seconds, "just reading the grid", time(read).0);
        }
    }
    for side in [3, 8] {
        let puzzle = Puzzle::from(random(side));
        let ours = time(|| black_box(&puzzle).answer(&Never));
        let plain = time(|| black_box(&puzzle).textbook_answer(&Never));
        assert_eq!(ours.1, plain.1);
        compare(&format!("Dungeon Game, {side}²"), ours.0, "our plain solver", plain.0);
    }
}

pub(crate) fn lanes() {
    let small = |rows, cols| {
        Distribution::range(-10..=10)
            .unwrap()
            .grid(rows, cols, &mut Random::new(1), &Never)
            .unwrap()
    };
    // A grid that has once held a large number gets 32 bits.
    let widened = |mut grid: Grid| {
        let corner = Position::new(0, 0);
        for cell in [Cell::new(1000).unwrap(), grid[corner]] {
            grid.set(corner, cell).unwrap();
        }
        grid
    };
    for side in [200, 1000, 2000] {
        let narrow = small(side, side);
        let wide = widened(small(side, side));
        let [narrow, wide] = time_both(|| ours(&narrow), || ours(&wide));
        assert_eq!(narrow.1, wide.1);
        compare(&format!("Dungeon Game of ±10, {side}²"), narrow.0, "our 32-bit lanes", wide.0);
    }
    let [odd, even] = [small(2048, 2000), small(2000, 2048)];
    for (bits, odd, even) in [(16, odd.clone(), even.clone()), (32, widened(odd), widened(even))] {
        let [even, odd] = time_both(|| ours(&even), || ours(&odd));
        compare(&format!("Dungeon Game, 2000×2048, {bits} bits"), even.0, "2048×2000", odd.0);
    }
}

pub(crate) fn potions() {
    let slowest = (0..5).map(|seed| {
        let mut random = Random::new(seed);
        let mut grid =
            Distribution::range(-9..=0).unwrap().grid(50, 50, &mut random, &Never).unwrap();
        for row in (2..42).step_by(2) {
            let at = Position::new(row, random.between(0..=49) as usize);
            grid.set(at, Cell::new(random.between(10..=60)).unwrap()).unwrap();
        }
        let puzzle = Puzzle::from(grid).with([Rule::Moves(Some(Moves::FOUR))]).unwrap();
        time(|| puzzle.min_health(&Never).unwrap()).0
    });
    state("20 potions on 50², four moves, the slowest of 5", slowest.fold(0.0, f64::max));
}
