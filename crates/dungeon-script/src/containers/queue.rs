//! A double-ended queue.

use std::collections::VecDeque;

use rhai::{Array, Dynamic};

use super::Queue;
use super::handle::{Contents, are_equal};
use crate::values::{Constructor, Outcome};

#[derive(Default)]
pub(crate) struct Items(VecDeque<Dynamic>);

impl Queue {
    pub(super) fn of(items: Array) -> Self {
        Self::new(Items(items.into()))
    }

    pub(super) fn push_back(&self, item: Dynamic) -> Outcome<()> {
        self.write()?.0.push_back(item);
        self.count_addition();
        Ok(())
    }

    pub(super) fn push_front(&self, item: Dynamic) -> Outcome<()> {
        self.write()?.0.push_front(item);
        self.count_addition();
        Ok(())
    }

    pub(super) fn pop_back(&self) -> Outcome<Dynamic> {
        Self::require_item(self.write()?.0.pop_back())
    }

    pub(super) fn pop_front(&self) -> Outcome<Dynamic> {
        Self::require_item(self.write()?.0.pop_front())
    }
}

impl Contents for Items {
    const NAME: &str = "Queue";
    const METHODS: &[&str] = &["pop", "push", "push_front", "shift"];

    fn len(&self) -> usize {
        self.0.len()
    }

    fn items(&self) -> Outcome<Array> {
        Ok(self.0.iter().cloned().collect())
    }

    fn constructor(&self) -> Outcome<Constructor> {
        Ok(Constructor::of_items("queue", self.items()?))
    }

    fn equals(&self, other: &Self) -> Outcome<bool> {
        are_equal(self.0.iter(), other.0.iter())
    }

    fn copied(&self, copy: &mut dyn FnMut(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Self> {
        self.0.iter().map(copy).collect::<Outcome<_>>().map(Self)
    }
}
