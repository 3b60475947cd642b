//! Who handed in what, from a folder as Moodle or Canvas exports it, or as a teacher keeps it.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::{CheckError, Handed};
use crate::host::disk::{FileError, resolved};

const MOODLE: &str = r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$";
const CANVAS: &str = r"^(.+?)_(?:(?:LATE|late)_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$";
/// What tools leave in a folder, and nobody wrote.
const LITTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"];

pub(super) struct Student {
    pub(super) name: String,
    pub(super) files: Vec<Handed>,
    /// What could not be read, if anything.
    pub(super) fault: Option<String>,
}

/// An entry of the folder, with the name that its author gave it, if the export has changed that.
type Entry = (PathBuf, Option<String>);

/// Each student once, and the entries that are nobody's. Renamed files are copied to `stage`, so
/// that they find each other again.
pub(super) fn students(
    folder: &Path,
    but: Option<&Path>,
    stage: &Path,
) -> Result<(Vec<Student>, Vec<String>), CheckError> {
    let patterns = [MOODLE, CANVAS].map(|pattern| Regex::new(pattern).expect("it is valid"));
    let but = but.and_then(|path| resolved(path).canonicalize().ok());
    let entries = listed(folder)
        .map_err(|cause| FileError::Read { name: folder.display().to_string(), cause })?;
    let (mut handed, mut passed_over) =
        (BTreeMap::<(String, String), Vec<Entry>>::new(), Vec::new());
    for path in entries {
        let name = name_of(&path);
        if is_litter(&name) || but.is_some() && resolved(&path).canonicalize().ok() == but {
            passed_over.push(name);
            continue;
        }
        let is_folder = resolved(&path).is_dir();
        let (who, own) = match patterns.iter().find_map(|pattern| pattern.captures(&name)) {
            Some(parts) => {
                let own = parts.get(3).or(parts.get(4)).map(|own| own.as_str().to_owned());
                (
                    (parts[1].to_owned(), parts[2].to_owned()),
                    own.filter(|own| !is_folder && Path::new(own).file_stem().is_some()),
                )
            }
            None => (
                (
                    name.rsplit_once('.')
                        .filter(|_| !is_folder)
                        .map_or(&*name, |(stem, _)| stem)
                        .to_owned(),
                    name.clone(),
                ),
                None,
            ),
        };
        handed.entry(who).or_default().push((path, own));
    }
    let student = |(index, ((name, id), entries)): (usize, (&(String, String), &Vec<Entry>))| {
        let has_namesake = handed.keys().filter(|(other, _)| other == name).count() > 1;
        let name = if has_namesake { format!("{name} ({id})") } else { name.clone() };
        let mut student = Student { name, files: Vec::new(), fault: None };
        student.fault = student
            .take(entries, folder, &stage.join(index.to_string()))
            .err()
            .map(|error| format!("cannot read all of it: {error}"));
        student
    };
    Ok((handed.iter().enumerate().map(student).collect(), passed_over))
}

impl Student {
    fn take(&mut self, entries: &[Entry], folder: &Path, stage: &Path) -> io::Result<()> {
        for (path, own) in entries {
            let Some(own) = own else {
                self.walk(path, if resolved(path).is_dir() { path } else { folder })?;
                continue;
            };
            // Canvas numbers a file that was handed in before, as `helpers-1.py`.
            let first = Regex::new(r"-\d+(\.\w+)$").expect("it is valid").replace(own, "$1");
            fs::create_dir_all(stage)?;
            for name in
                [&*first, own].into_iter().filter(|name| name == own || !stage.join(name).exists())
            {
                fs::copy(resolved(path), stage.join(name))?;
            }
            self.files.push(Handed { path: stage.join(own), name: own.clone() });
        }
        Ok(())
    }

    fn walk(&mut self, path: &Path, root: &Path) -> io::Result<()> {
        // A link to a folder could lead round in a ring.
        if !resolved(path).is_dir() || path != root && resolved(path).is_symlink() {
            self.files.push(Handed {
                path: path.to_owned(),
                name: path.strip_prefix(root).unwrap_or(path).display().to_string(),
            });
            return Ok(());
        }
        listed(path)?
            .iter()
            .filter(|inner| !is_litter(&name_of(inner)))
            .try_for_each(|inner| self.walk(inner, root))
    }
}

fn listed(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = resolved(folder)
        .read_dir()?
        .map(|entry| Ok(folder.join(entry?.file_name())))
        .collect::<io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name)
}
