use std::path::PathBuf;

use crate::Error;
use crate::check::{CheckOptions, Program};
use crate::host::Host;
use crate::options::Options;
use crate::render::{Style, json, text};

/// A solution to check, for [`Session::check`](crate::Session::check).
#[derive(Clone, Debug)]
#[must_use]
pub struct CheckJob {
    program: Program,
    options: Options,
    json: bool,
}

impl CheckJob {
    /// A file as it was typed into the judge.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(Program::File(path.into()))
    }

    /// A program, with its arguments, that answers a line of JSON with a line.
    pub fn command(words: Vec<String>) -> Self {
        Self::of(Program::Command(words))
    }

    fn of(program: Program) -> Self {
        Self { program, options: Options::default(), json: false }
    }

    /// Sets one of the options that a script's `check` takes, as it is typed on a command line.
    pub fn option(mut self, key: &str, text: &str) -> Self {
        match key {
            // A path is text, even if it looks like a number or a list.
            "puzzles" => self.options.set(key, text),
            _ => self.options.set_typed(key, text),
        }
        self
    }

    /// Whether to print the report as JSON.
    pub fn json(self, json: bool) -> Self {
        Self { json, ..self }
    }

    /// Returns whether it passed.
    pub(crate) fn run(&self, host: &Host, seed: u64) -> Result<bool, Error> {
        let options = CheckOptions::parse(&self.options, &host.guard).map_err(Error::refused)?;
        let checked = self.program.check(&options, seed, &host.guard).map_err(Error::refused)?;
        let shown = if self.json {
            json::report(&checked).to_string()
        } else {
            text::report(&checked, Style::of(&*host.console))
        };
        host.print(&shown).map_err(Error::refused)?;
        Ok(checked.report.failure().is_none())
    }
}
