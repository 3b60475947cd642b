//! The outcome of a check.

use serde_json::Value;

use super::cases::usual;
use crate::{Answer, Mistake, Never, Problem, Puzzle};

/// What a candidate did with one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// It gave this, whatever it is.
    Gave(Value),
    /// It failed, with this message.
    Crashed(String),
    /// It took too long.
    TimedOut,
}

impl Reply {
    pub(super) fn answer(&self) -> Option<Answer> {
        if let Self::Gave(value) = self { Answer::from_json(value) } else { None }
    }

    /// Whether this is the answer that the case expects.
    ///
    /// Where there is no route, −1 says so too, since a typed function has no null.
    pub fn is_right(&self, case: &Puzzle) -> bool {
        match (self.answer(), case.expected()) {
            (Some(Answer::Number(-1)), Some(Answer::NoRoute)) => true,
            (answer, expected) => answer.as_ref() == expected,
        }
    }

    /// `"wrong"`, `"crash"` or `"timeout"`: the kind of failure that this is, if it is one.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Gave(_) => "wrong",
            Self::Crashed(_) => "crash",
            Self::TimedOut => "timeout",
        }
    }
}

/// How a [`Check`](super::Check) went.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    problem: Problem,
    pub(super) cases: usize,
    passes: usize,
    pub(super) misses_variant: bool,
    largest_passed: Option<(usize, usize)>,
    pub(super) failure: Option<Failure>,
}

impl Report {
    pub(super) fn new(problem: Problem) -> Self {
        Self {
            problem,
            cases: 0,
            passes: 0,
            misses_variant: false,
            largest_passed: None,
            failure: None,
        }
    }

    pub(super) fn note_pass(&mut self, case: &Puzzle) {
        self.passes += 1;
        let grid = case.grid();
        if self.largest_passed.is_none_or(|(rows, cols)| rows * cols <= grid.cells().len()) {
            self.largest_passed = Some((grid.rows(), grid.cols()));
        }
    }

    /// The problem that was checked.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// How many cases were run: up to the first that failed, unless it went [to the
    /// end](super::Check::to_the_end).
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// How many of them passed.
    pub fn passes(&self) -> usize {
        self.passes
    }

    /// Whether it has a variant's rules, and yet they changed the answer to none of its cases.
    pub fn misses_variant(&self) -> bool {
        self.misses_variant
    }

    /// The rows and columns of the largest of them that passed.
    pub fn largest_passed(&self) -> Option<(usize, usize)> {
        self.largest_passed
    }

    /// What went wrong, unless every case passed.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}

/// A case that a candidate does not pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub(super) case: Puzzle,
    pub(super) reply: Reply,
    pub(super) is_repeatable: bool,
    pub(super) mistake: Option<Mistake>,
    pub(super) earlier: Vec<Puzzle>,
    pub(super) slowness: Option<Slowness>,
}

/// What a timeout looks like, by the cases on which it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slowness {
    /// Even trying every route would be quick on so few cells.
    Endless,
    /// It comes on any grid of a moderate size.
    Exponential,
    /// It comes only where most cells have the same answer.
    OnFlatGrids,
    /// It comes only on large grids.
    Polynomial,
}

impl Failure {
    /// The case, with the right answer as its expected one.
    pub fn counterexample(&self) -> &Puzzle {
        &self.case
    }

    /// What the candidate did with it.
    pub fn reply(&self) -> &Reply {
        &self.reply
    }

    /// Whether it also fails alone, on a fresh start. If not, it failed only after other cases.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    /// If it is not repeatable, the fewest cases in a row after which it was seen to come again.
    pub fn earlier(&self) -> &[Puzzle] {
        &self.earlier
    }

    /// The kind of a timeout, where the cases were the check's own.
    pub fn slowness(&self) -> Option<Slowness> {
        self.slowness
    }

    /// The known mistake whose answers the candidate's match on many cases.
    pub fn mistake(&self) -> Option<Mistake> {
        self.mistake
    }

    /// Whether the case is a variant's, and the candidate gave the answer under the usual rules.
    pub fn gave_usual_answer(&self) -> bool {
        let usual =
            usual(&self.case).filter(|usual| usual.scalar_rules() != self.case.scalar_rules());
        let answer = usual.and_then(|usual| usual.answer(&Never).ok());
        answer.is_some_and(|answer| self.reply == Reply::Gave(answer.to_json()))
    }
}
