//! The options that scripts and the command line share, read by one piece of code.

use std::ops::RangeInclusive;

use dungeon_core::{Answer, Format, Puzzle, PuzzleError, Reader, Rule, UnknownName};
use serde_json::{Map, Value};

/// Option names with their values, as JSON.
pub(crate) type Options = Map<String, Value>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OptionError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Rule(#[from] PuzzleError),
    #[error("`{0}` is required")]
    Missing(&'static str),
    #[error("`{key}` must be {wanted}, not {found}")]
    Bad { key: String, wanted: &'static str, found: Value },
}

/// One option, to be read as some type.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) key: &'a str,
    pub(crate) value: &'a Value,
}

/// The options one by one, once it is sure that every key is among the `known`.
pub(crate) fn settings<'a>(
    kind: &'static str,
    options: &'a Options,
    known: &[&str],
) -> Result<impl Iterator<Item = Setting<'a>> + use<'a>, OptionError> {
    match options.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(UnknownName::new(kind, key, known).into()),
        None => Ok(options.iter().map(|(key, value)| Setting { key, value })),
    }
}

pub(crate) fn required<'a>(
    options: &'a Options,
    key: &'static str,
) -> Result<Setting<'a>, OptionError> {
    options.get(key).map(|value| Setting { key, value }).ok_or(OptionError::Missing(key))
}

impl<'a> Setting<'a> {
    pub(crate) fn read<T>(
        self,
        wanted: &'static str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, OptionError> {
        read(self.value).ok_or_else(|| OptionError::Bad {
            key: self.key.to_owned(),
            wanted,
            found: self.value.clone(),
        })
    }

    pub(crate) fn text(self) -> Result<&'a str, OptionError> {
        self.read("text", Value::as_str)
    }

    pub(crate) fn count(self) -> Result<usize, OptionError> {
        self.read("a whole number, 1 or more", |value| {
            Answer::from_json(value)?.number()?.try_into().ok().filter(|&count| count > 0)
        })
    }

    /// A script's range, or one number.
    pub(crate) fn range(self) -> Result<RangeInclusive<i64>, OptionError> {
        self.read("a whole number, or a range such as 8..=12", |value| match value.as_i64() {
            Some(number) => Some(number..=number),
            None => Some(value.get("from")?.as_i64()?..=value.get("to")?.as_i64()?),
        })
    }

    /// An array of names, or one name.
    pub(crate) fn names(self) -> Result<Vec<&'a str>, OptionError> {
        self.read("a name or an array of names", |value| match value.as_array() {
            Some(names) => names.iter().map(Value::as_str).collect(),
            None => Some(vec![value.as_str()?]),
        })
    }
}

/// What a caller puts over a puzzle's own rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) rules: Vec<Rule>,
    format: Option<Format>,
    expected: Option<Answer>,
}

impl Overrides {
    pub(crate) fn keys() -> Vec<&'static str> {
        [Rule::KEYS, &["expected", "format"]].concat()
    }

    pub(crate) fn parse(options: &Options) -> Result<Self, OptionError> {
        let mut overrides = Self::default();
        if options.is_empty() {
            return Ok(overrides);
        }
        for setting in settings("rule", options, &Self::keys())? {
            match setting.key {
                "format" if setting.value.is_null() => {}
                "format" => overrides.format = Some(setting.text()?.parse()?),
                "expected" => {
                    overrides.expected = Some(setting.read("an answer", Answer::from_json)?)
                }
                key => overrides.rules.push(Rule::parse(key, setting.value)?),
            }
        }
        Ok(overrides)
    }

    pub(crate) fn reader(&self) -> Reader {
        Reader::default().rules(self.rules.clone()).format(self.format)
    }

    pub(crate) fn with_expected(&self, puzzle: Puzzle) -> Puzzle {
        if self.expected.is_some() { puzzle.expecting(self.expected.clone()) } else { puzzle }
    }
}
