//! The grader: many students' solutions, on the same cases.
//!
//! [`roster`] divides a folder among its students, and [`selection`] picks each one's solutions.
//! Every solution gets a row. One that comes from a folder runs in a sandbox, on a fresh copy of
//! its student's files.

mod exports;
mod reports;
mod roster;
mod selection;
mod student;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use dungeon_core::{Interrupt, Interrupted, Problem};

pub(super) use self::reports::Reports;
use self::roster::Roster;
use self::selection::{Selection, Selector};
use self::student::{Student, Submitted, shown};
use super::sandbox::{self, Sandbox};
use super::{CheckError, CheckOptions, Checked, SolutionFile, solution};
use crate::host::disk::Draft;
use crate::host::workers::{Parallelism, run_in_batches};
use crate::host::{Host, lock};

/// The students whose work is to be graded.
pub(super) struct Class {
    students: Vec<Student>,
    options: CheckOptions,
}

/// What the column `file` and the messages call a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileNames {
    /// The name that the student gave it, for a report that the student will read.
    AsHandedIn,
    Paths,
}

/// The verdict on one solution, or on a student who has none.
pub(super) struct Row {
    /// The student's place in the class.
    student_index: usize,
    pub(super) student: String,
    pub(super) file: String,
    pub(super) path: String,
    /// The report, or the reason that there is none.
    pub(super) result: Result<Checked, String>,
    notes: Vec<String>,
}

pub(super) struct Grades {
    pub(super) rows: Vec<Row>,
    /// Whether every one of some given puzzles was run, so that there are scores.
    is_scored: bool,
}

/// A row that is still to be filled.
struct Task<'a> {
    student_index: usize,
    file: Option<&'a Submitted>,
    /// Why there is nothing to run.
    refusal: Option<String>,
    notes: Vec<String>,
}

impl Class {
    /// Each path is a folder of students, or one solution. `out` is the folder for the reports.
    pub(super) fn read(
        paths: &[PathBuf],
        out: Option<&Path>,
        mut options: CheckOptions,
        host: &Host,
    ) -> Result<Self, CheckError> {
        options.is_scored = options.puzzles.is_some();
        let selector = Selector { options: &options, interrupt: &host.guard };
        let roster = Roster { selector: &selector, out, host };
        let mut students = Vec::new();
        for path in paths {
            students.extend(roster.students(path)?);
        }
        if students.is_empty() {
            return Err(CheckError::NoFiles);
        }
        Ok(Self { students, options })
    }

    /// Checks every solution, on all cores.
    pub(super) fn grade(
        &self,
        names: FileNames,
        seed: u64,
        host: &Host,
    ) -> Result<Grades, CheckError> {
        if self.students.iter().any(|student| student.class_folder.is_some())
            && let Some(danger) = sandbox::shortfall()
        {
            host.note(&format!("this system cannot fully confine the programs: they can {danger}"));
        }
        let tasks = self.tasks(&host.guard);
        let indices: Vec<usize> = (0..tasks.len()).collect();
        let rows = Mutex::new(BTreeMap::new());
        let run_batch = |(): &mut (), batch: &[usize]| {
            for &index in batch {
                let row = self.run(&tasks[index], names, seed, &host.guard);
                if host.guard.should_stop() {
                    return Err(CheckError::from(Interrupted));
                }
                lock(&rows).insert(index, row);
            }
            Ok(())
        };
        run_in_batches(host, Parallelism::All, &indices, Some(indices.len()), || {}, run_batch)?;

        let rows = std::mem::take(&mut *lock(&rows)).into_values().collect();
        let mut grades = Grades { rows, is_scored: self.options.is_scored };
        grades.point_out_other_problems(host);
        Ok(grades)
    }

    /// At least one task for each student.
    fn tasks(&self, interrupt: &dyn Interrupt) -> Vec<Task<'_>> {
        let selector = Selector { options: &self.options, interrupt };
        let mut tasks = Vec::new();
        for (student_index, student) in self.students.iter().enumerate() {
            if student.class_folder.is_none() || student.fault.is_some() {
                let file = student.files.first();
                let refusal = student.fault.clone();
                tasks.push(Task { student_index, file, refusal, notes: student.notes.clone() });
                continue;
            }
            let attempts = student.attempts();
            for (number, files) in (1..).zip(&attempts) {
                let mut notes = student.notes.clone();
                if attempts.len() > 1 {
                    notes.push(format!(
                        "attempt {number} of {}, {}",
                        attempts.len(),
                        files[0].attempt
                    ));
                }
                tasks.extend(tasks_for(student_index, selector.solutions(files), notes));
            }
        }
        tasks
    }

    fn run(&self, task: &Task, names: FileNames, seed: u64, interrupt: &dyn Interrupt) -> Row {
        let student = &self.students[task.student_index];
        let path = shown(task.file.map_or(&student.entry, |file| &file.path));
        let name = match names {
            FileNames::AsHandedIn => task.file.map(|file| shown(&file.name)).unwrap_or_default(),
            FileNames::Paths => path.clone(),
        };
        let result = match (task.file, &task.refusal) {
            (Some(file), None) => {
                self.check(student, file, &name, seed, interrupt).map_err(|error| error.to_string())
            }
            (_, refusal) => Err(refusal.clone().unwrap_or_default()),
        };
        let mut notes = task.notes.clone();
        if let Ok(checked) = &result {
            notes.extend_from_slice(&checked.notes);
        }
        let student = student.name.clone();
        Row { student_index: task.student_index, student, file: name, path, result, notes }
    }

    fn check(
        &self,
        student: &Student,
        file: &Submitted,
        name: &str,
        seed: u64,
        interrupt: &dyn Interrupt,
    ) -> Result<Checked, CheckError> {
        let Some(class_folder) = &student.class_folder else {
            let original = SolutionFile { path: file.path.clone(), name: name.to_owned() };
            return solution::check(&original, None, &self.options, seed, interrupt);
        };
        let own_folder = Draft::folder()?;
        student.copy_to(own_folder.path(), file).map_err(CheckError::Copy)?;
        let home = own_folder.path().join(student.working_folder(file)).components().collect();
        let sandbox = Sandbox::new(own_folder.path(), home, class_folder.clone());
        let copy = SolutionFile { path: own_folder.path().join(&file.name), name: name.to_owned() };
        solution::check(&copy, Some(sandbox), &self.options, seed, interrupt)
    }
}

/// A task for each solution of an attempt, or one that refuses it.
fn tasks_for(
    student_index: usize,
    selection: Selection<'_>,
    mut notes: Vec<String>,
) -> Vec<Task<'_>> {
    if selection.files.is_empty() {
        let (file, reason) = selection.refusal();
        return vec![Task { student_index, file, refusal: Some(reason), notes }];
    }
    notes.extend(selection.note());
    let solutions = selection.files.into_iter();
    solutions
        .map(|file| Task { student_index, file: Some(file), refusal: None, notes: notes.clone() })
        .collect()
}

impl Row {
    pub(super) fn verdict(&self) -> &'static str {
        match &self.result {
            Ok(checked) => checked.report.failure().map_or("passed", |fault| fault.reply().kind()),
            Err(_) => "refused",
        }
    }

    fn problem(&self) -> Option<Problem> {
        Some(self.result.as_ref().ok()?.report.problem())
    }
}

impl Grades {
    /// Prints the checks' notes. Those about the puzzles are the same for all, and are printed
    /// once.
    pub(super) fn print_notes(&self, host: &Host) {
        let mut printed = BTreeSet::new();
        for checked in self.rows.iter().flat_map(|row| &row.result) {
            for note in checked.notes.iter().filter(|&note| printed.insert(note)) {
                host.note(note);
            }
        }
    }

    /// Marks each row that solves another problem than most of the class does.
    fn point_out_other_problems(&mut self, host: &Host) {
        let problems: Vec<Problem> = self.rows.iter().filter_map(Row::problem).collect();
        let count = |problem: &&Problem| problems.iter().filter(|other| other == problem).count();
        let Some(&usual) = problems.iter().rev().max_by_key(count) else { return };
        for row in &mut self.rows {
            if let Some(problem) = row.problem().filter(|&problem| problem != usual) {
                let remark = format!("solves {problem}, where others solve {usual}");
                host.note(&format!("{} {remark}; to refuse it, pass --problem {usual}", row.path));
                row.notes.push(format!("it {remark}"));
            }
        }
    }
}
