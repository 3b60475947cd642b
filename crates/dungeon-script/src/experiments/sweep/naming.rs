//! What a name does for a sweep: each trial is known by its params and its number, wherever it
//! stands.

use std::collections::HashMap;

use dungeon_core::{Random, UnknownName};
use serde_json::{Value, json};

use crate::experiments::table::{Datum, Groups, Key};
use crate::host::inputs::digest;
use crate::host::options::{OptionError, Options, Setting};

#[derive(Debug, thiserror::Error)]
pub(crate) enum NamingError {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error("`paired` needs the sweep to have a `name`")]
    PairedWithoutName,
    #[error("a sweep's `name` cannot be empty")]
    EmptyName,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "`{param}` has {value} twice; in a named sweep, list each value once and use `trials` to \
         repeat it"
    )]
    Repeated { param: String, value: Value },
}

pub(super) struct Naming {
    pub(super) name: String,
    /// The params that do not enter a seed, in order.
    pub(super) paired: Vec<String>,
    /// For each param, the place of each value by its JSON, in which 1 is not 1.0: a trial can
    /// tell.
    places: Vec<HashMap<String, usize>>,
}

impl Naming {
    pub(super) fn parse(
        options: &Options,
        params: &[(String, Vec<Datum>)],
    ) -> Result<Option<Self>, NamingError> {
        let paired = options.get("paired", Setting::names)?.unwrap_or_default();
        let name = match options.get("name", Setting::text)? {
            Some("") => return Err(NamingError::EmptyName),
            Some(name) => name.to_owned(),
            None if paired.is_empty() => return Ok(None),
            None => return Err(NamingError::PairedWithoutName),
        };
        let names = || params.iter().map(|(name, _)| name);
        if let Some(unknown) = paired.iter().find(|&wanted| names().all(|name| name != wanted)) {
            return Err(UnknownName::new("param", unknown, names()).into());
        }
        for (param, values) in params {
            if let Some((value, _)) = values
                .iter()
                .zip(Groups::of_values(values).of_row.into_iter().zip(0..))
                .find(|(_, (group, row))| group != row)
            {
                return Err(NamingError::Repeated { param: param.clone(), value: value.to_json() });
            }
        }
        let places = |(_, values): &(_, Vec<Datum>)| {
            values.iter().map(|value| value.to_json().to_string()).zip(0..).collect()
        };
        let paired = names().filter(|name| paired.contains(&name.as_str())).cloned().collect();
        Ok(Some(Self { name, paired, places: params.iter().map(places).collect() }))
    }

    /// The seed from which the trials of one combination of params get theirs. Saved results depend
    /// on this formula, so it must never change.
    pub(super) fn seed<'a>(
        &self,
        seed: u64,
        combination: impl Iterator<Item = (&'a str, &'a Datum)>,
    ) -> u64 {
        let canonical = |(_, value): (_, &Datum)| match value.key() {
            Key::Whole(number) => json!(number),
            Key::Bits(bits) => json!([bits]),
            _ => value.to_json(),
        };
        let values: Value = combination
            .filter(|(name, _)| self.paired.iter().all(|paired| paired != name))
            .map(canonical)
            .collect();
        Random::new(digest(&json!([seed, self.name, values]).to_string())).bits()
    }

    /// Which mix has these params, if the sweep has it now.
    pub(super) fn combination(&self, params: &Value) -> Option<usize> {
        let values =
            params.as_object().filter(|values| values.len() == self.places.len())?.values();
        self.places.iter().zip(values).try_fold(0, |combination, (places, value)| {
            Some(combination * places.len() + places.get(&value.to_string())?)
        })
    }
}
