//! Sweeps: running a closure for every combination of some params, several times each.
//!
//! Trials are numbered in one sequence, with the last param varying fastest and the trial number
//! faster still. Each has a seed of its own, so the rows do not depend on which thread or process
//! ran them, or in what order.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod context;
mod naming;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Mutex;

use dungeon_core::{Interrupt, Interrupted, Random, counted};
use serde_json::{Value, json};

use self::context::{Context, JournalChoice};
use self::naming::{Naming, NamingError};
use super::journal::{Dependencies, Journal, JournalError, Journals, named, numbered};
use super::table::{Datum, Groups, TRIAL_COLUMNS, Table, TableError};
use crate::experiments::journal::Record;
use crate::host::disk::resolved;
use crate::host::inputs::{Reads, digest};
use crate::host::limits::Stop;
use crate::host::options::{Options, Setting};
use crate::host::{lock, workers};

pub(crate) struct Sweep {
    /// The last one varies fastest.
    params: Vec<(String, Vec<Datum>)>,
    trials: usize,
    pub(crate) folder: Option<PathBuf>,
    naming: Option<Naming>,
    /// Known when it begins to run: one, or with a name one for each combination of the params.
    seeds: Vec<u64>,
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
        let Sweep { seeds, trials, naming, .. } = self.sweep;
        let (seed, place) = if naming.is_some() {
            (seeds[self.index / trials], self.number())
        } else {
            (seeds[0], self.index)
        };
        Random::new(seed ^ place as u64).bits() >> 15
    }

    fn params(&self) -> impl Iterator<Item = (&str, &Datum)> {
        let params = self.sweep.params.iter().enumerate();
        params.map(|(param, (name, values))| (name.as_str(), &values[self.choice(param)]))
    }

    fn params_json(&self) -> Value {
        self.params().map(|(name, value)| (name, value.to_json())).collect()
    }

    /// Its line in the journal.
    fn line(&self, record: &Record, reads: &Reads) -> Value {
        match self.sweep.naming {
            Some(_) => named::line(self.params_json(), self.number(), record, reads),
            None => numbered::line(self.index, record, reads),
        }
    }

    fn circumstances(&self) -> String {
        let params = self.params().map(|(name, value)| format!("{name} = {}, ", value.to_json()));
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
        self.is_done[index] = true;
        for (name, datum) in record {
            let column = self.columns.entry(name).or_insert_with(|| vec![Datum::Missing; total]);
            column[index] = datum;
        }
    }
}

impl Sweep {
    pub(crate) const KEYS: &[&str] = &["trials", "journal", "name", "paired"];

    pub(crate) fn new(
        params: Vec<(String, Vec<Datum>)>,
        options: &Options,
    ) -> Result<Self, NamingError> {
        options.allow_only("option", Self::KEYS)?;
        let trials = options.get("trials", Setting::count)?.unwrap_or(1);
        let folder = options.get("journal", Setting::text)?.filter(|folder| !folder.is_empty());
        let folder = folder.map(|folder| resolved(folder.as_ref()));
        let naming = Naming::parse(options, &params)?;
        Ok(Self { params, trials, folder, naming, seeds: Vec::new() })
    }

    /// Where and how a named sweep is kept, given what else its trials depend on.
    pub(crate) fn named_journal(
        &self,
        dependencies: impl FnOnce() -> Dependencies,
    ) -> Option<JournalChoice> {
        let Naming { name, paired, .. } = self.naming.as_ref()?;
        let folder = self.folder.clone()?;
        let names: Vec<_> = self.params.iter().map(|(name, _)| name).collect();
        let own = [("`paired`", json!(paired)), ("the names of the params", json!(names))];
        let own = own.map(|(cause, value)| (cause.to_owned(), digest(&value.to_string())));
        Some(JournalChoice::Named {
            folder,
            name: name.clone(),
            dependencies: dependencies().into_iter().chain(own).collect(),
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.params.iter().map(|(_, values)| values.len()).fold(self.trials, usize::saturating_mul)
    }

    /// Runs the trials that the journal lacks. A shard runs its share of them, and then ends the
    /// script. Each thread calls `prepare` once, for what its trials share.
    pub(crate) fn run<W, E: Send>(
        mut self,
        mut context: Context<'_>,
        journal_choice: Option<JournalChoice>,
        prepare: impl Fn() -> W + Sync,
        trial: impl Fn(&mut W, &Trial<'_>) -> Result<(Record, Reads), E> + Sync,
    ) -> Result<Table, SweepError<E>> {
        if let Some((name, _)) =
            self.params.iter().find(|(name, _)| TRIAL_COLUMNS.contains(&&**name))
        {
            return Err(TableError::Clash { name: name.clone() }.into());
        }
        let host = context.host;
        let (seed, journals) = context.begin(journal_choice, self.naming.is_some())?;
        let firsts =
            (0..self.len()).step_by(self.trials).map(|index| Trial { sweep: &self, index });
        self.seeds = self.naming.as_ref().map_or_else(
            || vec![seed],
            |naming| firsts.map(|first| naming.seed(seed, first.params())).collect(),
        );

        let mut results = Results { columns: BTreeMap::new(), is_done: vec![false; self.len()] };
        if let Some(journals) = &journals {
            self.recall_all(journals, &mut results, &context)?;
        }
        let mut pending: Vec<usize> =
            (0..self.len()).filter(|&index| !results.is_done[index]).collect();
        if context.shard().is_none() && (1..self.len()).contains(&pending.len()) {
            let done = self.len() - pending.len();
            let all = self.len();
            host.note(&format!("resuming: the journal has {done} of {all} trials"));
        }
        let shard = context.shard().filter(|_| !pending.is_empty());
        pending.retain(|&index| shard.is_none_or(|shard| shard.has(index)));
        let results = Mutex::new(results);
        workers::run_in_batches(
            host,
            context.parallelism,
            &pending,
            Some(self.len()),
            prepare,
            |own, batch| {
                let mut records = Vec::with_capacity(batch.len());
                for &index in batch {
                    let this = Trial { sweep: &self, index };
                    let (record, reads) =
                        self.checked_outcome(&this, trial(own, &this), &host.guard)?;
                    if let Some(journals) = &journals {
                        journals.current.append(&this.line(&record, &reads))?;
                    }
                    records.push((index, record));
                }
                let mut results = lock(&results);
                for (index, record) in records {
                    results.store(index, record);
                }
                Ok::<_, SweepError<E>>(())
            },
        )?;
        if shard.is_some() {
            host.note("this shard's part of the sweep is saved in the journal");
            host.guard.stop(Stop::Exit(0));
            return Err(Interrupted.into());
        }
        drop(pending);
        Ok(self.tabulate(std::mem::take(&mut lock(&results).columns))?)
    }

    /// Takes what it can from the sweep's journal, and from an older release's if the user asks.
    fn recall_all(
        &self,
        journals: &Journals,
        results: &mut Results,
        context: &Context,
    ) -> Result<(), JournalError> {
        let reuses_older = context.host.settings.reuse_journal;
        if let Some(older) = journals.older.as_ref().filter(|_| reuses_older) {
            self.recall(older, results, context)?;
        }
        self.recall(&journals.current, results, context)?;
        if let Some(older) = journals.older.as_ref().filter(|_| !reuses_older)
            && results.is_done.contains(&false)
            && older.has_rows()?
        {
            context.host.note_once(format_args!(
                "the rows in {} from an older release are kept, but computed again, since this \
                 release may give other results; --reuse-journal takes them as they are",
                older.folder().display()
            ));
        }
        Ok(())
    }

    /// Takes from the journal each trial that the sweep has now, unless what it read has changed.
    fn recall(
        &self,
        journal: &Journal,
        results: &mut Results,
        context: &Context,
    ) -> Result<(), JournalError> {
        let mut digests = BTreeMap::new();
        let mut stale = BTreeMap::new();
        journal.replay(
            || self.combinations(),
            |line| {
                let Some((index, record, reads)) = self.read_line(line) else { return };
                for (input, then) in reads {
                    let is_unchanged = then.is_some()
                        && then
                            == *digests
                                .entry(input.clone())
                                .or_insert_with(|| (context.digest_of)(&input));
                    if !is_unchanged {
                        stale.insert(index, input);
                        return;
                    }
                }
                if !results.is_done[index] {
                    results.store(index, record);
                }
            },
        )?;
        stale.retain(|&index, _| !results.is_done[index]);
        let changes: Vec<_> =
            stale.values().collect::<BTreeSet<_>>().into_iter().map(ToString::to_string).collect();
        context.note_changes(
            self.naming.as_ref().map(|naming| naming.name.as_str()),
            &changes,
            &counted(stale.len(), "trial"),
        );
        Ok(())
    }

    /// The JSON of each combination of params, if the sweep has a name.
    fn combinations(&self) -> Option<Vec<String>> {
        self.naming.as_ref()?;
        let firsts = (0..self.len()).step_by(self.trials).map(|index| Trial { sweep: self, index });
        Some(firsts.map(|trial| trial.params_json().to_string()).collect())
    }

    /// The trial on a line of the journal, with its index, if this sweep has that trial.
    fn read_line(&self, line: &[u8]) -> Option<(usize, Record, Reads)> {
        let Some(naming) = &self.naming else {
            // A damaged journal may give any index.
            return numbered::read_line(line).filter(|(index, ..)| *index < self.len());
        };
        let (params, number, record, reads) = named::read_line(line)?;
        let combination = naming.combination(&params)?;
        (number < self.trials).then(|| (combination * self.trials + number, record, reads))
    }

    /// A digest of its inputs, given those of whatever else the trials depend on.
    pub(crate) fn digest(&self, captured: impl Iterator<Item = u64>) -> u64 {
        let values = |values: &[Datum]| values.iter().map(Datum::to_json).collect::<Value>();
        let params: Value = self.params.iter().map(|(name, own)| (name, values(own))).collect();
        digest(&json!([params, self.trials, captured.collect::<Value>()]).to_string())
    }

    /// What a trial gave, if it may be kept.
    fn checked_outcome<E>(
        &self,
        trial: &Trial<'_>,
        outcome: Result<(Record, Reads), E>,
        interrupt: &dyn Interrupt,
    ) -> Result<(Record, Reads), SweepError<E>> {
        let (record, reads) = outcome
            .map_err(|cause| SweepError::Trial { circumstances: trial.circumstances(), cause })?;
        // A stop can be swallowed inside the trial, whose result must then not be kept.
        if interrupt.should_stop() {
            return Err(Interrupted.into());
        }
        let is_taken = |name: &str| {
            TRIAL_COLUMNS.contains(&name) || self.params.iter().any(|(param, _)| param == name)
        };
        match record.iter().find(|(name, _)| is_taken(name)) {
            Some((name, _)) => Err(TableError::Clash { name: name.clone() }.into()),
            None => Ok((record, reads)),
        }
    }

    fn tabulate(&self, mut results: BTreeMap<String, Vec<Datum>>) -> Result<Table, TableError> {
        // Among trials that give maps, one that gives () has no results, not a column of its own.
        if results.len() > 1 {
            results.retain(|name, data| {
                name != "value" || data.iter().any(|datum| *datum != Datum::Missing)
            });
        }
        let params = self.params.iter().map(|(name, _)| name.clone()).collect();
        let mut table = Table::new(self.len(), params, Some(Groups::runs(self.len(), self.trials)));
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
    use crate::host::inputs::Provenance;
    use crate::host::stream::Stream;
    use crate::host::workers::Parallelism;
    use crate::host::{Caller, Host};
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
        let journal_choice = JournalChoice::numbered(
            &mut Provenance::default(),
            folder,
            Value::Null,
            Default::default(),
        );
        let context = Context {
            host,
            stream: &mut stream,
            caller: Caller::Once,
            parallelism: Parallelism::All,
            digest_of: &|_| None,
        };
        let ran = AtomicUsize::new(0);
        let table = sweep.run(
            context,
            Some(journal_choice),
            || {},
            |(), trial| {
                ran.fetch_add(1, Relaxed);
                Ok::<_, ()>((
                    vec![("value".to_owned(), Datum::Int(trial.seed() as i64))],
                    Reads::new(),
                ))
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
