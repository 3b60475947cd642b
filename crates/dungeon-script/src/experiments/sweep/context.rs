//! What a sweep needs from the code that runs it: a seed, and a journal that is its own.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Shard;
use crate::experiments::journal::named::Shelf;
use crate::experiments::journal::numbered::{Header, older_seed};
use crate::experiments::journal::{Causes, Inputs, JournalError, Journals};
use crate::host::inputs::{Input, Provenance};
use crate::host::limits::Stop;
use crate::host::stream::Stream;
use crate::host::workers::Crew;
use crate::host::{Caller, Host};

pub(crate) struct Context<'a> {
    pub(crate) host: &'a Host,
    pub(crate) stream: &'a mut Stream,
    pub(crate) caller: Caller,
    pub(crate) crew: Crew,
    /// The digest that an input has now, if it can have one.
    pub(crate) digest_of: &'a dyn Fn(&Input) -> Option<u64>,
}

/// Where a sweep's trials are kept, and all but the seed that decides whether they are its own.
pub(crate) enum Keeping {
    Numbered(Numbered),
    Named { folder: PathBuf, name: String, causes: Causes },
}

pub(crate) struct Numbered {
    folder: PathBuf,
    /// Its number among the sweeps that use the folder.
    ordinal: usize,
    script: u64,
    arguments: Value,
    inputs: Inputs,
}

impl Keeping {
    /// For the next sweep that the running code keeps in this folder.
    pub(crate) fn numbered(
        code: &mut Provenance,
        folder: &Path,
        arguments: Value,
        inputs: Inputs,
    ) -> Self {
        let (ordinal, script) = (code.count_sweep(folder), code.digest());
        Self::Numbered(Numbered { folder: folder.to_owned(), ordinal, script, arguments, inputs })
    }
}

impl Context<'_> {
    pub(super) fn shard(&self) -> Option<Shard> {
        self.host.settings.shard.filter(|_| self.caller != Caller::Trial)
    }

    /// A sweep's seed, and its journal if it keeps one. One that `is_named` has the script's own
    /// seed, and leaves the stream where it is.
    pub(super) fn begin(
        &mut self,
        keeping: Option<Keeping>,
        is_named: bool,
    ) -> Result<(u64, Option<Journals>), JournalError> {
        let journal = match keeping {
            Some(_) if self.caller == Caller::Trial => return Err(JournalError::NestedJournal),
            Some(Keeping::Named { folder, name, causes }) => {
                return self.open_named(&Shelf::read(&folder, &name)?, &name, causes);
            }
            Some(Keeping::Numbered(keeping)) => Some(self.open_numbered(&keeping)?),
            None if self.shard().is_some() => return Err(JournalError::ShardWithoutJournal),
            None => None,
        };
        let seed = self.stream.seed;
        let random = self.stream.drawn_on(self.host);
        Ok((if is_named { seed } else { random.bits() }, journal))
    }

    fn open_named(
        &mut self,
        shelf: &Shelf,
        name: &str,
        causes: Causes,
    ) -> Result<(u64, Option<Journals>), JournalError> {
        let kept = shelf.seed(self.stream.seed)?;
        let seed = if self.stream.is_fresh { kept } else { self.stream.seed };
        if seed == self.stream.seed || self.take_over(seed) {
            self.stream.drawn_on(self.host);
        } else if self.caller == Caller::Restartable {
            return Err(JournalError::Restarting);
        } else {
            self.host
                .note_once(format_args!("the sweep \"{name}\" takes its journal's seed, {seed}"));
        }
        let (journals, changes) = shelf.open(seed, causes)?;
        self.note_changes(Some(name), &changes, "its trials");
        if let Some(others) = shelf.others(seed, &journals, changes.is_empty())? {
            self.host.note_first(&format!("the others of {name}"), &others);
        }
        Ok((seed, Some(journals)))
    }

    pub(super) fn note_changes(&self, name: Option<&str>, changes: &[String], trials: &str) {
        const MOST: usize = 4;
        if !changes.is_empty() {
            let rest = (changes.len() > MOST).then(|| format!("{} more", changes.len() - MOST));
            let listed = Vec::from_iter(changes.iter().take(MOST).cloned().chain(rest)).join(", ");
            let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
            self.host.note(&format!(
                "the sweep{name} computes {trials} anew, and keeps the old. Changed: {listed}"
            ));
        }
    }

    /// Gives the stream a journal's seed, if nothing has been drawn yet. Otherwise a script that
    /// can is told to start again with it.
    fn take_over(&mut self, seed: u64) -> bool {
        if !self.stream.is_used {
            *self.stream = Stream::taken_over(seed);
        } else if self.caller == Caller::Restartable {
            self.host.guard.stop(Stop::Reseed(seed));
        }
        !self.stream.is_used
    }

    fn open_numbered(&mut self, keeping: &Numbered) -> Result<Journals, JournalError> {
        let Numbered { ref folder, ordinal, script, ref arguments, inputs } = *keeping;
        let reuses_older = self.host.settings.reuse_journal;
        // Rows that are computed again are the same trials as before, unless the user chose a seed.
        if let Some(seed) = older_seed(folder, ordinal)
            && self.stream.is_fresh
            && seed != self.stream.seed
            && !self.take_over(seed)
            && self.caller == Caller::Restartable
        {
            return Err(JournalError::Restarting);
        }
        let open = |mut stream: Stream| {
            let (seed, sweep_seed) = (stream.seed, stream.random().bits());
            Header { script, arguments: arguments.clone(), seed, sweep_seed, inputs }.open(
                folder,
                ordinal,
                reuses_older,
            )
        };
        let mut result = open(self.stream.clone());
        // Nobody chose this run's seed, so it takes the journal's.
        if let Err(JournalError::OtherSeed { seed, .. }) = result
            && self.stream.is_fresh
            && self.take_over(seed as u64)
        {
            result = open(self.stream.clone());
        }
        result
    }
}
