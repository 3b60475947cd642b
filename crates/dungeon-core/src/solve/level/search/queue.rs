//! A priority queue that is nearly free while its keys come in order, as they do on even floor.
//!
//! Such keys go into a plain FIFO queue, and only the others go into a binary heap.

use std::collections::{BinaryHeap, VecDeque};

/// The greatest key comes out first.
pub(super) struct Queue<K, T> {
    in_order: VecDeque<(K, T)>,
    heap: BinaryHeap<(K, T)>,
}

impl<K: Ord, T: Ord> Default for Queue<K, T> {
    fn default() -> Self {
        Self { in_order: VecDeque::new(), heap: BinaryHeap::new() }
    }
}

impl<K: Ord, T: Ord> Queue<K, T> {
    #[inline]
    pub(super) fn push(&mut self, key: K, item: T) {
        if self.in_order.back().is_none_or(|(last, _)| key <= *last) {
            self.in_order.push_back((key, item));
        } else {
            self.heap.push((key, item));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        let is_in_heap =
            self.heap.peek().map(|(key, _)| key) > self.in_order.front().map(|(key, _)| key);
        if is_in_heap { self.heap.pop() } else { self.in_order.pop_front() }
    }
}
