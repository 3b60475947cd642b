//! The wrong approaches that people take, one to a file.

mod board;
mod dungeon;
mod min_path_sum;
mod safe_walk;
mod suite;
mod unique_paths;

use std::str::FromStr;

pub(crate) use suite::known_cases;

use self::board::{At, Board};
use crate::judged::{require_usual, written};
use crate::spelling::choose;
use crate::{Answer, JudgeError, Problem, Puzzle, UnknownName};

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
    name: &'static str,
    problem: Problem,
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
    Value(fn(&Board, usize) -> Option<i64>),
    /// Whether a variant finds a health enough.
    Verdict(fn(&Board, i64, usize) -> bool),
    /// The count that a cell is given outright, in place of the sum of those before it.
    Count(fn(&Board, At) -> Option<u8>),
}

impl Mistake {
    /// Every mistake, by problem.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Problem::ALL.iter().flat_map(|&problem| Self::of(problem))
    }

    /// The mistakes in one problem.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> + Clone {
        let catalogue = match problem {
            Problem::Dungeon => dungeon::MISTAKES,
            Problem::SafeWalk => safe_walk::MISTAKES,
            Problem::MinPathSum => min_path_sum::MISTAKES,
            Problem::UniquePaths => unique_paths::MISTAKES,
        };
        catalogue.iter().copied()
    }

    /// Its name, which no mistake in another problem has.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The problem that it is made in.
    pub fn problem(self) -> Problem {
        self.problem
    }

    /// What it does and why that is wrong, in two sentences.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// A small puzzle that it gets wrong, with the right answer as the expected one.
    pub fn counterexample(self) -> Puzzle {
        written(self.problem, self.counterexample)
    }

    /// What it gives in place of the answer. For a Safe Walk without a health, that is the least
    /// health at which it says true.
    pub fn answer(self, puzzle: &Puzzle) -> Result<Answer, JudgeError> {
        require_usual(puzzle, self.problem)?;
        Ok(self.variant_answer(puzzle, 0))
    }

    pub(crate) fn variant_answer(self, puzzle: &Puzzle, variant: usize) -> Answer {
        let board = &Board::of(puzzle.grid());
        match (self.approach, puzzle.health()) {
            (Approach::Value(value), _) => puzzle.answer_from(value(board, variant)),
            (Approach::Verdict(is_enough), Some(health)) => {
                Answer::Enough(is_enough(board, health, variant))
            }
            (Approach::Verdict(is_enough), None) => {
                (board.least_loss() + 1..).find(|&health| is_enough(board, health, variant)).into()
            }
            (Approach::Count(outright), _) => Answer::count(board.count(outright)),
        }
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FromStr for Mistake {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("mistake", name, &Vec::from_iter(Self::all()), Self::name)
    }
}
