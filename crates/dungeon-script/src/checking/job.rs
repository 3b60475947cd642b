//! `dungeon check` and `dungeon grade`.

use std::path::{Path, PathBuf};

use dungeon_core::counted;
use serde_json::json;

use super::grading::{Class, FileNames, Grades, Reports, Row};
use super::{CheckError, CheckOptions, Program, report};
use crate::Error;
use crate::experiments::table::{aligned, write_json};
use crate::host::Host;
use crate::host::disk::resolved;
use crate::host::options::{Options, Overrides};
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

    /// A folder with an entry for each student, or as a course system exports it. Each gets a row,
    /// and in `out` a report.
    pub fn class(folder: PathBuf, out: Option<PathBuf>) -> Self {
        Self::of(Subject::Class { folder, out })
    }

    /// A file as it was typed into LeetCode.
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

    /// Sets one of the options that a script's `check` takes, or a variant's rule, as it is typed
    /// on a command line.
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
        match &self.subject {
            Subject::One(program) => self.check_one(program, &options, seed, host),
            Subject::Many(paths) => self.check_many(paths, options, seed, host),
            Subject::Class { folder, out } => {
                self.grade(folder, out.as_deref(), options, seed, host)
            }
        }
    }

    fn check_one(
        &self,
        program: &Program,
        options: &CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<bool, Error> {
        let checked = program.check(options, seed, &host.guard).map_err(Error::refused)?;
        for note in &checked.notes {
            host.note(note);
        }
        let shown = if self.json {
            report::json::report(&checked).to_string()
        } else {
            report::text(&checked, Style::of(&*host.console))
        };
        host.print(&shown).map_err(Error::refused)?;
        Ok(checked.report.failure().is_none())
    }

    fn check_many(
        &self,
        paths: &[PathBuf],
        options: CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<bool, Error> {
        let class = Class::read(paths, None, options, host).map_err(Error::refused)?;
        let grades = class.grade(FileNames::Paths, seed, host).map_err(Error::refused)?;
        grades.print_notes(host);
        let shown = if self.json {
            grades.rows.iter().map(report_as_json).collect::<Vec<_>>().join("\n")
        } else {
            table_as_text(&grades, host).map_err(Error::refused)?
        };
        host.print(&shown).map_err(Error::refused)?;
        outcome(&grades, host)
    }

    fn grade(
        &self,
        folder: &Path,
        out: Option<&Path>,
        options: CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<bool, Error> {
        if resolved(folder).is_file() {
            return Err(Error::refused(CheckError::NotAFolder(folder.display().to_string())));
        }
        let class =
            Class::read(&[folder.to_owned()], out, options, host).map_err(Error::refused)?;
        let reports = out.map(|out| Reports::prepare(out, &class));
        let reports = reports.transpose().map_err(Error::refused)?;
        let grades = class.grade(FileNames::AsHandedIn, seed, host).map_err(Error::refused)?;

        // The reports are written even if nothing reads the table, and the other way round.
        let written = reports.map_or(Ok(()), |reports| reports.write(&grades));
        let shown = if self.json { table_as_json(&grades) } else { table_as_text(&grades, host) };
        host.print(&shown.map_err(Error::refused)?).map_err(Error::refused)?;
        written.map_err(Error::refused)?;
        outcome(&grades, host)
    }
}

fn report_as_json(row: &Row) -> String {
    let mut report = match &row.result {
        Ok(checked) => report::json::report(checked),
        Err(error) => json!({ "passed": false, "failure": "refused", "error": error }),
    };
    report["student"] = json!(row.student);
    report["file"] = json!(row.file);
    report["path"] = json!(row.path);
    report["verdict"] = json!(row.verdict());
    report.to_string()
}

fn table_as_json(grades: &Grades) -> Result<String, CheckError> {
    let mut lines = Vec::new();
    write_json(&grades.table()?, true, &mut lines)?;
    Ok(String::from_utf8_lossy(&lines).trim_end().to_owned())
}

fn table_as_text(grades: &Grades, host: &Host) -> Result<String, CheckError> {
    let style = Style { width: None, ..Style::of(&*host.console) };
    Ok(aligned(&grades.truncated_table()?, style))
}

/// Whether all passed. A row that was refused makes it an error, unless another has failed.
fn outcome(grades: &Grades, host: &Host) -> Result<bool, Error> {
    let count = |verdict| grades.rows.iter().filter(|row| row.verdict() == verdict).count();
    let refused = count("refused");
    let has_failure = count("passed") + refused < grades.rows.len();
    if refused > 0 {
        let message = format!(
            "{} could not be checked; the column `error` says why, in full with --json",
            counted(refused, "row")
        );
        if !has_failure {
            return Err(Error::refused(message));
        }
        host.note(&message);
    }
    Ok(!has_failure)
}
