//! Rows of results, stored by column.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use dungeon_core::UnknownName;

use super::Datum;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("say which column: there are {}", columns.join(", "))]
    WhichColumn { columns: Vec<String> },
    #[error("say which column: there are none with numbers")]
    NoNumbers,
    #[error("the column `{column}` holds text, such as \"{example}\", where numbers are needed")]
    NotNumbers { column: String, example: String },
    #[error("the column `{column}` has no finite numbers to draw")]
    NothingToDraw { column: String },
    #[error("a logarithmic axis needs numbers above 0, but `{column}` has {example}")]
    NotPositive { column: String, example: f64 },
    #[error("two columns would be called `{name}`; rename yours")]
    Clash { name: String },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    columns: Vec<(String, Vec<Datum>)>,
    len: usize,
    sweep: Option<SweepShape>,
    /// How many of the first columns are params, of a sweep or of its summary.
    params: usize,
}

/// How a sweep's table is laid out: its params, [`TRIAL_COLUMNS`], and then its results.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SweepShape {
    /// How many rows each mix of the params has, in order.
    pub(super) groups: Vec<usize>,
}

pub(super) const TRIAL_COLUMNS: [&str; 2] = ["trial", "seed"];

impl Table {
    /// A table of so many rows, with no columns yet.
    pub(super) fn new(len: usize, params: usize, sweep: Option<SweepShape>) -> Self {
        Self { columns: Vec::new(), len, sweep, params }
    }

    /// A table with these columns, or else with every key of the rows.
    pub(crate) fn from_rows(
        rows: &[BTreeMap<String, Datum>],
        names: Option<Vec<String>>,
    ) -> Result<Self, TableError> {
        let keys: BTreeSet<&String> = rows.iter().flat_map(BTreeMap::keys).collect();
        let mut table = Self::new(rows.len(), 0, None);
        for name in names.unwrap_or_else(|| keys.iter().copied().cloned().collect()) {
            if !rows.is_empty() && !keys.contains(&name) {
                return Err(UnknownName::new("column", &name, &keys).into());
            }
            table.add_column(
                &name,
                rows.iter().map(|row| row.get(&name).cloned().unwrap_or_default()),
            )?;
        }
        Ok(table)
    }

    /// A table with the one column `value`.
    pub(crate) fn from_values(values: Vec<Datum>) -> Self {
        Self {
            len: values.len(),
            columns: vec![("value".to_owned(), values)],
            sweep: None,
            params: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The columns that tell the groups apart.
    pub(super) fn params(&self) -> impl Iterator<Item = (&str, &[Datum])> {
        self.columns().take(self.sweep.as_ref().map_or(0, |_| self.params))
    }

    /// The params that have more than one value, so that their rows must not be pooled unsaid.
    pub(crate) fn varied_params(&self) -> impl Iterator<Item = (&str, &[Datum])> {
        self.columns()
            .take(self.params)
            .filter(|(_, data)| data.iter().any(|datum| *datum != data[0]))
    }

    /// The rows of each mix of a sweep's params. Any other table is one group, unless it is empty.
    pub(super) fn groups(&self) -> impl Iterator<Item = Range<usize>> {
        let sizes =
            self.sweep.as_ref().map_or(std::slice::from_ref(&self.len), |sweep| &sweep.groups);
        let ranges = sizes.iter().scan(0, |end, size| {
            *end += size;
            Some(*end - size..*end)
        });
        ranges.filter(|rows| !rows.is_empty())
    }

    /// The rows that `keep` marks. A sweep's stay in their groups.
    pub(crate) fn filtered(&self, keep: &[bool]) -> Self {
        let count = |rows: Range<usize>| keep[rows].iter().filter(|&&is_kept| is_kept).count();
        let column = |(name, data): (&str, &[Datum])| {
            let kept = data.iter().zip(keep).filter(|&(_, &is_kept)| is_kept);
            (name.to_owned(), kept.map(|(datum, _)| datum.clone()).collect())
        };
        Self {
            columns: self.columns().map(column).collect(),
            len: count(0..self.len),
            sweep: self
                .sweep
                .as_ref()
                .map(|_| SweepShape { groups: self.groups().map(count).collect() }),
            params: self.params,
        }
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = (&str, &[Datum])> {
        self.columns.iter().map(|(name, data)| (name.as_str(), data.as_slice()))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns().map(|(name, _)| name)
    }

    pub(crate) fn row(&self, index: usize) -> impl Iterator<Item = (&str, &Datum)> {
        self.columns().map(move |(name, data)| (name, &data[index]))
    }

    pub(super) fn add_column(
        &mut self,
        name: &str,
        data: impl IntoIterator<Item = Datum>,
    ) -> Result<(), TableError> {
        if self.names().any(|taken| taken == name) {
            return Err(TableError::Clash { name: name.to_owned() });
        }
        self.columns.push((name.to_owned(), data.into_iter().collect()));
        Ok(())
    }

    pub(crate) fn column(&self, name: &str) -> Result<&[Datum], TableError> {
        let found = self.columns().find_map(|(own, data)| (own == name).then_some(data));
        Ok(found.ok_or_else(|| UnknownName::new("column", name, self.names()))?)
    }

    /// The column of numbers that is named, or else the one that is most likely meant.
    pub(crate) fn measured<'a>(
        &'a self,
        name: Option<&'a str>,
        apart_from: &[&str],
    ) -> Result<(&'a str, &'a [Datum]), TableError> {
        let name = name.map_or_else(|| self.likely_result(apart_from), Ok)?;
        let data = self.column(name)?;
        if let Some(text) = data.iter().find(|datum| matches!(datum, Datum::Text(_))) {
            let example = text.to_string().chars().take(30).collect();
            return Err(TableError::NotNumbers { column: name.to_owned(), example });
        }
        Ok((name, data))
    }

    /// `value` or `mean`, or else the only result that has numbers.
    fn likely_result(&self, apart_from: &[&str]) -> Result<&str, TableError> {
        if let Some(usual) = ["value", "mean"].into_iter().find(|usual| self.column(usual).is_ok())
        {
            return Ok(usual);
        }
        let inputs = self.sweep.as_ref().map_or(0, |_| self.params + TRIAL_COLUMNS.len());
        let could_be_meant = |&(name, data): &(&str, &[Datum])| {
            !apart_from.contains(&name) && data.iter().any(|datum| datum.number().is_some())
        };
        let results = self.columns().skip(inputs).filter(could_be_meant);
        let names: Vec<&str> = results.map(|(name, _)| name).collect();
        match names[..] {
            [] => Err(TableError::NoNumbers),
            [only] => Ok(only),
            _ => Err(TableError::WhichColumn {
                columns: names.into_iter().map(Into::into).collect(),
            }),
        }
    }
}
