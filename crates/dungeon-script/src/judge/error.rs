use std::io;

use dungeon_core::{Interrupted, JudgeError, PuzzleError};

use crate::files::{FileError, reason};
use crate::request::OptionError;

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
