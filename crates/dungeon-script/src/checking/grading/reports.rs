//! The files of `--out`: `grades.csv`, and a report for each student. None replaces a file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::student::{entries, shown};
use super::{Class, Grades, Row};
use crate::checking::{CheckError, report};
use crate::experiments::table::write_csv;
use crate::host::disk::{Draft, FileError, resolved};
use crate::host::printable;
use crate::render::Style;

const GRADES_FILE: &str = "grades.csv";

/// The paths that will be written.
pub(in crate::checking) struct Reports {
    grades: PathBuf,
    /// One for each student, in the order of the class.
    students: Vec<PathBuf>,
}

impl Reports {
    /// Makes sure that the folder can be written, and that it has none of the files yet.
    pub(in crate::checking) fn prepare(out: &Path, class: &Class) -> Result<Self, CheckError> {
        let mut taken = HashSet::new();
        let grades = out.join(GRADES_FILE);
        let students: Vec<PathBuf> = class
            .students
            .iter()
            .map(|student| out.join(unused_name(&portable_name(&student.name), &mut taken)))
            .collect();
        for path in [&grades].into_iter().chain(&students) {
            if resolved(path).symlink_metadata().is_ok() {
                return Err(CheckError::WouldReplace(shown(path)));
            }
        }
        fs::create_dir_all(resolved(out))
            .and_then(|()| Draft::file_in(&resolved(out)))
            .map_err(|cause| FileError::Write { name: shown(out), cause })?;
        Ok(Self { grades, students })
    }

    pub(in crate::checking) fn write(&self, grades: &Grades) -> Result<(), CheckError> {
        let mut csv = Vec::new();
        write_csv(&grades.table()?, &mut csv)?;
        create(&self.grades, &csv)?;
        for (index, path) in self.students.iter().enumerate() {
            let rows = grades.rows.iter().filter(|row| row.student_index == index);
            let sections: Vec<String> = rows.map(section).collect();
            create(path, sections.join("\n\n").as_bytes())?;
        }
        Ok(())
    }
}

/// Whether a folder holds the reports of an earlier run, and nothing else.
pub(super) fn is_earlier_output(folder: &Path) -> bool {
    const HEADER: &[u8] = b"student,file,verdict,";
    let grades = folder.join(GRADES_FILE);
    let mut start = [0; HEADER.len()];
    let has_grades = resolved(&grades).is_file()
        && File::open(resolved(&grades)).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == HEADER;
    let is_report = |path: &PathBuf| *path == grades || path.extension() == Some("txt".as_ref());
    has_grades && entries(folder).is_ok_and(|paths| paths.iter().all(is_report))
}

/// The part of a student's report that is about one solution.
fn section(row: &Row) -> String {
    let title = format!("{}: {}", row.student, row.file);
    let findings = match &row.result {
        Ok(checked) => report::text(checked, Style::WHOLE),
        Err(reason) => format!("This could not be checked: {}", printable(reason)),
    };
    let mut text = format!("{}\n\n{findings}\n", printable(title.trim_end_matches([':', ' '])));
    for note in &row.notes {
        text += &format!("\nNote: {}\n", printable(note));
    }
    text
}

fn create(path: &Path, content: &[u8]) -> Result<(), FileError> {
    File::create_new(resolved(path))
        .and_then(|mut file| file.write_all(content))
        .map_err(|cause| FileError::Write { name: shown(path), cause })
}

/// A student's name as the stem of a file's name that every system accepts.
fn portable_name(student: &str) -> String {
    const WINDOWS_DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = student.chars().take(60).collect::<String>().replace(is_forbidden, "_");
    let first_part = name.split('.').next().unwrap_or_default().trim_end();
    let device = first_part.trim_end_matches(|c: char| c.is_ascii_digit()).to_uppercase();
    if name.is_empty() || name.starts_with(['.', '-', ' ']) || WINDOWS_DEVICES.contains(&&*device) {
        format!("_{name}")
    } else {
        name
    }
}

/// A name for a report that no other has, even on a system that ignores case.
fn unused_name(stem: &str, taken: &mut HashSet<String>) -> String {
    let mut name = format!("{stem}.txt");
    let mut number = 1;
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem} ({number}).txt");
    }
    name
}
