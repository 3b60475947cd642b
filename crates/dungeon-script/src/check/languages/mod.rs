//! Making a program of a file as it was typed into the judge. Each language has a
//! harness beside it.

mod cpp;
mod interpreted;
mod java;
mod rust;

use std::ffi::OsString;
use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use dungeon_core::{Interrupt, Interrupted, Problem, decode};
use regex::Regex;

use super::CheckError;
use super::candidate::{Candidate, Harness};
use super::group::Group;
use crate::files::{Draft, read_text};

const LANGUAGES: &[Language] =
    &[interpreted::PYTHON, cpp::LANGUAGE, java::LANGUAGE, interpreted::JAVASCRIPT, rust::LANGUAGE];

struct Language {
    endings: &'static [&'static str],
    /// What the user's code is called in the temporary folder, and so in the tools' messages.
    file: &'static str,
    /// A pattern for its comments and literals, in which no name counts.
    not_code: &'static str,
    build: fn(&Source, &Path) -> Build,
    /// What to say of a program that has ended, from its last words and its compiler's output.
    crash_wording: fn(&str, &str) -> String,
}

const C_LIKE: &str = r#"//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#;

/// A word or a sign of the user's code.
struct Token<'a> {
    text: &'a str,
    range: Range<usize>,
    /// How many brackets are open once it has been read.
    depth: isize,
}

impl Language {
    fn tokens<'a>(&self, code: &'a str) -> Vec<Token<'a>> {
        let pattern =
            Regex::new(&format!(r"{}|(?<code>\w+|\S)", self.not_code)).expect("it is valid");
        let found = pattern.captures_iter(code).filter_map(|parts| parts.name("code"));
        let token = |depth: &mut isize, found: regex::Match<'a>| {
            let text = found.as_str();
            *depth += isize::from("([{".contains(text)) - isize::from(")]}".contains(text));
            Some(Token { text, range: found.range(), depth: *depth })
        };
        found.scan(0, token).collect()
    }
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
    pub(super) fn read(
        path: &Path,
        wanted: Option<Problem>,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, CheckError> {
        let (file, code) = (path.display().to_string(), read_text(path, interrupt)?);
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) =
            LANGUAGES.iter().find(|language| language.endings.contains(&ending.as_str()))
        else {
            return Err(CheckError::Language { file });
        };
        let tokens = language.tokens(&code);
        let is_defined = |name: &&str| {
            tokens
                .array_windows()
                .any(|[word, next]| word.text == *name && ["(", "=", "<"].contains(&next.text))
        };
        let choices =
            Problem::ALL.iter().filter(|&&problem| wanted.is_none_or(|wanted| wanted == problem));
        let defined = |&problem: &Problem| {
            Some((problem.function_names().into_iter().find(is_defined)?, problem))
        };
        match choices.clone().filter_map(defined).collect::<Vec<_>>()[..] {
            [] => {
                let names = choices.map(|problem| problem.function_names()[0]).collect();
                Err(CheckError::NoFunction { file, names })
            }
            [(function, problem)] => Ok(Self { name: file, code, language, function, problem }),
            _ => Err(CheckError::SeveralProblems { file }),
        }
    }

    /// The arguments for a harness that finds the function at run time.
    fn arguments(&self) -> [OsString; 2] {
        [self.function.into(), if self.problem.takes_health() { "2" } else { "1" }.into()]
    }

    /// Compiles it once, in a temporary folder.
    pub(super) fn prepare(&self, interrupt: &dyn Interrupt) -> Result<Candidate, CheckError> {
        let folder = Draft::folder()?;
        let build = (self.language.build)(self, folder.path());
        for (name, text) in &build.files {
            fs::write(folder.path().join(name), text)?;
        }
        let (is_built, log) = compile(&build.compile, folder.path(), interrupt)?;
        let Language { file: our_name, crash_wording, .. } = *self.language;
        let users_name = self.name.clone();
        if !is_built {
            let output = log.lines().take(30).collect::<Vec<_>>().join("\n");
            return Err(CheckError::Compile {
                output: output.replace(our_name, &users_name),
                file: users_name,
            });
        }
        let harness = Harness { _folder: folder, our_name, users_name, crash_wording, log };
        Ok(Candidate::harnessed(build.run, harness))
    }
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
