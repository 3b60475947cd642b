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
use crate::{Cell, Grid, Problem, Puzzle, PuzzleError, Random, Rule, UnusualPuzzle};

/// Whether a candidate may remember the cases before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    rules: Vec<Rule>,
    is_costly: bool,
    goes_to_the_end: bool,
}

impl Check {
    /// 3,000 cases, up to LeetCode's largest.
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

    /// The greatest number of rows and of columns in a case.
    #[must_use]
    pub fn max_side(self, max_side: usize) -> Self {
        Self { max_side: Some(max_side.max(1)), ..self }
    }

    /// Runs those of these puzzles that are of its problem, and no others: nothing is shrunk.
    pub fn only(self, puzzles: Vec<Puzzle>) -> Result<Self, UnusualPuzzle> {
        let problem = self.problem;
        let mut cases = Vec::new();
        for puzzle in puzzles.into_iter().filter(|puzzle| puzzle.problem() == problem) {
            require_usual(&puzzle, problem)?;
            match (problem.takes_health(), puzzle.health()) {
                (true, None) => return Err(UnusualPuzzle::NoHealth),
                (false, Some(_)) => return Err(UnusualPuzzle::OtherRule { key: "health" }),
                _ => cases.push(solved(puzzle)),
            }
        }
        if cases.is_empty() {
            return Err(UnusualPuzzle::NoPuzzles { problem });
        }
        Ok(Self { puzzles: Some(cases), ..self })
    }

    /// Runs just these, under any rules, each against its own expected answer.
    #[must_use]
    pub fn against(self, puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles: Some(puzzles), ..self }
    }

    /// Draws and shrinks the cases under these rules, and prefers those whose answer they change.
    pub fn variant(self, rules: Vec<Rule>) -> Result<Self, PuzzleError> {
        let side = self.problem.description().leetcode.side;
        let largest = Grid::new(side, side, Cell::ZERO).expect("a LeetCode grid is small");
        Puzzle::new(largest, self.problem)?.with(&rules)?;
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

        let mut report = Report::new(self.problem);
        report.misses_variant = !self.rules.is_empty() && self.puzzles.is_none();
        for case in self.all_cases(&limits, &mut random) {
            report.cases += 1;
            report.misses_variant = report.misses_variant && !cases::shows_variant(&case);
            let reply = candidate(&case, Start::Running)?;
            if reply.is_right(&case) {
                report.note_pass(&case);
                continue;
            } else if report.failure.is_some() {
                continue;
            }
            let mut failure = diagnosis::confirm(case, reply, &mut candidate)?;
            let is_timeout = failure.reply == Reply::TimedOut;
            if !failure.is_repeatable {
                // It passes alone, so an earlier case has left some state behind, or else the
                // machine was slow.
                let before = self.all_cases(&limits, &mut Random::new(seed)).take(report.passes());
                if !is_timeout {
                    let before: Vec<Puzzle> = before.collect();
                    diagnosis::find_earlier(&mut failure, &before, &mut candidate)?;
                } else if !timeout::comes_again(&failure.case, before, &mut candidate)? {
                    report.note_pass(&failure.case);
                    continue;
                }
            } else if self.puzzles.is_none() {
                if is_timeout {
                    timeout::investigate(&mut failure, &limits, &mut random, &mut candidate)?;
                } else {
                    diagnosis::investigate(
                        &mut failure,
                        self.is_costly,
                        &limits,
                        &mut random,
                        &mut candidate,
                    )?;
                }
            }
            report.failure = Some(failure);
            if !self.goes_to_the_end {
                break;
            }
        }
        Ok(report)
    }

    /// The puzzles that were given, or else generated cases.
    fn all_cases(
        &self,
        limits: &Limits,
        random: &mut Random,
    ) -> Box<dyn Iterator<Item = Puzzle> + '_> {
        let count = self.cases.unwrap_or(if self.is_costly { 300 } else { 3000 });
        match &self.puzzles {
            Some(puzzles) => Box::new(puzzles.iter().cloned()),
            None => Box::new(cases::cases(limits, count, random)),
        }
    }
}
