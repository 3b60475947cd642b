//! What a sweep needs from the code that runs it: a seed, and a journal that is its own.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Shard;
use crate::experiments::journal::named::{NamedJournals, first_few};
use crate::experiments::journal::numbered::{Header, older_seed};
use crate::experiments::journal::{Dependencies, Inputs, JournalError, Journals};
use crate::host::inputs::{Input, Provenance};
use crate::host::limits::Stop;
use crate::host::stream::Stream;
use crate::host::workers::Parallelism;
use crate::host::{Caller, Host};

pub(crate) struct Context<'a> {
    pub(crate) host: &'a Host,
    pub(crate) stream: &'a mut Stream,
    pub(crate) caller: Caller,
    pub(crate) parallelism: Parallelism,
    /// The digest that an input has now, if it can have one.
    pub(crate) digest_of: &'a dyn Fn(&Input) -> Option<u64>,
}

/// Which journal a sweep uses: its folder, and everything but the seed that identifies it.
pub(crate) enum JournalChoice {
    Numbered(Numbered),
    Named { folder: PathBuf, name: String, dependencies: Dependencies },
}

pub(crate) struct Numbered {
    folder: PathBuf,
    /// Its number among the sweeps that use the folder.
    ordinal: usize,
    script: u64,
    arguments: Value,
    inputs: Inputs,
}

impl JournalChoice {
    /// For the next sweep that the running code keeps in this folder.
    pub(crate) fn numbered(
        code: &mut Provenance,
        folder: &Path,
        arguments: Value,
        inputs: Inputs,
    ) -> Self {
        let ordinal = code.count_sweep(folder);
        let script = code.digest();
        Self::Numbered(Numbered { folder: folder.to_owned(), ordinal, script, arguments, inputs })
    }
}

impl Context<'_> {
    pub(super) fn shard(&self) -> Option<Shard> {
        self.host.settings.shard.filter(|_| self.caller != Caller::Trial)
    }

    /// Chooses a sweep's seed, and opens its journal if it has one.
    ///
    /// A named sweep uses the script's own seed and draws nothing, so its trials do not depend on
    /// what ran before it. Any other sweep draws its seed from the stream.
    pub(super) fn begin(
        &mut self,
        journal_choice: Option<JournalChoice>,
        is_named: bool,
    ) -> Result<(u64, Option<Journals>), JournalError> {
        let journal = match journal_choice {
            Some(_) if self.caller == Caller::Trial => return Err(JournalError::NestedJournal),
            Some(JournalChoice::Named { folder, name, dependencies }) => {
                return self.open_named(&NamedJournals::read(&folder, &name)?, &name, dependencies);
            }
            Some(JournalChoice::Numbered(journal_choice)) => {
                Some(self.open_numbered(&journal_choice)?)
            }
            None if self.shard().is_some() => return Err(JournalError::ShardWithoutJournal),
            None => None,
        };
        let seed = self.stream.seed;
        let random = self.stream.for_drawing(self.host);
        Ok((if is_named { seed } else { random.bits() }, journal))
    }

    fn open_named(
        &mut self,
        named: &NamedJournals,
        name: &str,
        dependencies: Dependencies,
    ) -> Result<(u64, Option<Journals>), JournalError> {
        let kept = named.seed(self.stream.seed)?;
        let seed = if self.stream.is_auto_seeded { kept } else { self.stream.seed };
        if seed == self.stream.seed || self.take_over(seed) {
            self.stream.for_drawing(self.host);
        } else if self.caller == Caller::Restartable {
            return Err(JournalError::Restarting);
        } else {
            self.host
                .note_once(format_args!("the sweep \"{name}\" takes its journal's seed, {seed}"));
        }
        let (journals, changes) = named.open(seed, dependencies)?;
        self.note_changes(Some(name), &changes, "its trials");
        if let Some(others) = named.note_on_others(seed, &journals, changes.is_empty())? {
            self.host.note_first(&format!("the others of {name}"), &others);
        }
        Ok((seed, Some(journals)))
    }

    pub(super) fn note_changes(&self, name: Option<&str>, changes: &[String], trials: &str) {
        if !changes.is_empty() {
            let listed = first_few(changes);
            let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
            self.host.note(&format!(
                "the sweep{name} computes {trials} again, and keeps the old results. Changed: \
                 {listed}"
            ));
        }
    }

    /// Gives the stream a journal's seed, and returns whether that was possible. It is not once a
    /// number has been drawn, and then a script that can restart is told to start again with that
    /// seed.
    fn take_over(&mut self, seed: u64) -> bool {
        if !self.stream.is_used {
            *self.stream = Stream::taken_over(seed);
        } else if self.caller == Caller::Restartable {
            self.host.guard.stop(Stop::Reseed(seed));
        }
        !self.stream.is_used
    }

    fn open_numbered(&mut self, journal_choice: &Numbered) -> Result<Journals, JournalError> {
        let Numbered { ref folder, ordinal, script, ref arguments, inputs } = *journal_choice;
        let reuses_older = self.host.settings.reuse_journal;
        // Rows that are computed again are the same trials as before, unless the user chose a seed.
        if let Some(seed) = older_seed(folder, ordinal)
            && self.stream.is_auto_seeded
            && seed != self.stream.seed
            && !self.take_over(seed)
            && self.caller == Caller::Restartable
        {
            return Err(JournalError::Restarting);
        }
        let open = |mut stream: Stream| {
            let seed = stream.seed;
            let sweep_seed = stream.random().bits();
            Header { script, arguments: arguments.clone(), seed, sweep_seed, inputs }.open(
                folder,
                ordinal,
                reuses_older,
            )
        };
        let mut result = open(self.stream.clone());
        // Nobody chose this run's seed, so it takes the journal's.
        if let Err(JournalError::OtherSeed { seed, .. }) = result
            && self.stream.is_auto_seeded
            && self.take_over(seed as u64)
        {
            result = open(self.stream.clone());
        }
        result
    }
}
