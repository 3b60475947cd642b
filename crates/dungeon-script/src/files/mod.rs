//! Puzzles from files, and the functions by which scripts load and save.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod greyscale;
pub(crate) mod npy;

use std::path::Path;

use dungeon_core::{Grid, Interrupt, Puzzle, Reader, Reading};

use crate::host::disk::{Cause, FileError, name_of, read_bytes, read_text};

/// A grid from the bytes of a file. Each reader checks the size in the header before it reads the
/// cells.
type Decoded = Result<Grid, Cause>;

/// The puzzles in a file, or on standard input if the path is `-`.
pub(crate) fn load(
    path: &Path,
    reader: Reader,
    interrupt: &dyn Interrupt,
) -> Result<Reading, FileError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let decode = match &*extension {
        "npy" => npy::read,
        "png" => greyscale::read_png,
        "pgm" => greyscale::read_pgm,
        "npz" => npy::refuse_archive,
        _ => return load_text(path, reader, interrupt),
    };
    let grid = decode(&read_bytes(path, interrupt)?)
        .map_err(|cause| FileError::Binary { name: name_of(path), cause })?;
    reader.read_grid(grid).map_err(|cause| FileError::Content { name: name_of(path), cause })
}

fn load_text(path: &Path, reader: Reader, interrupt: &dyn Interrupt) -> Result<Reading, FileError> {
    let decoded = read_text(path, interrupt)?;
    let reading = parse(path, decoded.text, reader, interrupt)?;
    // The reader refuses undecodable bytes among cells, but takes any text as a name or an item.
    if decoded.had_errors && reading.entries().iter().any(|entry| has_lost_text(entry.puzzle())) {
        return Err(FileError::Undecodable { name: name_of(path) });
    }
    Ok(reading)
}

fn has_lost_text(puzzle: &Puzzle) -> bool {
    let mut values = puzzle.settings().map(|setting| setting.to_json().1.to_string());
    values.any(|value| value.contains(char::REPLACEMENT_CHARACTER))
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
