//! A short suite that defeats the whole catalogue.

use super::Mistake;
use crate::judged::{solved, written};
use crate::{Never, Problem, Puzzle};

/// Single cells, rows and columns, extreme values, and what defeats some subtler programs.
fn boundaries(problem: Problem) -> &'static [&'static str] {
    match problem {
        Problem::Dungeon => &[
            "[[0]]",
            "[[-1000]]",
            "[[1000]]",
            "[[-1000,-1000,0]]",
            "[[1000],[-1000],[-1000]]",
            "[[0,0,0,0],[-2,-1,0,0],[2,2,0,-2]]",
        ],
        Problem::SafeWalk => &["[[0,0]] 1", "[[1],[1]] 2", "[[1],[1]] 3", "[[1,1,1],[1,1,1]] 5"],
        Problem::MinPathSum => &["[[0]]", "[[200,200,200]]", "[[200],[0],[200]]"],
        Problem::UniquePaths => {
            &["[[0]]", "[[1]]", "[[0],[1],[0]]", "[[0,1],[1,0]]", "[[0,0,0],[0,1,0],[0,0,0]]"]
        }
    }
}

/// The boundary cases, then each mistake's counterexample both ways round.
pub(crate) fn known_cases(problem: Problem) -> impl Iterator<Item = Puzzle> {
    let both_ways = |puzzle: Puzzle| {
        let turned = puzzle.grid().transposed(&Never).ok();
        let turned = turned.and_then(|grid| Puzzle::new(grid, puzzle.rules()).ok());
        [puzzle].into_iter().chain(turned.map(solved))
    };
    let counterexamples = Mistake::of(problem).map(Mistake::counterexample).flat_map(both_ways);
    boundaries(problem).iter().map(move |text| written(problem, text)).chain(counterexamples)
}

impl Problem {
    /// A few puzzles with their expected answers: boundary cases, and enough more that each
    /// [`Mistake`] gets one wrong.
    pub fn test_suite(self) -> Vec<Puzzle> {
        let variants =
            |mistake: Mistake| (0..mistake.variants).map(move |variant| (mistake, variant));
        let mut standing: Vec<_> = Mistake::of(self).flat_map(variants).collect();
        let earns_its_place = |(index, puzzle): &(usize, Puzzle)| {
            let before = standing.len();
            standing.retain(|(mistake, variant)| {
                puzzle.expected() == Some(&mistake.variant_answer(puzzle, *variant))
            });
            *index < boundaries(self).len() || standing.len() < before
        };
        known_cases(self).enumerate().filter(earns_its_place).map(|(_, puzzle)| puzzle).collect()
    }
}
