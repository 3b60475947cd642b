//! What is written: a header on the sweep, and a line of JSON for each finished trial.

use std::io::{self, Write};
use std::path::Path;

use dungeon_core::Answer;
use serde_json::{Map, Value, json};

use super::JournalError;
use crate::experiment::{Datum, Record};

const VERSION: u64 = 1;

/// FNV-1a. It is part of the format, so it cannot be the standard library's hash.
pub(crate) struct Digest(pub(crate) u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn digest(text: &str) -> u64 {
    let mut digest = Digest::default();
    digest.write_all(text.as_bytes()).map_or(0, |()| digest.0)
}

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
    pub(super) fn to_json(&self) -> Value {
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

    /// Says how the header that was `saved` in this folder differs, if it does. Otherwise it tells
    /// whether all of the inputs could be compared.
    pub(super) fn require_same(&self, saved: &str, folder: &Path) -> Result<bool, JournalError> {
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
            _ if saved["whole_inputs"].is_null() => return Ok(!self.inputs.lacks_json),
            _ if differs("whole_inputs") => JournalError::OtherInputs { folder },
            _ => return Ok(true),
        })
    }
}

pub(super) fn write_line(index: usize, record: &Record) -> String {
    let value = |datum: &Datum| match datum {
        // JSON has no such numbers.
        Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
        Datum::Count(count) => json!({ "count": count.to_string() }),
        other => other.to_json(),
    };
    let results: Value = record.iter().map(|(key, datum)| (key, value(datum))).collect();
    format!("{}\n", json!([index, results]))
}

/// The index and the record, unless the line is torn.
pub(super) fn read_line(line: &[u8]) -> Option<(usize, Record)> {
    let (index, results): (usize, Map<String, Value>) = serde_json::from_slice(line).ok()?;
    let record = results.into_iter().map(|(key, value)| Some((key, datum(value)?)));
    Some((index, record.collect::<Option<_>>()?))
}

fn datum(value: Value) -> Option<Datum> {
    match value {
        Value::Null => Some(Datum::Missing),
        Value::Bool(truth) => Some(Datum::Bool(truth)),
        Value::String(text) => Some(Datum::text(text)),
        Value::Number(number) => {
            number.as_i64().map(Datum::Int).or(number.as_f64().map(Datum::Float))
        }
        Value::Array(spelt) => spelt.first()?.as_str()?.parse().ok().map(Datum::Float),
        Value::Object(object) => match Answer::from_json(object.get("count")?)? {
            Answer::Big(count) => Some(Datum::Count(count.into())),
            _ => None,
        },
    }
}
