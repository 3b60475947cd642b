//! Rhai keeps the type of `range(from, to, step)` private, so only a script can loop over one.

use rhai::{Array, Dynamic, Engine, Scope};

use crate::values::Outcome;

pub(crate) fn steps_of(engine: &Engine, range: &Dynamic) -> Outcome<Array> {
    let code = "let all = []; for step in steps { all.push(step) } all";
    engine.eval_with_scope(Scope::new().push("steps", range.flatten_clone()), code)
}
