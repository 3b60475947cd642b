//! A script's `name=value` arguments.

use std::collections::{BTreeMap, BTreeSet};

use dungeon_core::UnknownName;

use super::ArgumentNames;
use crate::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arguments {
    given: BTreeMap<String, String>,
    asked_for: BTreeSet<String>,
    /// What those that were given came to, as code.
    literals: BTreeMap<String, String>,
}

impl Arguments {
    pub(crate) fn parse(words: &[String]) -> Result<Self, Error> {
        let mut arguments = Self::default();
        for word in words {
            let pair = word.split_once('=').filter(|(name, _)| !name.is_empty());
            let malformed = || format!("a script's argument is written name=value, not `{word}`");
            let (name, value) = pair.ok_or_else(|| Error::refused(malformed()))?;
            if arguments.given.insert(name.to_owned(), value.to_owned()).is_some() {
                return Err(Error::refused(format!("the argument `{name}` is given twice")));
            }
        }
        Ok(arguments)
    }

    pub(crate) fn read(&mut self, name: &str) -> Option<String> {
        self.asked_for.insert(name.to_owned());
        self.given.get(name).cloned()
    }

    pub(crate) fn was_read_as(&mut self, name: &str, literal: String) {
        self.literals.insert(name.to_owned(), literal);
    }

    pub(crate) fn values_read(&self) -> impl Iterator<Item = (&str, &str)> {
        self.literals.iter().map(|(name, literal)| (name.as_str(), literal.as_str()))
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        self.given.iter().map(|(name, value)| (name, value.as_str())).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Refuses an argument that is not among the `names`, and has not been read so far.
    pub(crate) fn refuse_unknown(&self, names: &ArgumentNames) -> Result<(), Error> {
        let known = || names.written.union(&self.asked_for);
        match self.unread().find(|&name| !names.written.contains(name)) {
            Some(name) if known().next().is_none() => {
                Err(Error::refused(format!("this script takes no arguments, but got `{name}`")))
            }
            Some(name) => Err(Error::refused(UnknownName::new("argument", name, known()))),
            None => Ok(()),
        }
    }

    /// The names of those that were given and have not been read.
    pub(crate) fn unread(&self) -> impl Iterator<Item = &str> {
        self.given.keys().filter(|&name| !self.asked_for.contains(name)).map(String::as_str)
    }
}
