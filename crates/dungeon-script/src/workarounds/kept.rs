//! Rhai calls a getter at each read, so `s.steps[i]` in a loop would make the array each time.
//!
//! Rhai indexes a shared value in place, and copies it only into a variable or an argument. It is
//! read-only, so that no script can change it for the next reader, and each thread has its own,
//! since Rhai locks a shared value even to read it.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

use rhai::Dynamic;

use crate::values::Outcome;

/// Enough for a loop that compares a few routes.
const MOST_KEPT: usize = 8;

struct Kept {
    owner: Weak<dyn Any>,
    /// Made on the second reading, so that one alone costs no more memory than its result.
    array: Option<Dynamic>,
}

thread_local! {
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

/// The one long array of `owner`.
pub(crate) fn kept<T: Any>(
    owner: &Arc<T>,
    make: impl FnOnce() -> Outcome<Dynamic>,
) -> Outcome<Dynamic> {
    let owner = Arc::downgrade(owner) as Weak<dyn Any>;
    KEPT.with_borrow_mut(|all| {
        all.retain(|kept| kept.owner.strong_count() > 0);
        match all.iter_mut().find(|kept| kept.owner.ptr_eq(&owner)).map(|kept| &mut kept.array) {
            Some(Some(array)) if array.is_locked() => make(),
            Some(Some(array)) => Ok(array.clone()),
            Some(unmade) => Ok(unmade.insert(make()?.into_read_only().into_shared()).clone()),
            None => {
                all.truncate(MOST_KEPT - 1);
                all.insert(0, Kept { owner, array: None });
                make()
            }
        }
    })
}
