//! The wrong approaches that people take, one to a file.

mod board;
mod suite;

use std::str::FromStr;

pub(crate) use suite::known_cases;

use self::board::{At, Board};
use crate::spelling::choose;
use crate::{Answer, Never, Problem, Puzzle, Reader, Rule, UnknownName};

/// Declares each mistake's module, and lists them all.
macro_rules! catalogue {
    ($($folder:ident: $($name:ident),*;)*) => {
        $(mod $folder { $(pub(super) mod $name;)* })*
        const CATALOGUE: &[Mistake] = &[$($($folder::$name::MISTAKE),*),*];
    };
}

catalogue! {
    dungeon: greedy, forward_best_health, forward_least_need, no_clamp, adds_cell, worse_neighbor, best_sum, ignores_potions, allows_zero;
    safe_walk: right_down_only, visits_once, free_start, free_goal, walk_allows_zero, unsafe_as_wall;
    min_path_sum: greedy_sum, skips_start, zero_border, worse_sum;
    unique_paths: misses_blocked_start, misses_first_row, misses_blocked_goal;
}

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

/// A puzzle that a judge would not set, so that neither a mistake nor a solution can be run on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum JudgeError {
    #[error("this is about {wanted}, but the puzzle's problem is {found}")]
    OtherProblem { wanted: Problem, found: Problem },
    #[error("a judge's puzzle has the usual rules, but this one sets `{key}`")]
    OtherRule { key: &'static str },
    #[error("a judge's puzzle has no walls")]
    Walls,
    #[error("a judge's Safe Walk has a health, but this one has none")]
    NoHealth,
    #[error("none of the puzzles is a {problem}")]
    NoPuzzles { problem: Problem },
}

impl Mistake {
    /// Every mistake, by problem.
    pub const ALL: &[Self] = CATALOGUE;

    /// The mistakes in one problem.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |mistake| mistake.problem == problem)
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
        choose("mistake", name, Self::ALL, Self::name)
    }
}

/// Checks that a puzzle has no walls, and no rule but a health.
pub(crate) fn require_usual(puzzle: &Puzzle, wanted: Problem) -> Result<(), JudgeError> {
    match puzzle.rules().settings().find(|rule| !matches!(rule, Rule::Health(_))) {
        _ if puzzle.problem() != wanted => {
            Err(JudgeError::OtherProblem { wanted, found: puzzle.problem() })
        }
        Some(rule) => Err(JudgeError::OtherRule { key: rule.to_json().0 }),
        None if puzzle.grid().positions(|cell| cell.is_wall()).next().is_some() => {
            Err(JudgeError::Walls)
        }
        None => Ok(()),
    }
}

/// A puzzle with its right answer as the expected one. Its rules are the usual ones.
pub(crate) fn solved(puzzle: Puzzle) -> Puzzle {
    let answer = puzzle.answer(&Never).ok();
    puzzle.expecting(answer)
}

/// One of the puzzles that are written out in this crate.
pub(crate) fn written(problem: Problem, text: &str) -> Puzzle {
    let reading = Reader::default().rules([Rule::Problem(problem)]).read(text, &Never);
    solved(reading.expect("the tests read every written puzzle").into_puzzles().remove(0))
}
