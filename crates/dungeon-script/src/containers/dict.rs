//! A dictionary from plain values to any values, in the order of insertion.

use dungeon_core::{Grid, Puzzle};
use hashlink::LinkedHashMap;
use rhai::{Array, Dynamic};

use super::Dict;
use super::copying::deep_copy;
use super::handle::{Contents, key_of};
use crate::values::{self, Constructor, Outcome, describe, fail_with_help};

#[derive(Default)]
pub(crate) struct Entries {
    entries: LinkedHashMap<Vec<u8>, Entry>,
    /// What a missing key gives a copy of, if it is not an error.
    default: Option<Dynamic>,
}

struct Entry {
    key: Dynamic,
    /// See [`in_cell`].
    value: Dynamic,
}

/// Puts a value that may be large in one of Rhai's shared cells. Rhai works on such a cell in
/// place, and copies it only into a variable or an argument, so `d[k].push(x)` takes constant time.
pub(super) fn in_cell(value: Dynamic) -> Dynamic {
    let may_be_large = value.is_array()
        || value.is_map()
        || value.is_blob()
        || value.is::<Grid>()
        || value.is::<Puzzle>();
    if may_be_large { value.into_shared() } else { value }
}

impl Dict {
    pub(super) fn with_default(default: Option<Dynamic>) -> Self {
        Self::new(Entries { entries: LinkedHashMap::new(), default })
    }

    /// The value of a key as it is stored, which may be a shared cell.
    pub(super) fn stored(&self, key: &Dynamic) -> Outcome<Option<Dynamic>> {
        let key = key_of(key)?;
        Ok(self.read().entries.get(&key).map(|entry| entry.value.clone()))
    }

    /// A copy of the default, or else the error for this missing key.
    pub(super) fn default_for(&self, key: &Dynamic) -> Outcome<Dynamic> {
        let default = self.read().default.clone();
        match default {
            Some(default) => deep_copy(&default),
            None => Err(fail_with_help(
                format!("this dict has no key {}", describe(key)),
                "write d.get(key, fallback), test `key in d`, or make it with dict_with_default(0)",
            )),
        }
    }

    pub(super) fn insert(&self, key: Dynamic, value: Dynamic) -> Outcome<()> {
        let bytes = key_of(&key)?;
        let value = in_cell(value.flatten());
        let entries = &mut self.write()?.entries;
        match entries.get_mut(&bytes) {
            Some(entry) => entry.value = value,
            None => {
                entries.insert(bytes, Entry { key, value });
                self.count_addition();
            }
        }
        Ok(())
    }

    pub(super) fn remove(&self, key: &Dynamic) -> Outcome<Dynamic> {
        let bytes = key_of(key)?;
        let removed = self.write()?.entries.remove(&bytes);
        removed.map_or_else(|| self.default_for(key), |entry| Ok(entry.value.flatten()))
    }

    pub(super) fn contains(&self, key: &Dynamic) -> Outcome<bool> {
        let key = key_of(key)?;
        Ok(self.read().entries.contains_key(&key))
    }

    pub(super) fn values(&self) -> Array {
        self.read().entries.values().map(|entry| entry.value.flatten_clone()).collect()
    }
}

impl Contents for Entries {
    const NAME: &str = "Dict";
    const METHODS: &[&str] = &["get", "keys", "remove", "values"];

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn items(&self) -> Outcome<Array> {
        Ok(self.entries.values().map(|entry| entry.key.clone()).collect())
    }

    fn constructor(&self) -> Outcome<Constructor> {
        let pair = |entry: &Entry| vec![entry.key.clone(), entry.value.flatten_clone()].into();
        Ok(Constructor {
            function: if self.default.is_some() { "dict_with_default" } else { "dict" },
            default: self.default.clone(),
            items: self.entries.values().map(pair).collect(),
            has_pairs: true,
        })
    }

    fn equals(&self, other: &Self) -> Outcome<bool> {
        if self.len() != other.len() {
            return Ok(false);
        }
        for (key, entry) in &self.entries {
            let Some(other) = other.entries.get(key) else { return Ok(false) };
            if !values::equal(&entry.value, &other.value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn copied(&self, copy: &mut dyn FnMut(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Self> {
        let mut entries = LinkedHashMap::with_capacity(self.len());
        for (bytes, Entry { key, value }) in &self.entries {
            entries.insert(bytes.clone(), Entry { key: key.clone(), value: in_cell(copy(value)?) });
        }
        Ok(Self { entries, default: self.default.as_ref().map(copy).transpose()? })
    }
}
