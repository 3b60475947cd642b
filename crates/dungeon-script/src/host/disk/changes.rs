//! Noticing that the files which a script has read have changed, for `--watch` and for stale
//! modules.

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
    /// There is no ordinary file. A pipe or a device counts as none, since using it changes it.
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

/// The state of each source when it was first read. Nothing is recorded while watching is off.
#[derive(Default)]
pub(crate) struct Changes(Mutex<Option<BTreeMap<Source, State>>>);

impl Changes {
    fn with<T>(&self, work: impl FnOnce(&mut BTreeMap<Source, State>) -> T) -> Option<T> {
        lock(&self.0).as_mut().map(work)
    }

    /// Starts watching with an empty list, or stops.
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

    /// Runs `write`, and does not count what it changes. Otherwise a watched script that saves a
    /// file would run for ever.
    pub(crate) fn ignoring_own_writes<T>(&self, write: impl FnOnce() -> T) -> T {
        let Some(mut guard) = Some(lock(&self.0)).filter(|seen| seen.is_some()) else {
            return write();
        };
        let current =
            guard.iter_mut().flatten().filter(|(source, state)| source.state() == **state);
        let current: Vec<_> = current.collect();
        let result = write();
        for (source, state) in current {
            *state = source.state();
        }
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
                    *then = now;
                    changed = Some(source.clone());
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
