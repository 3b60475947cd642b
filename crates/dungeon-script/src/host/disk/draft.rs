//! Files and folders that must not outlast the work on them, however the process ends.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished save and temporary folder, for a process that is about to end at once.
/// No other is begun while `end` runs.
pub fn remove_drafts(end: impl FnOnce()) {
    let drafts = drafts();
    for path in drafts.iter() {
        remove(path);
    }
    end();
}

/// Removes a file or a folder. It may be gone already, if it has been renamed to its final name.
fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// A temporary file or folder, which is removed when this is dropped.
pub(crate) struct Draft(PathBuf);

impl Draft {
    pub(crate) fn file_in(folder: &Path) -> io::Result<(Self, File)> {
        let mut drafts = drafts();
        let (file, path) = new_file_in(folder, ".dungeon-", "")?;
        drafts.push(path.clone());
        Ok((Self(path), file))
    }

    pub(crate) fn folder() -> io::Result<Self> {
        let mut drafts = drafts();
        let path = tempfile::tempdir()?.keep();
        drafts.push(path.clone());
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        remove(&self.0);
        drafts().retain(|path| *path != self.0);
    }
}

/// A new file of a name of its own, with the permissions of an ordinary one.
pub(crate) fn new_file_in(
    folder: &Path,
    prefix: &str,
    suffix: &str,
) -> io::Result<(File, PathBuf)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    Ok(builder.prefix(prefix).suffix(suffix).tempfile_in(folder)?.keep()?)
}
