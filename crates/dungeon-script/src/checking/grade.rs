//! Many solutions, on the same cases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use dungeon_core::{Failure, Interrupt, Interrupted, Mistake, Reply, counted};

use super::{CheckError, CheckOptions, Checked, Handed, languages, solution};
use crate::experiments::table::{Datum, Table};
use crate::host::disk::{FileError, resolved};
use crate::host::workers::{Crew, share_out};
use crate::host::{Host, lock};

/// Each file, with its report or the reason that it has none.
pub(crate) struct Grades {
    pub(crate) files: Vec<(String, Result<Checked, String>)>,
    pub(super) is_scored: bool,
}

impl Grades {
    /// A folder stands for the solutions in it, and is a row itself if it has none.
    pub(crate) fn of(
        paths: &[PathBuf],
        options: CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<Self, CheckError> {
        let files =
            paths.iter().map(|path| files_of(path, host)).collect::<Result<Vec<_>, _>>()?.concat();
        if files.iter().all(|path| resolved(path).is_dir()) {
            return Err(CheckError::NoFiles);
        }
        let grades = Self::of_files(
            &Vec::from_iter(files.iter().map(|path| path.as_path().into())),
            options,
            seed,
            host,
        )?;
        grades.tell(host);
        Ok(grades)
    }

    pub(super) fn of_files(
        files: &[Handed],
        mut options: CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<Self, CheckError> {
        options.is_scored = options.puzzles.is_some();
        let results = Mutex::new(BTreeMap::new());
        share_out(
            host,
            Crew::All,
            &Vec::from_iter(0..files.len()),
            files.len(),
            || {},
            |(), batch| {
                for &index in batch {
                    let result = match &files[index] {
                        folder if resolved(&folder.path).is_dir() => Err(CheckError::NoFiles),
                        file => solution::check(file, &options, seed, &host.guard),
                    };
                    if host.guard.should_stop() {
                        return Err(CheckError::from(Interrupted));
                    }
                    lock(&results).insert(index, result.map_err(|error| error.to_string()));
                }
                Ok(())
            },
        )?;
        let results = std::mem::take(&mut *lock(&results)).into_values();
        Ok(Self {
            files: files.iter().map(|file| file.name.clone()).zip(results).collect(),
            is_scored: options.is_scored,
        })
    }

    /// The rows that solve another problem than most do, each with a remark.
    pub(super) fn other_problems(&self) -> Vec<(usize, String)> {
        let problems = || {
            self.files.iter().enumerate().filter_map(|(row, (_, result))| {
                Some((row, result.as_ref().ok()?.report.problem()))
            })
        };
        let usual = problems()
            .rev()
            .max_by_key(|&(_, problem)| problems().filter(|&(_, other)| other == problem).count());
        let remark = |(row, problem)| {
            let (_, usual) = usual.filter(|&(_, usual)| usual != problem)?;
            Some((
                row,
                format!(
                    "solves {problem}, where others solve {usual}; --problem refuses such a file"
                ),
            ))
        };
        problems().filter_map(remark).collect()
    }

    fn tell(&self, host: &Host) {
        self.other_problems()
            .into_iter()
            .for_each(|(row, remark)| host.note(&format!("{} {remark}", self.files[row].0)));
        let mut told = BTreeSet::new();
        for (file, checked) in
            self.files.iter().filter_map(|(file, result)| Some((file, result.as_ref().ok()?)))
        {
            unrun(checked).into_iter().for_each(|note| host.note(&format!("{file}: {note}")));
            // A note that names no file is about the puzzles, and the same for all.
            checked.notes.iter().filter(|&note| told.insert(note)).for_each(|note| host.note(note));
        }
    }

    pub(crate) fn table(&self) -> Result<Table, CheckError> {
        const COLUMNS: [&str; 8] = [
            "file",
            "verdict",
            "problem",
            "mistake",
            "counterexample",
            "error",
            "seconds",
            "score",
        ];
        let text = |text: Option<&str>| text.map_or(Datum::Missing, Datum::text);
        let row = |(file, result): &(String, Result<Checked, String>)| {
            let checked = result.as_ref().ok();
            let (report, failure) = (
                checked.map(|checked| &checked.report),
                checked.and_then(|checked| checked.report.failure()),
            );
            let crash = failure.and_then(|failure| {
                if let Reply::Crashed(message) = failure.reply() { Some(message) } else { None }
            });
            let entries = [
                Datum::text(file),
                Datum::text(verdict(result)),
                text(report.map(|report| report.problem().name())),
                text(failure.and_then(Failure::mistake).map(Mistake::name)),
                text(failure.map(|failure| failure.counterexample().json().to_string()).as_deref()),
                text(result.as_ref().err().or(crash).map(String::as_str)),
                checked.map_or(Datum::Missing, |checked| Datum::Float(checked.seconds)),
                report.map_or(Datum::Missing, |report| {
                    Datum::Float(report.passes() as f64 / report.cases() as f64)
                }),
            ];
            COLUMNS.map(str::to_owned).into_iter().zip(entries).collect()
        };
        let columns = COLUMNS[..COLUMNS.len() - usize::from(!self.is_scored)]
            .iter()
            .map(ToString::to_string)
            .collect();
        Ok(Table::from_rows(&Vec::from_iter(self.files.iter().map(row)), Some(columns))?)
    }
}

pub(super) fn verdict(result: &Result<Checked, String>) -> &'static str {
    result.as_ref().map_or("refused", |checked| {
        checked.report.failure().map_or("passed", |failure| failure.reply().kind())
    })
}

pub(super) fn unrun(checked: &Checked) -> Option<String> {
    let count = Some(checked.report.unrun()).filter(|&count| count > 0)?;
    Some(format!(
        "after three timeouts in a row, {} no smaller than those counted as failed without being run",
        counted(count, "puzzle")
    ))
}

fn files_of(path: &Path, host: &Host) -> Result<Vec<PathBuf>, FileError> {
    if !resolved(path).is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let names = resolved(path)
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let names: BTreeSet<_> =
        names.map_err(|cause| FileError::Read { name: path.display().to_string(), cause })?;
    let shown = names
        .into_iter()
        .filter(|name| !name.to_string_lossy().starts_with('.'))
        .map(|name| path.join(name));
    let (solutions, others): (Vec<_>, Vec<_>) =
        shown.partition(|path| languages::of(path).is_some() && !resolved(path).is_dir());
    if !others.is_empty() {
        let has_folders = others.iter().any(|other| resolved(other).is_dir());
        let hint = if has_folders {
            "; a folder in it must be named itself, as by FOLDER/* or files(\"FOLDER/*\"), unless you use `dungeon grade`"
        } else {
            ""
        };
        let others =
            Vec::from_iter(others.iter().map(|path| path.display().to_string())).join(", ");
        host.note(&format!("passed over what is not a file in a known language: {others}{hint}"));
    }
    Ok(if solutions.is_empty() { vec![path.to_owned()] } else { solutions })
}
