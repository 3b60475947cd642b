//! Two tables as one.
//!
//! If a column that the user added tells the two apart, it becomes a param, and every row stays.
//! Otherwise a trial that is in both is kept once, since counting it twice would narrow every
//! interval.

use std::collections::HashMap;

use super::{Datum, Groups, SUMMARY_COLUMNS, TRIAL_COLUMNS, Table, TableError, is_uniform};

impl Table {
    /// The rows of both, with the columns of either. Groups with equal params become one.
    pub(super) fn joined(&self, other: &Self) -> Result<Self, TableError> {
        let labels = self.labels_against(other);
        let mut params = self.params.clone();
        for name in other.params.iter().chain(&labels) {
            if !params.contains(name) {
                params.push(name.clone());
            }
        }

        let mut names: Vec<&str> = self.names().collect();
        names.extend(other.names().filter(|name| self.get(name).is_none()));
        // A saved table shows its params only by their place, in front of the other columns.
        if [&TRIAL_COLUMNS[..], &SUMMARY_COLUMNS].iter().any(|layout| self.has_columns(layout)) {
            names.sort_by_key(|name| !params.iter().any(|param| param == name));
        }

        let mut table = Self::new(self.len + other.len, params, None);
        table.added = self.added.union(&other.added).cloned().collect();
        for name in names {
            table.add_column(name, self.entries(name).chain(other.entries(name)))?;
        }
        let is_summary = table.has_columns(&SUMMARY_COLUMNS);
        if self.is_grouped() || other.is_grouped() || !labels.is_empty() && !is_summary {
            let by_params = table.grouped_by(&table.params)?.of_row;
            let (first, second) = by_params.split_at(self.len);
            table.groups = Some(Groups::by(self.group_keys(first).chain(other.group_keys(second))));
        }
        table.without_repeated_trials(self)
    }

    /// The entries of a column, which are all missing if the table lacks it.
    fn entries(&self, name: &str) -> impl Iterator<Item = Datum> {
        let data = self.get(name);
        (0..self.len).map(move |row| data.map_or(Datum::Missing, |data| data[row].clone()))
    }

    /// The added columns that have one value throughout this table, and another throughout `other`.
    fn labels_against(&self, other: &Self) -> Vec<String> {
        let is_label = |name: &&String| {
            let ours: Vec<Datum> = self.entries(name).collect();
            let theirs: Vec<Datum> = other.entries(name).collect();
            let differ = ours.first().zip(theirs.first()).is_some_and(|(a, b)| a.key() != b.key());
            differ && is_uniform(&ours) && is_uniform(&theirs)
        };
        self.added.union(&other.added).filter(is_label).cloned().collect()
    }

    /// What identifies each row's group in the joined table, given the groups that the params make.
    ///
    /// Two groups can have params that look the same, as closures do. They are kept apart by their
    /// order among those that look alike.
    fn group_keys(&self, by_params: &[u32]) -> impl Iterator<Item = (u32, usize)> {
        let mut counts: HashMap<u32, usize> = HashMap::new();
        let mut ranks = Vec::new();
        for &first in self.groups.iter().flat_map(|groups| &groups.firsts) {
            let count = counts.entry(by_params[first]).or_default();
            ranks.push(*count);
            *count += 1;
        }
        (0..self.len).map(move |row| {
            let rank = self.groups.as_ref().map_or(0, |groups| ranks[groups.of_row[row] as usize]);
            (by_params[row], rank)
        })
    }

    /// Removes the rows that repeat a trial of `first`, the table with which this one begins.
    fn without_repeated_trials(mut self, first: &Self) -> Result<Self, TableError> {
        let [Some(numbers), Some(seeds)] = TRIAL_COLUMNS.map(|name| self.get(name)) else {
            return Ok(self);
        };
        let groups = match &self.groups {
            Some(groups) => groups.clone(),
            None => self.grouped_by(&self.params)?,
        };
        let trials = groups.split(numbers).split(seeds);
        let earliest = |row: usize| trials.firsts[trials.of_row[row] as usize];
        let (repeats, kept): (Vec<usize>, Vec<usize>) = (0..self.len).partition(|&row| {
            row >= first.len && earliest(row) < first.len && seeds[row] != Datum::Missing
        });

        for &row in &repeats {
            self.merge_row(row, earliest(row))?;
        }
        Ok(if repeats.is_empty() { self } else { self.select(&kept) })
    }

    /// Checks that two rows of one trial agree. A column that was added to only one of the tables
    /// is no disagreement, and the earlier row takes its entry.
    fn merge_row(&mut self, later: usize, earlier: usize) -> Result<(), TableError> {
        let mut conflict = None;
        for (name, data) in &mut self.columns {
            let has_gap = data[earlier] == Datum::Missing || data[later] == Datum::Missing;
            if has_gap && self.added.contains(name) {
                if data[earlier] == Datum::Missing {
                    data[earlier] = data[later].clone();
                }
            } else if data[earlier].key() != data[later].key() {
                conflict.get_or_insert_with(|| name.clone());
            }
        }
        let Some(column) = conflict else { return Ok(()) };
        let identity = self.row(later).filter(|(name, _)| {
            TRIAL_COLUMNS.contains(name) || self.params.iter().any(|param| param == name)
        });
        let identity: Vec<String> =
            identity.map(|(name, datum)| format!("{name} = {datum}")).collect();
        Err(TableError::Disagreement { trial: identity.join(", "), column })
    }

    /// Without the rows that repeat an earlier one.
    pub(super) fn distinct(&self) -> Self {
        let alike =
            self.columns().fold(Groups::one(self.len), |groups, (_, data)| groups.split(data));
        self.select(&alike.firsts)
    }
}
