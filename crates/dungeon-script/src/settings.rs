use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// How a [`Session`](crate::Session) runs. Start from the default, and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The seed of the random stream. Without one it is fresh, and named in a note if it is used.
    pub seed: Option<u64>,
    /// The threads of a sweep; by default one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Runs only share `I` of `N` of the first unfinished sweep, into its journal, and stops there.
    pub shard: Option<(NonZeroUsize, NonZeroUsize)>,
    /// The bytes that a script may hold; by default 4 GiB. It binds only where
    /// [`CountingAllocator`](crate::CountingAllocator) is installed.
    pub max_memory: Option<usize>,
    /// Stops whatever is running while it is set. The session never clears it.
    pub interrupt: Arc<AtomicBool>,
    /// Scripts that can be run and imported by name, as `(name, source)`.
    pub bundled: &'static [(&'static str, &'static str)],
}
