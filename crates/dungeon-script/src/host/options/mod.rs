//! Maps of options, such as `#{cases: 100, timeout: 2}`.
//!
//! Scripts and the command line both fill an [`Options`], so each option is read in one place and
//! has one default and one error message. The values are read one by one, and not through serde, so
//! that a message can say what was wanted in the user's terms and suggest the nearest name.

mod puzzles;

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use dungeon_core::{Answer, PuzzleError, UnknownName, typed_value};
use serde_json::{Map, Value};

pub(crate) use puzzles::Overrides;

/// Option names with their values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options(Map<String, Value>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("a text with a `legend` is a map, so it takes no `format`")]
    FormatWithLegend,
    #[error(transparent)]
    Legend(#[from] dungeon_core::LegendError),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Rule(#[from] PuzzleError),
    #[error("`{0}` is required")]
    Missing(&'static str),
    #[error("`{key}` must be {wanted}, not {found}")]
    Bad { key: String, wanted: &'static str, found: Value },
}

type Parsed<T> = Result<T, OptionError>;

impl Options {
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    /// Sets an option as it is typed on a command line: `7`, `four` or `2,3`.
    pub(crate) fn set_typed(&mut self, key: &str, text: &str) {
        self.set(key, typed_value(text));
    }

    /// Sets an option as it is typed on a command line, inside the map that is the option `group`.
    pub(crate) fn set_typed_in(&mut self, group: &str, key: &str, text: &str) {
        self.0.entry(group).or_insert(Value::Null)[key] = typed_value(text);
    }

    /// Fails on a key that is not among the `known` ones of this `kind`.
    pub(crate) fn allow_only(&self, kind: &'static str, known: &[&str]) -> Parsed<()> {
        match self.0.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(UnknownName::new(kind, key, known).into()),
            None => Ok(()),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Setting<'_>> {
        self.0.iter().map(|(key, value)| Setting { key, value })
    }

    /// An option that may be left out, or set to `null`.
    pub(crate) fn get<'a, T>(
        &'a self,
        key: &'static str,
        read: impl FnOnce(Setting<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let value = self.0.get(key).filter(|value| !value.is_null());
        value.map(|value| read(Setting { key, value })).transpose()
    }

    pub(crate) fn require<'a, T>(
        &'a self,
        key: &'static str,
        read: impl FnOnce(Setting<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.get(key, read)?.ok_or(OptionError::Missing(key))
    }
}

/// One option, to be read as some type.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    key: &'a str,
    value: &'a Value,
}

impl<'a> Setting<'a> {
    pub(crate) fn read<T>(
        self,
        wanted: &'static str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Parsed<T> {
        let Self { key, value } = self;
        read(value).ok_or_else(|| OptionError::Bad {
            key: key.to_owned(),
            wanted,
            found: value.clone(),
        })
    }

    pub(crate) fn text(self) -> Parsed<&'a str> {
        self.read("text", Value::as_str)
    }

    pub(crate) fn options(self) -> Parsed<Options> {
        self.read("a map", |value| value.as_object().cloned().map(Options))
    }

    pub(crate) fn truth(self) -> Parsed<bool> {
        self.read("true or false", Value::as_bool)
    }

    /// One of a few things that have names, such as a problem.
    pub(crate) fn choice<T: FromStr<Err = UnknownName>>(self) -> Parsed<T> {
        Ok(self.text()?.parse()?)
    }

    /// An array of names, or one name.
    pub(crate) fn names(self) -> Parsed<Vec<&'a str>> {
        self.read("a name or an array of names", |value| match value.as_array() {
            Some(names) => names.iter().map(Value::as_str).collect(),
            None => Some(vec![value.as_str()?]),
        })
    }

    pub(crate) fn count(self) -> Parsed<usize> {
        self.read("a whole number, 1 or more", |value| {
            Answer::from_json(value)?.number()?.try_into().ok().filter(|&count| count > 0)
        })
    }

    /// A script's range, or one number.
    pub(crate) fn range(self) -> Parsed<RangeInclusive<i64>> {
        self.read("a whole number, or a range such as 8..=12", |value| match value.as_i64() {
            Some(number) => Some(number..=number),
            None => Some(value.get("from")?.as_i64()?..=value.get("to")?.as_i64()?),
        })
    }

    pub(crate) fn number(self) -> Parsed<f64> {
        self.read("a number", Value::as_f64)
    }

    pub(crate) fn seconds(self) -> Parsed<Duration> {
        self.read("a number of seconds from 0.001 to 1,000,000", |value| {
            let seconds = value.as_f64()?;
            (1e-3..=1e6).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
        })
    }
}
