//! What running code depends on, and the digests by which a change is noticed.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Something outside the code that a trial has read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Argument(String),
    File(String),
    Listing(String),
    /// Its name, and the folder of the script that imports it.
    Import(String, Option<String>),
    /// Anything whose changes cannot be seen.
    Unwatched(String),
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(name) => write!(f, "the argument `{name}`"),
            Self::File(path) => write!(f, "the file {path}"),
            Self::Listing(pattern) => write!(f, "the list of files {pattern}"),
            Self::Import(name, _) => write!(f, "the module \"{name}\""),
            Self::Unwatched(what) => write!(f, "{what} (which cannot be checked)"),
        }
    }
}

/// The inputs that trials have read, each with a digest of its content if one can be taken.
pub(crate) type Reads = BTreeSet<(Input, Option<u64>)>;

/// What a journal needs to know about the code that is running: its sources, and the sweeps that it
/// has started.
#[derive(Debug, Default)]
pub(crate) struct Provenance {
    sources: BTreeSet<u64>,
    /// How many sweeps have used each folder.
    sweeps: HashMap<PathBuf, usize>,
}

impl Provenance {
    pub(crate) fn add_source(&mut self, text: &str) {
        self.sources.insert(digest(&text.replace("\r\n", "\n")));
    }

    /// A digest of all the sources. It is their sum, so the order in which they were loaded does
    /// not matter.
    pub(crate) fn digest(&self) -> u64 {
        self.sources.iter().copied().fold(0, u64::wrapping_add)
    }

    /// Counts a sweep that uses this folder, and gives its number.
    pub(crate) fn count_sweep(&mut self, folder: &Path) -> usize {
        let count = self.sweeps.entry(folder.components().collect()).or_default();
        *count += 1;
        *count
    }
}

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
