//! Turns a file as it was typed into LeetCode into a program that can be run. Each language has a
//! harness, which reads the cases and calls the solution.

mod cpp;
mod definitions;
mod java;
mod javascript;
mod notebook;
mod python;
mod rust;
mod workshop;

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use dungeon_core::{Interrupt, Problem};
use regex_lite::Regex;

use self::definitions::{Definition, Token};
use self::workshop::Workshop;
use super::options::Plan;
use super::runner::Protocol;
use super::sandbox::Sandbox;
use super::{CheckError, CheckOptions, SolutionFile};
use crate::host::disk::{Draft, read_text, resolved};

const LANGUAGES: &[Language] =
    &[python::LANGUAGE, cpp::LANGUAGE, java::LANGUAGE, javascript::LANGUAGE, rust::LANGUAGE];

pub(super) struct Language {
    extensions: &'static [&'static str],
    /// What the user's code is called in the temporary folder, and so in the tools' messages.
    file: &'static str,
    /// A pattern for its comments and literals, in which no name counts.
    not_code: &'static str,
    /// Whether a grid can hold `"#"`.
    takes_walls: bool,
    has_overloads: bool,
    /// Whether a whole program needs a function called `main`.
    needs_main: bool,
    tool: Tool,
    /// A pattern for the run-time errors that an outdated tool can cause.
    old_tool_errors: Option<&'static str>,
    build: fn(&mut Source, &mut Workshop) -> Result<Commands, CheckError>,
    /// Rewrites a crash message in terms of the user's file, with the innermost place first. It is
    /// an error if the crash was caused by something that this machine lacks.
    explain_crash: fn(&Source, &str) -> Result<String, CheckError>,
}

/// A compiler or an interpreter.
#[derive(Clone, Copy)]
struct Tool {
    name: &'static str,
    /// The command that prints its version. It is empty if the version is found in another way.
    version_command: &'static str,
    leetcode_version: &'static str,
}

const C_LIKE: &str = r#"//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#;

/// Whether it is in one of the languages, or a notebook.
pub(super) fn is_code(path: &Path) -> bool {
    of(path).is_some() || notebook::is_one(path)
}

fn of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
}

type Words = Vec<OsString>;

fn words(line: &str) -> Words {
    line.split_whitespace().map(Into::into).collect()
}

/// The text of a pattern's first group, at its first match.
pub(super) fn captured<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    Some(Regex::new(pattern).ok()?.captures(text)?.get(1)?.as_str())
}

/// The error for an import that failed. It advises installing only LeetCode's own modules, since
/// any other name could be a stranger's package.
fn missing_module(
    source: &Source,
    module: &str,
    leetcode_modules: &[&str],
    installer: &str,
) -> CheckError {
    let file = &source.name;
    CheckError::Lacks(if leetcode_modules.contains(&module) {
        format!(
            "{file} needs `{module}`, which LeetCode has; install it, for example with: \
             {installer} {module}"
        )
    } else {
        format!(
            "{file} needs `{module}`, which is neither beside it nor among LeetCode's \
             libraries; if it is the author's own, put it beside the file"
        )
    })
}

/// The ways to run a solution.
#[derive(Default)]
pub(super) struct Commands {
    pub(super) run: Words,
    /// Built with the address and undefined-behaviour sanitizers.
    pub(super) sanitized: Option<Words>,
    /// Instrumented to report the tables that it fills.
    pub(super) traced: Option<Words>,
    /// With the `/` of Python 2, for a file that may have been written for it.
    pub(super) with_floor_division: Option<Words>,
}

pub(super) struct Built {
    pub(super) commands: Commands,
    pub(super) protocol: Protocol,
    pub(super) sandbox: Option<Sandbox>,
    /// Removed when this is dropped.
    folder: Draft,
    /// The file's name in the temporary folder, and the name that the user gave it.
    names: (&'static str, String),
}

impl Built {
    /// A tool's message, pointing at the user's own file.
    pub(super) fn renamed(&self, message: &str) -> String {
        let mut message = message.trim().replace("file://", "");
        let home = self.sandbox.as_ref().map(Sandbox::home);
        for folder in [self.folder.path()].into_iter().chain(home) {
            for folder in [folder.canonicalize().unwrap_or(folder.to_owned()), folder.to_owned()] {
                message = message.replace(&folder.join("").display().to_string(), "");
            }
        }
        message.replace(self.names.0, &self.names.1)
    }
}

pub(super) struct Source {
    pub(super) name: String,
    /// Where its own headers and modules are.
    folder: PathBuf,
    code: String,
    /// The bytes of `code` in each cell of a notebook. Any other file has no cells.
    cells: Vec<Range<usize>>,
    language: &'static Language,
    /// The function to call, or `None` for a whole program.
    function: Option<Definition>,
    pub(super) problem: Problem,
    takes_health: bool,
    /// The minor version of the Python 3 that runs it, if one does.
    python_3: Option<u32>,
    pub(super) notes: Vec<String>,
}

impl Source {
    pub(super) fn read(
        SolutionFile { path, name }: &SolutionFile,
        options: &CheckOptions,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, CheckError> {
        let name = name.clone();
        let text = read_text(path, interrupt)?.text;
        let (language, code, cells) = if notebook::is_one(path) {
            let notebook =
                notebook::read(&text).ok_or_else(|| CheckError::Notebook { file: name.clone() })?;
            (&python::LANGUAGE, notebook.code, notebook.cells)
        } else {
            let language = of(path).ok_or_else(|| CheckError::Language { file: name.clone() })?;
            (language, text, Vec::new())
        };
        let folder =
            std::path::absolute(resolved(path))?.parent().map(Path::to_owned).unwrap_or_default();
        let problem = options.problem_or(Problem::default(), interrupt);
        let mut source = Self {
            name,
            folder,
            code,
            cells,
            language,
            function: None,
            problem,
            takes_health: false,
            python_3: None,
            notes: Vec::new(),
        };
        if !options.is_whole {
            source.choose_function(options)?;
        }
        Ok(source)
    }

    /// Compiles it once, in a temporary folder.
    pub(super) fn build(
        &mut self,
        plan: &Plan,
        mut sandbox: Option<Sandbox>,
        interrupt: &dyn Interrupt,
    ) -> Result<Built, CheckError> {
        self.takes_health = plan.takes_health;
        if plan.has_walls && self.function.is_some() && !self.language.takes_walls {
            return Err(CheckError::Walls);
        }
        let protocol = if self.function.is_some() { Protocol::Harness } else { Protocol::Whole };
        let names = (self.language.file, self.name.clone());
        let folder = Draft::folder()?;
        fs::write(folder.path().join(self.language.file), format!("{}\n", self.code))?;
        if let Some(sandbox) = &mut sandbox {
            sandbox.allow_writing(folder.path());
        }
        let mut shop = Workshop { folder: folder.path(), sandbox, interrupt };
        let commands = (self.language.build)(self, &mut shop);
        let sandbox = shop.sandbox;
        let built = Built { commands: Commands::default(), protocol, sandbox, folder, names };
        match commands {
            Ok(commands) => Ok(Built { commands, ..built }),
            Err(CheckError::Compile { output, .. }) => {
                let output = built.renamed(&output)
                    + &*self.older_tool(&built, interrupt).unwrap_or_default();
                Err(CheckError::Compile { file: self.name.clone(), output })
            }
            Err(other) => Err(other),
        }
    }

    /// A line to follow an error that may be the machine's fault, as when a name is missing.
    pub(super) fn excuse(
        &self,
        error: &str,
        built: &Built,
        interrupt: &dyn Interrupt,
    ) -> Option<String> {
        captured(self.language.old_tool_errors?, error)
            .and_then(|_| self.older_tool(built, interrupt))
    }

    fn older_tool(&self, built: &Built, interrupt: &dyn Interrupt) -> Option<String> {
        let Tool { name, version_command, leetcode_version } = self.language.tool;
        let said = match self.python_3 {
            Some(minor) => format!("3.{minor}"),
            None if version_command.is_empty() => return None,
            None => Workshop { folder: built.folder.path(), sandbox: None, interrupt }
                .probe(&words(version_command))
                .ok()??,
        };
        let own = captured(r"(\d+(?:\.\d+)*)", &said)?;
        let parts =
            |version: &str| version.split('.').flat_map(str::parse::<u32>).collect::<Vec<_>>();
        (parts(own) < parts(leetcode_version)).then(|| {
            format!(
                "\nThis ran on {name} {own}, and LeetCode has {name} {leetcode_version}. If the \
                 code uses something newer than {own}, install that, and check again."
            )
        })
    }

    pub(super) fn explain_crash(&self, message: &str) -> Result<String, CheckError> {
        (self.language.explain_crash)(self, message)
    }

    pub(super) fn line(&self, number: usize) -> Option<String> {
        Some(self.code.lines().nth(number.checked_sub(1)?)?.trim().chars().take(200).collect())
    }

    pub(super) fn has_memo(&self) -> bool {
        let is_memo = |token: &Token| {
            ["memo", "cache", "dp"].iter().any(|word| token.text.to_lowercase().contains(word))
        };
        self.tokens().iter().any(is_memo)
    }

    /// Whether it loads the module or the file with this stem.
    pub(super) fn imports(&self, stem: &str) -> bool {
        let stem = regex_lite::escape(stem);
        let pattern = format!(r#"\b(from|import|include|mod|require)\b[\s("'./]*{stem}\b"#);
        captured(&pattern, &self.code).is_some()
    }

    /// Whether it cannot be a whole program, for want of a `main`.
    pub(super) fn lacks_main(&self) -> bool {
        self.language.needs_main && self.tokens().iter().all(|token| token.text != "main")
    }

    /// For a harness that finds the function at run time: its class, its name and its number of
    /// parameters.
    fn arguments(&self) -> Words {
        let arity = if self.takes_health { "2" } else { "1" };
        let of = |function: &Definition| {
            [function.class.as_deref().unwrap_or("-"), &function.name, arity].map(Into::into)
        };
        self.function.iter().flat_map(of).collect()
    }
}
