//! Tables from files.

mod delimited;
mod habits;
mod json;
mod numbers;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dungeon_core::{Interrupt, Interrupted};
use regex_lite::Regex;

pub(crate) use self::numbers::DecimalMark;
use super::{Table, TableError};
use crate::host::disk::resolved;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadTableError {
    #[error("it is empty")]
    Empty,
    #[error(
        "line {0} holds values, where the names of the columns should be; a grid is read with \
         `load`"
    )]
    NoHeader(u64),
    #[error(
        "line {line} has {}, but the header has {wanted}",
        dungeon_core::counted(found, "field")
    )]
    Ragged { line: u64, found: usize, wanted: usize },
    #[error("line {0} has a quote that is never closed")]
    OpenQuote(u64),
    #[error(
        "line {line} has {field}, which could have a decimal mark or a thousands separator; \
         say which mark is the decimal one, with #{{decimal: \",\"}} or #{{decimal: \".\"}}"
    )]
    AmbiguousMark { line: u64, field: String },
    #[error("line {line} has {field}, which is not a number with the decimal mark `{mark}`")]
    OtherMark { line: u64, field: String, mark: char },
    #[error("it is not UTF-8 text; save it as UTF-8, and from a spreadsheet as CSV")]
    Binary,
    #[error(
        "row {0} is not an object; a table is a list of objects, and `read_json` reads any JSON"
    )]
    NotAnObject(usize),
    #[error(
        "this is one object, and a table is a list of them; from pandas, save it with \
         df.reset_index().to_json(orient=\"records\")"
    )]
    NotRecords,
    #[error(transparent)]
    Entry(#[from] super::json_entries::DamagedEntry),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// The table in the text of a file. Whatever is skipped is told in a note.
pub(crate) fn read_table(
    path: &Path,
    text: &str,
    decimal: Option<DecimalMark>,
    note: &dyn Fn(String),
    interrupt: &dyn Interrupt,
) -> Result<Table, ReadTableError> {
    if text.contains('\0') {
        return Err(ReadTableError::Binary);
    }
    let text = text.trim_start_matches('\u{feff}');
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "json" => json::read_document(text, interrupt),
        "jsonl" => json::read(text, interrupt),
        _ => delimited::read(text, decimal, note, interrupt),
    }
}

/// Whether a file begins as a saved Table does: with a line of names, or an object without a grid.
pub(crate) fn may_be_table(path: &str) -> bool {
    const OPENING: &str =
        r#"^\W{0,4}([[:alpha:]_][^,;\t\r\n]*([,;\t][^\d\r\n][^,;\t\r\n]*)*\r?\n|"[^"]+"\s*:)"#;
    let file = resolved(path.as_ref());
    let mut head = Vec::new();
    let is_named_so = [".csv", ".tsv", ".json", ".jsonl"]
        .iter()
        .any(|ending| path.to_lowercase().ends_with(ending));
    let is_read = is_named_so
        && file.is_file()
        && File::open(file).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok();
    let head = String::from_utf8_lossy(&head);
    is_read
        && !head.contains("[[")
        && !head.contains("\"grid\"")
        && Regex::new(OPENING).is_ok_and(|opening| opening.is_match(&head))
}
