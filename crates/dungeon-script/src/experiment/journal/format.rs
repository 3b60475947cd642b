//! What every journal is written with: digests, and a trial's results as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::experiment::{Datum, Record};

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

pub(super) fn results_to_json(record: &Record) -> Value {
    let value = |datum: &Datum| match datum {
        // JSON has no such numbers.
        Datum::Float(float) if !float.is_finite() => json!([float.to_string()]),
        Datum::Count(count) => json!({ "count": count.to_string() }),
        other => other.to_json(),
    };
    record.iter().map(|(key, datum)| (key, value(datum))).collect()
}

pub(super) fn results_from_json(results: Map<String, Value>) -> Option<Record> {
    let spelt = |value: Value| match value[0].as_str() {
        Some(float) => float.parse().ok().map(Datum::Float),
        None => Datum::big_count(value["count"].as_str()?),
    };
    results
        .into_iter()
        .map(|(key, value)| Some((key, Datum::from_json(value).map_or_else(spelt, Some)?)))
        .collect()
}
