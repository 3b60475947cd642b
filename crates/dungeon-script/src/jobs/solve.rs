use std::path::{Path, PathBuf};

use dungeon_core::{Answer, Puzzle};
use serde_json::Value;

use crate::render::{json, page, text};
use crate::request::{Options, Overrides};
use crate::runtime::Host;
use crate::{Error, files};

/// What to print for each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveOutput {
    /// The answer, with the route drawn.
    #[default]
    Drawing,
    /// The answer alone, on a line.
    Answer,
    /// A JSON object on a line.
    Json,
    /// A walkthrough.
    Trace,
}

/// How to solve the puzzles in a file. Start from the default, and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveJob {
    /// Rules that override the file's, and its `format`, by the keys that scripts use.
    pub options: Options,
    /// What to print.
    pub output: SolveOutput,
    /// Where to save a page that explains the file's one puzzle.
    pub html: Option<PathBuf>,
    /// Whether the file is one of several, and so is named in the output.
    pub is_one_of_several: bool,
}

impl SolveJob {
    /// Returns whether every answer was as the file expected.
    pub(crate) fn run(&self, path: &Path, host: &Host) -> Result<bool, Error> {
        // An input has limits of its own; the default for memory is about scripts.
        if host.settings.max_memory.is_none() {
            host.guard.lift_memory_limit();
        }
        let overrides = Overrides::parse(&self.options).map_err(Error::refused)?;
        let reading = files::load(path, overrides.reader(), &host.guard).map_err(Error::refused)?;
        let file =
            if path == "-" { files::STDIN_NAME.to_owned() } else { path.display().to_string() };
        for note in reading.notes() {
            host.console.note(&format!("{file}: {note}"));
        }
        let entries = reading.entries();
        if self.html.is_some() && (entries.len() > 1 || self.is_one_of_several) {
            return Err(Error::refused("a page explains one puzzle, but the input holds several"));
        }

        let is_headed = matches!(self.output, SolveOutput::Drawing | SolveOutput::Trace)
            && (entries.len() > 1 || self.is_one_of_several);
        let (mut expected_count, mut agreed) = (0, 0);
        for entry in entries {
            let place = format!("{file}, line {}", entry.line());
            let (answer, shown) = self
                .solve(entry.puzzle(), &file, host)
                .map_err(|cause| Error::refused(format!("{place}: {cause}")))?;
            let shown = if is_headed { format!("{place}\n{shown}\n") } else { shown };
            host.print(&shown).map_err(Error::refused)?;
            if let Some(expected) = entry.puzzle().expected() {
                expected_count += 1;
                agreed += usize::from(*expected == answer);
                if *expected != answer {
                    host.console.note(&format!(
                        "{place}: the answer is {answer}, but the input expects {expected}"
                    ));
                }
            }
        }
        if is_headed && expected_count > 1 {
            host.console
                .note(&format!("{file}: {agreed} of {expected_count} answers are as expected"));
        }
        Ok(agreed == expected_count)
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        file: &str,
        host: &Host,
    ) -> Result<(Answer, String), Box<dyn std::error::Error>> {
        let guard = &host.guard;
        if let Some(path) = &self.html {
            files::save(path, page::trace(&puzzle.trace(guard)?)?, guard)?;
        }
        if self.output == SolveOutput::Trace {
            let trace = puzzle.trace(guard)?;
            return Ok((trace.solution().answer().clone(), text::trace(&trace, host.style())));
        }
        let solution = puzzle.solve(guard)?;
        let shown = match (self.output, solution.answer()) {
            (SolveOutput::Answer, Answer::NoRoute) => Value::Null.to_string(),
            (SolveOutput::Answer, answer) => answer.to_string(),
            (SolveOutput::Json, _) => {
                let mut object = json::solution(&solution, solution.best(guard)?);
                if let Some(expected) = puzzle.expected() {
                    object["expected"] = expected.to_json();
                }
                if self.is_one_of_several {
                    object["file"] = file.into();
                }
                object.to_string()
            }
            _ => text::solution(&solution, solution.best(guard)?, host.style()),
        };
        Ok((solution.answer().clone(), shown))
    }
}
