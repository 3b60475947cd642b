//! Rows of results, stored by column.

use std::fmt;
use std::sync::Arc;

use dungeon_core::UnknownName;
use serde_json::Value;

/// One entry of a table. It is two words, so that a million rows stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Missing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<String>),
}

impl Datum {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(Arc::new(text.into()))
    }

    /// A bool counts as 1 or 0, and "not a number" as missing.
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Bool(truth) => Some(u8::from(truth).into()),
            Self::Int(int) => Some(int as f64),
            Self::Float(float) if !float.is_nan() => Some(float),
            _ => None,
        }
    }

    pub(crate) fn json_array(data: &[Self]) -> Value {
        data.iter().map(Self::to_json).collect()
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Missing => Value::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(int) => (*int).into(),
            Self::Float(float) => (*float).into(),
            Self::Text(text) => text.as_str().into(),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Bool(truth) => truth.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("say which column: there {}", if columns.is_empty() { "are none with numbers".to_owned() } else { format!("are {}", columns.join(", ")) })]
    WhichColumn { columns: Vec<String> },
    #[error("the column `{column}` holds text, such as \"{example}\", where numbers are needed")]
    NotNumbers { column: String, example: String },
    #[error("the column `{column}` has no finite numbers to draw")]
    NothingToDraw { column: String },
    #[error("two columns would be called `{name}`; rename yours")]
    Clash { name: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    pub(crate) columns: Vec<(String, Vec<Datum>)>,
    pub(crate) len: usize,
    /// For a sweep: how many of the first columns are its params, and its trials for each mix of them.
    pub(crate) sweep: Option<(usize, usize)>,
}

impl Table {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn row(&self, index: usize) -> impl Iterator<Item = (&str, &Datum)> {
        self.columns.iter().map(move |(name, data)| (name.as_str(), &data[index]))
    }

    pub(crate) fn add_column(&mut self, name: &str, data: Vec<Datum>) -> Result<(), TableError> {
        if self.names().any(|taken| taken == name) {
            return Err(TableError::Clash { name: name.to_owned() });
        }
        self.columns.push((name.to_owned(), data));
        Ok(())
    }

    pub(crate) fn column(&self, name: &str) -> Result<&[Datum], TableError> {
        let found = self.columns.iter().find(|(own, _)| own == name);
        Ok(&found.ok_or_else(|| UnknownName::new("column", name, self.names()))?.1)
    }

    /// The column of numbers that is named; else `value`, or the only one that could be meant.
    pub(crate) fn measured(
        &self,
        name: Option<&str>,
        apart_from: &[&str],
    ) -> Result<(&str, &[Datum]), TableError> {
        let results = self.columns.iter().skip(self.sweep.map_or(0, |(params, _)| params + 2));
        let has_numbers = |(name, data): &&(String, Vec<Datum>)| {
            !apart_from.contains(&name.as_str())
                && data.iter().any(|datum| datum.number().is_some())
        };
        let choices: Vec<&str> =
            results.filter(has_numbers).map(|(name, _)| name.as_str()).collect();
        let usual =
            ["value", "mean"].into_iter().find(|usual| self.names().any(|name| name == *usual));
        let name = match (name.or(usual), &choices[..]) {
            (Some(name), _) | (None, &[name]) => name,
            _ => {
                return Err(TableError::WhichColumn {
                    columns: choices.into_iter().map(str::to_owned).collect(),
                });
            }
        };
        let data = self.column(name)?;
        if let Some(text) = data.iter().find(|datum| matches!(datum, Datum::Text(_))) {
            return Err(TableError::NotNumbers {
                column: name.to_owned(),
                example: text.to_string().chars().take(30).collect(),
            });
        }
        Ok((self.names().find(|own| *own == name).unwrap_or_default(), data))
    }
}
