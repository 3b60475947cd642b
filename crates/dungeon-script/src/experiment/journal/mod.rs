//! Finished trials, kept on disk as they come.
//!
//! The `N`th sweep that a script keeps in a folder has `sweep-N.json`, which says what it is, and a
//! `sweep-N-….jsonl` from each process that worked on it, with `[index, {results}]` on each line.
//! No process writes to another's file, so shards need no locks, and a torn line is only ever a
//! file's last.

mod format;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(crate) use format::{Digest, Header, Inputs, digest};

use super::Record;
use crate::files::{Draft, new_file_in, reason};
use crate::limits::lock;

pub(crate) struct Journal {
    folder: PathBuf,
    name: String,
    /// Whether its header shows that every input is the same.
    pub(super) is_verified: bool,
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
        let mut journal = Self {
            is_verified: true,
            folder: folder.to_owned(),
            name: format!("sweep-{ordinal}"),
            file: Mutex::default(),
        };
        let saved = journal.settle_header(header).map_err(|cause| journal.failed(cause))?;
        journal.is_verified = header.require_same(&saved, folder)?;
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
            let (draft, mut file) = Draft::file_in(&self.folder)?;
            writeln!(file, "{}", ours.to_json())?;
            file.sync_all()?;
            let named = tempfile::TempPath::try_from_path(draft.path())?.persist_noclobber(&path);
            if let Some(failure) = named.err().filter(|_| !path.exists()) {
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
                    if let Some((index, record)) = format::read_line(&line?) {
                        visit(index, record);
                    }
                }
            }
            Ok(())
        };
        read().map_err(|cause| self.failed(cause))
    }

    pub(super) fn append(&self, index: usize, record: &Record) -> Result<(), JournalError> {
        let line = format::write_line(index, record);
        let write = || {
            let mut own = lock(&self.file);
            let file = match &mut *own {
                Some(file) => file,
                None => own.insert(new_file_in(&self.folder, &self.record_prefix(), ".jsonl")?.0),
            };
            file.write_all(line.as_bytes())
        };
        write().map_err(|cause| self.failed(cause))
    }

    fn failed(&self, cause: io::Error) -> JournalError {
        JournalError::Io { folder: self.folder.clone(), cause }
    }
}

const WAY_OUT: &str = "choose another folder, or remove that one";

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error("--shard needs the sweep to have a `journal`, where the shards' trials meet")]
    ShardWithoutJournal,
    #[error("a sweep inside a trial cannot have a journal")]
    NestedJournal,
    #[error("cannot use the journal {folder}: {}", reason(cause))]
    Io { folder: PathBuf, cause: io::Error },
    #[error("the journal {folder} was made by something else, or is damaged; {WAY_OUT}")]
    Damaged { folder: PathBuf },
    #[error(
        "the journal {folder} was made in format version {version}, which this release cannot \
         read; {WAY_OUT}"
    )]
    OtherVersion { folder: PathBuf, version: u64 },
    #[error(
        "the journal {folder} was made by another script, or before this one was changed; undo \
         the change to use its trials, {WAY_OUT}"
    )]
    OtherScript { folder: PathBuf },
    #[error("the journal {folder} was made with other arguments, {arguments}; {WAY_OUT}")]
    OtherArguments { folder: PathBuf, arguments: String },
    #[error(
        "the journal {folder} was made with the seed {seed}; run with --seed {seed} or \
         seed({seed}), or choose another folder"
    )]
    OtherSeed { folder: PathBuf, seed: i64 },
    #[error(
        "the journal {folder} was made at another point of the random stream (to go back to its \
         start, call seed({seed})); {WAY_OUT}"
    )]
    OtherPoint { folder: PathBuf, seed: i64 },
    #[error(
        "the journal {folder} was made with other params, trials, captured values, constants or functions; {WAY_OUT}"
    )]
    OtherInputs { folder: PathBuf },
}
