//! A binary min-heap.
//!
//! The standard library's needs an order that cannot fail, but two of a script's values may have
//! none. Here each operation does all its comparisons first, and only then moves anything, so an
//! error leaves the heap as it was.

use std::cmp::Ordering;

use rhai::{Array, Dynamic};

use super::Heap;
use super::handle::{Contents, are_equal};
use crate::values::{self, Constructor, Outcome};

/// No item is less than its parent. The children of index `i` are at `2i + 1` and `2i + 2`.
#[derive(Default)]
pub(crate) struct BinaryHeap(Array);

impl Heap {
    pub(super) fn push(&self, item: Dynamic) -> Outcome<()> {
        let place = self.read().place_for(&item)?;
        let items = &mut self.write()?.0;
        items.push(item);
        let mut index = items.len() - 1;
        while index != place {
            items.swap(index, parent(index));
            index = parent(index);
        }
        self.count_addition();
        Ok(())
    }

    pub(super) fn pop(&self) -> Outcome<Dynamic> {
        let place = self.read().place_for_last()?;
        Self::require_item(self.write()?.take_least(place))
    }

    pub(super) fn peek(&self) -> Outcome<Dynamic> {
        Self::require_item(self.read().0.first().cloned())
    }
}

fn parent(index: usize) -> usize {
    (index - 1) / 2
}

impl BinaryHeap {
    /// The index to which a new item rises from the end.
    fn place_for(&self, item: &Dynamic) -> Outcome<usize> {
        let mut place = self.0.len();
        if place == 0 {
            // An item that has no order is refused now, and not when the second one comes.
            order(item, item)?;
        }
        while place > 0 && order(item, &self.0[parent(place)])?.is_lt() {
            place = parent(place);
        }
        Ok(place)
    }

    /// The index to which the last item sinks from the top, once the least has been taken.
    fn place_for_last(&self) -> Outcome<usize> {
        let Some((last, rest)) = self.0.split_last() else { return Ok(0) };
        let mut place = 0;
        while 2 * place + 1 < rest.len() {
            let mut child = 2 * place + 1;
            if child + 1 < rest.len() && order(&rest[child + 1], &rest[child])?.is_lt() {
                child += 1;
            }
            if order(&rest[child], last)?.is_ge() {
                break;
            }
            place = child;
        }
        Ok(place)
    }

    /// Puts the last item at `place`, and moves each item from there to the top up by one level.
    fn take_least(&mut self, mut place: usize) -> Option<Dynamic> {
        let mut moving = self.0.pop()?;
        if self.0.is_empty() {
            return Some(moving);
        }
        loop {
            std::mem::swap(&mut moving, &mut self.0[place]);
            if place == 0 {
                return Some(moving);
            }
            place = parent(place);
        }
    }
}

/// The order of `sort`, except that in `[cost, state]` a state that is a map never breaks a tie.
fn order(left: &Dynamic, right: &Dynamic) -> Outcome<Ordering> {
    let (Ok(left), Ok(right)) = (left.as_array_ref(), right.as_array_ref()) else {
        return values::compare(left, right);
    };
    for (index, (left, right)) in left.iter().zip(right.iter()).enumerate() {
        let order = match (left.as_int(), right.as_int()) {
            (Ok(left), Ok(right)) => left.cmp(&right),
            _ if index > 0 && is_payload(left) && is_payload(right) => return Ok(Ordering::Equal),
            _ => values::compare(left, right)?,
        };
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(left.len().cmp(&right.len()))
}

/// Whether a value is of a kind that has no order at all, such as a map, a Grid or a Replay.
fn is_payload(value: &Dynamic) -> bool {
    value.is_map()
        || value.is_fnptr()
        || value.is_variant() && !value.is::<dungeon_core::BigCount>()
}

impl Contents for BinaryHeap {
    const NAME: &str = "Heap";
    const METHODS: &[&str] = &["peek", "pop", "push"];

    fn len(&self) -> usize {
        self.0.len()
    }

    /// In the order in which `pop` would give them.
    fn items(&self) -> Outcome<Array> {
        let mut rest = Self(self.0.clone());
        let mut sorted = Array::with_capacity(self.len());
        while let Some(least) = rest.take_least(rest.place_for_last()?) {
            sorted.push(least);
        }
        Ok(sorted)
    }

    /// Items that tie may come out of the new heap in another order.
    fn constructor(&self) -> Outcome<Constructor> {
        // Describing an item that has no order may print this very heap, so that must not sort.
        let can_be_sorted = self.0.iter().all(|item| values::key(item).is_ok());
        let sorted = can_be_sorted.then(|| self.items().ok()).flatten();
        Ok(Constructor::of_items("heap", sorted.unwrap_or_else(|| self.0.clone())))
    }

    fn equals(&self, other: &Self) -> Outcome<bool> {
        are_equal(self.items()?.iter(), other.items()?.iter())
    }

    fn copied(&self, copy: &mut dyn FnMut(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Self> {
        self.0.iter().map(copy).collect::<Outcome<_>>().map(Self)
    }
}
