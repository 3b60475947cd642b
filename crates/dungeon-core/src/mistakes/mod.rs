//! The wrong approaches that people take, in a file for each problem.

mod dungeon;
mod min_path_sum;
mod plain_grid;
mod safe_walk;
mod suite;
mod unique_paths;
mod usual;

use std::str::FromStr;

pub(crate) use suite::known_cases;
pub use usual::UnusualPuzzle;
pub(crate) use usual::{require_usual, solved};

use self::plain_grid::{At, PlainGrid};
use self::usual::written;
use crate::words::choose;
use crate::{Answer, Problem, Puzzle, UnknownName};

/// A known wrong way to solve one of the problems.
///
/// ```
/// use dungeon_core::{Answer, Mistake};
///
/// let greedy: Mistake = "greedy".parse()?;
/// assert_eq!(greedy.answer(&greedy.counterexample())?, Answer::Number(2));
/// assert_eq!(greedy.counterexample().expected(), Some(&Answer::Number(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    problem: Problem,
    pub(crate) recipe: &'static Recipe,
}

const CATALOGUE: [(Problem, &[Recipe]); 4] = [
    (Problem::Dungeon, dungeon::MISTAKES),
    (Problem::SafeWalk, safe_walk::MISTAKES),
    (Problem::MinPathSum, min_path_sum::MISTAKES),
    (Problem::UniquePaths, unique_paths::MISTAKES),
];

/// How to make one mistake, and what to say about it.
#[derive(Debug)]
pub(crate) struct Recipe {
    name: &'static str,
    about: &'static str,
    counterexample: &'static str,
    /// The number of versions, which differ in details such as how ties are broken.
    /// [`Mistake::answer`] uses the first.
    pub(crate) variants: usize,
    /// Whether it can only go wrong where there is more than one route.
    pub(crate) needs_choice: bool,
    approach: Approach,
}

#[derive(Clone, Copy, Debug)]
enum Approach {
    /// The least health or total that a variant comes to.
    Value(fn(&PlainGrid, usize) -> Option<i64>),
    /// Whether a variant finds a health enough.
    Verdict(fn(&PlainGrid, i64, usize) -> bool),
    /// The number of routes that a cell is given directly, in place of the sum of those before it.
    Count(fn(&PlainGrid, At) -> Option<u8>),
}

impl Mistake {
    /// Every mistake, by problem.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        CATALOGUE.iter().flat_map(|&(problem, recipes)| {
            recipes.iter().map(move |recipe| Self { problem, recipe })
        })
    }

    /// The mistakes in one problem.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |mistake| mistake.problem == problem)
    }

    /// Its name, which no mistake in another problem has.
    pub fn name(self) -> &'static str {
        self.recipe.name
    }

    /// The problem that it is made in.
    pub fn problem(self) -> Problem {
        self.problem
    }

    /// What it does and why that is wrong, in two sentences.
    pub fn about(self) -> &'static str {
        self.recipe.about
    }

    /// A small puzzle that it gets wrong, with the right answer as the expected one.
    pub fn counterexample(self) -> Puzzle {
        written(self.problem, self.recipe.counterexample)
    }

    /// What it gives in place of the answer. For a Safe Walk without a health, that is the least
    /// health at which it says true.
    pub fn answer(self, puzzle: &Puzzle) -> Result<Answer, UnusualPuzzle> {
        require_usual(puzzle, self.problem)?;
        Ok(self.variant_answer(puzzle, 0))
    }

    pub(crate) fn variant_answer(self, puzzle: &Puzzle, variant: usize) -> Answer {
        let grid = &PlainGrid::of(puzzle.grid());
        match (self.recipe.approach, puzzle.health()) {
            (Approach::Value(value), _) => puzzle.answer_from(value(grid, variant)),
            (Approach::Verdict(is_enough), Some(health)) => {
                Answer::Enough(is_enough(grid, health, variant))
            }
            (Approach::Verdict(is_enough), None) => {
                (grid.least_loss() + 1..).find(|&health| is_enough(grid, health, variant)).into()
            }
            (Approach::Count(outright), _) => Answer::count(grid.count(outright)),
        }
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl FromStr for Mistake {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("mistake", name, &Self::all().collect::<Vec<_>>(), Self::name)
    }
}
