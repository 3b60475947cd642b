//! Finished trials, kept on disk as they come, so that a sweep can resume.
//!
//! # Files
//! A journal is a header, `STEM.json`, which says what the sweep is, and one `STEM-….jsonl` from
//! each process that worked on it, with a line for each trial. No process writes to another's file,
//! so shards need no locks, and a torn line can only be the last of a file.
//!
//! # Freshness
//! A journal is a cache, and a row may be reused only if running its trial again would give the
//! same result. So the cache key has to cover everything that a trial can depend on. It has two
//! parts.
//!
//! 1. What is known before any trial runs: the release, the seed, the code, and the values that the
//!    closure has captured. [`fingerprint`] digests these, and they go in the header.
//! 2. What a trial reads while it runs: files, listings, arguments and imports. These are recorded
//!    with their digests on the trial's own line, and are compared with the present ones when the
//!    line is read back.
//!
//! When something cannot be digested, it is treated as changed. So a mistake here can cost a
//! recomputation, but must never give a stale row.
//!
//! # Two kinds
//! - A [`numbered`] journal belongs to a sweep without a name. Its key covers the whole script, and
//!   any difference is an error.
//! - A [`named`] journal's key covers only the code that the closure can reach. A difference starts
//!   a new journal beside the old one, and trials are identified by their params, so the sweep can
//!   grow.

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
pub(crate) use named::Dependencies;
pub(crate) use numbered::Inputs;

/// The last release that changed what some script computes. A journal's header records it, and rows
/// that were computed under another are not reused unless the user asks for that.
const RELEASE: &str = "0.2";

/// The format version that is written. Versions 1 and 2 are the older formats of a sweep without
/// and with a name, which could not hold arrays, maps or levels.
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

/// The JSON in a file, which is first created with `ours` if it is missing. If several shards start
/// at once, the first to write wins.
fn read_or_create(path: &Path, ours: &Value) -> io::Result<Value> {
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
    if !folder.exists() {
        return Ok(paths);
    }
    for entry in fs::read_dir(folder)? {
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

    /// Opens a journal or creates it, and returns the header that is on disk.
    fn open(folder: &Path, stem: String, ours: &Value) -> Result<(Self, Value), JournalError> {
        let journal = Self::at(folder, stem);
        // Records that have lost their header could be anyone's.
        if journal.has_rows()? && !journal.header_path().exists() {
            return Err(JournalError::Damaged { folder: journal.folder });
        }
        let saved = read_or_create(&journal.header_path(), ours).map_err(failure(folder))?;
        Ok((journal, saved))
    }

    fn header_path(&self) -> PathBuf {
        self.folder.join(format!("{}.json", self.stem))
    }

    fn record_files(&self) -> io::Result<Vec<PathBuf>> {
        files(&self.folder, &format!("{}-", self.stem), ".jsonl")
    }

    /// Visits the journal's lines. A torn line is visited too: it will not parse, so its trial runs
    /// again.
    ///
    /// If `combinations` gives the JSON of some params, lines with other params may be skipped.
    pub(super) fn replay(
        &self,
        combinations: impl FnOnce() -> Option<Vec<String>>,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<(), JournalError> {
        let mut index = lock(&self.index);
        // An index only saves time from the second reading on.
        let combinations = if index.has_been_read { combinations() } else { None };
        index.has_been_read = true;
        for path in self.record_files().map_err(failure(&self.folder))? {
            let result = match &combinations {
                Some(combinations) => index.replay(path, combinations, &mut visit),
                None => visit_lines(&path, &mut visit),
            };
            result.map_err(failure(&self.folder))?;
        }
        Ok(())
    }

    pub(super) fn append(&self, line: &Value) -> Result<(), JournalError> {
        self.write(&format!("{line}\n")).map_err(failure(&self.folder))
    }

    fn write(&self, line: &str) -> io::Result<()> {
        let mut open = lock(&self.file);
        let mut index = lock(&self.index);
        let file = match &mut *open {
            Some(file) => file,
            None => open.insert(self.open_own_file(&mut index)?),
        };
        if let Some((_, length)) = &mut index.own {
            *length += line.len() as u64;
        }
        file.write_all(line.as_bytes())
    }

    /// The file that an earlier sweep of this process wrote, unless someone has changed it, or else
    /// a new one.
    fn open_own_file(&self, index: &mut Index) -> io::Result<File> {
        if let Some((path, length)) = &index.own
            && path.metadata().is_ok_and(|now| now.len() == *length)
        {
            return File::options().append(true).open(path);
        }
        let (file, path) = new_file_in(&self.folder, &format!("{}-", self.stem), ".jsonl")?;
        index.own = Some((path, 0));
        Ok(file)
    }
}

fn visit_lines(path: &Path, visit: &mut impl FnMut(&[u8])) -> io::Result<()> {
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        visit(&line?);
    }
    Ok(())
}

const WAY_OUT: &str = "choose another folder, or remove that one";
const WAY_TO_GROW: &str =
    "A sweep with the option `name` keeps its trials through edits, and can grow";

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error(
        "--shard needs the sweep to have a `journal`, in which the shards' trials are collected"
    )]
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
        "the journal {folder} was made with other params, trials, captured values, constants \
         or functions; {WAY_OUT}. {WAY_TO_GROW}"
    )]
    OtherInputs { folder: PathBuf },
}
