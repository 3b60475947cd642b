//! One student's files, and the copy of them in which their program runs.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::checking::languages::is_code;
use crate::host::disk::resolved;
use crate::host::reason;

/// What tools leave in a folder, beside the names that begin with a dot.
const LITTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"];
/// The most bytes that are copied for one student.
const LARGEST_SUBMISSION: u64 = 256 << 20;

#[derive(Debug, Default)]
pub(super) struct Student {
    pub(super) name: String,
    /// Their entry of the class's folder, or the first if they have several.
    pub(super) entry: PathBuf,
    pub(super) files: Vec<Submitted>,
    /// Why their work cannot be graded at all.
    pub(super) fault: Option<String>,
    pub(super) notes: Vec<String>,
    /// The folder that they share with the class. A file that was named by itself has none.
    pub(super) class_folder: Option<PathBuf>,
}

/// A file that a student handed in.
#[derive(Debug)]
pub(super) struct Submitted {
    /// Where it is on disk.
    pub(super) path: PathBuf,
    /// What the student called it, relative to their own folder.
    pub(super) name: PathBuf,
    /// When it was handed in, if the export says so.
    pub(super) attempt: String,
}

impl Student {
    /// Adds an entry of the class's folder. If it is a file, the student called it `name`.
    pub(super) fn add_entry(&mut self, path: &Path, name: &Path, attempt: &str) {
        let added = if resolved(path).is_dir() {
            self.add_folder(path, path, attempt)
        } else if resolved(path).is_file() {
            self.add_file(path, name, attempt);
            Ok(())
        } else {
            Err(io::Error::other("it is neither an ordinary file nor a folder"))
        };
        if let Err(error) = added {
            self.fault = Some(format!("cannot read {}: {}", shown(path), reason(&error)));
        }
    }

    pub(super) fn add_file(&mut self, path: &Path, name: &Path, attempt: &str) {
        let attempt = attempt.to_owned();
        self.files.push(Submitted { path: path.to_owned(), name: name.to_owned(), attempt });
    }

    fn add_folder(&mut self, folder: &Path, root: &Path, attempt: &str) -> io::Result<()> {
        let real_root = resolved(root).canonicalize()?;
        for path in entries(folder)? {
            let name = path.strip_prefix(root).unwrap_or(&path);
            let on_disk = resolved(&path);
            if on_disk.is_dir() && !on_disk.is_symlink() {
                // A program may need the packages that were handed in with it.
                if !is_litter(&path) || path.ends_with("node_modules") {
                    self.add_folder(&path, root, attempt)?;
                }
            } else if on_disk.is_file() && on_disk.canonicalize()?.starts_with(&real_root) {
                self.add_file(&path, name, attempt);
            } else if !is_litter(&path) {
                self.notes.push(format!("{} is a link or a device, and was left out", shown(name)));
            }
        }
        Ok(())
    }

    /// The files that the student wrote, as opposed to those that tools left.
    fn own_files(&self) -> impl Iterator<Item = &Submitted> {
        self.files.iter().filter(|file| !file.name.ancestors().any(is_litter))
    }

    /// Their own files in each attempt, the earliest first. There is at least one attempt.
    pub(super) fn attempts(&self) -> Vec<Vec<&Submitted>> {
        let mut files: Vec<&Submitted> = self.own_files().collect();
        if files.is_empty() {
            return vec![files];
        }
        files.sort_by_key(|file| &file.attempt);
        files.chunk_by(|a, b| a.attempt == b.attempt).map(<[_]>::to_vec).collect()
    }

    /// Copies the files into `target`, under the names that the student gave them.
    ///
    /// Where names clash, the `solution` wins, then the files that were handed in with it, and
    /// then the latest.
    pub(super) fn copy_to(&self, target: &Path, solution: &Submitted) -> io::Result<()> {
        let mut files: Vec<&Submitted> = self.files.iter().collect();
        files.sort_by_key(|file| {
            (file.path == solution.path, file.attempt == solution.attempt, &file.attempt)
        });
        let mut bytes = 0;
        for file in &files {
            bytes += resolved(&file.path).metadata()?.len();
        }
        if bytes > LARGEST_SUBMISSION {
            return Err(io::Error::other("they are past the limit of 256 MiB"));
        }
        for file in &files {
            copy(&file.path, &target.join(&file.name))?;
        }
        for file in files.iter().rev() {
            if let Some(name) = without_upload_number(&file.name)
                && !target.join(&name).exists()
            {
                copy(&file.path, &target.join(name))?;
            }
        }
        Ok(())
    }

    /// The folder from which the student probably ran a solution, relative to their own: the
    /// nearest one around it that holds anything but code.
    pub(super) fn working_folder<'a>(&self, solution: &'a Submitted) -> &'a Path {
        let data: Vec<&Submitted> = self.own_files().filter(|file| !is_code(&file.name)).collect();
        let mut folders = solution.name.ancestors().skip(1);
        folders
            .find(|folder| data.iter().any(|file| file.name.starts_with(folder)))
            .or(solution.name.parent())
            .unwrap_or(Path::new(""))
    }
}

/// Copies the content alone, so that the copy of a read-only file can be written.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    io::copy(&mut fs::File::open(resolved(from))?, &mut fs::File::create(to)?)?;
    Ok(())
}

/// Canvas renames `helpers.py` to `helpers-1.py` when it is uploaded a second time.
fn without_upload_number(name: &Path) -> Option<PathBuf> {
    let (stem, number) = name.file_stem()?.to_str()?.rsplit_once('-')?;
    number.parse::<u32>().ok()?;
    Some(name.with_file_name(format!("{stem}.{}", name.extension()?.to_str()?)))
}

/// The paths in a folder, in order.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in resolved(folder).read_dir()? {
        paths.push(folder.join(entry?.file_name()));
    }
    paths.sort();
    Ok(paths)
}

pub(super) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || LITTER.contains(&&*name)
}

/// A name as text. Bytes that are not UTF-8 are written as `\xF6`, so that names stay distinct.
pub(super) fn shown(name: impl AsRef<OsStr>) -> String {
    let mut text = String::new();
    for chunk in name.as_ref().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02X}").expect("writing to a string cannot fail");
        }
    }
    text
}
