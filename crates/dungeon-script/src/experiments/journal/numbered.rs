//! Format version 1, for a sweep without a name. The `N`th that a script keeps in a folder has the
//! stem `sweep-N`, and `[index, {results}]` on each line, with a third item if the trial read any
//! input. Any other change makes it another's journal.

use std::path::Path;

use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{Journal, JournalError, Record, require_version};
use crate::host::inputs::Reads;

const VERSION: u64 = 1;

/// Digests of a sweep's params, its trials and what its closure can read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Inputs {
    /// Of their JSON, in which whatever has none is 0.
    pub(crate) json: u64,
    /// Whether something had none.
    pub(crate) lacks_json: bool,
    /// Of all of them in full. A journal of the first release has not got it.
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
            "script": format!("{:016x}", self.script),
            "arguments": self.arguments,
            "seed": self.seed as i64,
            "sweep_seed": format!("{:016x}", self.sweep_seed),
            "inputs": format!("{:016x}", self.inputs.json),
            "whole_inputs": format!("{:016x}", self.inputs.whole),
        })
    }

    /// Opens the journal of this very sweep, or begins it, and tells whether all of the inputs
    /// could be compared.
    pub(in crate::experiments) fn open(
        &self,
        folder: &Path,
        ordinal: usize,
    ) -> Result<(Journal, bool), JournalError> {
        let ours = self.to_json();
        let (journal, saved) = Journal::open(folder, format!("sweep-{ordinal}"), &ours)?;
        require_version(&saved, VERSION, folder)?;
        let differs = |key: &str| ours[key] != saved[key];
        let (folder, seed) = (folder.to_owned(), saved["seed"].as_i64().unwrap_or(0));
        Err(match () {
            () if differs("script") => JournalError::OtherScript { folder },
            () if differs("arguments") => {
                JournalError::OtherArguments { folder, arguments: saved["arguments"].to_string() }
            }
            () if differs("seed") => JournalError::OtherSeed { folder, seed },
            () if differs("sweep_seed") => JournalError::OtherPoint { folder, seed },
            () if differs("inputs") => JournalError::OtherInputs { folder },
            () if saved["whole_inputs"].is_null() => return Ok((journal, !self.inputs.lacks_json)),
            () if differs("whole_inputs") => JournalError::OtherInputs { folder },
            () => return Ok((journal, true)),
        })
    }
}

pub(in crate::experiments) fn line(index: usize, record: &Record, reads: &Reads) -> Value {
    // What cannot be watched, such as a program that is checked, is taken on trust here.
    match Vec::from_iter(reads.iter().filter(|(_, digest)| digest.is_some())) {
        none if none.is_empty() => json!([index, results_to_json(record)]),
        reads => json!([index, results_to_json(record), reads]),
    }
}

/// The same, unless the line is torn.
pub(in crate::experiments) fn read_line(line: &[u8]) -> Option<(usize, Record, Reads)> {
    let plain = serde_json::from_slice(line).map(|(index, results)| (index, results, Reads::new()));
    let (index, results, reads) = plain.or_else(|_| serde_json::from_slice(line)).ok()?;
    Some((index, results_from_json(results)?, reads))
}
