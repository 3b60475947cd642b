//! Making a program of a file as it was typed into the judge. Each language has a
//! harness beside it.

mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

pub(super) use cpp::plainer;
use dungeon_core::{Interrupt, Interrupted, Problem, decode};

use super::CheckError;
use super::candidate::{Candidate, Harness};
use super::group::Group;
use crate::files::read_bytes;
use crate::syntax::{Token, code_tokens};

/// The judge's name for each problem's function, and then that name in snake case.
const FUNCTIONS: &[(&str, Problem)] = &[
    ("calculateMinimumHP", Problem::Dungeon),
    ("calculate_minimum_hp", Problem::Dungeon),
    ("findSafeWalk", Problem::SafeWalk),
    ("find_safe_walk", Problem::SafeWalk),
    ("minPathSum", Problem::MinPathSum),
    ("min_path_sum", Problem::MinPathSum),
    ("uniquePathsWithObstacles", Problem::UniquePaths),
    ("unique_paths_with_obstacles", Problem::UniquePaths),
];

const LANGUAGES: &[Language] =
    &[python::LANGUAGE, cpp::LANGUAGE, java::LANGUAGE, javascript::LANGUAGE, rust::LANGUAGE];

struct Language {
    endings: &'static [&'static str],
    /// What the user's code is called in the temporary folder, and so in the tools' messages.
    file: &'static str,
    build: fn(&Source, &Path) -> Build,
}

/// The files to write into the folder, the command that compiles them there, and the one to run.
struct Build {
    files: Vec<(&'static str, String)>,
    compile: Vec<OsString>,
    run: Vec<OsString>,
}

fn words(line: &str) -> Vec<OsString> {
    line.split(' ').map(Into::into).collect()
}

pub(super) struct Source {
    name: String,
    code: String,
    language: &'static Language,
    function: &'static str,
    pub(super) problem: Problem,
}

impl Source {
    pub(super) fn read(path: &Path, wanted: Option<Problem>) -> Result<Self, CheckError> {
        let (file, code) = (path.display().to_string(), decode(read_bytes(path)?));
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) =
            LANGUAGES.iter().find(|language| language.endings.contains(&ending.as_str()))
        else {
            return Err(CheckError::Language { file });
        };
        let choices =
            FUNCTIONS.iter().filter(|&&(_, problem)| wanted.is_none_or(|wanted| wanted == problem));
        let found: Vec<_> = choices.clone().filter(|(name, _)| defines(&code, name)).collect();
        match found[..] {
            [] => {
                let names = choices.step_by(2).map(|&(name, _)| name).collect();
                Err(CheckError::NoFunction { file, names })
            }
            [first, .., last] if first.1 != last.1 => Err(CheckError::SeveralProblems { file }),
            [&(function, problem), ..] => {
                Ok(Self { name: file, code, language, function, problem })
            }
        }
    }

    /// Rhai's scanner is near enough to those of C++, Java and Rust to find a
    /// name outside comments.
    fn tokens(&self) -> Vec<Token<'_>> {
        code_tokens(&self.code).collect()
    }

    /// Whether `Solution` follows one of these keywords.
    fn declares_solution(&self, keywords: &[&str]) -> bool {
        let declares = |[keyword, name]: &[Token<'_>; 2]| {
            keywords.contains(&keyword.text) && name.text == "Solution"
        };
        self.tokens().array_windows().any(declares)
    }

    fn takes_health(&self) -> bool {
        self.problem == Problem::SafeWalk
    }

    /// The arguments for a harness that finds the function at run time.
    fn arguments(&self) -> [OsString; 2] {
        [self.function.into(), if self.takes_health() { "2" } else { "1" }.into()]
    }

    /// Compiles it once, in a temporary folder.
    pub(super) fn prepare(&self, interrupt: &dyn Interrupt) -> Result<Candidate, CheckError> {
        let folder = tempfile::tempdir()?;
        let build = (self.language.build)(self, folder.path());
        for (name, text) in &build.files {
            fs::write(folder.path().join(name), text)?;
        }
        let (is_built, log) = compile(&build.compile, folder.path(), interrupt)?;
        let warnings =
            log.lines().filter(|line| cpp::explains_crash(line)).map(Into::into).collect();
        let harness = Harness {
            _folder: folder,
            our_name: self.language.file,
            users_name: self.name.clone(),
            warnings,
        };
        if !is_built {
            let output = harness.translate(&log).lines().take(30).collect::<Vec<_>>().join("\n");
            return Err(CheckError::Compile { file: self.name.clone(), output });
        }
        Ok(Candidate::harnessed(build.run, harness))
    }
}

/// Whether a function of this name seems to be there, in any of the languages.
fn defines(code: &str, name: &str) -> bool {
    let is_comment = |line: &str| ["#", "//", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    code.lines().filter(|line| !is_comment(line.trim_start())).any(|line| {
        let words: Vec<_> = code_tokens(line).map(|token| token.text).collect();
        words.array_windows().any(|&[word, next]| word == name && ["(", "=", "<"].contains(&next))
    })
}

/// Runs the compiler, if there is one, and returns whether it succeeded and what it said.
fn compile(
    words: &[OsString],
    folder: &Path,
    interrupt: &dyn Interrupt,
) -> Result<(bool, String), CheckError> {
    let Some((tool, arguments)) = words.split_first() else { return Ok((true, String::new())) };
    let log = File::create(folder.join("log"))?;
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let mut compiler = Group::spawn(&mut command)?;
    loop {
        match compiler.child.try_wait()? {
            Some(status) => return Ok((status.success(), decode(fs::read(folder.join("log"))?))),
            None if interrupt.should_stop() => return Err(Interrupted.into()),
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}
