//! The journal of a sweep without a name.
//!
//! The `N`th such sweep that a script keeps in a folder has the stem `sweep-N.RELEASE`, or
//! `sweep-N` if it is from before 0.2. Each line is `[index, {results}]`, with a third item if the
//! trial read any input. The header must match the running sweep exactly.

use std::path::Path;

use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{Journal, JournalError, Journals, RELEASE, Record, VERSION, require_version};
use crate::host::inputs::Reads;

/// The format version of a journal from before 0.2.
const OLDER_VERSION: u64 = 1;

/// Digests of a sweep's params, its trials and what its closure can read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Inputs {
    /// A digest of their JSON, with 0 for a value that has none.
    pub(crate) json: u64,
    /// A digest of them in full, including code. The oldest journals lack it.
    pub(crate) whole: u64,
}

/// All that decides a sweep's rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    /// A digest of the script and its imports.
    pub(crate) script: u64,
    pub(crate) arguments: Value,
    /// The seed of the script's stream.
    pub(crate) seed: u64,
    /// The seed that the sweep drew from that stream.
    pub(crate) sweep_seed: u64,
    pub(crate) inputs: Inputs,
}

impl Header {
    fn to_json(&self) -> Value {
        json!({
            "version": VERSION,
            "release": RELEASE,
            "script": format!("{:016x}", self.script),
            "arguments": self.arguments,
            "seed": self.seed as i64,
            "sweep_seed": format!("{:016x}", self.sweep_seed),
            "inputs": format!("{:016x}", self.inputs.json),
            "whole_inputs": format!("{:016x}", self.inputs.whole),
        })
    }

    /// Opens the journal of this very sweep, or begins it.
    ///
    /// An older release's journal must match too, if its rows are to be reused. But its script may
    /// differ, since the strict rules can force an edit.
    pub(in crate::experiments) fn open(
        &self,
        folder: &Path,
        ordinal: usize,
        reuses_older: bool,
    ) -> Result<Journals, JournalError> {
        let older = Journal::at(folder, older_stem(ordinal));
        let older_header = older.header();
        if let Some(mut saved) = older_header.clone().filter(|_| reuses_older) {
            require_version(&saved, OLDER_VERSION, folder)?;
            let ours = self.to_json();
            // The digest of the whole inputs covers the closure's code.
            if saved["script"] != ours["script"] || saved["whole_inputs"].is_null() {
                saved["script"] = ours["script"].clone();
                saved["whole_inputs"] = ours["whole_inputs"].clone();
            }
            self.require_match(&saved, folder)?;
        }
        let (current, saved) = Journal::open(folder, stem(ordinal), &self.to_json())?;
        require_version(&saved, VERSION, folder)?;
        self.require_match(&saved, folder)?;
        Ok(Journals { current, older: older_header.map(|_| older) })
    }

    fn require_match(&self, saved: &Value, folder: &Path) -> Result<(), JournalError> {
        let ours = self.to_json();
        let differs = |key: &str| ours[key] != saved[key];
        let folder = folder.to_owned();
        let seed = saved["seed"].as_i64().unwrap_or(0);
        if differs("script") {
            Err(JournalError::OtherScript { folder })
        } else if differs("arguments") {
            Err(JournalError::OtherArguments { folder, arguments: saved["arguments"].to_string() })
        } else if differs("seed") {
            Err(JournalError::OtherSeed { folder, seed })
        } else if differs("sweep_seed") {
            Err(JournalError::OtherPoint { folder, seed })
        } else if differs("inputs") || differs("whole_inputs") {
            Err(JournalError::OtherInputs { folder })
        } else {
            Ok(())
        }
    }
}

fn stem(ordinal: usize) -> String {
    format!("sweep-{ordinal}.{RELEASE}")
}

fn older_stem(ordinal: usize) -> String {
    format!("sweep-{ordinal}")
}

/// The seed of an older release's journal, if that is the only one that this sweep has.
pub(in crate::experiments) fn older_seed(folder: &Path, ordinal: usize) -> Option<u64> {
    if Journal::at(folder, stem(ordinal)).header().is_some() {
        return None;
    }
    Journal::at(folder, older_stem(ordinal)).header()?["seed"].as_i64().map(i64::cast_unsigned)
}

pub(in crate::experiments) fn line(index: usize, record: &Record, reads: &Reads) -> Value {
    // What cannot be watched, such as a program that is checked, is taken on trust here.
    match reads.iter().filter(|(_, digest)| digest.is_some()).collect::<Vec<_>>() {
        none if none.is_empty() => json!([index, results_to_json(record)]),
        reads => json!([index, results_to_json(record), reads]),
    }
}

/// Parses what [`line()`] wrote, unless the line is torn.
pub(in crate::experiments) fn read_line(line: &[u8]) -> Option<(usize, Record, Reads)> {
    let plain = serde_json::from_slice(line).map(|(index, results)| (index, results, Reads::new()));
    let (index, results, reads) = plain.or_else(|_| serde_json::from_slice(line)).ok()?;
    Some((index, results_from_json(results)?, reads))
}
