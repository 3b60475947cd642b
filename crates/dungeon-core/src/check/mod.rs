//! Checking someone's solution: find a case that it fails, shrink the case, and name the mistake.

mod aimed;
mod cases;
mod limits;
mod naming;
mod report;
mod shrink;

pub use report::{Failure, Reply, Report};

use self::limits::Limits;
use crate::mistakes::{require_usual, solved};
use crate::{JudgeError, Problem, Puzzle, Random};

/// After a wrong answer, so many more small cases are run, to name it and to find smaller ones.
const SURVEY: usize = 1500;
const SURVEY_CELLS: usize = 36;
const MOST_SHRINKS: usize = 8;

/// Whether a candidate may remember the cases before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// It goes on as it is.
    Running,
    /// It must begin anew, as in a fresh process.
    Fresh,
}

/// A plan for testing a candidate against the solvers.
///
/// ```
/// use std::convert::Infallible;
///
/// use dungeon_core::{Check, Problem, Reply};
///
/// let always_one = |_: &_, _| Ok::<_, Infallible>(Reply::Gave(1.into()));
/// let report = Check::new(Problem::Dungeon).run(1, always_one)?;
/// assert_eq!(report.failure().unwrap().counterexample().grid().json().to_string(), "[[-1]]");
/// # Ok::<(), Infallible>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    problem: Problem,
    cases: usize,
    max_side: Option<usize>,
    puzzles: Option<Vec<Puzzle>>,
}

impl Check {
    /// 3,000 cases, up to the judge's largest.
    pub fn new(problem: Problem) -> Self {
        Self { problem, cases: 3000, max_side: None, puzzles: None }
    }

    /// The most cases to run before a pass.
    #[must_use]
    pub fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// The most rows and columns of a case.
    #[must_use]
    pub fn max_side(self, max_side: usize) -> Self {
        Self { max_side: Some(max_side.max(1)), ..self }
    }

    /// Runs those of these puzzles that are of its problem, and no others: nothing is shrunk.
    pub fn only(self, puzzles: Vec<Puzzle>) -> Result<Self, JudgeError> {
        let problem = self.problem;
        let checked =
            |puzzle: Puzzle| match (require_usual(&puzzle, problem)?, puzzle.health(), problem) {
                ((), None, Problem::SafeWalk) => Err(JudgeError::NoHealth),
                ((), Some(_), Problem::Dungeon) => Err(JudgeError::OtherRule { key: "health" }),
                _ => Ok(solved(puzzle)),
            };
        let puzzles: Vec<_> = puzzles
            .into_iter()
            .filter(|puzzle| puzzle.problem() == problem)
            .map(checked)
            .collect::<Result<_, _>>()?;
        if puzzles.is_empty() {
            Err(JudgeError::NoPuzzles { problem })
        } else {
            Ok(Self { puzzles: Some(puzzles), ..self })
        }
    }

    /// Runs the check. An error from the candidate, such as an interruption, ends it.
    pub fn run<E>(
        &self,
        seed: u64,
        mut candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        let (limits, mut random) = (Limits::of(self.problem, self.max_side), Random::new(seed));
        let cases: Box<dyn Iterator<Item = Puzzle>> = match &self.puzzles {
            Some(puzzles) => Box::new(puzzles.clone().into_iter()),
            None => Box::new(cases::cases(&limits, self.cases, &mut random)),
        };
        let mut report =
            Report { problem: self.problem, cases: 0, largest_passed: None, failure: None };
        for case in cases {
            report.cases += 1;
            let reply = candidate(&case, Start::Running)?;
            if reply.is_right(&case) {
                let sizes = report
                    .largest_passed
                    .into_iter()
                    .chain([(case.grid().rows(), case.grid().cols())]);
                report.largest_passed = sizes.max_by_key(|(rows, cols)| rows * cols);
                continue;
            }
            let alone = candidate(&case, Start::Fresh)?;
            let is_repeatable = !alone.is_right(&case);
            let failure = Failure {
                case,
                reply: if is_repeatable { alone } else { reply },
                is_repeatable,
                mistake: None,
            };
            // Each further try at a timeout would cost the whole wait.
            let can_shrink =
                is_repeatable && self.puzzles.is_none() && failure.reply != Reply::TimedOut;
            report.failure = Some(if can_shrink {
                investigate(failure, &limits, &mut random, candidate)?
            } else {
                failure
            });
            break;
        }
        Ok(report)
    }
}

fn investigate<E>(
    mut failure: Failure,
    limits: &Limits,
    random: &mut Random,
    mut candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<Failure, E> {
    let kind = failure.reply.kind();
    let mut answers = Vec::new();
    let survey = cases::cases(limits, SURVEY, random)
        .filter(|case| case.grid().cells().len() <= SURVEY_CELLS);
    for case in survey.take_while(|_| kind == "wrong") {
        match candidate(&case, Start::Running)? {
            reply @ Reply::Gave(_) => answers.push((case, reply.answer())),
            _ => break,
        }
    }
    failure.mistake = naming::name(limits.problem, &answers);

    let others = answers
        .into_iter()
        .filter(|(case, got)| case.expected() != got.as_ref())
        .map(|(case, _)| case);
    let mut failing: Vec<_> = others.chain([failure.case.clone()]).collect();
    failing.sort_by_cached_key(shrink::size);
    for case in failing.into_iter().take(MOST_SHRINKS) {
        let small = shrink::shrink(case, limits, |case| {
            let reply = candidate(case, Start::Running)?;
            Ok((reply != Reply::TimedOut).then(|| reply.kind() == kind && !reply.is_right(case)))
        })?;
        if shrink::size(&small) < shrink::size(&failure.case) {
            let reply = candidate(&small, Start::Fresh)?;
            if reply.kind() == kind && !reply.is_right(&small) {
                (failure.case, failure.reply) = (small, reply);
            }
        }
        // Another start seldom improves on a handful of cells.
        if failure.case.grid().cells().len() <= 8 {
            break;
        }
    }
    Ok(failure)
}
