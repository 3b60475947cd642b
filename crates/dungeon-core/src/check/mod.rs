//! Checking someone's solution: find a case that it fails, shrink the case, and name the mistake.

mod aimed;
mod cases;
mod diagnosis;
mod limits;
mod report;
mod shrink;
mod timeout;

pub use report::{Failure, Reply, Report, Slowness};

use self::limits::Limits;
use crate::mistakes::{require_usual, solved};
use crate::{Cell, Change, Grid, JudgeError, Problem, Puzzle, PuzzleError, Random, Rules};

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
    cases: Option<usize>,
    max_side: Option<usize>,
    puzzles: Option<Vec<Puzzle>>,
    rules: Vec<Change>,
    is_costly: bool,
    goes_to_the_end: bool,
}

impl Check {
    /// 3,000 cases, up to the judge's largest.
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            cases: None,
            max_side: None,
            puzzles: None,
            rules: Vec::new(),
            is_costly: false,
            goes_to_the_end: false,
        }
    }

    /// The most cases to run before a pass.
    #[must_use]
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// The most rows and columns of a case.
    #[must_use]
    pub fn max_side(self, max_side: usize) -> Self {
        Self { max_side: Some(max_side.max(1)), ..self }
    }

    /// Runs those of these puzzles that are of its problem, and no others: nothing is shrunk.
    pub fn only(self, puzzles: Vec<Puzzle>) -> Result<Self, JudgeError> {
        let problem = self.problem;
        let mut cases = Vec::new();
        for puzzle in puzzles.into_iter().filter(|puzzle| puzzle.problem() == problem) {
            require_usual(&puzzle, problem)?;
            match (problem.takes_health(), puzzle.health()) {
                (true, None) => return Err(JudgeError::NoHealth),
                (false, Some(_)) => return Err(JudgeError::OtherRule { key: "health" }),
                _ => cases.push(solved(puzzle)),
            }
        }
        if cases.is_empty() {
            return Err(JudgeError::NoPuzzles { problem });
        }
        Ok(Self { puzzles: Some(cases), ..self })
    }

    /// Runs just these, under any rules, each against its own expected answer.
    #[must_use]
    pub fn against(self, puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles: Some(puzzles), ..self }
    }

    /// Draws and shrinks the cases under these rules, and prefers those whose answer they change.
    pub fn variant(self, rules: Vec<Change>) -> Result<Self, PuzzleError> {
        let side = self.problem.description().judge.side;
        let largest = Grid::new(side, side, Cell::ZERO).expect("a judge's grid is small");
        Puzzle::new(largest, Rules::new(self.problem))?.changed(&rules)?;
        Ok(Self { rules, ..self })
    }

    /// For a candidate that starts anew for each case: 300 cases by default, and less shrinking.
    #[must_use]
    pub fn costly(self) -> Self {
        Self { is_costly: true, ..self }
    }

    /// Goes on after the first failure, to count the [passes](Report::passes).
    #[must_use]
    pub fn to_the_end(self) -> Self {
        Self { goes_to_the_end: true, ..self }
    }

    /// Runs the check. An error from the candidate, such as an interruption, ends it.
    pub fn run<E>(
        &self,
        seed: u64,
        mut candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        let limits =
            Limits { rules: self.rules.clone(), ..Limits::of(self.problem, self.max_side) };
        let mut random = Random::new(seed);
        let count = self.cases.unwrap_or(if self.is_costly { 300 } else { 3000 });
        let cases = |random: &mut Random| -> Box<dyn Iterator<Item = Puzzle>> {
            match &self.puzzles {
                Some(puzzles) => Box::new(puzzles.iter().cloned()),
                None => Box::new(cases::cases(&limits, count, random)),
            }
        };
        let mut report = Report::new(self.problem);
        report.misses_variant = !self.rules.is_empty() && self.puzzles.is_none();
        for case in cases(&mut random) {
            report.cases += 1;
            report.misses_variant = report.misses_variant && !cases::is_telling(&case);
            let reply = candidate(&case, Start::Running)?;
            if reply.is_right(&case) {
                report.note_pass(&case);
                continue;
            } else if report.failure.is_some() {
                continue;
            }
            let mut failure = diagnosis::confirm(case, reply, &mut candidate)?;
            let (random, candidate) = (&mut random, &mut candidate);
            let before = |passes| cases(&mut Random::new(seed)).take(passes);
            match (failure.is_repeatable, failure.reply == Reply::TimedOut) {
                (false, false) => diagnosis::find_earlier(
                    &mut failure,
                    &Vec::from_iter(before(report.passes())),
                    candidate,
                )?,
                (false, true)
                    if !timeout::comes_again(
                        &failure.case,
                        before(report.passes()),
                        candidate,
                    )? =>
                {
                    report.note_pass(&failure.case);
                    continue;
                }
                (true, false) if self.puzzles.is_none() => diagnosis::investigate(
                    &mut failure,
                    self.is_costly,
                    &limits,
                    random,
                    candidate,
                )?,
                (true, true) if self.puzzles.is_none() => {
                    timeout::investigate(&mut failure, &limits, random, candidate)?
                }
                _ => {}
            }
            report.failure = Some(failure);
            if !self.goes_to_the_end {
                break;
            }
        }
        Ok(report)
    }
}
