//! A loop over a dict cannot have two variables.
//!
//! `for (key, value) in d` looks like Python's loop over the items, but in Rhai the second variable
//! is a counter.

use rhai::Stmt;

use crate::strict::context::Context;
use crate::strict::tree::{Node, native_node, walk};
use crate::strict::violation::{Checked, Violation};
use crate::values::object;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk(program, |node| {
        let Node::Statement(Stmt::For(parts, _)) = node else { return Ok(()) };
        let (first, Some(second), flow) = &mut **parts else { return Ok(()) };
        let key = first.name.clone();
        let counter = second.name.clone();
        let at = second.pos;
        let dict = context.text.quote(&flow.expr);
        flow.expr = native_node([flow.expr.take()], at, move |context, inputs| {
            let items = context.eval_expression_tree(&inputs[0])?;
            if object(&items).is_none_or(|object| object.name() != "Dict") {
                return Ok(items);
            }
            let violation = Violation {
                at,
                message: format!("`{counter}` would count 0, 1, 2, and not be the dict's value"),
                help: format!(
                    "for the values, write: for {key} in {dict} {{ let {counter} = {dict}[{key}]; … }}\n\
                     for a counter, loop over {dict}.keys()"
                ),
            };
            Err(violation.into())
        });
        Ok(())
    })
}
