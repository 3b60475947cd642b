//! Format version 2, for a sweep with a name.
//!
//! What all its trials depend on is in the header, and a digest of that is in the stem, so each
//! state of the code has files of its own. What one trial has read is on its line:
//! `[{params}, trial, {results}, [[input, digest], …]]`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{Journal, JournalError, Record, failure, files, require_version, settle};
use crate::host::inputs::{Reads, digest};

const VERSION: u64 = 2;

/// What every trial depends on, in words, each with a digest.
pub(crate) type Causes = BTreeMap<String, u64>;

#[derive(Serialize, Deserialize, PartialEq)]
pub(in crate::experiments) struct Header {
    version: u64,
    name: String,
    seed: i64,
    causes: Causes,
}

/// All the journals of one name in a folder.
pub(in crate::experiments) struct Shelf<'a> {
    folder: &'a Path,
    name: &'a str,
    /// The one that was last used comes last.
    headers: Vec<Header>,
}

impl<'a> Shelf<'a> {
    pub(in crate::experiments) fn read(
        folder: &'a Path,
        name: &'a str,
    ) -> Result<Self, JournalError> {
        let mut paths = files(folder, &prefix(name), ".json").map_err(failure(folder))?;
        paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        let header =
            |path: PathBuf| serde_json::from_slice::<Header>(&std::fs::read(path).ok()?).ok();
        let headers =
            paths.into_iter().filter_map(header).filter(|header| header.name == name).collect();
        Ok(Self { folder, name, headers })
    }

    /// The seed that this name last had, or else the first that the folder had, which may be `ours`.
    pub(in crate::experiments) fn seed(&self, ours: u64) -> Result<u64, JournalError> {
        if let Some(last) = self.headers.last() {
            return Ok(last.seed as u64);
        }
        let first = json!({ "version": VERSION, "seed": ours as i64 });
        let first = settle(&self.folder.join("seed.json"), &first).map_err(failure(self.folder))?;
        require_version(&first, VERSION, self.folder)?;
        first["seed"]
            .as_i64()
            .map(i64::cast_unsigned)
            .ok_or(JournalError::Damaged { folder: self.folder.to_owned() })
    }

    /// The journal for this seed and these causes. If it is new, also what differs from the last.
    pub(in crate::experiments) fn open(
        &self,
        seed: u64,
        causes: Causes,
    ) -> Result<(Journal, Vec<String>), JournalError> {
        let header =
            Header { version: VERSION, name: self.name.to_owned(), seed: seed as i64, causes };
        let ours = json!(header);
        let stem = format!("{}{:016x}", prefix(self.name), digest(&ours.to_string()));
        let (journal, saved) = Journal::open(self.folder, stem, &ours)?;
        require_version(&saved, VERSION, self.folder)?;
        if saved != ours {
            return Err(JournalError::Damaged { folder: self.folder.to_owned() });
        }
        // A folder that cannot be written can still be read.
        let _ = File::options()
            .append(true)
            .open(journal.header_path())
            .and_then(|file| file.set_modified(SystemTime::now()));

        let Some(last) = self.headers.last().filter(|_| !self.headers.contains(&header)) else {
            return Ok((journal, Vec::new()));
        };
        let all = BTreeSet::from_iter(last.causes.keys().chain(header.causes.keys()));
        let changed =
            all.into_iter().filter(|&cause| last.causes.get(cause) != header.causes.get(cause));
        Ok((
            journal,
            (last.seed != header.seed)
                .then(|| "the seed".to_owned())
                .into_iter()
                .chain(changed.cloned())
                .collect(),
        ))
    }
}

/// It has no `-`, so that it begins no stem of the other format.
fn prefix(name: &str) -> String {
    let safe = name
        .chars()
        .take(40)
        .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' });
    safe.chain(['.']).collect()
}

pub(in crate::experiments) fn line(
    params: Value,
    trial: usize,
    record: &Record,
    reads: &Reads,
) -> Value {
    json!([params, trial, results_to_json(record), reads])
}

/// The same, unless the line is torn.
pub(in crate::experiments) fn read_line(line: &[u8]) -> Option<(Value, usize, Record, Reads)> {
    let (params, trial, results, reads) = serde_json::from_slice(line).ok()?;
    Some((params, trial, results_from_json(results)?, reads))
}
