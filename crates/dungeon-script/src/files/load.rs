use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dungeon_core::{Interrupt, Reader, Reading, decode};

use super::{FileError, resolved};

const MAX_BYTES: u64 = 2 << 30;

pub(crate) const STDIN_NAME: &str = "<stdin>";

/// What messages call an input.
pub(crate) fn name_of(path: &Path) -> String {
    if path == "-" { STDIN_NAME.to_owned() } else { path.display().to_string() }
}

/// The puzzles in a file, or on standard input if the path is `-`.
pub(crate) fn load(
    path: &Path,
    reader: Reader,
    interrupt: &dyn Interrupt,
) -> Result<Reading, FileError> {
    let text = if path == "-" { read_stdin()? } else { decode(read_bytes(path)?) };
    let name = name_of(path);
    reader.for_file(&name).read(text, interrupt).map_err(|cause| FileError::Content { name, cause })
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    match File::open(resolved(path)).and_then(|file| Ok((file.metadata()?.len(), file))) {
        Ok((size, file)) => read_all(file, size, name),
        Err(_) if name.contains("[[") => Err(FileError::GridAsName),
        Err(cause) => Err(FileError::Read { name, cause }),
    }
}

pub(crate) fn read_stdin() -> Result<String, FileError> {
    read_all(io::stdin(), 0, STDIN_NAME.to_owned()).map(decode)
}

/// `size` is what the source claims to hold; a pipe or a device claims nothing.
fn read_all(source: impl Read, size: u64, name: String) -> Result<Vec<u8>, FileError> {
    if size > MAX_BYTES {
        return Err(FileError::TooLarge { name });
    }
    let mut bytes = Vec::new();
    let reserved = bytes.try_reserve_exact(size as usize + 1).map_err(io::Error::from);
    match reserved.and_then(|()| source.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > MAX_BYTES => Err(FileError::TooLarge { name }),
        Ok(_) => Ok(bytes),
        Err(cause) => Err(FileError::Read { name, cause }),
    }
}

/// The paths that match a pattern such as `levels/*.json`, sorted.
pub(crate) fn matching(pattern: &str) -> Result<Vec<String>, FileError> {
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let paths = glob::glob_with(&resolved(pattern.as_ref()).to_string_lossy(), options)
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
