//! A set of plain values, in the order of insertion.

use hashlink::LinkedHashMap;
use rhai::{Array, Dynamic};

use super::Set;
use super::handle::{Contents, key_of};
use crate::values::{Constructor, Outcome, describe, fail_with_help};

/// Each member as it was first added, under its key.
#[derive(Clone, Default)]
pub(crate) struct Members(LinkedHashMap<Vec<u8>, Dynamic>);

impl Set {
    pub(super) fn add(&self, member: Dynamic) -> Outcome<()> {
        let key = key_of(&member)?;
        let members = &mut self.write()?.0;
        if !members.contains_key(&key) {
            members.insert(key, member);
            self.count_addition();
        }
        Ok(())
    }

    pub(super) fn remove(&self, member: &Dynamic) -> Outcome<()> {
        let key = key_of(member)?;
        if self.write()?.0.remove(&key).is_some() {
            return Ok(());
        }
        let message = format!("this set has no member {}", describe(member));
        Err(fail_with_help(message, "test it first: if x in s { s.remove(x) }"))
    }

    pub(super) fn contains(&self, member: &Dynamic) -> Outcome<bool> {
        let key = key_of(member)?;
        Ok(self.read().0.contains_key(&key))
    }
}

impl Contents for Members {
    const NAME: &str = "Set";
    const METHODS: &[&str] = &["add", "remove"];

    fn len(&self) -> usize {
        self.0.len()
    }

    fn items(&self) -> Outcome<Array> {
        Ok(self.0.values().cloned().collect())
    }

    fn constructor(&self) -> Outcome<Constructor> {
        Ok(Constructor::of_items("set", self.items()?))
    }

    fn equals(&self, other: &Self) -> Outcome<bool> {
        Ok(self.len() == other.len() && self.0.keys().all(|key| other.0.contains_key(key)))
    }

    fn copied(&self, _: &mut dyn FnMut(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Self> {
        Ok(self.clone())
    }
}
