//! Two tables as one, and the rows that then stand twice.

use std::collections::HashMap;

use super::{Datum, Groups, TRIAL_COLUMNS, Table, TableError, is_uniform};

impl Table {
    /// The rows of both, with the columns of either. Groups with equal params become one.
    pub(super) fn followed_by(&self, other: &Self) -> Result<Self, TableError> {
        let mut params = self.params.clone();
        params.extend(other.params.iter().filter(|param| !self.params.contains(param)).cloned());
        let mut table = Self::new(self.len + other.len, params, None);
        for name in self.names().chain(other.names().filter(|name| self.get(name).is_none())) {
            let parts = [self, other].map(|own| {
                own.get(name).map_or_else(|| vec![Datum::Missing; own.len], <[_]>::to_vec)
            });
            let data = parts.concat();
            if let Some(&was_tag) = self.added.get(name).max(other.added.get(name)) {
                let is_tag = parts.iter().all(|part| is_uniform(part)) && !is_uniform(&data);
                table.added.insert(name.to_owned(), was_tag || is_tag);
            }
            table.add_column(name, data)?;
        }
        if self.is_grouped() || other.is_grouped() {
            let alike = table.grouped_by(&table.params)?.of_row;
            let (first, second) = alike.split_at(self.len);
            table.groups = Some(Groups::by(self.told_apart(first).chain(other.told_apart(second))));
        }
        Ok(table)
    }

    /// Given which rows look `alike`, each row's look, and which of the groups with that look it is in.
    fn told_apart(&self, alike: &[u32]) -> impl Iterator<Item = (u32, usize)> {
        let mut counts = HashMap::new();
        let place =
            |&row: &usize| *counts.entry(alike[row]).and_modify(|count| *count += 1).or_default();
        let places =
            Vec::from_iter(self.groups.iter().flat_map(|groups| &groups.firsts).map(place));
        let place = move |row: usize| {
            self.groups.as_ref().map_or(0, |groups| places[groups.of_row[row] as usize])
        };
        alike.iter().copied().zip((0..self.len).map(place))
    }

    /// How many rows from `first` on are a trial that stands earlier too, and how many of those
    /// have other results there.
    pub(super) fn repeated_trials(&self, first: usize) -> (usize, usize) {
        let names = Vec::from_iter(self.params.iter().map(String::as_str).chain(TRIAL_COLUMNS));
        let (Ok(trials), Some(seeds)) = (self.grouped_by(&names), self.get("seed")) else {
            return (0, 0);
        };
        let earlier = |row: usize| trials.firsts[trials.of_row[row] as usize];
        let repeated =
            (first..self.len).filter(|&row| earlier(row) < first && seeds[row] != Datum::Missing);
        let results =
            Vec::from_iter(self.columns().filter(|(name, _)| !self.added.contains_key(*name)));
        let disagrees = |&row: &usize| {
            results.iter().any(|(_, data)| data[row].key() != data[earlier(row)].key())
        };
        (repeated.clone().count(), repeated.filter(disagrees).count())
    }

    /// Without the rows that repeat an earlier one.
    pub(super) fn distinct(&self) -> Self {
        self.select(
            &self
                .columns()
                .fold(Groups::one(self.len), |groups, (_, data)| groups.split(data))
                .firsts,
        )
    }
}
