//! Why a check gave no verdict.

use std::io;

use dungeon_core::{Interrupted, PuzzleError, SolveError};

use crate::experiments::table::TableError;
use crate::host::disk::FileError;
use crate::host::options::OptionError;
use crate::host::reason;

/// Why a check gave no verdict.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error(
        "cannot tell the language of {file}: the file extension must be .py, .cpp, .java, .js or \
         .rs; for another language, give a command after --"
    )]
    Language { file: String },
    #[error("{file} has no function called {}; name another with --function, or check a whole \
         program with --stdin", names.join(" or "))]
    NoFunction { file: String, names: Vec<String> },
    #[error("{0}")]
    Lacks(String),
    #[error("{file} is not a valid Jupyter notebook")]
    Notebook { file: String },
    #[error("{0} is not a folder; if it is an archive, unpack it first")]
    NotAFolder(String),
    #[error("{0} exists already, and --out never replaces a file; choose another folder")]
    WouldReplace(String),
    #[error("cannot copy this student's files: {}", reason(.0))]
    Copy(io::Error),
    #[error(
        "there is no verdict on {file}: it passes only if / rounds down, as it does in Python \
         2. If it is Python 2, begin it with #!/usr/bin/env python2; in Python 3, write // \
         instead"
    )]
    PythonVersion { file: String },
    #[error("the option `{0}` is for a solution in a file")]
    OnlyForFiles(&'static str),
    #[error("the option `function` does not apply to a whole program")]
    FunctionOfProgram,
    #[error("none of the puzzles is a {0}")]
    NoPuzzles(dungeon_core::Problem),
    #[error(
        "some of the puzzles have a health and some have none, so no one function can take them all"
    )]
    MixedHealth,
    #[error(
        "the puzzles have walls, which cannot be passed in this language's grid of numbers; check \
         a whole program with --stdin, which reads them as #"
    )]
    Walls,
    #[error("there is no solution to check")]
    NoFiles,
    #[error("{file} solves several problems; say which with --problem, or the option `problem`")]
    SeveralProblems { file: String },
    #[error(
        "`{tool}` is needed for this, but it is not on the PATH; install it{}",
        source_of(tool)
    )]
    MissingTool { tool: String },
    #[error("cannot run `{tool}`: {}", reason(cause))]
    Start { tool: String, cause: io::Error },
    #[error("{file} does not compile:\n{output}")]
    Compile { file: String, output: String },
    #[error("the solution failed before its first case:\n{output}")]
    Load { output: String },
    #[error(
        "the command printed several answers for one case; send debugging lines \
         to standard error"
    )]
    SeveralAnswers,
    #[error("the command is empty")]
    EmptyCommand,
    #[error("`max_size` leaves no case that LeetCode allows")]
    NoCases,
    #[error("cannot use a temporary folder: {}", reason(.0))]
    Scratch(#[from] io::Error),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("a puzzle cannot be solved: {0}")]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

fn source_of(tool: &str) -> &'static str {
    match tool {
        "java" | "javac" => " with a JDK, version 8 or later",
        "node" => " with Node.js",
        "rustc" => " with rustup",
        _ => "",
    }
}
