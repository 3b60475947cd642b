//! Finished trials, kept on disk as they come.
//!
//! The `N`th sweep that a script keeps in a folder has `sweep-N.json`, which says what it is, and a
//! `sweep-N-….jsonl` from each process that worked on it, with `[index, {results}]` on each line.
//! No process writes to another's file, so shards need no locks, and a torn line is only ever a
//! file's last.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Datum, Record};
use crate::files::reason;

const VERSION: u64 = 1;

/// FNV-1a. It is part of the format, so it cannot be the standard library's hash.
pub(crate) fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// All that decides a sweep's rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    /// A digest of the script and its imports.
    pub(crate) script: u64,
    pub(crate) arguments: Value,
    /// The seed of the script's stream, and the one that the sweep drew from it.
    pub(crate) seeds: [u64; 2],
    /// A digest of the params, the trials and what the closure has captured.
    pub(crate) inputs: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error("cannot use the journal {}: {}", folder.display(), reason(cause))]
    Io { folder: PathBuf, cause: io::Error },
    #[error("the journal {} was made {how}; choose another folder, or remove that one", folder.display())]
    Foreign { folder: PathBuf, how: String },
    #[error("the journal {} was made with the seed {seed}; run with --seed {seed} or seed({seed}), or choose another folder", folder.display())]
    OtherSeed { folder: PathBuf, seed: i64 },
}

pub(crate) struct Journal {
    folder: PathBuf,
    name: String,
    file: Option<File>,
}

impl Journal {
    /// Opens the journal of this very sweep, or begins it.
    pub(crate) fn open(
        folder: &Path,
        ordinal: usize,
        header: &Header,
    ) -> Result<Self, JournalError> {
        let journal =
            Self { folder: folder.to_owned(), name: format!("sweep-{ordinal}"), file: None };
        let ours = json!({
            "version": VERSION,
            "script": format!("{:016x}", header.script),
            "arguments": header.arguments,
            "seed": header.seeds[0] as i64,
            "sweep_seed": format!("{:016x}", header.seeds[1]),
            "inputs": format!("{:016x}", header.inputs),
        });
        let theirs: Value = journal
            .settle_header(&ours)
            .map_err(|cause| journal.failed(cause))?
            .parse()
            .unwrap_or_default();
        let folder = folder.to_owned();
        let how = match ours
            .as_object()
            .into_iter()
            .flatten()
            .find(|&(key, value)| theirs[key] != *value)
            .map(|(key, _)| key.as_str())
        {
            None => return Ok(journal),
            Some("version") if theirs["version"].is_u64() => {
                format!("in format version {}, which this release cannot read", theirs["version"])
            }
            Some("version") => {
                format!("by something else, or its {}.json is damaged", journal.name)
            }
            Some("script") => "by another script, or before this one was changed".to_owned(),
            Some("arguments") => format!("with other arguments, {}", theirs["arguments"]),
            Some("seed") => {
                return Err(JournalError::OtherSeed {
                    folder,
                    seed: theirs["seed"].as_i64().unwrap_or(0),
                });
            }
            Some("sweep_seed") => {
                format!(
                    "at another point of the random stream (to go back to its start, call seed({}))",
                    theirs["seed"]
                )
            }
            Some(_) => "with other params, trials or captured values".to_owned(),
        };
        Err(JournalError::Foreign { folder, how })
    }

    /// The header that stands. Of shards that start at once, the first to write one wins.
    fn settle_header(&self, ours: &Value) -> io::Result<String> {
        let path = self.folder.join(format!("{}.json", self.name));
        if !path.exists() {
            fs::create_dir_all(&self.folder)?;
            if !self.record_files()?.is_empty() && !path.exists() {
                return Ok(String::new());
            }
            let mut draft = crate::files::draft_in(&self.folder, ".dungeon-", "")?;
            writeln!(draft, "{ours}")?;
            draft.as_file().sync_all()?;
            if let Some(failure) = draft.persist_noclobber(&path).err().filter(|_| !path.exists()) {
                return Err(failure.error);
            }
        }
        fs::read_to_string(path)
    }

    fn record_files(&self) -> io::Result<Vec<PathBuf>> {
        let is_ours =
            |name: &str| name.starts_with(&format!("{}-", self.name)) && name.ends_with(".jsonl");
        let entries = fs::read_dir(&self.folder)?.collect::<io::Result<Vec<_>>>()?;
        Ok(entries
            .into_iter()
            .filter(|entry| is_ours(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .collect())
    }

    /// Visits every whole record. A torn one is passed over, and so its trial runs again.
    pub(super) fn replay(&self, mut visit: impl FnMut(usize, Record)) -> Result<(), JournalError> {
        let mut read = || {
            for path in self.record_files()? {
                for line in BufReader::new(File::open(path)?).split(b'\n') {
                    parse(&line?).into_iter().for_each(|(index, record)| visit(index, record));
                }
            }
            Ok(())
        };
        read().map_err(|cause| self.failed(cause))
    }

    pub(super) fn line(index: usize, record: &Record) -> String {
        let entry = |datum: &Datum| match datum {
            // JSON has no such numbers.
            Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
            other => other.to_json(),
        };
        format!(
            "{}\n",
            json!([
                index,
                record.iter().map(|(key, datum)| (key.clone(), entry(datum))).collect::<Value>()
            ])
        )
    }

    pub(super) fn append(&mut self, line: &str) -> Result<(), JournalError> {
        let mut write = || {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(
                    crate::files::draft_in(&self.folder, &format!("{}-", self.name), ".jsonl")?
                        .keep()?
                        .0,
                ),
            };
            file.write_all(line.as_bytes())
        };
        write().map_err(|cause| self.failed(cause))
    }

    fn failed(&self, cause: io::Error) -> JournalError {
        JournalError::Io { folder: self.folder.clone(), cause }
    }
}

fn parse(line: &[u8]) -> Option<(usize, Record)> {
    let (index, results): (usize, serde_json::Map<String, Value>) =
        serde_json::from_slice(line).ok()?;
    let datum = |value: Value| match value {
        Value::Null => Some(Datum::Missing),
        Value::Bool(truth) => Some(Datum::Bool(truth)),
        Value::String(text) => Some(Datum::text(text)),
        Value::Number(number) => {
            number.as_i64().map(Datum::Int).or(number.as_f64().map(Datum::Float))
        }
        other => other[0].as_str()?.parse().ok().map(Datum::Float),
    };
    Some((
        index,
        results
            .into_iter()
            .map(|(key, value)| Some((key, datum(value)?)))
            .collect::<Option<_>>()?,
    ))
}
