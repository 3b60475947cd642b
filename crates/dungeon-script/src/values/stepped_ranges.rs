//! Rhai keeps the type of `range(from, to, step)` private, so only a script can loop over one.

use std::any::TypeId;
use std::sync::LazyLock;

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{Array, Dynamic, Engine, Scope};

use super::{Outcome, poll};

/// An engine that can do no more than make a range and collect its numbers.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    engine.register_fn("push", |array: &mut Array, item: Dynamic| array.push(item));
    engine.register_fn("poll", poll);
    engine
});

/// The types of a stepped range of integers and of floats.
pub(crate) fn types() -> [TypeId; 2] {
    ["range(0, 1, 1)", "range(0.0, 1.0, 1.0)"].map(|code| {
        ENGINE.eval_expression::<Dynamic>(code).expect("Rhai has this function").type_id()
    })
}

/// The items of a stepped range, or of another of Rhai's iterators, such as `text.chars()`.
pub(crate) fn items(range: &Dynamic) -> Outcome<Array> {
    let code = "let all = []; for item in items { poll(); all.push(item); } all";
    ENGINE.eval_with_scope(Scope::new().push("items", range.flatten_clone()), code)
}
