//! Rows of results, stored by column.

#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
pub(crate) mod bindings;
mod compound;
mod curves;
mod datum;
mod groups;
mod joining;
mod json_entries;
mod reading;
mod regression;
mod spelling;
mod statistics;
mod text;
mod writing;

pub(crate) use compound::Compound;
pub(crate) use curves::INDEX;
pub(crate) use datum::{Datum, Key};
pub(crate) use groups::Groups;
pub(crate) use reading::{DecimalMark, may_be_table, read_table};
pub(crate) use statistics::Estimate;
pub(crate) use text::aligned;
pub(crate) use writing::{csv as write_csv, json as write_json};

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use dungeon_core::UnknownName;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "say which column: there are {}. Name it as the second argument of `summary` or \
         `histogram`, as the option `y` of `plot` or `fit`, or as the option `value` of `heatmap`",
        columns.join(", ")
    )]
    WhichColumn { columns: Vec<String> },
    #[error("`x` is required for a sweep, as in plot(t, #{{x: \"side\"}})")]
    NoX,
    #[error("say which column: there are none with numbers")]
    NoNumbers,
    #[error(
        "the column `{column}` holds text, such as \"{example}\", where numbers are needed{}",
        decimal_hint(example)
    )]
    NotNumbers { column: String, example: String },
    #[error(
        "the column `{column}` holds {kind}, where numbers are needed; make a column of \
         numbers with `with_column`, or to draw a sweep's arrays as curves, plot it without `x`"
    )]
    NotScalars { column: String, kind: &'static str },
    #[error("the column `{column}` has no finite numbers to draw")]
    NothingToDraw { column: String },
    #[error("a logarithm needs numbers above 0, but `{column}` has {example}")]
    NotPositive { column: String, example: f64 },
    #[error("two columns would be called `{name}`; rename yours")]
    Clash { name: String },
    #[error("fitting a line needs at least two different numbers in `{column}`")]
    NoLine { column: String },
    #[error(
        "one line would pool every value of `{param}`; for a line each, pass by: \"{param}\", \
         or for one line anyway, pool: true"
    )]
    Pooled { param: String },
    #[error(
        "both tables have the trial with {trial}, but its `{column}` differs; to keep both, \
         give each table a label first, as in with_column(t, \"run\", |row| 1)"
    )]
    Disagreement { trial: String, column: String },
    #[error("a heat map of {0}×{1} values is past the limit of 25,000,000 cells")]
    TooManyValues(usize, usize),
}

/// What to add to an error about a text that looks like a number.
fn decimal_hint(text: &str) -> &'static str {
    if DecimalMark::Comma.read(text).is_some() || DecimalMark::Point.read(text).is_some() {
        "; if it was quoted in a file, pass `load_table` the option decimal: \",\" or \".\""
    } else {
        ""
    }
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    columns: Vec<(String, Vec<Datum>)>,
    /// The place of each among them, by its name.
    places: HashMap<String, usize>,
    /// The columns that `with_column` added.
    added: BTreeSet<String>,
    len: usize,
    /// The columns that were set and not measured, as far as is known.
    params: Vec<String>,
    /// A sweep's combinations of its params. Two can look alike, as closures do.
    groups: Option<Groups>,
}

/// A journal keeps a digest of this, so it stays as it is.
impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { columns, len, params, groups, .. } = self;
        write!(
            f,
            "Table {{ columns: {columns:?}, len: {len}, params: {params:?}, groups: {groups:?} }}"
        )
    }
}

/// Tables are equal if their entries are.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        let same = |((_, a), (_, b)): ((_, &[Datum]), (_, &[Datum]))| {
            a.iter().map(Datum::key).eq(b.iter().map(Datum::key))
        };
        self.len == other.len
            && self.names().eq(other.names())
            && self.columns().zip(other.columns()).all(same)
    }
}

/// In a sweep's table, they stand between the params and the results.
pub(crate) const TRIAL_COLUMNS: [&str; 2] = ["trial", "seed"];

/// In a summary, they follow the params.
pub(crate) const SUMMARY_COLUMNS: [&str; 9] =
    ["count", "missing", "mean", "sd", "min", "median", "max", "ci_low", "ci_high"];

impl Table {
    /// A table of so many rows, with no columns yet.
    pub(crate) fn new(len: usize, params: Vec<String>, groups: Option<Groups>) -> Self {
        Self { len, params, groups, ..Self::default() }
    }

    /// A table that was read. If it is a sweep's or a summary, its layout tells the params.
    pub(crate) fn from_columns(
        len: usize,
        columns: Vec<(String, Vec<Datum>)>,
    ) -> Result<Self, TableError> {
        let names: Vec<_> = columns.iter().map(|(name, _)| name.clone()).collect();
        let params = names
            .windows(2)
            .position(|pair| pair == TRIAL_COLUMNS || pair == &SUMMARY_COLUMNS[..2])
            .unwrap_or(0);
        let mut table = Self::new(len, names[..params].to_vec(), None);
        for (name, data) in columns {
            table.add_column(&name, data)?;
        }
        if params > 0 && table.has_columns(&TRIAL_COLUMNS) && !table.has_columns(&SUMMARY_COLUMNS) {
            table.groups = Some(table.grouped_by(&table.params)?);
        }
        Ok(table)
    }

    /// A table with these columns, or else with every key of the rows.
    pub(crate) fn from_rows(
        rows: &[BTreeMap<String, Datum>],
        names: Option<Vec<String>>,
    ) -> Result<Self, TableError> {
        let keys: BTreeSet<&String> = rows.iter().flat_map(BTreeMap::keys).collect();
        let mut table = Self { len: rows.len(), ..Self::default() };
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

    /// The same entries, with those params of `source` that are among its columns.
    pub(crate) fn with_params_of(self, source: &Self) -> Self {
        let kept = source.params.iter().filter(|param| self.column(param).is_ok());
        let mut table =
            Self { params: kept.cloned().collect(), added: source.added.clone(), ..self };
        if source.is_grouped() && !table.params.is_empty() {
            table.groups = table.grouped_by(&table.params).ok();
        }
        table
    }

    /// A table with the one column `value`.
    pub(crate) fn from_values(values: Vec<Datum>) -> Self {
        Self::from_columns(values.len(), vec![("value".to_owned(), values)])
            .expect("one name cannot clash")
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The params that have more than one value.
    pub(crate) fn varied_params(&self) -> impl Iterator<Item = (&str, &[Datum])> {
        let params = self.params.iter().filter_map(|name| Some((name.as_str(), self.get(name)?)));
        params.filter(|(_, data)| !is_uniform(data))
    }

    /// The params whose values would be mixed together in a result about the column `measured`, if
    /// rows were grouped only by the columns in `apart`.
    pub(crate) fn pooled(&self, apart: &[&str], measured: &str) -> Vec<&str> {
        // Grouping by a param or an added column can separate other params. Grouping by a result
        // would only do so by chance.
        let is_set = |name: &&&str| {
            self.added.contains(**name) || self.params.iter().any(|param| param == **name)
        };
        let groups = self
            .grouped_by(&apart.iter().filter(is_set).collect::<Vec<_>>())
            .unwrap_or_else(|_| Groups::one(self.len));
        let params =
            self.varied_params().filter(|(_, data)| groups.pool(data)).map(|(name, _)| name);
        params.filter(|&name| name != measured).collect()
    }

    /// If `column` is a statistic of a summary, how many trials it left out, and how many there
    /// were.
    pub(crate) fn missing_behind(&self, column: &str) -> Option<(usize, usize)> {
        let total =
            |name| Some(self.get(name)?.iter().filter_map(Datum::number).sum::<f64>() as usize);
        let count = total("count")?;
        let missing = total("missing")?;
        SUMMARY_COLUMNS[2..].contains(&column).then_some((missing, count + missing))
    }

    /// A sweep's params and its groups.
    pub(crate) fn grouping(&self) -> Option<(&[String], &Groups)> {
        self.groups.as_ref().map(|groups| (&self.params[..], groups))
    }

    pub(crate) fn is_grouped(&self) -> bool {
        self.groups.is_some()
    }

    pub(crate) fn grouped_by(&self, names: &[impl AsRef<str>]) -> Result<Groups, TableError> {
        names.iter().try_fold(Groups::one(self.len), |groups, name| {
            Ok(groups.split(self.column(name.as_ref())?))
        })
    }

    /// These rows, in this order. A sweep's stay in their groups.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let column = |(name, data): (&str, &[Datum])| {
            (name.to_owned(), rows.iter().map(|&row| data[row].clone()).collect())
        };
        let groups = self
            .groups
            .as_ref()
            .map(|groups| Groups::by(rows.iter().map(|&row| groups.of_row[row])));
        Self {
            columns: self.columns().map(column).collect(),
            places: self.places.clone(),
            added: self.added.clone(),
            len: rows.len(),
            params: self.params.clone(),
            groups,
        }
    }

    /// With one more column, or with new entries for one that it has.
    pub(crate) fn with_column(&self, name: &str, data: Vec<Datum>) -> Result<Self, TableError> {
        let mut table = self.clone();
        match table.columns.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = data,
            None => table.add_column(name, data)?,
        }
        table.added.insert(name.to_owned());
        if table.is_grouped() && table.params.iter().any(|param| param == name) {
            table.groups = Some(table.grouped_by(&table.params)?);
        }
        Ok(table)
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

    pub(crate) fn add_column(
        &mut self,
        name: &str,
        data: impl IntoIterator<Item = Datum>,
    ) -> Result<(), TableError> {
        if *self.places.entry(name.to_owned()).or_insert(self.columns.len()) < self.columns.len() {
            return Err(TableError::Clash { name: name.to_owned() });
        }
        self.columns.push((name.to_owned(), data.into_iter().collect()));
        Ok(())
    }

    fn has_columns(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.get(name).is_some())
    }

    /// Whether a name or a text in it has this character.
    pub(crate) fn has_character(&self, character: char) -> bool {
        let has_it = |datum: &Datum| matches!(datum, Datum::Text(text) if text.contains(character));
        self.columns().any(|(name, data)| name.contains(character) || data.iter().any(has_it))
    }

    fn get(&self, name: &str) -> Option<&[Datum]> {
        Some(&self.columns[*self.places.get(name)?].1)
    }

    pub(crate) fn column(&self, name: &str) -> Result<&[Datum], TableError> {
        Ok(self.get(name).ok_or_else(|| UnknownName::new("column", name, self.names()))?)
    }

    /// The column of numbers that is named, or else the one that is most likely meant.
    pub(crate) fn measured<'a>(
        &'a self,
        name: Option<&'a str>,
        apart_from: &[&str],
    ) -> Result<(&'a str, &'a [Datum]), TableError> {
        let name = name.map_or_else(|| self.likely_result(apart_from), Ok)?;
        let data = self.column(name)?;
        for datum in data {
            match datum {
                Datum::Text(text) => {
                    let example = text.chars().take(30).collect();
                    return Err(TableError::NotNumbers { column: name.to_owned(), example });
                }
                Datum::Compound(compound) => {
                    let kind = compound.kind();
                    return Err(TableError::NotScalars { column: name.to_owned(), kind });
                }
                _ => {}
            }
        }
        Ok((name, data))
    }

    /// `value` or `mean`, or else the only result that has numbers.
    fn likely_result(&self, apart_from: &[&str]) -> Result<&str, TableError> {
        if let Some(usual) = ["value", "mean"].into_iter().find(|usual| {
            self.column(usual).is_ok() && self.params.iter().all(|param| param != usual)
        }) {
            return Ok(usual);
        }
        let has_trials = self.has_columns(&TRIAL_COLUMNS);
        let is_input = |name: &str| {
            has_trials
                && (TRIAL_COLUMNS.contains(&name) || self.params.iter().any(|param| param == name))
        };
        let could_be_meant = |&(name, data): &(&str, &[Datum])| {
            !apart_from.contains(&name)
                && !is_input(name)
                && data.iter().any(|datum| datum.number().is_some())
        };
        let results = self.columns().filter(could_be_meant);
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

fn is_uniform(data: &[Datum]) -> bool {
    data.iter().all(|datum| datum.key() == data[0].key())
}
