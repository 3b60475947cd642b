use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use dungeon_core::Interrupt;

use super::{FileError, resolved};

/// Writes a file, and any missing folders, all or nothing: a failure leaves the old file whole.
pub(crate) fn save(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    interrupt: &dyn Interrupt,
) -> Result<(), FileError> {
    let write = |file: &File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, Watched { file, interrupt });
        content(&mut buffered)?;
        buffered.flush()
    };
    replace(&resolved(path), write)
        .map_err(|cause| FileError::Write { name: path.display().to_string(), cause })
}

fn replace(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // A rename would replace even a read-only file, so the right to write is tested first.
        let file = File::options().append(true).open(path)?;
        if !old.is_file() {
            // A device or a pipe is written to, never replaced.
            return write(&file);
        }
    }
    // A link keeps pointing at the file that it did.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let draft = draft_in(folder, ".dungeon-", "")?;
    write(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A new file of a name of its own, with the permissions of an ordinary one.
pub(crate) fn draft_in(
    folder: &Path,
    prefix: &str,
    suffix: &str,
) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(prefix).suffix(suffix).tempfile_in(folder)
}

/// A file that refuses to be written once the interrupt is set.
struct Watched<'a> {
    file: &'a File,
    interrupt: &'a dyn Interrupt,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.should_stop() {
            return Err(io::Error::other(dungeon_core::Interrupted));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
