//! Running someone's solution, as a file typed into a judge or as any command.

mod candidate;
mod group;
mod languages;
mod options;
mod process;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use dungeon_core::{Interrupt, Interrupted, JudgeError, Problem, PuzzleError, Report};
pub(crate) use options::{CheckOptions, Puzzles};

use self::candidate::Candidate;
use crate::files::{FileError, reason};
use crate::options::OptionError;

/// A report, with what is needed to repeat and explain it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checked {
    pub(crate) report: Report,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
}

/// A solution that runs as a program.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    /// As it was typed into the judge.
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
        let (plan, mut candidate) = match self {
            Self::File(path) => {
                let source = languages::Source::read(path, options.problem, interrupt)?;
                (options.plan(source.problem, interrupt)?, source.prepare(interrupt)?)
            }
            Self::Command(words) => {
                let problem = options.problem_or(Problem::default(), interrupt);
                (options.plan(problem, interrupt)?, Candidate::command(words)?)
            }
        };
        options.carry_out(&plan, seed, |case, start| {
            candidate.ask(case, start, options.timeout, interrupt)
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::AtomicBool;

    use dungeon_core::{Never, Reply};

    use super::*;
    use crate::options::Options;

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error(
        "cannot tell the language of {file}: a solution ends in .py, .cpp, .java, .js or .rs; run \
         anything else as a command"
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
        "the command printed several lines that read as answers to one case; send debugging lines \
         to standard error"
    )]
    SeveralAnswers,
    #[error("the command is empty")]
    EmptyCommand,
    #[error("`max_size` leaves no case that the judge allows")]
    NoCases,
    #[error("cannot use a temporary folder: {}", reason(.0))]
    Scratch(#[from] io::Error),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Judge(#[from] JudgeError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
