//! Divides a folder among its students.
//!
//! The folder is read as a course system's export if every name in it fits that system. Otherwise
//! each entry is a student.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::exports::{Fit, GRADESCOPE_INDEX, SYSTEMS, gradescope_submitters};
use super::reports::is_earlier_output;
use super::selection::Selector;
use super::student::{Student, entries, is_litter, shown};
use crate::host::Host;
use crate::host::disk::{FileError, resolved};

/// Students by name, and by an id that tells namesakes apart.
type Students = BTreeMap<(String, String), Student>;

pub(super) struct Roster<'a> {
    pub(super) selector: &'a Selector<'a>,
    /// The folder for the reports, which is no student even if it lies among them.
    pub(super) out: Option<&'a Path>,
    pub(super) host: &'a Host,
}

impl Roster<'_> {
    /// The students in a folder, or the one student of a file.
    pub(super) fn students(&self, path: &Path) -> Result<Vec<Student>, FileError> {
        if !resolved(path).is_dir() {
            let mut student = new_student(shown(path.file_stem().unwrap_or_default()), path);
            student.add_file(path, Path::new(path.file_name().unwrap_or_default()), "");
            return Ok(vec![student]);
        }
        let unreadable = |cause| FileError::Read { name: shown(path), cause };
        let class_folder = resolved(path).canonicalize().map_err(unreadable)?;
        let all = entries(path).map_err(unreadable)?;
        let (skipped, paths): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|path| self.is_skipped(path));
        if !skipped.is_empty() {
            let names: Vec<String> = skipped.iter().map(shown).collect();
            self.host.note(&format!(
                "skipped these, which are not students' work: {}",
                names.join(", ")
            ));
        }

        let students = self.read_export(&paths).unwrap_or_else(|| self.read_entries(&paths));
        let mut students = with_distinct_names(students);
        for student in &mut students {
            student.class_folder = Some(class_folder.clone());
        }
        Ok(students)
    }

    fn is_skipped(&self, path: &Path) -> bool {
        let real = |path| resolved(path).canonicalize().ok();
        let is_out = self.out.and_then(real).is_some_and(|out| Some(out) == real(path));
        is_litter(path) || is_out || is_earlier_output(path)
    }

    /// The students, if these are the entries of an export.
    fn read_export(&self, paths: &[PathBuf]) -> Option<Students> {
        let names: Vec<String> =
            paths.iter().filter_map(|path| path.file_name()).map(shown).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        for system in &SYSTEMS {
            let fits = system.read(&names);
            let is_foreign = |fit: &Fit| matches!(fit, Fit::Foreign);
            match fits.iter().position(is_foreign) {
                None => return Some(gather(paths, fits)).filter(|all| self.is_plausible(all)),
                Some(first)
                    if 2 * fits.iter().filter(|fit| is_foreign(fit)).count() < fits.len() =>
                {
                    self.host.note(&format!(
                        "this is not read as an export of {}, since {} does not fit; \
                         if it is one, move such files away",
                        system.name,
                        shown(&paths[first]),
                    ));
                }
                Some(_) => {}
            }
        }
        None
    }

    /// Names such as `hw_3_20231001_ada.py` fit Canvas by chance, and make the class one student.
    /// So an export with a single student is believed only if no attempt has several solutions.
    fn is_plausible(&self, students: &Students) -> bool {
        match students.values().collect::<Vec<_>>()[..] {
            [] => false,
            [only] => {
                only.attempts().iter().all(|files| self.selector.solutions(files).files.len() <= 1)
            }
            _ => true,
        }
    }

    /// A student for each entry, unless the entry is a whole export that was unpacked there.
    fn read_entries(&self, paths: &[PathBuf]) -> Students {
        let mut students = Students::new();
        for path in paths {
            let file_name = path.file_name().unwrap_or_default();
            if let Some(export) = self.export_inside(path) {
                for ((name, id), student) in export {
                    students.insert((name, format!("{}/{id}", shown(file_name))), student);
                }
                continue;
            }
            let stem = path.file_stem().filter(|_| !resolved(path).is_dir());
            let mut student = new_student(shown(stem.unwrap_or(file_name)), path);
            student.add_entry(path, Path::new(file_name), "");
            students.insert((student.name.clone(), shown(file_name)), student);
        }
        students
    }

    /// The export of several students that a folder holds, perhaps inside further single folders.
    fn export_inside(&self, folder: &Path) -> Option<Students> {
        let mut paths = entries(folder).ok()?;
        paths.retain(|path| !self.is_skipped(path));
        match &paths[..] {
            [only] if !resolved(only).is_symlink() => self.export_inside(only),
            _ => self.read_export(&paths).filter(|students| students.len() > 1),
        }
    }
}

fn new_student(name: String, entry: &Path) -> Student {
    Student { name, entry: entry.to_owned(), ..Student::default() }
}

/// Gives each entry of an export to the student that its name mentions.
fn gather(paths: &[PathBuf], fits: Vec<Fit>) -> Students {
    let mut students = Students::new();
    for (path, fit) in paths.iter().zip(fits) {
        let Fit::Submission(label) = fit else { continue };
        let student = students
            .entry((label.student.clone(), label.id))
            .or_insert_with(|| new_student(label.student, path));
        let own_name = label.file.as_deref().and_then(|file| Path::new(file).file_name());
        // Blackboard's receipt is the only file that has an attempt and no name of its own.
        let is_receipt =
            own_name.is_none() && !label.attempt.is_empty() && resolved(path).is_file();
        if !is_receipt {
            let name = own_name.or(path.file_name()).unwrap_or_default();
            student.add_entry(path, Path::new(name), &label.attempt);
        }
    }
    if let Some(index) = paths.iter().find(|path| path.ends_with(GRADESCOPE_INDEX)) {
        let index = fs::read_to_string(resolved(index)).unwrap_or_default();
        let submitters = gradescope_submitters(&index);
        for student in students.values_mut() {
            if let Some(names) = submitters.get(&*student.name) {
                student.notes.push(format!("by {}", names.join(", ")));
            }
        }
    }
    students
}

/// Adds the id to each name that several students have.
fn with_distinct_names(students: Students) -> Vec<Student> {
    let names: Vec<String> = students.keys().map(|(name, _)| name.clone()).collect();
    let mut distinct = Vec::new();
    for ((name, id), mut student) in students {
        if names.iter().filter(|other| **other == name).count() > 1 {
            student.name = format!("{name} ({id})");
        }
        distinct.push(student);
    }
    distinct
}
