//! Rows that belong together.

use std::collections::HashMap;
use std::hash::Hash;

use super::Datum;

/// The group of each row. They are numbered in the order in which they first come.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub(crate) of_row: Vec<u32>,
    /// The first row of each.
    pub(crate) firsts: Vec<usize>,
}

impl Groups {
    /// Rows with equal keys go together.
    pub(crate) fn by<K: Hash + Eq + Copy>(keys: impl Iterator<Item = K>) -> Self {
        let mut numbers = HashMap::new();
        let mut firsts = Vec::new();
        let mut last = None;
        let mut of_row = Vec::with_capacity(keys.size_hint().0);
        for (row, key) in keys.enumerate() {
            let number = match last {
                // Most rows have the key of the row before, which saves hashing it.
                Some((same, number)) if same == key => number,
                _ => *numbers.entry(key).or_insert_with(|| {
                    firsts.push(row);
                    firsts.len() as u32 - 1
                }),
            };
            last = Some((key, number));
            of_row.push(number);
        }
        Self { of_row, firsts }
    }

    pub(crate) fn of_values(data: &[Datum]) -> Self {
        Self::by(data.iter().map(Datum::key))
    }

    /// So many rows, in runs of one length.
    pub(crate) fn runs(rows: usize, length: usize) -> Self {
        Self {
            of_row: (0..rows).map(|row| (row / length) as u32).collect(),
            firsts: (0..rows).step_by(length).collect(),
        }
    }

    /// All of so many rows together.
    pub(crate) fn one(rows: usize) -> Self {
        Self::runs(rows, rows.max(1))
    }

    /// Each group divided by the values of a column.
    pub(crate) fn split(self, data: &[Datum]) -> Self {
        Self::by(self.of_row.into_iter().zip(data.iter().map(Datum::key)))
    }

    /// Whether any group has several values in this column.
    pub(crate) fn pool(&self, data: &[Datum]) -> bool {
        self.of_row
            .iter()
            .zip(data)
            .any(|(&group, datum)| datum.key() != data[self.firsts[group as usize]].key())
    }

    /// The rows of each.
    pub(crate) fn rows(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.firsts.len()];
        for (row, &group) in self.of_row.iter().enumerate() {
            rows[group as usize].push(row);
        }
        rows
    }
}
