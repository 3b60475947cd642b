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
pub use usual::JudgeError;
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
    pub(crate) entry: &'static Entry,
}

const CATALOGUE: [(Problem, &[Entry]); 4] = [
    (Problem::Dungeon, dungeon::MISTAKES),
    (Problem::SafeWalk, safe_walk::MISTAKES),
    (Problem::MinPathSum, min_path_sum::MISTAKES),
    (Problem::UniquePaths, unique_paths::MISTAKES),
];

#[derive(Debug)]
pub(crate) struct Entry {
    name: &'static str,
    about: &'static str,
    counterexample: &'static str,
    /// People differ in details such as ties. The first variant is the one that is named.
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
    /// The count that a cell is given outright, in place of the sum of those before it.
    Count(fn(&PlainGrid, At) -> Option<u8>),
}

impl Mistake {
    /// Every mistake, by problem.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        CATALOGUE.iter().flat_map(|&(problem, entries)| {
            entries.iter().map(move |entry| Self { problem, entry })
        })
    }

    /// The mistakes in one problem.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |mistake| mistake.problem == problem)
    }

    /// Its name, which no mistake in another problem has.
    pub fn name(self) -> &'static str {
        self.entry.name
    }

    /// The problem that it is made in.
    pub fn problem(self) -> Problem {
        self.problem
    }

    /// What it does and why that is wrong, in two sentences.
    pub fn about(self) -> &'static str {
        self.entry.about
    }

    /// A small puzzle that it gets wrong, with the right answer as the expected one.
    pub fn counterexample(self) -> Puzzle {
        written(self.problem, self.entry.counterexample)
    }

    /// What it gives in place of the answer. For a Safe Walk without a health, that is the least
    /// health at which it says true.
    pub fn answer(self, puzzle: &Puzzle) -> Result<Answer, JudgeError> {
        require_usual(puzzle, self.problem)?;
        Ok(self.variant_answer(puzzle, 0))
    }

    pub(crate) fn variant_answer(self, puzzle: &Puzzle, variant: usize) -> Answer {
        let grid = &PlainGrid::of(puzzle.grid());
        match (self.entry.approach, puzzle.health()) {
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
        choose("mistake", name, &Vec::from_iter(Self::all()), Self::name)
    }
}
