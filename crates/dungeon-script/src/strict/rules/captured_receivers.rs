//! In `a.map(|x| …)`, the closure may read `a`.
//!
//! Rhai locks a variable while a method runs on it or on any part of it, so such a closure would
//! fail. If the method only reads its receiver, the call is rewritten as `map(a, |x| …)`, which
//! works on a copy.

use rhai::{Expr, Stmt};

use crate::strict::built_ins::may_change_receiver;
use crate::strict::context::Context;
use crate::strict::tree::{Call, Function, call_as_function, variable, walk_expressions};
use crate::strict::violation::Checked;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let Some(call) = Call::of(expression) else { return Ok(()) };
        let Some(name) = call.receiver.map(start_of_chain).and_then(variable) else {
            return Ok(());
        };
        let mut closures = call.arguments.iter().filter_map(Function::of);
        if closures.any(|closure| closure.captures(name))
            && context.is_built_in(&call)
            && only_reads(&call)
        {
            call_as_function(expression);
        }
        Ok(())
    })
}

fn only_reads(call: &Call) -> bool {
    // These two are Rhai's keywords, and mean something else as functions.
    !["call", "curry"].contains(&call.name) && !may_change_receiver(call.name, call.operand_count())
}

/// The `a` of `a.b[i].f()`.
fn start_of_chain(expression: &Expr) -> &Expr {
    match expression {
        Expr::Dot(sides, ..) | Expr::Index(sides, ..) => start_of_chain(&sides.lhs),
        other => other,
    }
}
