//! Checking a solution: a file as it was typed into LeetCode, a closure, or any command.
//!
//! The core's `Check` decides which cases to run and what a failure means. This module builds the
//! solution, runs it within its limits, and words the report.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod error;
mod grading;
mod group;
mod job;
mod languages;
mod options;
mod process;
mod report;
mod runner;
mod sandbox;
mod solution;
pub(crate) mod tables;
mod usage;

use std::path::PathBuf;
use std::time::Duration;

use dungeon_core::{Interrupt, Problem, Puzzle, Reply, Report};

use self::runner::{Protocol, Runner};

pub(crate) use error::CheckError;
pub use job::CheckJob;
pub(crate) use options::{CheckOptions, Puzzles};

/// A report, with what is needed to repeat and explain it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checked {
    pub(crate) report: Report,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
    /// Of its slowest case.
    pub(crate) seconds: f64,
    /// What it printed on the counterexample, shortened.
    pub(crate) output: Option<String>,
    /// Where it crashed, or wrote its first wrong cell, and the text there.
    pub(crate) line: Option<usize>,
    pub(crate) source_line: Option<String>,
    pub(crate) table: Option<tables::Finding>,
    /// Whether its code seems to keep results.
    pub(crate) has_memo: bool,
    pub(crate) notes: Vec<String>,
}

impl Checked {
    /// Fills in `output` by running the failing case again. `run` runs some cases in a fresh
    /// process, and returns what the last one printed.
    pub(crate) fn capture_output(
        &mut self,
        run: impl FnOnce(&[Puzzle], Duration) -> Result<String, CheckError>,
    ) -> Result<(), CheckError> {
        let Some(failure) = self.report.failure() else { return Ok(()) };
        // A solution that never ends has printed enough well before its timeout.
        let wait =
            if *failure.reply() == Reply::TimedOut { self.timeout / 8 } else { self.timeout };
        let cases: Vec<_> =
            failure.earlier().iter().chain([failure.counterexample()]).cloned().collect();
        self.output = Some(run(&cases, wait)?);
        Ok(())
    }
}

/// The file of a solution, and what messages call it.
#[derive(Clone, Debug)]
struct SolutionFile {
    path: PathBuf,
    name: String,
}

/// A solution that runs as a program.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    /// As it was typed into LeetCode.
    File(PathBuf),
    Command(Vec<String>),
}

impl Program {
    pub(crate) fn check(
        &self,
        options: &CheckOptions,
        seed: u64,
        interrupt: &dyn Interrupt,
    ) -> Result<Checked, CheckError> {
        let words = match self {
            Self::File(path) => {
                let file = SolutionFile { path: path.clone(), name: path.display().to_string() };
                return solution::check(&file, None, options, seed, interrupt);
            }
            Self::Command(words) if words.is_empty() => return Err(CheckError::EmptyCommand),
            Self::Command(_) if options.function.is_some() => {
                return Err(CheckError::OnlyForFiles("function"));
            }
            Self::Command(words) => words.iter().map(Into::into).collect(),
        };
        let plan = options.plan(options.problem_or(Problem::default(), interrupt), interrupt)?;
        let protocol = if options.is_whole { Protocol::Whole } else { Protocol::Lines };
        let mut runner = Runner::new(words, protocol, None, interrupt);
        let mut checked = options
            .run_check(plan, seed, |case, start| runner.ask(case, start, options.timeout))?;
        checked.seconds = runner.slowest.as_secs_f64();
        checked
            .capture_output(|cases, timeout| runner.capture_output(cases, timeout))
            .map(|()| checked)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::AtomicBool;

    use dungeon_core::Never;

    use super::*;
    use crate::host::options::Options;

    fn check(script: &str, interrupt: &dyn Interrupt) -> Result<Checked, CheckError> {
        let program = Program::Command(["sh", "-c", script].map(str::to_owned).to_vec());
        program.check(&CheckOptions::parse(&Options::default(), interrupt)?, 7, interrupt)
    }

    #[test]
    fn a_command_that_always_says_one_fails_on_the_smallest_trap() {
        let checked = check("while read _; do echo 1; done", &Never).unwrap();
        let failure = checked.report.failure().unwrap();
        assert_eq!(failure.counterexample().grid().json().to_string(), "[[-1]]");
        assert_eq!((failure.reply(), checked.seed), (&Reply::Gave(1.into()), 7));
    }

    #[test]
    fn a_check_ends_when_it_is_interrupted() {
        let result = check("sleep 99", &AtomicBool::new(true));
        assert!(matches!(result, Err(CheckError::Interrupted(_))), "{result:?}");
    }
}
