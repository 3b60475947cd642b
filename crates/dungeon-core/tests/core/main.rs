//! The core through its public API.

mod audits;
mod brute_force;
mod building;
mod check;
mod designing;
mod examples;
mod grids;
mod level_walker;
mod levels;
mod mechanics;
mod playing;
mod random;
mod random_levels;
mod reading;
mod round_trips;
mod shortest;
mod solvers;
mod strategies;
mod traces;

use dungeon_core::{Never, Puzzle, Reader};

/// The one puzzle in `text`.
fn puzzle(text: &str) -> Puzzle {
    let [puzzle] = Reader::default().read(text, &Never).unwrap().into_puzzles().try_into().unwrap();
    puzzle
}
