//! Rhai calls a getter at each read, so `s.steps[i]` in a loop would make the array each time.
//!
//! Rhai indexes a shared value in place, and copies it only into a variable or an argument. It is
//! read-only, so that no script can change it for the next reader, and each thread has its own,
//! since Rhai locks a shared value even to read it.

use std::any::Any;
use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use rhai::Dynamic;

use crate::syntax::{TokenKind, code_tokens};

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

/// Whether any code has called a method on such a property that may change it, which a kept array
/// would refuse. From then on each reading is a copy, as the first always is.
static IS_CHANGED: AtomicBool = AtomicBool::new(false);

/// To be called on all code before it runs.
pub(crate) fn look_through(code: &str) {
    const READERS: &str =
        "len is_empty get extract contains index_of map filter some all find reduce to_string abs";
    let words = Vec::from_iter(code_tokens(code).filter(|token| token.kind != TokenKind::Text));
    for (at, property) in
        words.iter().enumerate().filter(|(_, word)| ["steps", "entries"].contains(&word.text))
    {
        // Its indices, its properties, and then a method.
        let mut chain = words[at + 1..].iter().filter(|token| token.depth <= property.depth);
        let mut last = property;
        while let Some(next) = chain.next().filter(|next| {
            ["[", "]", ".", "?.", "("].contains(&next.text) || last.text.ends_with('.')
        }) {
            if next.text == "(" {
                IS_CHANGED.fetch_or(READERS.split(' ').all(|name| name != last.text), Relaxed);
                break;
            }
            last = next;
        }
    }
}

/// The one long array of `owner`.
pub(crate) fn kept<T: Any>(
    owner: &Arc<T>,
    make: impl FnOnce() -> Outcome<Dynamic>,
) -> Outcome<Dynamic> {
    if IS_CHANGED.load(Relaxed) {
        return make();
    }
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
