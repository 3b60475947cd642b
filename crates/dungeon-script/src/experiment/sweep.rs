//! Running every trial. Each has a seed of its own, so the rows do not depend on who ran them.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use dungeon_core::{Interrupt, Interrupted, Random};

use super::{Datum, Journal, JournalError, Table, TableError};
use crate::runtime::{Runtime, Stream, lock, runtime, spawn};

/// What one trial gave, by name.
pub(crate) type Record = Vec<(String, Datum)>;

pub(crate) struct Sweep {
    /// The last one varies fastest.
    pub(crate) params: Vec<(String, Vec<Datum>)>,
    pub(crate) trials: usize,
    pub(crate) seed: u64,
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
    fn store(&mut self, index: usize, record: Record) {
        let total = self.is_done.len();
        if index < total {
            self.is_done[index] = true;
            for (name, datum) in record {
                self.columns.entry(name).or_insert_with(|| vec![Datum::Missing; total])[index] =
                    datum;
            }
        }
    }
}

impl Sweep {
    pub(crate) fn len(&self) -> usize {
        self.params
            .iter()
            .fold(self.trials, |total, (_, values)| total.saturating_mul(values.len()))
    }

    /// Runs the trials that the journal lacks. With a `shard`, as `(index, count)`, it runs only that
    /// share of them, and then there is no table.
    pub(crate) fn run<E: Send>(
        &self,
        journal: Option<Journal>,
        shard: Option<(usize, usize)>,
        trial: impl Fn(&Trial<'_>) -> Result<Record, E> + Sync,
    ) -> Result<Option<Table>, SweepError<E>> {
        let mut results = Results { columns: BTreeMap::new(), is_done: vec![false; self.len()] };
        if let Some(journal) = &journal {
            journal.replay(|index, record| results.store(index, record))?;
        }
        let is_ours = |index: &usize| shard.is_none_or(|(share, count)| index % count == share);
        let pending: Vec<usize> =
            (0..self.len()).filter(|&index| !results.is_done[index]).collect();
        let is_finished = pending.is_empty();
        let (results, journal) = (Mutex::new(results), journal.map(Mutex::new));

        self.share_out(&pending.into_iter().filter(is_ours).collect::<Vec<_>>(), |batch| {
            let mut records = Vec::with_capacity(batch.len());
            for &index in batch {
                let record = self.run_one(index, &trial).map_err(|error| (index, error))?;
                if let Some(journal) = &journal {
                    let line = Journal::line(index, &record);
                    lock(journal).append(&line).map_err(|error| (index, error.into()))?;
                }
                records.push((index, record));
            }
            let mut results = lock(&results);
            records.into_iter().for_each(|(index, record)| results.store(index, record));
            Ok(())
        })?;
        if shard.is_some() && !is_finished {
            return Ok(None);
        }
        Ok(Some(self.tabulate(std::mem::take(&mut lock(&results).columns))?))
    }

    fn run_one<E>(
        &self,
        index: usize,
        run: impl Fn(&Trial<'_>) -> Result<Record, E>,
    ) -> Result<Record, SweepError<E>> {
        let (trial, runtime) = (Trial { sweep: self, index }, runtime());
        runtime.stream.replace(Stream::new(Some(trial.seed())));
        let record = run(&trial)
            .map_err(|cause| SweepError::Trial { circumstances: trial.circumstances(), cause })?;
        // A stop can be swallowed inside the trial, whose result must then not be kept.
        if runtime.guard().should_stop() {
            return Err(Interrupted.into());
        }
        let is_taken = |name: &String| {
            name == "trial" || name == "seed" || self.params.iter().any(|(param, _)| param == name)
        };
        match record.iter().find(|(name, _)| is_taken(name)) {
            Some((name, _)) => Err(TableError::Clash { name: name.clone() }.into()),
            None => Ok(record),
        }
    }

    /// Hands out batches in order. After an error no later batch starts, but earlier ones finish,
    /// so the error that is reported is always that of the lowest index.
    fn share_out<E: Send>(
        &self,
        pending: &[usize],
        work: impl Fn(&[usize]) -> Result<(), (usize, SweepError<E>)> + Sync,
    ) -> Result<(), SweepError<E>> {
        let caller = runtime();
        let (host, is_nested) = (&caller.host, caller.is_in_trial());
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads =
            if is_nested { 1 } else { host.settings.threads.map_or_else(cores, usize::from) }
                .min(pending.len());
        let batch = (pending.len() / (threads.max(1) * 512)).clamp(1, 64);
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let waiter = std::thread::current();
        let worker = || {
            Runtime::install(host.clone(), Stream::new(Some(0))).enter_trials();
            let mut batches =
                std::iter::from_fn(|| pending.chunks(batch).nth(next.fetch_add(1, Relaxed)));
            let result = batches.try_for_each(|batch| {
                work(batch).map(|()| _ = done.fetch_add(batch.len(), Relaxed))
            });
            next.store(pending.len(), Relaxed);
            waiter.unpark();
            result
        };
        std::thread::scope(|scope| {
            let workers =
                (0..threads).map(|_| spawn(scope, worker)).collect::<Result<Vec<_>, _>>()?;
            while !is_nested
                && done.load(Relaxed) < pending.len()
                && workers.iter().any(|worker| !worker.is_finished())
            {
                let left = pending.len() - done.load(Relaxed);
                host.console.progress(Some((self.len() - left, self.len())));
                std::thread::park_timeout(Duration::from_millis(100));
            }
            let results: Vec<_> = workers
                .into_iter()
                .map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect();
            if !is_nested {
                host.console.progress(None);
            }
            results
                .into_iter()
                .filter_map(Result::err)
                .min_by_key(|&(index, _)| index)
                .map_or(Ok(()), |(_, error)| Err(error))
        })
    }

    fn tabulate(&self, results: BTreeMap<String, Vec<Datum>>) -> Result<Table, TableError> {
        let mut table = Table {
            columns: Vec::new(),
            len: self.len(),
            sweep: Some((self.params.len(), self.trials)),
        };
        let trials = || (0..self.len()).map(|index| Trial { sweep: self, index });
        for (param, (name, values)) in self.params.iter().enumerate() {
            table.add_column(
                name,
                trials().map(|trial| values[trial.choice(param)].clone()).collect(),
            )?;
        }
        table.add_column(
            "trial",
            trials().map(|trial| Datum::Int(trial.number() as i64)).collect(),
        )?;
        table
            .add_column("seed", trials().map(|trial| Datum::Int(trial.seed() as i64)).collect())?;
        // Among trials that give maps, one that gives () has no results, not a column of its own.
        let has_others = results.len() > 1;
        for (name, data) in results {
            if !(has_others && name == "value" && data.iter().all(|datum| *datum == Datum::Missing))
            {
                table.add_column(&name, data)?;
            }
        }
        Ok(table)
    }
}
