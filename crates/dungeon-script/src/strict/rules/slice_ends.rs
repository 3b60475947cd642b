//! A range that selects part of an array or a string cannot have a negative end.
//!
//! In Python such an end counts from the back, but Rhai's methods take it as 0. A script may mean
//! either, as in `a.extract(1..-1)` and `a.extract(i - 1..i + 2)`, so it has to say which.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Expr, INT, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{Call, Function, call_mut, native_node, walk_expressions};
use crate::strict::violation::{Checked, Violation};

/// The built-in methods whose first argument can be such a range.
const SLICING_METHODS: &[&str] =
    &["chars", "crop", "drain", "extract", "retain", "splice", "sub_string"];

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let is_slicing = Call::of(expression)
            .is_some_and(|call| SLICING_METHODS.contains(&call.name) && context.is_built_in(&call));
        if is_slicing
            && let Some(selector) = second_operand(expression)
            && Function::of(selector).is_none()
        {
            check_when_run(selector);
        }
        Ok(())
    })
}

/// The `x` of `a.f(x)` or of `f(a, x)`.
fn second_operand(call: &mut Expr) -> Option<&mut Expr> {
    let has_receiver = Call::of(call)?.receiver.is_some();
    call_mut(call)?.args.get_mut(if has_receiver { 0 } else { 1 })
}

fn check_when_run(selector: &mut Expr) {
    let at = selector.start_position();
    *selector = native_node([selector.take()], at, move |context, inputs| {
        let value = context.eval_expression_tree(&inputs[0])?;
        let Some(end) = negative_end(&value) else { return Ok(value) };
        let violation = Violation {
            at,
            message: format!("this slice has the end {end}, which Rhai would take as 0"),
            help: format!(
                "to count from the back, write a.len() - {}\nto stop at the front, write max(i, 0)",
                end.unsigned_abs()
            ),
        };
        Err(violation.into())
    });
}

fn negative_end(value: &Dynamic) -> Option<INT> {
    let lowest = if let Some(range) = value.read_lock::<Range<INT>>() {
        range.start.min(range.end)
    } else {
        let range = value.read_lock::<RangeInclusive<INT>>()?;
        *range.start().min(range.end())
    };
    (lowest < 0).then_some(lowest)
}
