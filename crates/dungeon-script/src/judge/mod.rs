//! Running someone's solution, as a file typed into a judge or as any command.

mod candidate;
mod error;
mod group;
mod languages;
mod options;
mod process;

use std::path::Path;
use std::time::Duration;

use dungeon_core::{Problem, Report};
pub(crate) use error::CheckError;
pub(crate) use options::{CheckOptions, Puzzles};

use self::candidate::Candidate;
use crate::runtime::runtime;

/// A report, with what is needed to repeat and explain it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checked {
    pub(crate) report: Report,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
}

pub(crate) fn check_file(path: &Path, options: &CheckOptions) -> Result<Checked, CheckError> {
    let source = languages::Source::read(path, options.problem)?;
    check(source.problem, options, || source.prepare(runtime().guard()))
}

pub(crate) fn check_command(
    words: Vec<String>,
    options: &CheckOptions,
) -> Result<Checked, CheckError> {
    check(options.problem_or(Problem::Dungeon), options, || Candidate::command(words))
}

fn check(
    problem: Problem,
    options: &CheckOptions,
    prepare: impl FnOnce() -> Result<Candidate, CheckError>,
) -> Result<Checked, CheckError> {
    let (plan, runtime) = (options.plan(problem)?, runtime());
    let mut candidate = prepare()?;
    options.carry_out(&plan, |case, start| {
        candidate.ask(case, start, options.timeout, runtime.guard())
    })
}
