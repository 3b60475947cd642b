//! A copy of a value that shares no container with it.

use std::collections::HashMap;

use rhai::Dynamic;

use super::handle::{Contents, Handle};
use super::{Dict, Heap, Queue, Set};
use crate::values::{Outcome, poll};

/// Containers within the value that were one and the same still are, so a cycle stays a cycle.
pub(super) fn deep_copy(value: &Dynamic) -> Outcome<Dynamic> {
    Copier::default().value(value)
}

#[derive(Default)]
struct Copier {
    /// The copy of each container so far, by the original's address.
    copies: HashMap<usize, Dynamic>,
}

impl Copier {
    fn value(&mut self, value: &Dynamic) -> Outcome<Dynamic> {
        let mut copy = value.flatten_clone();
        self.replace_containers(&mut copy)?;
        Ok(copy)
    }

    fn replace_containers(&mut self, value: &mut Dynamic) -> Outcome<()> {
        if value.is::<Dict>() {
            *value = self.container(&value.clone_cast::<Dict>())?;
        } else if value.is::<Set>() {
            *value = self.container(&value.clone_cast::<Set>())?;
        } else if value.is::<Queue>() {
            *value = self.container(&value.clone_cast::<Queue>())?;
        } else if value.is::<Heap>() {
            *value = self.container(&value.clone_cast::<Heap>())?;
        } else if value.is_array()
            && let Ok(mut items) = value.as_array_mut()
        {
            items.iter_mut().try_for_each(|item| self.replace_containers(item))?;
        } else if let Ok(mut map) = value.as_map_mut() {
            map.values_mut().try_for_each(|item| self.replace_containers(item))?;
        }
        Ok(())
    }

    fn container<T: Contents>(&mut self, original: &Handle<T>) -> Outcome<Dynamic> {
        if let Some(copy) = self.copies.get(&original.address()) {
            return Ok(copy.clone());
        }
        poll()?;
        let copy = Handle::new(T::default());
        self.copies.insert(original.address(), Dynamic::from(copy.clone()));
        let contents = original.read().copied(&mut |item| self.value(item))?;
        *copy.write()? = contents;
        Ok(Dynamic::from(copy))
    }
}
