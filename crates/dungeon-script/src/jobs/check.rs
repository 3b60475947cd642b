use std::path::PathBuf;

use crate::Error;
use crate::judge::{self, CheckError, CheckOptions, Checked};
use crate::render::{json, text};
use crate::request::Options;
use crate::runtime::Host;

/// A solution to check, for [`Session::check`](crate::Session::check).
#[derive(Clone, Debug)]
#[must_use]
pub struct CheckJob {
    subject: Subject,
    options: Options,
    json: bool,
}

#[derive(Clone, Debug)]
enum Subject {
    File(PathBuf),
    Command(Vec<String>),
}

impl CheckJob {
    /// A file as it was typed into the judge.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(Subject::File(path.into()))
    }

    /// A program, with its arguments, that answers a line of JSON with a line.
    pub fn command(words: Vec<String>) -> Self {
        Self::of(Subject::Command(words))
    }

    fn of(subject: Subject) -> Self {
        Self { subject, options: Options::default(), json: false }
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
    pub(crate) fn run(&self, host: &Host) -> Result<bool, Error> {
        let checked = self.check().map_err(Error::refused)?;
        let shown = if self.json {
            json::report(&checked).to_string()
        } else {
            text::report(&checked, host.style())
        };
        host.print(&shown).map_err(Error::refused)?;
        Ok(checked.report.failure().is_none())
    }

    fn check(&self) -> Result<Checked, CheckError> {
        let options = CheckOptions::parse(&self.options)?;
        match &self.subject {
            Subject::File(path) => judge::check_file(path, &options),
            Subject::Command(words) => judge::check_command(words.clone(), &options),
        }
    }
}
