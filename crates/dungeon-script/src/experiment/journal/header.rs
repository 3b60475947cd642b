//! What a journal says of the sweep that it belongs to.

use std::path::Path;

use serde_json::{Value, json};

use super::JournalError;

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
    /// The seed of the script's stream.
    pub(crate) seed: u64,
    /// The seed that the sweep drew from that stream.
    pub(crate) sweep_seed: u64,
    /// A digest of the params, the trials and what the closure has captured.
    pub(crate) inputs: u64,
}

impl Header {
    pub(super) fn to_json(&self) -> Value {
        json!({
            "version": VERSION,
            "script": format!("{:016x}", self.script),
            "arguments": self.arguments,
            "seed": self.seed as i64,
            "sweep_seed": format!("{:016x}", self.sweep_seed),
            "inputs": format!("{:016x}", self.inputs),
        })
    }

    /// Says how the header that was `saved` in this folder differs, if it does.
    pub(super) fn require_same(&self, saved: &str, folder: &Path) -> Result<(), JournalError> {
        let (ours, saved) = (self.to_json(), saved.parse().unwrap_or(Value::Null));
        let differs = |key: &str| ours[key] != saved[key];
        let folder = folder.to_owned();
        let seed = saved["seed"].as_i64().unwrap_or(0);
        Err(match saved["version"].as_u64() {
            None => JournalError::Damaged { folder },
            Some(version) if version != VERSION => JournalError::OtherVersion { folder, version },
            _ if differs("script") => JournalError::OtherScript { folder },
            _ if differs("arguments") => {
                JournalError::OtherArguments { folder, arguments: saved["arguments"].to_string() }
            }
            _ if differs("seed") => JournalError::OtherSeed { folder, seed },
            _ if differs("sweep_seed") => JournalError::OtherPoint { folder, seed },
            _ if differs("inputs") => JournalError::OtherInputs { folder },
            _ => return Ok(()),
        })
    }
}
