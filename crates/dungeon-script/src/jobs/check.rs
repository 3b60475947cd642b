use std::path::PathBuf;

use crate::Error;
use crate::judge::{self, CheckOptions};
use crate::render::{json, text};
use crate::request::Options;
use crate::runtime::Host;

/// A solution to check. Start from the default, and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckJob {
    /// A file as it was typed into the judge. Without one, the command is checked.
    pub file: Option<PathBuf>,
    /// A program, with its arguments, that answers a line of JSON with a line.
    pub command: Vec<String>,
    /// The options of `check`, by the keys that scripts use.
    pub options: Options,
    /// Whether to print the report as JSON.
    pub json: bool,
}

impl CheckJob {
    /// Returns whether it passed.
    pub(crate) fn run(&self, host: &Host) -> Result<bool, Error> {
        let options = CheckOptions::parse(&self.options).map_err(Error::refused)?;
        let checked = match &self.file {
            Some(path) => judge::check_file(path, &options),
            None => judge::check_command(self.command.clone(), &options),
        };
        let checked = checked.map_err(Error::refused)?;
        let shown = if self.json {
            json::report(&checked).to_string()
        } else {
            text::report(&checked, host.style())
        };
        host.print(&shown).map_err(Error::refused)?;
        Ok(checked.report.failure().is_none())
    }
}
