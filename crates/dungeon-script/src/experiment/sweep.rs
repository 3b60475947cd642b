//! Running every trial. Each has a seed of its own, so the rows do not depend on who ran them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use dungeon_core::{Interrupt, Interrupted, Random};
use serde_json::{Value, json};

use super::context::{Caller, Context, Keeping};
use super::journal::JournalError;
use super::table::{SweepShape, TRIAL_COLUMNS};
use super::{Datum, Table, TableError, digest, workers};
use crate::files::resolved;
use crate::limits::{Stop, lock};
use crate::options::{OptionError, Options, Setting};

/// What one trial gave, by name.
pub(crate) type Record = Vec<(String, Datum)>;

pub(crate) struct Sweep {
    /// The last one varies fastest.
    params: Vec<(String, Vec<Datum>)>,
    trials: usize,
    pub(crate) folder: Option<PathBuf>,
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
    pub(crate) fn seed(&self) -> u64 {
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
    /// script. Each thread calls `prepare` once, for what its trials share.
    pub(crate) fn run<W, E: Send>(
        mut self,
        mut context: Context<'_>,
        keeping: Option<Keeping>,
        prepare: impl Fn() -> W + Sync,
        trial: impl Fn(&W, &Trial<'_>) -> Result<Record, E> + Sync,
    ) -> Result<Table, SweepError<E>> {
        if let Some((name, _)) =
            self.params.iter().find(|(name, _)| TRIAL_COLUMNS.contains(&&**name))
        {
            return Err(TableError::Clash { name: name.clone() }.into());
        }
        let host = context.host;
        let (seed, journal) = context.begin(keeping)?;
        self.seed = seed;

        let mut results = Results { columns: BTreeMap::new(), is_done: vec![false; self.len()] };
        if let Some(journal) = &journal {
            journal.replay(|index, record| results.store(index, record))?;
        }
        let mut pending: Vec<usize> =
            (0..self.len()).filter(|&index| !results.is_done[index]).collect();
        if context.shard().is_none() && (1..self.len()).contains(&pending.len()) {
            let (done, all) = (self.len() - pending.len(), self.len());
            host.note(&format!("resuming: the journal has {done} of {all} trials"));
        }
        let shard = context.shard().filter(|_| !pending.is_empty());
        pending.retain(|&index| shard.is_none_or(|shard| shard.has(index)));
        let results = Mutex::new(results);
        let is_nested = context.caller == Caller::Trial;
        workers::share_out(host, is_nested, &pending, self.len(), prepare, |own, batch| {
            let mut records = Vec::with_capacity(batch.len());
            for &index in batch {
                let record = self.run_one(index, |this| trial(own, this), &host.guard)?;
                if let Some(journal) = &journal {
                    journal.append(index, &record)?;
                }
                records.push((index, record));
            }
            let mut results = lock(&results);
            records.into_iter().for_each(|(index, record)| results.store(index, record));
            Ok::<_, SweepError<E>>(())
        })?;
        if shard.is_some() {
            host.note("this shard's share of the sweep is in the journal");
            host.guard.stop(Stop::Exit(0));
            return Err(Interrupted.into());
        }
        drop(pending);
        Ok(self.tabulate(std::mem::take(&mut lock(&results).columns))?)
    }

    /// A digest of its inputs, given those of whatever else the trials depend on.
    pub(crate) fn digest(&self, captured: impl Iterator<Item = u64>) -> u64 {
        let values = |values: &[Datum]| values.iter().map(Datum::to_json).collect::<Value>();
        let params: Value = self.params.iter().map(|(name, own)| (name, values(own))).collect();
        digest(&json!([params, self.trials, captured.collect::<Value>()]).to_string())
    }

    fn run_one<E>(
        &self,
        index: usize,
        run: impl Fn(&Trial<'_>) -> Result<Record, E>,
        interrupt: &dyn Interrupt,
    ) -> Result<Record, SweepError<E>> {
        let trial = Trial { sweep: self, index };
        let failed = |cause| SweepError::Trial { circumstances: trial.circumstances(), cause };
        let record = run(&trial).map_err(failed)?;
        // A stop can be swallowed inside the trial, whose result must then not be kept.
        if interrupt.should_stop() {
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
        let shape = SweepShape { groups };
        let mut table = Table::new(self.len(), self.params.len(), Some(shape));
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::experiment::Provenance;
    use crate::host::Host;
    use crate::stream::Stream;
    use crate::{Console, Settings, Shard};

    struct Silent;

    impl Console for Silent {
        fn print(&self, _: &str) -> std::io::Result<()> {
            Ok(())
        }
        fn note(&self, _: &str) {}
    }

    /// A sweep of six trials that give their seeds, and how many of them ran.
    fn run(
        folder: &std::path::Path,
        shard: Option<Shard>,
        mut stream: Stream,
    ) -> (Option<Table>, usize) {
        let host = &Host::new(Settings::default().shard(shard), Box::new(Silent));
        let sweep =
            Sweep::new(vec![("n".into(), (0..6).map(Datum::Int).collect())], &Options::default())
                .unwrap();
        let keeping = Provenance::default().keep(folder, Value::Null, Default::default());
        let (context, ran) =
            (Context { host, stream: &mut stream, caller: Caller::Once }, AtomicUsize::new(0));
        let table = sweep.run(
            context,
            Some(keeping),
            || {},
            |(), trial| {
                ran.fetch_add(1, Relaxed);
                Ok::<_, ()>(vec![("value".to_owned(), Datum::Int(trial.seed() as i64))])
            },
        );
        (table.ok(), ran.into_inner())
    }

    #[test]
    fn a_run_adds_only_what_the_shards_left_and_takes_their_seed() {
        let [whole, shared] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (table, ran) = run(whole.path(), None, Stream::new(Some(5)));
        assert_eq!((table.as_ref().map(Table::len), ran), (Some(6), 6));
        assert_eq!(run(shared.path(), Shard::new(2, 3), Stream::new(Some(5))), (None, 2));
        assert_eq!(run(shared.path(), None, Stream::new(Some(6))), (None, 0));
        assert_eq!(run(shared.path(), None, Stream::new(None)), (table, 4));
    }
}
