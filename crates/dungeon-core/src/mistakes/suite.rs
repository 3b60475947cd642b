//! A short suite that defeats the whole catalogue.

use super::Mistake;
use super::usual::{solved, written};
use crate::{Never, Problem, Puzzle};

/// The boundary cases, then each mistake's counterexample both ways round, then the dearest row.
pub(crate) fn known_cases(problem: Problem) -> impl Iterator<Item = Puzzle> {
    let both_ways = |puzzle: Puzzle| {
        let turned = puzzle.grid().transposed(&Never).ok();
        let turned = turned.and_then(|grid| Puzzle::new(grid, puzzle.rules()).ok());
        [puzzle].into_iter().chain(turned.map(solved))
    };
    let counterexamples = Mistake::of(problem).map(Mistake::counterexample).flat_map(both_ways);
    let boundary_cases = problem.description().judge.boundary_cases.iter();
    boundary_cases
        .map(move |text| written(problem, text))
        .chain(counterexamples)
        .chain(dearest_row(problem))
}

/// The longest row of the worst cells, where cells can be large enough to defeat a sentinel.
fn dearest_row(problem: Problem) -> Option<Puzzle> {
    let judge = &problem.description().judge;
    let worst = if problem.has_potions() { *judge.cells.start() } else { *judge.cells.end() };
    (worst.abs() > 1).then(|| written(problem, &format!("[{:?}]", vec![worst; judge.side])))
}

impl Problem {
    /// A few puzzles with their expected answers: boundary cases, and enough more that each
    /// [`Mistake`] gets one wrong.
    pub fn test_suite(self) -> Vec<Puzzle> {
        let variants =
            |mistake: Mistake| (0..mistake.entry.variants).map(move |variant| (mistake, variant));
        let mut standing: Vec<_> = Mistake::of(self).flat_map(variants).collect();
        let is_needed = |(index, puzzle): &(usize, Puzzle)| {
            let before = standing.len();
            standing.retain(|(mistake, variant)| {
                puzzle.expected() == Some(&mistake.variant_answer(puzzle, *variant))
            });
            *index < self.description().judge.boundary_cases.len() || standing.len() < before
        };
        known_cases(self).enumerate().filter(is_needed).map(|(_, puzzle)| puzzle).collect()
    }
}
