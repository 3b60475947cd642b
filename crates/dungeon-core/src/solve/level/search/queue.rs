//! A priority queue that costs next to nothing while its keys come in order, as on even floor.

use std::collections::{BinaryHeap, VecDeque};

/// The greatest key comes out first.
pub(super) struct Queue<K, T> {
    line: VecDeque<(K, T)>,
    heap: BinaryHeap<(K, T)>,
}

impl<K: Ord, T: Ord> Default for Queue<K, T> {
    fn default() -> Self {
        Self { line: VecDeque::new(), heap: BinaryHeap::new() }
    }
}

impl<K: Ord, T: Ord> Queue<K, T> {
    #[inline]
    pub(super) fn push(&mut self, key: K, item: T) {
        if self.line.back().is_none_or(|(last, _)| key <= *last) {
            self.line.push_back((key, item));
        } else {
            self.heap.push((key, item));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        let is_in_heap =
            self.heap.peek().map(|(key, _)| key) > self.line.front().map(|(key, _)| key);
        if is_in_heap { self.heap.pop() } else { self.line.pop_front() }
    }
}
