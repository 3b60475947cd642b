//! Finished trials, kept on disk as they come.
//!
//! A journal is a header, `STEM.json`, which says what the sweep is, and a `STEM-….jsonl` from each
//! process that worked on it, with a line for each trial. No process writes to another's file, so
//! shards need no locks, and a torn line is only ever a file's last.

pub(super) mod fingerprint;
mod format;
mod index;
pub(super) mod named;
pub(super) mod numbered;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use self::index::Index;
use crate::host::disk::{Draft, new_file_in};
use crate::host::{lock, reason};

pub(crate) use format::Record;
pub(crate) use named::Causes;
pub(crate) use numbered::Inputs;

/// The last release that changed what some script computes. A journal's header records it, and rows
/// that were computed under another are not reused unless the user asks for that.
const RELEASE: &str = "0.2";

/// The format version that is written. Versions 1 and 2 are the older formats of a sweep without and
/// with a name, which could not hold arrays, maps or levels.
const VERSION: u64 = 3;

/// The journal of a sweep, and the one that an older release kept for the same sweep.
pub(crate) struct Journals {
    pub(crate) current: Journal,
    pub(crate) older: Option<Journal>,
}

pub(crate) struct Journal {
    folder: PathBuf,
    stem: String,
    /// This process's records, begun with the first of them.
    file: Mutex<Option<File>>,
    index: Arc<Mutex<Index>>,
}

/// What a file holds, once it has been written if it was missing. Of shards that start at once, the
/// first to write wins.
fn settle(path: &Path, ours: &Value) -> io::Result<Value> {
    if let Some(folder) = path.parent().filter(|_| !path.exists()) {
        fs::create_dir_all(folder)?;
        let (draft, mut file) = Draft::file_in(folder)?;
        writeln!(file, "{ours}")?;
        file.sync_all()?;
        let named = tempfile::TempPath::try_from_path(draft.path())?.persist_noclobber(path);
        if let Some(failure) = named.err().filter(|_| !path.exists()) {
            return Err(failure.error);
        }
    }
    Ok(serde_json::from_slice(&fs::read(path)?).unwrap_or_default())
}

/// The files of a folder, if there is one, whose names begin and end like this.
fn files(folder: &Path, prefix: &str, suffix: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.exists().then(|| fs::read_dir(folder)).transpose()?.into_iter().flatten() {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.starts_with(prefix) && name.ends_with(suffix) {
            paths.push(folder.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Fails unless a header is of this format version.
fn require_version(saved: &Value, wanted: u64, folder: &Path) -> Result<(), JournalError> {
    let folder = folder.to_owned();
    match saved["version"].as_u64() {
        None => Err(JournalError::Damaged { folder }),
        Some(version) if version != wanted => Err(JournalError::OtherVersion { folder, version }),
        Some(_) => Ok(()),
    }
}

fn failure(folder: &Path) -> impl Fn(io::Error) -> JournalError {
    |cause| JournalError::Io { folder: folder.to_owned(), cause }
}

impl Journal {
    /// The journal with this stem, whether or not it has any files.
    fn at(folder: &Path, stem: String) -> Self {
        let index = Index::of(&folder.join(&stem));
        Self { folder: folder.to_owned(), stem, file: Mutex::default(), index }
    }

    /// Its header, if it has one.
    fn header(&self) -> Option<Value> {
        let bytes = fs::read(self.header_path()).ok()?;
        Some(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    pub(super) fn has_rows(&self) -> Result<bool, JournalError> {
        Ok(!self.record_files().map_err(failure(&self.folder))?.is_empty())
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Opens a journal or begins it, and gives the header that stands.
    fn open(folder: &Path, stem: String, ours: &Value) -> Result<(Self, Value), JournalError> {
        let journal = Self::at(folder, stem);
        // Records that have lost their header could be anyone's.
        if journal.has_rows()? && !journal.header_path().exists() {
            return Err(JournalError::Damaged { folder: journal.folder });
        }
        let saved = settle(&journal.header_path(), ours).map_err(failure(folder))?;
        Ok((journal, saved))
    }

    fn header_path(&self) -> PathBuf {
        self.folder.join(format!("{}.json", self.stem))
    }

    fn record_files(&self) -> io::Result<Vec<PathBuf>> {
        files(&self.folder, &format!("{}-", self.stem), ".jsonl")
    }

    /// Visits every line, or at least those of the `mixes` of params, if it has any to give. One that
    /// is torn will not be understood, and so its trial runs again.
    pub(super) fn replay(
        &self,
        mixes: impl FnOnce() -> Option<Vec<String>>,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<(), JournalError> {
        let mut index = lock(&self.index);
        // An index pays only for a journal that is read again.
        let mixes = std::mem::replace(&mut index.has_been_read, true).then(mixes).flatten();
        let mut read = || {
            self.record_files()?.into_iter().try_for_each(|path| match &mixes {
                Some(mixes) => index.replay(path, mixes, &mut visit),
                None => BufReader::new(File::open(path)?)
                    .split(b'\n')
                    .try_for_each(|line| line.map(|line| visit(&line))),
            })
        };
        read().map_err(failure(&self.folder))
    }

    pub(super) fn append(&self, line: &Value) -> Result<(), JournalError> {
        let line = format!("{line}\n");
        let write = || {
            let (mut open, own) = (lock(&self.file), &mut lock(&self.index).own);
            // An earlier sweep's file goes on, unless someone has changed it.
            let is_as_left = |(path, length): &&(PathBuf, u64)| {
                path.metadata().is_ok_and(|now| now.len() == *length)
            };
            let file = match &mut *open {
                Some(file) => file,
                None if let Some((path, _)) = own.as_ref().filter(is_as_left) => {
                    open.insert(File::options().append(true).open(path)?)
                }
                None => {
                    let (file, path) =
                        new_file_in(&self.folder, &format!("{}-", self.stem), ".jsonl")?;
                    *own = Some((path, 0));
                    open.insert(file)
                }
            };
            own.iter_mut().for_each(|(_, length)| *length += line.len() as u64);
            file.write_all(line.as_bytes())
        };
        write().map_err(failure(&self.folder))
    }
}

const WAY_OUT: &str = "choose another folder, or remove that one";
const WAY_TO_GROW: &str =
    "A sweep with the option `name` keeps its trials through edits, and can grow";

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error("--shard needs the sweep to have a `journal`, where the shards' trials meet")]
    ShardWithoutJournal,
    #[error("a sweep inside a trial cannot have a journal")]
    NestedJournal,
    #[error("the script must start again with the journal's seed")]
    Restarting,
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
         the change to use its trials, {WAY_OUT}. {WAY_TO_GROW}"
    )]
    OtherScript { folder: PathBuf },
    #[error(
        "the journal {folder} was made with other arguments, {arguments}; {WAY_OUT}. {WAY_TO_GROW}"
    )]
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
        "the journal {folder} was made with other params, trials, captured values, constants or functions; {WAY_OUT}. {WAY_TO_GROW}"
    )]
    OtherInputs { folder: PathBuf },
}
