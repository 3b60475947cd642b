//! What a sweep needs from the code that runs it: a seed, and a journal that is its own.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::{Runtime, Stop, Stream, lock};
use crate::Shard;
use crate::experiment::{Header, Journal, JournalError, digest};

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

    /// One digest of all the sources, in whatever order they were loaded.
    fn script(&self) -> u64 {
        self.sources.iter().copied().fold(0, u64::wrapping_add)
    }

    /// Counts a sweep that uses this folder, and returns its number there.
    fn count_sweep(&mut self, folder: &Path) -> usize {
        let count = self.sweeps.entry(folder.components().collect()).or_default();
        *count += 1;
        *count
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BeginError {
    #[error("--shard needs the sweep to have a `journal`, where the shards' trials meet")]
    ShardWithoutJournal,
    #[error("a sweep inside a trial cannot have a journal")]
    NestedJournal,
    #[error(transparent)]
    Journal(#[from] JournalError),
}

impl Runtime {
    pub(crate) fn shard(&self) -> Option<Shard> {
        self.host.settings.shard.filter(|_| !self.is_in_trial())
    }

    /// A sweep's seed, and its journal if it has a folder, given with the digest of its inputs.
    pub(crate) fn begin_sweep(
        &self,
        kept: Option<(&Path, u64)>,
    ) -> Result<(u64, Option<Journal>), BeginError> {
        let (folder, inputs) = match kept {
            Some(_) if self.is_in_trial() => return Err(BeginError::NestedJournal),
            Some(kept) => kept,
            None if self.shard().is_some() => return Err(BeginError::ShardWithoutJournal),
            None => return Ok((self.draw(|random| random.bits()), None)),
        };
        let script = lock(&self.host.provenance).script();
        let ordinal = lock(&self.host.provenance).count_sweep(folder);
        let open = |mut stream: Stream| {
            let arguments = lock(&self.host.arguments).to_json();
            let (seed, sweep_seed) = (stream.seed, stream.random().bits());
            Journal::open(folder, ordinal, &Header { script, arguments, seed, sweep_seed, inputs })
        };

        let stream = self.stream.borrow().clone();
        let journal = match open(stream.clone()) {
            // Nobody chose this run's seed, so it takes the journal's.
            Err(JournalError::OtherSeed { seed, .. }) if stream.is_fresh && !stream.is_used => {
                self.stream.replace(Stream::taken_over(seed as u64));
                open(self.stream.borrow().clone())
            }
            Err(error @ JournalError::OtherSeed { seed, .. })
                if stream.is_fresh && !self.host.is_typed() =>
            {
                self.guard().stop(Stop::Reseed(seed as u64));
                Err(error)
            }
            result => result,
        }?;
        Ok((self.draw(|random| random.bits()), Some(journal)))
    }
}
