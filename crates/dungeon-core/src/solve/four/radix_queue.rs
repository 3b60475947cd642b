//! A priority queue for keys that never fall below the last one taken.

/// A radix heap. A key waits in the bucket of the highest bit in which it differs from the last
/// key taken, and only ever moves to a lower one, so small costs are nearly free.
pub(in crate::solve) struct RadixQueue {
    last: u64,
    buckets: [Vec<(u64, u32)>; 65],
}

impl RadixQueue {
    pub(in crate::solve) fn new() -> Self {
        Self { last: 0, buckets: std::array::from_fn(|_| Vec::new()) }
    }

    #[inline]
    pub(in crate::solve) fn push(&mut self, key: u64, item: u32) {
        debug_assert!(key >= self.last);
        let bucket = u64::BITS - (key ^ self.last).leading_zeros();
        self.buckets[bucket as usize].push((key, item));
    }

    #[inline]
    pub(in crate::solve) fn pop(&mut self) -> Option<(u64, u32)> {
        if self.buckets[0].is_empty() {
            let lowest = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
            let mut waiting = std::mem::take(&mut self.buckets[lowest]);
            self.last = waiting.iter().map(|&(key, _)| key).min()?;
            for (key, item) in waiting.drain(..) {
                self.push(key, item);
            }
            self.buckets[lowest] = waiting;
        }
        self.buckets[0].pop()
    }
}
