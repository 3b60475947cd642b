//! Running every trial. Each has a seed of its own, so the rows do not depend on who ran them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use dungeon_core::{Interrupt, Interrupted, Random};
use serde_json::{Value, json};

use super::table::{SweepShape, TRIAL_COLUMNS};
use super::{Datum, Journal, JournalError, Table, TableError, digest, workers};
use crate::files::resolved;
use crate::request::{OptionError, Options, Setting};
use crate::runtime::{BeginError, Stop, Stream, lock, runtime};

/// What one trial gave, by name.
pub(crate) type Record = Vec<(String, Datum)>;

pub(crate) struct Sweep {
    /// The last one varies fastest.
    params: Vec<(String, Vec<Datum>)>,
    trials: usize,
    folder: Option<PathBuf>,
    /// Drawn when it begins to run.
    seed: u64,
}

pub(crate) struct Trial<'a> {
    sweep: &'a Sweep,
    index: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SweepError<E> {
    #[error("a trial failed")]
    Trial { circumstances: String, cause: E },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Begin(#[from] BeginError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl Trial<'_> {
    /// Which of its values a param has.
    pub(crate) fn choice(&self, param: usize) -> usize {
        let faster: usize =
            self.sweep.params[param + 1..].iter().map(|(_, values)| values.len()).product();
        self.index / self.sweep.trials / faster % self.sweep.params[param].1.len()
    }

    pub(crate) fn number(&self) -> usize {
        self.index % self.sweep.trials
    }

    /// It has at most 15 digits, which a spreadsheet keeps whole.
    fn seed(&self) -> u64 {
        Random::new(self.sweep.seed ^ self.index as u64).bits() >> 15
    }

    fn circumstances(&self) -> String {
        let params = self.sweep.params.iter().enumerate().map(|(param, (name, values))| {
            format!("{name} = {}, ", values[self.choice(param)].to_json())
        });
        format!("{}trial = {}, seed = {}", params.collect::<String>(), self.number(), self.seed())
    }
}

struct Results {
    columns: BTreeMap<String, Vec<Datum>>,
    is_done: Vec<bool>,
}

impl Results {
    /// A damaged journal may give any index.
    fn store(&mut self, index: usize, record: Record) {
        let total = self.is_done.len();
        let Some(is_done) = self.is_done.get_mut(index) else { return };
        *is_done = true;
        for (name, datum) in record {
            let column = self.columns.entry(name).or_insert_with(|| vec![Datum::Missing; total]);
            column[index] = datum;
        }
    }
}

impl Sweep {
    pub(crate) const KEYS: &[&str] = &["trials", "journal"];

    pub(crate) fn new(
        params: Vec<(String, Vec<Datum>)>,
        options: &Options,
    ) -> Result<Self, OptionError> {
        options.allow_only("option", Self::KEYS)?;
        let trials = options.get("trials", Setting::count)?.unwrap_or(1);
        let folder = options.get("journal", Setting::text)?.filter(|folder| !folder.is_empty());
        Ok(Self { params, trials, folder: folder.map(|folder| resolved(folder.as_ref())), seed: 0 })
    }

    pub(crate) fn len(&self) -> usize {
        self.params.iter().map(|(_, values)| values.len()).fold(self.trials, usize::saturating_mul)
    }

    /// Runs the trials that the journal lacks. A shard runs its share of them, and then ends the
    /// script. `captured` digests whatever else the trials depend on, for the journal to compare.
    pub(crate) fn run<E: Send>(
        mut self,
        captured: impl Iterator<Item = u64>,
        trial: impl Fn(&Trial<'_>) -> Result<Record, E> + Sync,
    ) -> Result<Table, SweepError<E>> {
        if let Some((name, _)) =
            self.params.iter().find(|(name, _)| TRIAL_COLUMNS.contains(&&**name))
        {
            return Err(TableError::Clash { name: name.clone() }.into());
        }
        let runtime = runtime();
        let kept = self.folder.as_deref().map(|folder| (folder, self.digest(captured)));
        let (seed, journal) = runtime.begin_sweep(kept)?;
        self.seed = seed;

        let mut results = Results { columns: BTreeMap::new(), is_done: vec![false; self.len()] };
        if let Some(journal) = &journal {
            journal.replay(|index, record| results.store(index, record))?;
        }
        let mut pending: Vec<usize> =
            (0..self.len()).filter(|&index| !results.is_done[index]).collect();
        if runtime.shard().is_none() && (1..self.len()).contains(&pending.len()) {
            let (done, all) = (self.len() - pending.len(), self.len());
            runtime.host.console.note(&format!("resuming: the journal has {done} of {all} trials"));
        }
        let shard = runtime.shard().filter(|_| !pending.is_empty());
        pending.retain(|&index| shard.is_none_or(|shard| shard.has(index)));
        self.run_all(&pending, journal, &mut results, trial)?;
        if shard.is_some() {
            runtime.host.console.note("this shard's share of the sweep is in the journal");
            runtime.guard().stop(Stop::Exit(0));
            return Err(Interrupted.into());
        }
        drop(pending);
        Ok(self.tabulate(results.columns)?)
    }

    fn digest(&self, captured: impl Iterator<Item = u64>) -> u64 {
        let values = |values: &[Datum]| values.iter().map(Datum::to_json).collect::<Value>();
        let params: Value = self.params.iter().map(|(name, own)| (name, values(own))).collect();
        digest(&json!([params, self.trials, captured.collect::<Value>()]).to_string())
    }

    fn run_all<E: Send>(
        &self,
        pending: &[usize],
        journal: Option<Journal>,
        results: &mut Results,
        trial: impl Fn(&Trial<'_>) -> Result<Record, E> + Sync,
    ) -> Result<(), SweepError<E>> {
        let results = Mutex::new(results);
        workers::share_out(pending, self.len(), |batch| {
            let mut records = Vec::with_capacity(batch.len());
            for &index in batch {
                let record = self.run_one(index, &trial)?;
                if let Some(journal) = &journal {
                    journal.append(index, &record)?;
                }
                records.push((index, record));
            }
            let mut results = lock(&results);
            records.into_iter().for_each(|(index, record)| results.store(index, record));
            Ok(())
        })
    }

    fn run_one<E>(
        &self,
        index: usize,
        run: impl Fn(&Trial<'_>) -> Result<Record, E>,
    ) -> Result<Record, SweepError<E>> {
        let trial = Trial { sweep: self, index };
        let runtime = runtime();
        runtime.stream.replace(Stream::new(Some(trial.seed())));
        let failed = |cause| SweepError::Trial { circumstances: trial.circumstances(), cause };
        let record = run(&trial).map_err(failed)?;
        // A stop can be swallowed inside the trial, whose result must then not be kept.
        if runtime.guard().should_stop() {
            return Err(Interrupted.into());
        }
        let is_taken = |name: &str| {
            TRIAL_COLUMNS.contains(&name) || self.params.iter().any(|(param, _)| param == name)
        };
        match record.iter().find(|(name, _)| is_taken(name)) {
            Some((name, _)) => Err(TableError::Clash { name: name.clone() }.into()),
            None => Ok(record),
        }
    }

    fn tabulate(&self, mut results: BTreeMap<String, Vec<Datum>>) -> Result<Table, TableError> {
        // Among trials that give maps, one that gives () has no results, not a column of its own.
        if results.len() > 1 {
            results.retain(|name, data| {
                name != "value" || data.iter().any(|datum| *datum != Datum::Missing)
            });
        }
        let groups = vec![self.trials; self.len() / self.trials];
        let shape = SweepShape { params: self.params.len(), groups };
        let mut table = Table::new(self.len(), Some(shape));
        let trials = || (0..self.len()).map(|index| Trial { sweep: self, index });
        for (param, (name, values)) in self.params.iter().enumerate() {
            table.add_column(name, trials().map(|trial| values[trial.choice(param)].clone()))?;
        }
        let [number, seed] = TRIAL_COLUMNS;
        table.add_column(number, trials().map(|trial| Datum::Int(trial.number() as i64)))?;
        table.add_column(seed, trials().map(|trial| Datum::Int(trial.seed() as i64)))?;
        for (name, data) in results {
            table.add_column(&name, data)?;
        }
        Ok(table)
    }
}
