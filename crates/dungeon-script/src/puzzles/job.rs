//! `dungeon solve` and `dungeon audit`.

use std::path::{Path, PathBuf};

use dungeon_core::{Answer, AuditError, Puzzle, ReadPuzzle, Reading, Solution, SolveError};

use crate::host::disk::{self, FileError};
use crate::host::options::{OptionError, Options, Overrides};
use crate::host::{Host, printable};
use crate::render::picture::DrawError;
use crate::render::{Findings, Style, json, page, text};
use crate::{Error, files};

/// What to print for each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// How to solve the puzzles in a file, for [`Session::solve`](crate::Session::solve).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolveJob {
    options: Options,
    output: SolveOutput,
    page: Option<PathBuf>,
    is_one_of_several: bool,
    audits: bool,
}

#[derive(Debug, thiserror::Error)]
enum JobError {
    #[error("--html explains one puzzle, but the input has several")]
    SeveralForPage,
    #[error("the page would replace the input; give it a name that ends in .html")]
    PageOverInput,
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Draw(#[from] DrawError),
    #[error(transparent)]
    Audit(#[from] AuditError),
}

impl SolveJob {
    /// Sets a rule over the file's own, or its `format`, as it is typed on a command line.
    pub fn option(mut self, key: &str, text: &str) -> Self {
        self.options.set_typed(key, text);
        self
    }

    /// What to print.
    pub fn output(self, output: SolveOutput) -> Self {
        Self { output, ..self }
    }

    /// Whether to print each level's audit, as a report or as JSON, in place of its solution.
    pub fn audit(self, audits: bool) -> Self {
        Self { audits, ..self }
    }

    /// Where to save a page that explains the file's one puzzle.
    pub fn page(self, page: Option<PathBuf>) -> Self {
        Self { page, ..self }
    }

    /// Whether the file is one of several, and so is named in the output.
    pub fn one_of_several(self, is_one_of_several: bool) -> Self {
        Self { is_one_of_several, ..self }
    }

    /// Returns whether every answer was as the file expected.
    pub(crate) fn run(&self, path: &Path, host: &Host) -> Result<bool, Error> {
        // An input has limits of its own; the default for memory is about scripts.
        if host.settings.max_memory.is_none() {
            host.guard.lift_memory_limit();
        }
        let file = disk::name_of(path);
        let reading = self.read(path, host).map_err(Error::refused)?;
        let is_headed = matches!(self.output, SolveOutput::Drawing | SolveOutput::Trace)
            && self.has_several(reading.entries());

        let mut compared = 0;
        let mut agreed = 0;
        for entry in reading.entries() {
            let place = format!("{}, line {}", printable(&file), entry.line());
            let solved = self.solve(entry.puzzle(), &file, host);
            let (answer, shown) =
                solved.map_err(|cause| Error::refused(format!("{place}: {cause}")))?;
            let shown = if is_headed { format!("{place}\n{shown}\n") } else { shown };
            host.print(&shown).map_err(Error::refused)?;

            let Some(expected) = entry.puzzle().expected() else { continue };
            compared += 1;
            if *expected == answer {
                agreed += 1;
            } else {
                let note =
                    format!("{place}: the answer is {answer}, but the input expects {expected}");
                host.note(&note);
            }
        }
        if is_headed && compared > 1 {
            host.note(&format!("{file}: {agreed} of {compared} answers are as expected"));
        }
        Ok(agreed == compared)
    }

    fn has_several(&self, entries: &[ReadPuzzle]) -> bool {
        entries.len() > 1 || self.is_one_of_several
    }

    fn read(&self, path: &Path, host: &Host) -> Result<Reading, JobError> {
        let reading = files::load(path, Overrides::parse(&self.options)?.reader(), &host.guard)?;
        for (_, note) in reading.messages() {
            host.note(&format!("{}: {note}", disk::name_of(path)));
        }
        if self.page.is_some() && self.has_several(reading.entries()) {
            return Err(JobError::SeveralForPage);
        }
        let page = self.page.as_ref().and_then(|page| page.canonicalize().ok());
        if page.is_some() && page == path.canonicalize().ok() {
            return Err(JobError::PageOverInput);
        }
        Ok(reading)
    }

    /// The answer, and what to print.
    fn solve(
        &self,
        puzzle: &Puzzle,
        file: &str,
        host: &Host,
    ) -> Result<(Answer, String), JobError> {
        let guard = &host.guard;
        if let Some(path) = &self.page {
            let page = page::trace(&puzzle.trace(guard)?)?;
            disk::save(path, |out| out.write_all(page.as_bytes()), guard)?;
        }
        if self.output == SolveOutput::Trace {
            let trace = puzzle.trace(guard)?;
            return Ok((
                trace.solution().answer().clone(),
                text::trace(&trace, Style::of(&*host.console)),
            ));
        }
        if self.audits {
            let audit = puzzle.audit(guard)?;
            let findings = Findings::of(&audit, guard)?;
            let shown = match self.output {
                SolveOutput::Json => self.named(json::audit(&findings), file),
                _ => text::audit(&findings, Style::of(&*host.console)),
            };
            return Ok((puzzle.answer(guard)?, shown));
        }
        let solution = puzzle.solve(guard)?;
        let shown = match (self.output, solution.answer()) {
            (SolveOutput::Answer, Answer::NoRoute) => "null".to_owned(),
            (SolveOutput::Answer, answer) => answer.to_string(),
            (SolveOutput::Json, _) => self.json(&solution, file, host)?,
            _ => text::solution(&solution, solution.best(guard)?, Style::of(&*host.console)),
        };
        Ok((solution.answer().clone(), shown))
    }

    fn json(&self, solution: &Solution, file: &str, host: &Host) -> Result<String, SolveError> {
        let mut object = json::solution(solution, solution.best(&host.guard)?);
        if let Some(expected) = solution.puzzle().expected() {
            object["expected"] = expected.to_json();
        }
        Ok(self.named(object, file))
    }

    fn named(&self, mut object: serde_json::Value, file: &str) -> String {
        if self.is_one_of_several {
            object["file"] = file.into();
        }
        object.to_string()
    }
}
