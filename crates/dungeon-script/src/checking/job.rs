use std::path::PathBuf;

use dungeon_core::counted;

use super::class::Class;
use super::grade::verdict;
use super::report::{self, json};
use super::{CheckError, CheckOptions, Grades, Program};
use crate::Error;
use crate::experiments::table::{Datum, Table, aligned, write_json};
use crate::host::options::{Options, Overrides};
use crate::host::{Host, clipped};
use crate::render::Style;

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
    One(Program),
    Many(Vec<PathBuf>),
    Class { folder: PathBuf, out: Option<PathBuf> },
}

impl CheckJob {
    /// Several files, or the solutions in folders, on the same cases. They get a table.
    pub fn files(paths: Vec<PathBuf>) -> Self {
        Self::of(Subject::Many(paths))
    }

    /// A folder with an entry for each student, as Moodle or Canvas exports it. Each gets a row, and
    /// in `out` a report.
    pub fn class(folder: PathBuf, out: Option<PathBuf>) -> Self {
        Self::of(Subject::Class { folder, out })
    }

    /// A file as it was typed into the judge.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(Subject::One(Program::File(path.into())))
    }

    /// A program, with its arguments, that answers a line of JSON with a line.
    pub fn command(words: Vec<String>) -> Self {
        Self::of(Subject::One(Program::Command(words)))
    }

    fn of(subject: Subject) -> Self {
        Self { subject, options: Options::default(), json: false }
    }

    /// Sets one of the options that a script's `check` takes, or a variant's rule, as it is typed on a command line.
    pub fn option(mut self, key: &str, text: &str) -> Self {
        match key {
            // A path or a name is text, even if it looks like a number or a list.
            "puzzles" | "function" => self.options.set(key, text),
            _ if key != "problem" && Overrides::keys().contains(&key) => {
                self.options.set_typed_in("rules", key, text)
            }
            _ => self.options.set_typed(key, text),
        }
        self
    }

    /// Whether to print the report as JSON.
    pub fn json(self, json: bool) -> Self {
        Self { json, ..self }
    }

    /// A single report names its seed, and a table does not.
    pub(crate) fn is_many(&self) -> bool {
        !matches!(self.subject, Subject::One(_))
    }

    /// Returns whether it passed.
    pub(crate) fn run(&self, host: &Host, seed: u64) -> Result<bool, Error> {
        let options = CheckOptions::parse(&self.options, &host.guard).map_err(Error::refused)?;
        let checked = match &self.subject {
            Subject::One(program) => {
                program.check(&options, seed, &host.guard).map_err(Error::refused)?
            }
            Subject::Many(paths) => {
                return self
                    .show(&Grades::of(paths, options, seed, host).map_err(Error::refused)?, host);
            }
            Subject::Class { folder, out } => {
                let class = Class::of(folder, out.as_deref(), options, seed, host)
                    .map_err(Error::refused)?;
                // The table comes first, so that a folder that cannot be written loses nothing.
                host.print(&self.roll(&class, host).map_err(Error::refused)?)
                    .map_err(Error::refused)?;
                out.iter()
                    .try_for_each(|out| class.save(out, &host.guard))
                    .map_err(Error::refused)?;
                return all_passed(
                    &class.grades,
                    "student",
                    "each row's `error` says why, in full with --json or --out",
                );
            }
        };
        checked.notes.iter().for_each(|note| host.note(note));
        let shown = if self.json {
            json::report(&checked).to_string()
        } else {
            report::text(&checked, Style::of(&*host.console))
        };
        host.print(&shown).map_err(Error::refused)?;
        Ok(checked.report.failure().is_none())
    }

    fn show(&self, grades: &Grades, host: &Host) -> Result<bool, Error> {
        let line = |(file, result): &(String, Result<_, String>)| {
            let mut report = result.as_ref().map_or_else(
                |error| serde_json::json!({ "passed": false, "failure": "refused", "error": error }),
                json::report,
            );
            report["file"] = serde_json::json!(file);
            report.to_string()
        };
        let shown = if self.json {
            Vec::from_iter(grades.files.iter().map(line)).join("\n")
        } else {
            aligned(
                &glanced(grades).map_err(Error::refused)?,
                Style { width: None, ..Style::of(&*host.console) },
            )
        };
        host.print(&shown).map_err(Error::refused)?;
        all_passed(grades, "file", "check one alone to see why")
    }

    fn roll(&self, class: &Class, host: &Host) -> Result<String, CheckError> {
        if self.json {
            let mut lines = Vec::new();
            write_json(&class.around(&class.grades.table()?)?, true, &mut lines)?;
            return Ok(String::from_utf8_lossy(&lines).trim_end().to_owned());
        }
        let table = class.around(&glanced(&class.grades)?)?;
        let notes = table.column("note")?.iter().map(shortened).collect();
        Ok(aligned(
            &table.with_column("note", notes)?,
            Style { width: None, ..Style::of(&*host.console) },
        ))
    }
}

/// Fails if any row was refused.
fn all_passed(grades: &Grades, row: &str, advice: &str) -> Result<bool, Error> {
    match grades.files.iter().filter(|(_, result)| result.is_err()).count() {
        0 => Ok(grades.files.iter().all(|(_, result)| verdict(result) == "passed")),
        refused => {
            Err(Error::refused(format!("{} could not be checked; {advice}", counted(refused, row))))
        }
    }
}

fn shortened(datum: &Datum) -> Datum {
    const LONGEST: usize = 32;
    if let Datum::Text(text) = datum { Datum::text(clipped(text, LONGEST)) } else { datum.clone() }
}

/// Their table, with its long texts cut to fit a screen.
fn glanced(grades: &Grades) -> Result<Table, CheckError> {
    let table = grades.table()?;
    let cases = grades.files.iter().map(|(_, result)| {
        let failure = result.as_ref().ok().and_then(|checked| checked.report.failure());
        failure.map_or(Datum::Missing, |failure| {
            shortened(&Datum::text(report::as_judges(failure.counterexample(), ", health ")))
        })
    });
    let errors = table.column("error")?.iter().map(shortened);
    Ok(table
        .with_column("counterexample", cases.collect())?
        .with_column("error", errors.collect())?)
}
