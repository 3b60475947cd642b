//! `key in big` and `key !in big` do not copy `big`.
//!
//! Rhai runs both as `contains(big, key)`. That copies `big` unless it is a plain variable, and
//! for `!in` it always does. A method call works in place.

use rhai::{Expr, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{call_as_method, root, walk_expressions};
use crate::strict::violation::Checked;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    // A script can give `in` a meaning of its own.
    let is_overloaded = context.surroundings.has_function("contains", 2);
    walk_expressions(program, |expression, _| {
        let Expr::FnCall(call, _) = expression else { return Ok(()) };
        if call.name != "contains" || call.args.len() != 2 || call.is_qualified() {
            return Ok(());
        }
        call.op_token = None;
        if !is_overloaded && matches!(root(&call.args[0]), Expr::Variable(..) | Expr::ThisPtr(_)) {
            if context.surroundings.has_method_key("contains") {
                // The function is found by its hash. A map's own closure is found by this name.
                call.name = "in".into();
            }
            call_as_method(expression);
        }
        Ok(())
    })
}
