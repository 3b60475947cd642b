//! A built-in method that returns `()`, such as `sort`, cannot be used for its value: it cannot be
//! assigned, passed or printed, or be the result of the closure of `map`.

use std::any::TypeId;

use rhai::{Dynamic, Expr, Stmt};

use crate::strict::built_ins::overloads;
use crate::strict::context::Context;
use crate::strict::tree::{
    Call, Function, Role, call_mut, is_repeatable, native_node, results, variable, walk_expressions,
};
use crate::strict::violation::{Checked, Violation};

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, role| {
        check_closure_of_map(expression, context)?;
        if let Expr::InterpolatedString(parts, _) = expression {
            for part in parts {
                if let Expr::Stmt(block) = part {
                    check_results(block.statements_mut(), context)?;
                }
            }
        }
        match role {
            Role::Value | Role::Receiver => check_use(expression, context),
            Role::Result | Role::Target => Ok(()),
        }
    })
}

fn check_closure_of_map(expression: &mut Expr, context: &Context) -> Checked {
    if !Call::of(expression).is_some_and(|call| call.name == "map" && context.is_built_in(&call)) {
        return Ok(());
    }
    let Some(call) = call_mut(expression) else { return Ok(()) };
    match call.args.last_mut().and_then(Function::with_body) {
        Some((_, body)) => check_results(body, context),
        None => Ok(()),
    }
}

/// Checks a block whose value is used.
fn check_results(body: &mut [Stmt], context: &Context) -> Checked {
    let mut checked = Ok(());
    results(body, &mut |result| {
        if checked.is_ok() {
            checked = check_use(result, context);
        }
    });
    checked
}

/// Checks an expression whose value is used.
fn check_use(expression: &mut Expr, context: &Context) -> Checked {
    let Some(call) = Call::of(expression) else { return Ok(()) };
    let Some(overloads) = overloads(call.name, call.operand_count()) else { return Ok(()) };
    let is_users_function = context.surroundings.has_function(call.name, call.arguments.len());
    if overloads.unit_receivers.is_empty() || is_users_function || call.is_qualified() {
        return Ok(());
    }
    let Some(receiver) = call.operands().next() else { return Ok(()) };
    let violation = violation(&call, receiver, context);
    if !overloads.may_return_a_value && context.is_surely_built_in(&call) {
        return Err(violation);
    }

    // It depends on the receiver: a string's `remove` returns (), and an array's returns the item.
    let receiver = is_repeatable(receiver).then(|| receiver.clone());
    let is_always_unit = !overloads.may_return_a_value;
    let inputs = [expression.take()].into_iter().chain(receiver);
    *expression = native_node(inputs, violation.at, move |context, inputs| {
        let value = context.eval_expression_tree(&inputs[0])?;
        if !value.is_unit() {
            return Ok(value);
        }
        let is_unit_method = match inputs.get(1) {
            Some(receiver) => {
                let in_scope = variable(receiver).and_then(|name| context.scope().get(name));
                let type_id: TypeId = match in_scope {
                    Some(receiver) => Dynamic::type_id(receiver),
                    None => Dynamic::type_id(&context.eval_expression_tree(receiver)?),
                };
                overloads.unit_receivers.contains(&type_id)
            }
            None => is_always_unit,
        };
        if is_unit_method { Err(violation.clone().into()) } else { Ok(value) }
    });
    Ok(())
}

fn violation(call: &Call, receiver: &Expr, context: &Context) -> Violation {
    let name = call.name;
    let receiver = context.text.quote(receiver);
    let arguments: Vec<_> =
        call.operands().skip(1).map(|argument| context.text.quote(argument).to_string()).collect();
    let arguments = arguments.join(", ");
    Violation {
        at: call.at,
        message: format!("`{name}` works in place and returns nothing, so this value would be ()"),
        help: format!(
            "for a changed copy, write {{ let x = {receiver}; x.{name}({arguments}); x }}"
        ),
    }
}
