//! Format version 1, for a sweep without a name. The `N`th that a script keeps in a folder has the
//! stem `sweep-N`, and `[index, {results}]` on each line. Any change makes it another's journal.

use std::path::Path;

use serde_json::{Value, json};

use super::format::{results_from_json, results_to_json};
use super::{Journal, JournalError, Record, require_version};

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

pub(in crate::experiments) fn line(index: usize, record: &Record) -> Value {
    json!([index, results_to_json(record)])
}

/// The index and the record, unless the line is torn.
pub(in crate::experiments) fn read_line(line: &[u8]) -> Option<(usize, Record)> {
    let (index, results) = serde_json::from_slice(line).ok()?;
    Some((index, results_from_json(results)?))
}
