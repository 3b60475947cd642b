//! The journal of a sweep with a name.
//!
//! What all its trials depend on is in the header, and a digest of that is in the stem, so each
//! state of the code has files of its own. What one trial has read is on its line:
//! `[{params}, trial, {results}, [[input, digest], …]]`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{
    Journal, JournalError, Journals, RELEASE, Record, VERSION, failure, files, require_version,
    settle,
};
use crate::host::inputs::{Reads, digest};

/// The format version of `seed.json`.
const SEED_VERSION: u64 = 2;

/// What every trial depends on, in words, each with a digest.
pub(crate) type Causes = BTreeMap<String, u64>;

#[derive(Serialize, Deserialize, PartialEq)]
pub(in crate::experiments) struct Header {
    version: u64,
    name: String,
    seed: i64,
    causes: Causes,
    /// A header from before 0.2 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    release: Option<String>,
}

/// All the journals of one name in a folder.
pub(in crate::experiments) struct Shelf<'a> {
    folder: &'a Path,
    name: &'a str,
    /// Each with its stem, in order of that: the files' times do not outlast a copy.
    headers: Vec<(String, Header)>,
}

impl<'a> Shelf<'a> {
    pub(in crate::experiments) fn read(
        folder: &'a Path,
        name: &'a str,
    ) -> Result<Self, JournalError> {
        let header = |path: PathBuf| {
            let header = serde_json::from_slice::<Header>(&std::fs::read(&path).ok()?).ok()?;
            (header.name == name).then_some((path.file_stem()?.to_str()?.to_owned(), header))
        };
        let paths = files(folder, &prefix(name), ".json").map_err(failure(folder))?;
        Ok(Self { folder, name, headers: paths.into_iter().filter_map(header).collect() })
    }

    /// The folder's first seed, which is `ours` in a new one.
    pub(in crate::experiments) fn seed(&self, ours: u64) -> Result<u64, JournalError> {
        // Journals may have been gathered without their `seed.json`.
        let seed = self.headers.iter().map(|(_, header)| header.seed).min().unwrap_or(ours as i64);
        let first = json!({ "version": SEED_VERSION, "seed": seed });
        let first = settle(&self.folder.join("seed.json"), &first).map_err(failure(self.folder))?;
        require_version(&first, SEED_VERSION, self.folder)?;
        first["seed"]
            .as_i64()
            .map(i64::cast_unsigned)
            .ok_or(JournalError::Damaged { folder: self.folder.to_owned() })
    }

    /// A note on the rows of this name that are in neither of the `journals`.
    pub(in crate::experiments) fn others(
        &self,
        seed: u64,
        journals: &Journals,
        names_states: bool,
    ) -> Result<Option<String>, JournalError> {
        const MOST: usize = 4;
        let records =
            files(self.folder, &prefix(self.name), ".jsonl").map_err(failure(self.folder))?;
        let stems = BTreeSet::from_iter(
            records.iter().filter_map(|path| Some(path.file_stem()?.to_str()?.split_once('-')?.0)),
        );
        let is_own = |stem: &str| {
            journals.older.iter().chain([&journals.current]).any(|journal| journal.stem == stem)
        };
        let others =
            self.headers.iter().filter(|(stem, _)| !is_own(stem) && stems.contains(stem.as_str()));
        let describe = |(stem, header): &(String, Header)| match header.seed {
            own if own != seed as i64 => Some((0, format!("the seed {own}"))),
            _ => names_states.then(|| (1, format!("the code of {stem}.json"))),
        };
        let others = BTreeSet::from_iter(others.filter_map(describe));
        let rest = (others.len() > MOST).then(|| format!("{} more", others.len() - MOST));
        let listed =
            Vec::from_iter(others.into_iter().take(MOST).map(|(_, text)| text).chain(rest))
                .join(", ");
        let (name, folder, seed) = (self.name, self.folder.display(), seed as i64);
        Ok((!listed.is_empty()).then(|| {
            format!("the sweep \"{name}\" has the seed {seed}, and leaves out the rows in {folder} that are for {listed}")
        }))
    }

    /// The journal for this seed and these causes. If it is new, also what differs from the nearest.
    pub(in crate::experiments) fn open(
        &self,
        seed: u64,
        causes: Causes,
    ) -> Result<(Journals, Vec<String>), JournalError> {
        let header = Header {
            version: VERSION,
            name: self.name.to_owned(),
            seed: seed as i64,
            causes,
            release: Some(RELEASE.to_owned()),
        };
        let ours = json!(header);
        let stem = format!("{}{:016x}", prefix(self.name), digest(&ours.to_string()));
        let (current, saved) = Journal::open(self.folder, stem, &ours)?;
        require_version(&saved, VERSION, self.folder)?;
        if saved != ours {
            return Err(JournalError::Damaged { folder: self.folder.to_owned() });
        }
        let changes = |(_, old): &(String, Header)| {
            let all = BTreeSet::from_iter(old.causes.keys().chain(header.causes.keys()));
            let changed =
                all.into_iter().filter(|&cause| old.causes.get(cause) != header.causes.get(cause));
            let seed = (old.seed != header.seed).then(|| "the seed".to_owned());
            Vec::from_iter(seed.into_iter().chain(changed.cloned()))
        };
        let is_older_twin = |(_, old): &&(String, Header)| {
            old.release != header.release && old.seed == header.seed && old.causes == header.causes
        };
        let older = self.headers.iter().find(is_older_twin);
        let older = older.map(|(stem, _)| Journal::at(self.folder, stem.clone()));
        Ok((
            Journals { current, older },
            self.headers.iter().map(changes).min_by_key(Vec::len).unwrap_or_default(),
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
