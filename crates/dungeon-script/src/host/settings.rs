//! What a program can set when it starts a session.

use std::num::NonZeroUsize;

/// How a [`Session`](crate::Session) runs. Each `None` is the default.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    pub(crate) seed: Option<u64>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) shard: Option<Shard>,
    pub(crate) reuse_journal: bool,
    pub(crate) max_memory: Option<usize>,
    pub(crate) bundled: Bundle,
}

/// Scripts that are built into a program, as `(name, source)`.
pub(crate) type Bundle = &'static [(&'static str, &'static str)];

impl Settings {
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The seed of the random stream. Without one it is fresh, and named in a note if it is used.
    pub fn seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// The threads of a sweep; by default one for each core.
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Runs only this share of the first unfinished sweep, into its journal, and stops there.
    pub fn shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    /// Whether a sweep takes the rows that an older release left in its journal. By default it
    /// computes them again, since this release may give other results.
    pub fn reuse_journal(self, reuse_journal: bool) -> Self {
        Self { reuse_journal, ..self }
    }

    /// The bytes that a script may hold; by default 4 GiB, or less under a cap on address space. It
    /// binds only where [`CountingAllocator`](crate::CountingAllocator) is installed.
    pub fn max_memory(self, max_memory: Option<usize>) -> Self {
        Self { max_memory, ..self }
    }

    /// Scripts that can be run and imported by name, as `(name, source)`.
    pub fn bundled(self, bundled: &'static [(&'static str, &'static str)]) -> Self {
        Self { bundled, ..self }
    }
}

/// One process's share of a sweep's trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Share `number` of `count`, if that lies between 1 and `count`.
    pub fn new(number: usize, count: usize) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    pub(crate) fn has(self, trial: usize) -> bool {
        trial % self.count + 1 == self.number
    }
}
