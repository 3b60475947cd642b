//! Rhai calls a getter at each read, so `s.steps[i]` in a loop would make the array each time.
//!
//! So the getter caches the array as a shared value. Rhai indexes a shared value in place, and
//! copies it only into a variable or an argument. The array is read-only, so that no script can
//! change it for the next reader. Each thread has its own cache, since Rhai locks a shared value
//! even to read it.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

use rhai::Dynamic;

use crate::values::Outcome;

/// Enough for a loop that compares a few routes.
const CAPACITY: usize = 8;

struct CachedArray {
    owner: Weak<dyn Any>,
    array: Dynamic,
}

thread_local! {
    /// The most recently added comes first.
    static CACHE: RefCell<Vec<CachedArray>> = const { RefCell::new(Vec::new()) };
}

/// The array of `owner`, which `make` computes unless it is in the cache.
pub(crate) fn cached_array<T: Any>(
    owner: &Arc<T>,
    make: impl FnOnce() -> Outcome<Dynamic>,
) -> Outcome<Dynamic> {
    let owner = Arc::downgrade(owner) as Weak<dyn Any>;
    CACHE.with_borrow_mut(|cache| {
        cache.retain(|cached| cached.owner.strong_count() > 0);
        // An array is locked while a method runs on it, whose closure may read the property again.
        let found =
            cache.iter().find(|cached| cached.owner.ptr_eq(&owner) && !cached.array.is_locked());
        if let Some(cached) = found {
            return Ok(cached.array.clone());
        }
        let array = make()?.into_read_only().into_shared();
        cache.truncate(CAPACITY - 1);
        cache.insert(0, CachedArray { owner, array: array.clone() });
        Ok(array)
    })
}
