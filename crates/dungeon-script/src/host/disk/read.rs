//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dungeon_core::{Decoded, Interrupt, decode};

use super::watched::{self, Watched};
use super::{FileError, resolved};

const MAX_BYTES: u64 = 2 << 30;

pub(crate) const STDIN_NAME: &str = "<stdin>";

/// What messages call an input.
pub(crate) fn name_of(path: &Path) -> String {
    if path == "-" { STDIN_NAME.to_owned() } else { path.display().to_string() }
}

/// The text of a file. The caller decides whether bytes that could not be decoded do any harm.
pub(crate) fn read_text(path: &Path, interrupt: &dyn Interrupt) -> Result<Decoded, FileError> {
    read_bytes(path, interrupt).map(|bytes| decode(&bytes))
}

pub(crate) fn read_bytes(path: &Path, interrupt: &dyn Interrupt) -> Result<Vec<u8>, FileError> {
    let name = name_of(path);
    let mut bytes = Vec::new();
    let mut read = || {
        let file = if path == "-" {
            watched::duplicate(io::stdin())?
        } else {
            watched::open(&resolved(path), File::options().read(true), interrupt)?
        };
        // A pipe or a device claims no size.
        let size = file.metadata()?.len();
        if size > MAX_BYTES {
            return Ok(size);
        }
        bytes.try_reserve_exact(size as usize + 1)?;
        Watched { inner: file, interrupt }
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map(|size| size as u64)
    };
    match read() {
        Ok(size) if size > MAX_BYTES => Err(FileError::TooLarge { name }),
        Ok(_) => Ok(bytes),
        Err(_) if name.contains("[[") => Err(FileError::GridAsName),
        Err(cause) => Err(FileError::Read { name, cause }),
    }
}

/// Writes whether a file is there, and its bytes. It fails on one that reading would use up.
pub(crate) fn copy_ordinary(
    path: &Path,
    out: &mut impl io::Write,
    interrupt: &dyn Interrupt,
) -> io::Result<()> {
    let path = &resolved(path);
    if path == "-" || path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let Ok(inner) = File::open(path) else { return out.write_all(b"missing") };
    io::copy(&mut b"there:".chain(Watched { inner, interrupt }.take(MAX_BYTES + 1)), out).map(drop)
}

/// The paths that match a pattern such as `levels/*.json`, sorted.
pub(crate) fn matching(pattern: &str) -> Result<Vec<String>, FileError> {
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    // The name of the home folder is no pattern.
    let home = glob::Pattern::escape(&resolved("~".as_ref()).to_string_lossy());
    let whole = Path::new(pattern)
        .strip_prefix("~")
        .map_or(pattern.into(), |rest| Path::new(&home).join(rest));
    let paths = glob::glob_with(&whole.to_string_lossy(), options)
        .map_err(|cause| FileError::Pattern { pattern: pattern.to_owned(), cause })?;
    let name = |found: glob::GlobResult| match found {
        Ok(path) => Ok(path.display().to_string()),
        Err(error) => {
            Err(FileError::Read { name: error.path().display().to_string(), cause: error.into() })
        }
    };
    let mut names = paths.map(name).collect::<Result<Vec<_>, _>>()?;
    names.sort();
    Ok(names)
}
