//! `push(a, 1)` changes `a`, as `a.push(1)` does.
//!
//! Rhai passes the first argument of a built-in function by reference only if it is a plain
//! variable that no closure has captured. Otherwise it changes a copy. So such a call is rewritten
//! as a method call, which also lets the other rules know a change by one form.

use rhai::{Expr, Stmt};

use crate::strict::built_ins::may_change_receiver;
use crate::strict::context::Context;
use crate::strict::tree::{Call, call_as_method, root, variable, walk_expressions};
use crate::strict::violation::Checked;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let Some(call) = Call::of(expression).filter(|call| call.receiver.is_none()) else {
            return Ok(());
        };
        let is_on_a_variable = call.arguments.first().is_some_and(|first| {
            variable(root(first)).is_some() || matches!(root(first), Expr::ThisPtr(_))
        });
        // `for_each(a, …)` is the way to let the closure read `a`, which a method would lock.
        if is_on_a_variable
            && call.name != "for_each"
            && context.is_built_in(&call)
            && may_change_receiver(call.name, call.arguments.len())
        {
            call_as_method(expression);
        }
        Ok(())
    })
}
