//! What a sweep needs from the code that runs it: a seed, and a journal that is its own.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::journal::{Header, Inputs, Journal, JournalError, digest};
use crate::Shard;
use crate::host::Host;
use crate::limits::Stop;
use crate::stream::Stream;

pub(crate) struct Context<'a> {
    pub(crate) host: &'a Host,
    pub(crate) stream: &'a mut Stream,
    pub(crate) caller: Caller,
}

/// The kind of code that runs a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caller {
    /// A script that can be started again, if it meets a journal whose seed it must have.
    Restartable,
    Once,
    /// A trial of another sweep.
    Trial,
}

/// Where a sweep's trials are kept, and all but the seed that decides whether they are its own.
pub(crate) struct Keeping {
    folder: PathBuf,
    /// Its number among the sweeps that use the folder.
    ordinal: usize,
    script: u64,
    arguments: Value,
    inputs: Inputs,
}

/// The code now running, as far as a journal cares.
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

    /// Counts a sweep that uses this folder, given the digest of its inputs.
    pub(crate) fn keep(&mut self, folder: &Path, arguments: Value, inputs: Inputs) -> Keeping {
        let count = self.sweeps.entry(folder.components().collect()).or_default();
        *count += 1;
        // A sum does not depend on the order in which the sources were loaded.
        let script = self.sources.iter().copied().fold(0, u64::wrapping_add);
        Keeping { folder: folder.to_owned(), ordinal: *count, script, arguments, inputs }
    }
}

impl Context<'_> {
    pub(super) fn shard(&self) -> Option<Shard> {
        self.host.settings.shard.filter(|_| self.caller != Caller::Trial)
    }

    /// A sweep's seed, and its journal if it keeps one.
    pub(super) fn begin(
        &mut self,
        keeping: Option<Keeping>,
    ) -> Result<(u64, Option<Journal>), JournalError> {
        let journal = match keeping {
            Some(_) if self.caller == Caller::Trial => return Err(JournalError::NestedJournal),
            Some(keeping) => Some(self.open(&keeping)?),
            None if self.shard().is_some() => return Err(JournalError::ShardWithoutJournal),
            None => None,
        };
        if journal.as_ref().is_some_and(|journal| !journal.is_verified) {
            self.host.note(
                "this journal is from an earlier release, which did not keep ranges, closures and the like that \
                 the trials capture; if those have changed, choose another folder",
            );
        }
        Ok((self.stream.drawn_on(self.host).bits(), journal))
    }

    fn open(&mut self, keeping: &Keeping) -> Result<Journal, JournalError> {
        let Keeping { ref folder, ordinal, script, ref arguments, inputs } = *keeping;
        let open = |mut stream: Stream| {
            let (seed, sweep_seed) = (stream.seed, stream.random().bits());
            let arguments = arguments.clone();
            Journal::open(folder, ordinal, &Header { script, arguments, seed, sweep_seed, inputs })
        };
        let result = open(self.stream.clone());
        // Nobody chose this run's seed, so it takes the journal's.
        if let Err(JournalError::OtherSeed { seed, .. }) = result
            && self.stream.is_fresh
        {
            if !self.stream.is_used {
                *self.stream = Stream::taken_over(seed as u64);
                return open(self.stream.clone());
            } else if self.caller == Caller::Restartable {
                self.host.guard.stop(Stop::Reseed(seed as u64));
            }
        }
        result
    }
}
