//! Finished trials, kept on disk as they come.
//!
//! The `N`th sweep that a script keeps in a folder has `sweep-N.json`, which says what it is, and a
//! `sweep-N-….jsonl` from each process that worked on it, with `[index, {results}]` on each line.
//! No process writes to another's file, so shards need no locks, and a torn line is only ever a
//! file's last.

mod error;
mod header;
mod line;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(crate) use error::JournalError;
pub(crate) use header::{Header, digest};

use super::Record;
use crate::files::draft_in;
use crate::runtime::lock;

pub(crate) struct Journal {
    folder: PathBuf,
    name: String,
    /// This process's records, begun with the first of them.
    file: Mutex<Option<File>>,
}

impl Journal {
    /// Opens the journal of this very sweep, or begins it.
    pub(crate) fn open(
        folder: &Path,
        ordinal: usize,
        header: &Header,
    ) -> Result<Self, JournalError> {
        let journal = Self {
            folder: folder.to_owned(),
            name: format!("sweep-{ordinal}"),
            file: Mutex::default(),
        };
        let saved = journal.settle_header(header).map_err(|cause| journal.failed(cause))?;
        header.require_same(&saved, folder)?;
        Ok(journal)
    }

    /// The header that stands. Of shards that start at once, the first to write one wins.
    fn settle_header(&self, ours: &Header) -> io::Result<String> {
        let path = self.folder.join(format!("{}.json", self.name));
        if !path.exists() {
            fs::create_dir_all(&self.folder)?;
            // Records that have lost their header could be anyone's.
            if !self.record_files()?.is_empty() && !path.exists() {
                return Ok(String::new());
            }
            let mut draft = draft_in(&self.folder, ".dungeon-", "")?;
            writeln!(draft, "{}", ours.to_json())?;
            draft.as_file().sync_all()?;
            if let Some(failure) = draft.persist_noclobber(&path).err().filter(|_| !path.exists()) {
                return Err(failure.error);
            }
        }
        fs::read_to_string(path)
    }

    fn record_files(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.starts_with(&self.record_prefix()) && name.ends_with(".jsonl") {
                paths.push(self.folder.join(name));
            }
        }
        Ok(paths)
    }

    fn record_prefix(&self) -> String {
        format!("{}-", self.name)
    }

    /// Visits every whole record. A torn one is passed over, and so its trial runs again.
    pub(super) fn replay(&self, mut visit: impl FnMut(usize, Record)) -> Result<(), JournalError> {
        let mut read = || {
            for path in self.record_files()? {
                for line in BufReader::new(File::open(path)?).split(b'\n') {
                    if let Some((index, record)) = line::read(&line?) {
                        visit(index, record);
                    }
                }
            }
            Ok(())
        };
        read().map_err(|cause| self.failed(cause))
    }

    pub(super) fn append(&self, index: usize, record: &Record) -> Result<(), JournalError> {
        let line = line::write(index, record);
        let write = || {
            let mut own = lock(&self.file);
            let file = match &mut *own {
                Some(file) => file,
                None => {
                    own.insert(draft_in(&self.folder, &self.record_prefix(), ".jsonl")?.keep()?.0)
                }
            };
            file.write_all(line.as_bytes())
        };
        write().map_err(|cause| self.failed(cause))
    }

    fn failed(&self, cause: io::Error) -> JournalError {
        JournalError::Io { folder: self.folder.clone(), cause }
    }
}
