//! Finding the first wrong cell in a Python solution's own DP table.
//!
//! `tracer.py` runs the solution and reports every table that it fills. But people's tables differ:
//! one goes forward and another backward, one has a border, one stores the health less one. So each
//! table is compared with the right values under every [`Interpretation`], on the counterexample
//! and on ten small probe cases, and the interpretation that fits best is taken as the one meant.
//!
//! Pointing at the wrong cell is worse than pointing at none. So a cell is named only if an
//! interpretation fits well, and not if a better one finds the table right.

mod interpretation;
mod truth;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use dungeon_core::{Failure, Interrupt, Puzzle, Start};
use serde::Deserialize;

use self::interpretation::{Fit, Interpretation};
use self::truth::RightTables;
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
    cells: Vec<TracedCell>,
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
struct TracedCell {
    key: Key,
    value: Option<f64>,
    text: String,
    line: Option<usize>,
    /// When it was last written, counted in writes. It is 0 if it never was.
    time: u64,
}

impl Table {
    fn at(&self, key: Key) -> Option<&TracedCell> {
        self.cells.iter().find(|entry| entry.key == key)
    }

    fn writes(&self) -> usize {
        self.cells.iter().filter(|entry| entry.time > 0).count()
    }
}

struct Case {
    truth: RightTables,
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
    /// What its cells stand for, and their right values, if an interpretation fits.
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
            Some(trace) => cases.push(Case { truth: RightTables::of(puzzle, interrupt)?, trace }),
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
    let names: BTreeSet<_> =
        written.map(|table| (&*table.name, table.kind == Kind::Rolling)).collect();
    let best_of = |&(name, is_rolling): &(&str, bool)| {
        let fits = Interpretation::all(shown.truth.problem(), is_rolling)
            .filter_map(|interpretation| interpretation.fit(name, shown, probes));
        fits.reduce(|best, other| if other.score() > best.score() + 1e-9 { other } else { best })
    };
    let mut fits: Vec<_> = names.iter().filter(|_| can_be_read).filter_map(best_of).collect();
    fits.retain(|fit| {
        let has = |key| shown.table(&fit.name).is_some_and(|table| table.at(key).is_some());
        fit.interpretation.right_values(&shown.truth).any(|(key, _)| has(key))
    });
    fits.sort_by(|a, b| b.score().total_cmp(&a.score()));

    let Some(best) = fits.first() else {
        let tables = names.iter().filter_map(|(name, _)| shown.table(name));
        return tables
            .max_by_key(|table| (table.writes(), std::cmp::Reverse(table.kind)))
            .map(alone);
    };
    // A memo and the function that fills it are two views of one table, and the earlier fault is
    // the first.
    let is_peer = |fit: &&Fit| {
        !best.is_perfect
            && fit.interpretation.is_forward == best.interpretation.is_forward
            && fit.agreement > best.agreement - 0.25
    };
    let wrongs = fits.iter().filter(is_peer).filter_map(|fit| {
        Some((fit, fit.interpretation.first_wrong(shown.table(&fit.name)?, shown)?))
    });
    let first = wrongs.min_by_key(|(_, entry)| if entry.time == 0 { u64::MAX } else { entry.time });
    let fit = first.map_or(best, |(fit, _)| fit);
    let table = shown.table(&fit.name)?;
    Some(Finding {
        right: Some((
            fit.interpretation.meaning(),
            fit.interpretation.right_values(&shown.truth).collect(),
        )),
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
