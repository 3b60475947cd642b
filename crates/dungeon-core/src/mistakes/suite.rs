//! A short suite that defeats the whole catalogue.

use super::Mistake;
use super::usual::{solved, written};
use crate::{Never, Problem, Puzzle};

/// The boundary cases, then each mistake's counterexample and its transpose, then the costliest
/// row.
pub(crate) fn known_cases(problem: Problem) -> impl Iterator<Item = Puzzle> {
    let boundary_cases = problem.description().leetcode.boundary_cases.iter();
    let counterexamples = Mistake::of(problem).map(Mistake::counterexample);
    boundary_cases
        .map(move |text| written(problem, text))
        .chain(counterexamples.flat_map(with_transpose))
        .chain(costliest_row(problem))
}

fn with_transpose(puzzle: Puzzle) -> Vec<Puzzle> {
    let grid = puzzle.grid().transposed(&Never).ok();
    match grid.and_then(|grid| puzzle.with_grid(grid).ok()) {
        Some(transposed) => vec![puzzle, solved(transposed)],
        None => vec![puzzle],
    }
}

/// The longest row of the worst cells, where cells can be large enough to defeat a sentinel.
fn costliest_row(problem: Problem) -> Option<Puzzle> {
    let leetcode = &problem.description().leetcode;
    let worst = if problem.has_potions() { *leetcode.cells.start() } else { *leetcode.cells.end() };
    (worst.abs() > 1).then(|| written(problem, &format!("[{:?}]", vec![worst; leetcode.side])))
}

impl Problem {
    /// A few puzzles with their expected answers: boundary cases, and enough more that each
    /// [`Mistake`] gets one wrong.
    pub fn test_suite(self) -> Vec<Puzzle> {
        let mut undefeated = Vec::new();
        for mistake in Mistake::of(self) {
            undefeated.extend((0..mistake.recipe.variants).map(|variant| (mistake, variant)));
        }
        let boundary_cases = self.description().leetcode.boundary_cases.len();
        let mut suite = Vec::new();
        for (index, puzzle) in known_cases(self).enumerate() {
            let before = undefeated.len();
            undefeated.retain(|(mistake, variant)| {
                puzzle.expected() == Some(&mistake.variant_answer(&puzzle, *variant))
            });
            if index < boundary_cases || undefeated.len() < before {
                suite.push(puzzle);
            }
        }
        suite
    }
}
