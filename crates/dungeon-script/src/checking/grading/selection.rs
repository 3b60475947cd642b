//! Tells a student's solutions from their helpers and other files.

use dungeon_core::Interrupt;

use super::student::{Submitted, shown};
use crate::checking::languages::{Source, is_code};
use crate::checking::{CheckError, CheckOptions, SolutionFile};

const ARCHIVES: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

pub(super) struct Selector<'a> {
    pub(super) options: &'a CheckOptions,
    pub(super) interrupt: &'a dyn Interrupt,
}

/// The solutions among the files of one attempt.
pub(super) struct Selection<'a> {
    all: Vec<&'a Submitted>,
    /// The files that each get a row.
    pub(super) files: Vec<&'a Submitted>,
    /// The first file of code that is no solution, and the reason.
    rejected: Option<(&'a Submitted, String)>,
}

impl Selector<'_> {
    pub(super) fn solutions<'a>(&self, files: &[&'a Submitted]) -> Selection<'a> {
        let mut selection = Selection { all: files.to_vec(), files: Vec::new(), rejected: None };
        let mut sources = Vec::new();
        for &file in files.iter().filter(|file| is_code(&file.name)) {
            let named = SolutionFile { path: file.path.clone(), name: shown(&file.name) };
            match Source::read(&named, self.options, self.interrupt) {
                Err(error @ CheckError::NoFunction { .. }) => {
                    selection.rejected.get_or_insert((file, error.to_string()));
                }
                // Any other error is reported in the file's own row.
                result => sources.push((file, result.ok())),
            }
        }
        for (file, source) in &sources {
            let stem = shown(file.name.file_stem().unwrap_or_default());
            let mut others = sources.iter().filter(|(other, _)| other.path != file.path);
            let is_imported =
                others.any(|(_, other)| other.as_ref().is_some_and(|other| other.imports(&stem)));
            let lacks_main = source.as_ref().is_some_and(Source::lacks_main);
            // A whole program has no function that would show it to be the solution.
            if !(self.options.is_whole && (is_imported || lacks_main)) {
                selection.files.push(file);
            }
        }
        if selection.files.is_empty() {
            selection.files = sources.iter().map(|(file, _)| *file).collect();
        }
        selection
    }
}

impl<'a> Selection<'a> {
    /// For an attempt without a solution: the file that comes closest, and what to do about it.
    pub(super) fn refusal(self) -> (Option<&'a Submitted>, String) {
        if let Some(archive) = self.all.iter().find(|file| is_archive(file)) {
            // In an export, the folder needs the archive's own name to stay with its student.
            let folder = shown(archive.path.with_extension(""));
            let advice = format!("unpack it into a folder {folder}, and grade again");
            return (Some(archive), format!("{} is an archive; {advice}", shown(&archive.name)));
        }
        if let Some((file, reason)) = self.rejected {
            return (Some(file), reason);
        }
        match self.all.first() {
            Some(file) => {
                let advice = "ask for a .py, .ipynb, .cpp, .java, .js or .rs file";
                (Some(file), format!("{} is not code; {advice}", shown(&file.name)))
            }
            None => (None, "nothing was handed in".to_owned()),
        }
    }

    /// Names the code and the archives that get no row.
    pub(super) fn note(&self) -> Option<String> {
        let unchecked: Vec<String> = self
            .all
            .iter()
            .filter(|file| is_code(&file.name) || is_archive(file))
            .filter(|file| self.files.iter().all(|solution| solution.path != file.path))
            .map(|file| shown(&file.name))
            .collect();
        (!unchecked.is_empty())
            .then(|| format!("not checked as a solution: {}", unchecked.join(", ")))
    }
}

fn is_archive(file: &Submitted) -> bool {
    let extension = file.name.extension().unwrap_or_default();
    ARCHIVES.iter().any(|archive| extension.eq_ignore_ascii_case(archive))
}
