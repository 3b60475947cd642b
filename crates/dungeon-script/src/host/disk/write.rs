//! Saving a file so that a failure leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dungeon_core::Interrupt;

use super::{Draft, FileError, resolved, watched, write_watched};

/// Writes a file, and any missing folders, all or nothing: a failure leaves the old file whole.
pub(crate) fn save(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    interrupt: &dyn Interrupt,
) -> Result<(), FileError> {
    replace(&resolved(path), |file| write_watched(file, content, interrupt), interrupt)
        .map_err(|cause| FileError::Write { name: path.display().to_string(), cause })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&File) -> io::Result<()>,
    interrupt: &dyn Interrupt,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let links = followed(path)?;
    if let Some(old) = &old {
        // A rename would replace even a read-only file, so the right to write is tested first.
        let file = watched::open(path, File::options().append(true), interrupt)?;
        // A device, a pipe or an open descriptor is written to, never replaced.
        if !old.is_file() {
            return write(&file);
        } else if links.iter().any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"))
        {
            return write(&own_output(old).unwrap_or(file));
        }
    }
    let path = links.last().expect("it has the path itself");
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let (draft, file) = Draft::file_in(folder)?;
    write(&file)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    fs::rename(draft.path(), path)
}

/// The path, and where each link leads from it. The last is the file to write, which need not
/// exist.
fn followed(path: &Path) -> io::Result<Vec<PathBuf>> {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let links: Vec<_> =
        std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).collect();
    if links.len() < MOST_LINKS {
        Ok(links)
    } else {
        Err(io::Error::other("its links form a loop"))
    }
}

/// Standard output or error, if that is this file. Opened anew, it would be written over later.
#[cfg(unix)]
fn own_output(file: &Metadata) -> Option<File> {
    use std::os::unix::fs::MetadataExt;
    let is_it = |own: &File| {
        own.metadata().is_ok_and(|own| (own.dev(), own.ino()) == (file.dev(), file.ino()))
    };
    [watched::duplicate(io::stdout()), watched::duplicate(io::stderr())]
        .into_iter()
        .flatten()
        .find(is_it)
}

#[cfg(not(unix))]
fn own_output(_: &Metadata) -> Option<File> {
    None
}
