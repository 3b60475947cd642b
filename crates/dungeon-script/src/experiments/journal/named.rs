//! The journal of a sweep with a name.
//!
//! The header lists what all its trials depend on, and the stem holds a digest of the header. So
//! each version of the code has its own files, and undoing an edit finds the earlier rows again.
//! Each line is `[{params}, trial, {results}, [[input, digest], …]]`, where the inputs are what
//! that trial read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{
    Journal, JournalError, Journals, RELEASE, Record, VERSION, failure, files, read_or_create,
    require_version,
};
use crate::host::inputs::{Reads, digest};

/// The format version of `seed.json`.
const SEED_VERSION: u64 = 2;

/// What every trial depends on, in words, each with a digest.
pub(crate) type Dependencies = BTreeMap<String, u64>;

#[derive(Serialize, Deserialize, PartialEq)]
pub(in crate::experiments) struct Header {
    version: u64,
    name: String,
    seed: i64,
    #[serde(rename = "causes")]
    dependencies: Dependencies,
    /// A header from before 0.2 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    release: Option<String>,
}

impl Header {
    /// The names of the things that differ from an earlier header.
    fn changes_since(&self, old: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        if old.seed != self.seed {
            changes.push("the seed".to_owned());
        }
        let names: BTreeSet<_> = old.dependencies.keys().chain(self.dependencies.keys()).collect();
        for name in names {
            if old.dependencies.get(name) != self.dependencies.get(name) {
                changes.push(name.clone());
            }
        }
        changes
    }
}

/// The first few items, and a count of the rest.
pub(in crate::experiments) fn first_few(items: &[String]) -> String {
    const MOST: usize = 4;
    if items.len() <= MOST {
        return items.join(", ");
    }
    format!("{}, {} more", items[..MOST].join(", "), items.len() - MOST)
}

/// All the journals of one name in a folder.
pub(in crate::experiments) struct NamedJournals<'a> {
    folder: &'a Path,
    name: &'a str,
    /// Each header with its stem, sorted by stem, since files' times are lost when a folder is
    /// copied.
    headers: Vec<(String, Header)>,
}

impl<'a> NamedJournals<'a> {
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
        let first =
            read_or_create(&self.folder.join("seed.json"), &first).map_err(failure(self.folder))?;
        require_version(&first, SEED_VERSION, self.folder)?;
        first["seed"]
            .as_i64()
            .map(i64::cast_unsigned)
            .ok_or(JournalError::Damaged { folder: self.folder.to_owned() })
    }

    /// A note on the rows of this name that are in neither of the `journals`. Rows for another seed
    /// are always mentioned, and rows for other code only if `mentions_code`.
    pub(in crate::experiments) fn note_on_others(
        &self,
        seed: u64,
        journals: &Journals,
        mentions_code: bool,
    ) -> Result<Option<String>, JournalError> {
        let seed = seed as i64;
        let records =
            files(self.folder, &prefix(self.name), ".jsonl").map_err(failure(self.folder))?;
        let stems_with_rows: BTreeSet<_> = records
            .iter()
            .filter_map(|path| Some(path.file_stem()?.to_str()?.split_once('-')?.0))
            .collect();

        let mut other_seeds = BTreeSet::new();
        let mut other_code = Vec::new();
        for (stem, header) in &self.headers {
            let is_own = journals.current.stem == *stem
                || journals.older.as_ref().is_some_and(|older| older.stem == *stem);
            if is_own || !stems_with_rows.contains(stem.as_str()) {
                continue;
            }
            if header.seed != seed {
                other_seeds.insert(format!("the seed {}", header.seed));
            } else if mentions_code {
                other_code.push(format!("the code of {stem}.json"));
            }
        }
        let others: Vec<String> = other_seeds.into_iter().chain(other_code).collect();
        if others.is_empty() {
            return Ok(None);
        }
        Ok(Some(format!(
            "the sweep \"{}\" has the seed {seed}, and leaves out the rows in {} that are for {}",
            self.name,
            self.folder.display(),
            first_few(&others)
        )))
    }

    /// Opens the journal for this seed and these dependencies. It also returns what differs from
    /// the most similar journal in the folder, which is nothing unless this one is new.
    pub(in crate::experiments) fn open(
        &self,
        seed: u64,
        dependencies: Dependencies,
    ) -> Result<(Journals, Vec<String>), JournalError> {
        let header = Header {
            version: VERSION,
            name: self.name.to_owned(),
            seed: seed as i64,
            dependencies,
            release: Some(RELEASE.to_owned()),
        };
        let ours = json!(header);
        let stem = format!("{}{:016x}", prefix(self.name), digest(&ours.to_string()));
        let (current, saved) = Journal::open(self.folder, stem, &ours)?;
        require_version(&saved, VERSION, self.folder)?;
        if saved != ours {
            return Err(JournalError::Damaged { folder: self.folder.to_owned() });
        }

        let is_older_twin = |(_, old): &&(String, Header)| {
            old.release != header.release
                && old.seed == header.seed
                && old.dependencies == header.dependencies
        };
        let older = self.headers.iter().find(is_older_twin);
        let older = older.map(|(stem, _)| Journal::at(self.folder, stem.clone()));
        Ok((
            Journals { current, older },
            self.headers
                .iter()
                .map(|(_, old)| header.changes_since(old))
                .min_by_key(Vec::len)
                .unwrap_or_default(),
        ))
    }
}

/// The start of the stems for a name. It has no `-`, so it cannot be mistaken for a numbered
/// journal's.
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

/// Parses what [`line()`] wrote, unless the line is torn.
pub(in crate::experiments) fn read_line(line: &[u8]) -> Option<(Value, usize, Record, Reads)> {
    let (params, trial, results, reads) = serde_json::from_slice(line).ok()?;
    Some((params, trial, results_from_json(results)?, reads))
}
