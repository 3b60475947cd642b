//! Puzzles from files, and the functions by which scripts load and save.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod greyscale;
pub(crate) mod npy;

use std::path::Path;

use dungeon_core::{Grid, Interrupt, Reader, Reading};

use crate::host::disk::{Cause, FileError, name_of, read_bytes, read_text};

/// A grid from the bytes of a file. Each reader checks the size in the header before it reads the cells.
type Decoded = Result<Grid, Cause>;

/// The puzzles in a file, or on standard input if the path is `-`.
pub(crate) fn load(
    path: &Path,
    reader: Reader,
    interrupt: &dyn Interrupt,
) -> Result<Reading, FileError> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let decode = match &*ending {
        "npy" => npy::read,
        "png" => greyscale::read_png,
        "pgm" => greyscale::read_pgm,
        _ => return parse(path, read_text(path, interrupt)?, reader, interrupt),
    };
    let grid = decode(&read_bytes(path, interrupt)?)
        .map_err(|cause| FileError::Binary { name: name_of(path), cause })?;
    reader.read_grid(grid).map_err(|cause| FileError::Content { name: name_of(path), cause })
}

/// The puzzles in the text of a file.
pub(crate) fn parse(
    path: &Path,
    text: String,
    reader: Reader,
    interrupt: &dyn Interrupt,
) -> Result<Reading, FileError> {
    let name = name_of(path);
    reader.for_file(&name).read(text, interrupt).map_err(|cause| FileError::Content { name, cause })
}
