//! Running someone's solution, as a file typed into a judge or as any command.

mod candidate;
mod group;
mod languages;
mod options;
mod process;

use std::io;
use std::path::Path;

pub(crate) use candidate::Candidate;
use dungeon_core::{Interrupted, JudgeError, Problem, Report};
pub(crate) use options::CheckOptions;

use crate::files::{FileError, reason};
use crate::runtime::runtime;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error(
        "cannot tell the language of {file}: a solution ends in .py, .cpp, .java, .js or .rs; run anything else as a command"
    )]
    Language { file: String },
    #[error("{file} has no function called {}", names.join(" or "))]
    NoFunction { file: String, names: Vec<&'static str> },
    #[error("{file} solves several problems; say which with --problem, or the option `problem`")]
    SeveralProblems { file: String },
    #[error("`{tool}` is needed for this, but it is not on the PATH")]
    MissingTool { tool: String },
    #[error("cannot run `{tool}`: {}", reason(cause))]
    Start { tool: String, cause: io::Error },
    #[error("{file} does not compile:\n{output}")]
    Compile { file: String, output: String },
    #[error("the solution failed before its first case:\n{output}")]
    Load { output: String },
    #[error(
        "the command printed several lines that read as answers to one case; send debugging lines to standard error"
    )]
    SeveralAnswers,
    #[error("the command is empty")]
    EmptyCommand,
    #[error("`max_size` leaves no case that the judge allows")]
    NoCases,
    #[error("cannot use a temporary folder: {}", reason(.0))]
    Scratch(#[from] io::Error),
    #[error(transparent)]
    Judge(#[from] JudgeError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// A report, with what is needed to repeat and explain it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checked {
    pub(crate) report: Report,
    pub(crate) seed: u64,
    pub(crate) timeout: std::time::Duration,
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
    })?
}
