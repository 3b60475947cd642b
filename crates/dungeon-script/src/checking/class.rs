//! A class's work: one row and one report for each student, whatever was handed in.

use std::collections::HashSet;
use std::path::Path;

use dungeon_core::{Interrupt, Reply};

use super::grade::{unrun, verdict};
use super::languages::{Source, is_code};
use super::roster::{Student, students};
use super::{CheckError, CheckOptions, Checked, Grades, Handed, report};
use crate::experiments::table::{Datum, Table, write_csv};
use crate::host::disk::{self, Draft, resolved};
use crate::host::{Host, printable};
use crate::render::Style;

const ARCHIVES: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

pub(super) struct Class {
    /// Each student's name, and what else there is to say, in the order of the grades.
    students: Vec<(String, Vec<String>)>,
    pub(super) grades: Grades,
}

impl Class {
    pub(super) fn of(
        folder: &Path,
        out: Option<&Path>,
        options: CheckOptions,
        seed: u64,
        host: &Host,
    ) -> Result<Self, CheckError> {
        if resolved(folder).is_file() {
            return Err(CheckError::NotAFolder(folder.display().to_string()));
        }
        let stage = Draft::folder()?;
        let (all, passed_over) = students(folder, out, stage.path())?;
        all.first().ok_or(CheckError::NoFiles)?;
        if !passed_over.is_empty() {
            host.note(&format!("passed over what is no student's: {}", passed_over.join(", ")));
        }
        let chosen =
            Vec::from_iter(all.iter().map(|student| solutions(student, &options, &host.guard)));
        let files = Vec::from_iter(chosen.iter().flatten().flatten().map(|&file| file.clone()));
        let Grades { files: results, is_scored } = Grades::of_files(&files, options, seed, host)?;

        let (mut class, mut results) = (
            Self { students: Vec::new(), grades: Grades { files: Vec::new(), is_scored } },
            results.into_iter(),
        );
        for (student, chosen) in all.iter().zip(chosen) {
            let mut own = match chosen {
                Ok(files) => Vec::from_iter(results.by_ref().take(files.len())),
                Err(why) => vec![(
                    student.files.first().map_or(String::new(), |file| file.name.clone()),
                    Err(why),
                )],
            };
            let mut notes = Vec::from_iter(student.fault.clone());
            if own.len() > 1 {
                let verdicts = Vec::from_iter(
                    own.iter().map(|(file, result)| format!("{file} ({})", verdict(result))),
                );
                notes.push(format!(
                    "the best verdict of {} files stands: {}",
                    own.len(),
                    verdicts.join(", ")
                ));
            }
            own.sort_by_key(|(_, result)| std::cmp::Reverse(merit(result)));
            let best = own.swap_remove(0);
            notes.extend(
                student
                    .files
                    .iter()
                    .find(|file| best.1.is_ok() && is_archive(file))
                    .map(|file| format!("{} was not unpacked", file.name)),
            );
            notes.extend(
                best.1
                    .iter()
                    .flat_map(|checked| checked.notes.iter().cloned().chain(unrun(checked))),
            );
            class.students.push((student.name.clone(), notes));
            class.grades.files.push(best);
        }
        class.tell_of_other_problems(host);
        Ok(class)
    }

    fn tell_of_other_problems(&mut self, host: &Host) {
        for (index, remark) in self.grades.other_problems() {
            host.note(&format!("{} {remark}", self.students[index].0));
            self.students[index].1.push(format!("it {remark}"));
        }
    }

    /// The `table` of the grades, with the students' columns.
    pub(super) fn around(&self, table: &Table) -> Result<Table, CheckError> {
        let names = self.students.iter().map(|(name, _)| Datum::text(name)).collect();
        let line = |(_, result): &(_, Result<Checked, _>)| {
            result
                .as_ref()
                .ok()
                .and_then(|checked| checked.line)
                .map_or(Datum::Missing, |line| Datum::Int(line as i64))
        };
        let note = |(_, notes): &(_, Vec<String>)| {
            if notes.is_empty() { Datum::Missing } else { Datum::text(notes.join("; ")) }
        };
        let own = [
            ("line", self.grades.files.iter().map(line).collect()),
            ("note", self.students.iter().map(note).collect()),
        ];
        let theirs = table.columns().map(|(name, data)| (name, data.to_vec()));
        let all = [("student", names)].into_iter().chain(theirs).chain(own);
        all.into_iter()
            .try_fold(Table::new(table.len(), Vec::new(), None), |mut whole, (name, data)| {
                Ok(whole.add_column(name, data).map(|()| whole)?)
            })
    }

    /// `grades.csv`, and a report for each student.
    pub(super) fn save(&self, out: &Path, interrupt: &dyn Interrupt) -> Result<(), CheckError> {
        let table = self.around(&self.grades.table()?)?;
        disk::save(&out.join("grades.csv"), |file| write_csv(&table, file), interrupt)?;
        let mut taken = HashSet::new();
        for ((name, notes), (file, result)) in self.students.iter().zip(&self.grades.files) {
            let found = result.as_ref().map_or_else(
                |why| format!("This could not be checked: {}", printable(why)),
                |checked| report::text(checked, Style::WHOLE),
            );
            let notes = String::from_iter(
                notes.iter().map(|note| format!("\nNote: {}\n", printable(note))),
            );
            let text = format!(
                "{}\n\n{found}\n{notes}",
                printable(format!("{name}: {file}").trim_end_matches([':', ' ']))
            );
            disk::save(
                &out.join(file_name(name, &mut taken)),
                |file| file.write_all(text.as_bytes()),
                interrupt,
            )?;
        }
        Ok(())
    }
}

/// The files that have the function, or what to do if there are none.
fn solutions<'a>(
    student: &'a Student,
    options: &CheckOptions,
    interrupt: &dyn Interrupt,
) -> Result<Vec<&'a Handed>, String> {
    let (mut found, mut lack) = (Vec::new(), None);
    for file in student.files.iter().filter(|file| is_code(&file.path)) {
        match Source::read(file, options, interrupt) {
            Err(error @ CheckError::NoFunction { .. }) => lack = lack.or(Some(error.to_string())),
            _ => found.push(file),
        }
    }
    match (student.files.iter().find(|file| is_archive(file)), student.files.first()) {
        _ if !found.is_empty() => Ok(found),
        (Some(archive), _) => Err(format!(
            "{} is an archive; unpack it into a folder in its place, and grade again",
            archive.name
        )),
        (None, Some(file)) => Err(lack.unwrap_or(format!(
            "{} is not code; ask for a .py, .ipynb, .cpp, .java, .js or .rs file",
            file.name
        ))),
        (None, None) => Err(student.fault.clone().unwrap_or("nothing was handed in".to_owned())),
    }
}

fn is_archive(file: &Handed) -> bool {
    file.path
        .extension()
        .is_some_and(|ending| ARCHIVES.iter().any(|archive| ending.eq_ignore_ascii_case(archive)))
}

/// A pass is best, then the most cases passed, and a wrong answer before none.
fn merit(result: &Result<Checked, String>) -> Option<(bool, usize, bool)> {
    let report = &result.as_ref().ok()?.report;
    let answers = report.failure().is_some_and(|failure| matches!(failure.reply(), Reply::Gave(_)));
    Some((report.failure().is_none(), report.passes(), answers))
}

/// A name for a report that every system takes, and that no other has, even where case does not count.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    let name = String::from_iter(student.chars().take(60).map(safe));
    let device = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_uppercase();
    let is_special = name.is_empty()
        || name.starts_with(['.', '-', ' '])
        || ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&&*device);
    let name = if is_special { format!("_{name}") } else { name };
    let mut names = [format!("{name}.txt")]
        .into_iter()
        .chain((2..).map(|number| format!("{name} ({number}).txt")));
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not run out")
}
