//! A wrong solution's own table beside the right one.
//!
//! People's tables differ, so every [`Reading`] of each is tried on several small cases. A wrong
//! pointer is worse than none: it is given only by a reading that fits, and not if another finds
//! the table right.

mod reading;
mod truth;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use dungeon_core::{Failure, Interrupt, Puzzle, Start};
use serde::Deserialize;

use self::reading::{Fit, Reading};
use self::truth::Truth;
use super::CheckError;
use super::runner::Runner;

/// A larger case would take long to trace, and its table could not be shown.
const MOST_CELLS: usize = 400;
const PATIENCE: Duration = Duration::from_secs(2);

/// The indices of a cell in the solution's own table.
pub(crate) type Key = (i64, i64);

/// What `tracer.py` tells of one call.
#[derive(Deserialize)]
struct Trace {
    answer: Option<f64>,
    /// Whether it recursed, and so may leave cells unwritten that it has no need of.
    is_lazy: bool,
    tables: Vec<Table>,
}

#[derive(Deserialize)]
struct Table {
    name: String,
    kind: Kind,
    /// The line that made it.
    made: Option<usize>,
    cells: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Stored,
    /// Its rows are all one list.
    Shared,
    /// What a function returns for a row and a column.
    Returned,
    /// One list, as it is at first and after each pass of a loop.
    Rolling,
}

#[derive(Deserialize)]
struct Entry {
    key: Key,
    value: Option<f64>,
    text: String,
    line: Option<usize>,
    /// 0 if it was never written.
    time: u64,
}

impl Table {
    fn at(&self, key: Key) -> Option<&Entry> {
        self.cells.iter().find(|entry| entry.key == key)
    }

    fn writes(&self) -> usize {
        self.cells.iter().filter(|entry| entry.time > 0).count()
    }
}

struct Case {
    truth: Truth,
    trace: Trace,
}

impl Case {
    fn table(&self, name: &str) -> Option<&Table> {
        self.trace.tables.iter().find(|table| table.name == name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) made: Option<usize>,
    pub(crate) own: BTreeMap<Key, String>,
    /// What its cells stand for, and their right values, if a reading fits.
    pub(crate) right: Option<(String, BTreeMap<Key, i64>)>,
    pub(crate) first_wrong: Option<Wrong>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wrong {
    pub(crate) key: Key,
    pub(crate) line: Option<usize>,
    /// Otherwise it still has what the table was made with.
    pub(crate) is_written: bool,
}

impl Finding {
    /// Where the rows are one list, the line that wrote a cell is not at fault.
    pub(crate) fn line(&self) -> Option<usize> {
        self.first_wrong?.line.filter(|_| self.kind != Kind::Shared)
    }
}

pub(super) fn explain(
    failure: &Failure,
    mut tracer: Runner,
    interrupt: &dyn Interrupt,
) -> Result<Option<Finding>, CheckError> {
    let counterexample = failure.counterexample();
    if counterexample.grid().cells().len() > MOST_CELLS {
        return Ok(None);
    }
    let mut cases = Vec::new();
    for puzzle in
        [counterexample.clone()].into_iter().chain(truth::probes(counterexample.problem()))
    {
        let start = if cases.is_empty() { Start::Fresh } else { Start::Running };
        let trace = match tracer.exchange(&puzzle, start, PATIENCE) {
            Err(error @ CheckError::Interrupted(_)) => return Err(error),
            Ok(Ok(line)) => serde_json::from_str(&line).ok(),
            Ok(Err(dungeon_core::Reply::TimedOut)) | Err(_) => break,
            Ok(Err(_)) => None,
        };
        match trace {
            Some(trace) => cases.push(Case { truth: Truth::of(puzzle, interrupt)?, trace }),
            None if cases.is_empty() => break,
            None => {}
        }
    }
    Ok(cases.first().and_then(|_| find(&cases, has_usual_rules(counterexample))))
}

fn has_usual_rules(puzzle: &Puzzle) -> bool {
    let is_health = |key| key == "health" && puzzle.problem().takes_health();
    puzzle.settings().all(|setting| setting.is_wording() || is_health(setting.to_json().0))
        && puzzle.health().is_some() == puzzle.problem().takes_health()
        && !puzzle.grid().cells().iter().any(|cell| cell.is_wall())
}

/// The counterexample is the first of the `cases`.
fn find(cases: &[Case], can_be_read: bool) -> Option<Finding> {
    let (shown, probes) = cases.split_first()?;
    let written =
        cases.iter().flat_map(|case| &case.trace.tables).filter(|table| table.writes() > 0);
    let names =
        BTreeSet::from_iter(written.map(|table| (&*table.name, table.kind == Kind::Rolling)));
    let best_of = |&(name, is_rolling): &(&str, bool)| {
        let fits = Reading::all(shown.truth.problem(), is_rolling)
            .filter_map(|reading| reading.fit(name, shown, probes));
        fits.reduce(|best, other| if other.score() > best.score() + 1e-9 { other } else { best })
    };
    let mut fits = Vec::from_iter(names.iter().filter(|_| can_be_read).filter_map(best_of));
    fits.retain(|fit| {
        let has = |key| shown.table(&fit.name).is_some_and(|table| table.at(key).is_some());
        fit.reading.right_values(&shown.truth).any(|(key, _)| has(key))
    });
    fits.sort_by(|a, b| b.score().total_cmp(&a.score()));

    let Some(best) = fits.first() else {
        let tables = names.iter().filter_map(|(name, _)| shown.table(name));
        return tables
            .max_by_key(|table| (table.writes(), std::cmp::Reverse(table.kind)))
            .map(alone);
    };
    // A memo and the function that fills it are two views of one table, and the earlier fault is the first.
    let is_peer = |fit: &&Fit| {
        !best.is_perfect
            && fit.reading.is_forward == best.reading.is_forward
            && fit.agreement > best.agreement - 0.25
    };
    let wrongs = fits
        .iter()
        .filter(is_peer)
        .filter_map(|fit| Some((fit, fit.reading.first_wrong(shown.table(&fit.name)?, shown)?)));
    let first = wrongs.min_by_key(|(_, entry)| if entry.time == 0 { u64::MAX } else { entry.time });
    let fit = first.map_or(best, |(fit, _)| fit);
    let table = shown.table(&fit.name)?;
    Some(Finding {
        right: Some((fit.reading.meaning(), fit.reading.right_values(&shown.truth).collect())),
        first_wrong: first.map(|(_, entry)| Wrong {
            key: entry.key,
            line: entry.line,
            is_written: entry.time > 0,
        }),
        ..alone(table)
    })
}

fn alone(table: &Table) -> Finding {
    let own = table.cells.iter().map(|entry| (entry.key, entry.text.clone())).collect();
    // A row's name comes with the line of its loop.
    let name = table.name.lines().next().unwrap_or_default().to_owned();
    Finding { name, kind: table.kind, made: table.made, own, right: None, first_wrong: None }
}
