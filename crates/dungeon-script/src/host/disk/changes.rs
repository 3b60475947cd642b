//! Noticing that what a script has read is no longer the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::{matching, resolved};
use crate::host::lock;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    File(PathBuf),
    Listing(String),
}

#[derive(Debug, PartialEq, Eq)]
enum State {
    /// Also of a pipe or a device, which changes by being used.
    NoFile,
    File {
        length: u64,
        modified: Option<SystemTime>,
    },
    Listing(Option<Vec<String>>),
}

impl Source {
    fn is_code(&self) -> bool {
        matches!(self, Self::File(path) if path.extension() == Some("rhai".as_ref()))
    }

    fn state(&self) -> State {
        match self {
            Self::Listing(pattern) => State::Listing(matching(pattern).ok()),
            Self::File(path) => match resolved(path).metadata() {
                Ok(file) if file.is_file() => {
                    State::File { length: file.len(), modified: file.modified().ok() }
                }
                _ => State::NoFile,
            },
        }
    }
}

/// Each source as it was when it was first read. It notes nothing until it has begun.
#[derive(Default)]
pub(crate) struct Changes(Mutex<Option<BTreeMap<Source, State>>>);

impl Changes {
    fn with<T>(&self, work: impl FnOnce(&mut BTreeMap<Source, State>) -> T) -> Option<T> {
        lock(&self.0).as_mut().map(work)
    }

    /// Begins afresh, or else ends.
    pub(crate) fn watch(&self, is_on: bool) {
        *lock(&self.0) = is_on.then(BTreeMap::new);
    }

    /// To be called before the file is read. It need not be there.
    pub(crate) fn note_file(&self, path: impl AsRef<Path>) {
        self.with(|seen| {
            seen.entry(Source::File(path.as_ref().into())).or_insert_with_key(Source::state);
        });
    }

    pub(crate) fn note_listing(&self, pattern: &str) {
        self.with(|seen| {
            seen.entry(Source::Listing(pattern.into())).or_insert_with_key(Source::state);
        });
    }

    /// What the script itself writes is no change, or it would run for ever.
    pub(crate) fn excusing<T>(&self, write: impl FnOnce() -> T) -> T {
        let Some(mut guard) = Some(lock(&self.0)).filter(|seen| seen.is_some()) else {
            return write();
        };
        let current =
            guard.iter_mut().flatten().filter(|(source, state)| source.state() == **state);
        let current = Vec::from_iter(current);
        let result = write();
        current.into_iter().for_each(|(source, state)| *state = source.state());
        result
    }

    /// Whether a script has changed since it was read.
    pub(crate) fn is_code_stale(&self) -> bool {
        self.with(|seen| {
            seen.iter().any(|(source, state)| source.is_code() && source.state() != *state)
        }) == Some(true)
    }

    /// The name of something that has changed since it was read, or since this last told of it.
    pub(crate) fn take(&self) -> Option<String> {
        let changed = self.with(|seen| {
            let mut changed = None;
            for (source, then) in seen {
                let now = source.state();
                if now != *then {
                    (*then, changed) = (now, Some(source.clone()));
                }
            }
            changed
        });
        Some(match changed?? {
            Source::File(path) => path.display().to_string(),
            Source::Listing(pattern) => pattern,
        })
    }
}
