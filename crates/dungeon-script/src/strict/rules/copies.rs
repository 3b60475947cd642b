//! A parameter and a loop variable are copies. Changing one in place is an error, unless the
//! changed value is handed on whole: returned by the function, or used later in the loop's body. A
//! string may also be changed and then used, as in `text.trim(); parse_int(text)`: few languages
//! share strings, so nobody expects the caller's to change.
//!
//! The text shows where a copy may be changed, but only the value shows whether it is: in
//! `state.seen.add(x)`, `seen` may be a set, which is shared. So at each such place the variable is
//! made constant first. Rhai then refuses exactly the changes that would be lost, since the
//! containers let themselves be changed through a constant, and its error is reworded here.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, EvalContext, Expr, ImmutableString, Position, Stmt, StmtBlock};

use crate::strict::built_ins::{may_change_receiver, overloads};
use crate::strict::context::Context;
use crate::strict::tree::{
    Call, Function, Node, Role, Store, for_each_node, holds, native_node, results, root, variable,
    walk, walk_in_scope,
};
use crate::strict::violation::{Checked, Violation};
use crate::values::shared;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk(program, |node| match node {
        Node::Expression(expression, _) => {
            let Some((function, body)) = Function::with_body(expression) else { return Ok(()) };
            for name in function.parameters() {
                if !is_returned(name, body) {
                    let copy =
                        CopiedVariable { name: name.clone(), function: Some(function.clone()) };
                    guard_changes(&Arc::new(copy), body, context)?;
                }
            }
            Ok(())
        }
        Node::Statement(Stmt::For(parts, _)) => {
            let (item, _, flow) = &mut **parts;
            let copy = CopiedVariable { name: item.name.clone(), function: None };
            guard_changes(&Arc::new(copy), flow.body.statements_mut(), context)
        }
        Node::Statement(_) => Ok(()),
    })
}

/// Whether a function can return its parameter whole, alone or inside a larger value.
fn is_returned(parameter: &str, body: &mut [Stmt]) -> bool {
    // The parameter, and each variable that it is stored in.
    let mut holders = HashSet::from([parameter.to_owned()]);
    for_each_node(body, |node| {
        if let Some(Store { variable: Some(holder), values }) = Store::of(&node)
            && values.iter().any(|value| holds_any(value, &holders))
        {
            holders.insert(holder.to_owned());
        }
    });
    let mut is_returned = false;
    results(body, &mut |result| is_returned |= holds_any(result, &holders));
    is_returned
}

fn holds_any(expression: &Expr, variables: &HashSet<String>) -> bool {
    holds(expression, &|value| match Function::of(value) {
        Some(closure) => variables.iter().any(|name| closure.captures(name)),
        None => variable(value).is_some_and(|name| variables.contains(name.as_str())),
    })
}

/// How many of the changes to a variable come before the last use of its whole value, in the order
/// of the text.
fn changes_before_last_use(
    name: &ImmutableString,
    body: &mut [Stmt],
    context: &Context,
) -> Result<usize, Violation> {
    let mut changes = 0;
    let mut before_last_use = 0;
    walk_in_scope(name, body, |node| {
        let change = Change::of(&node, name, context);
        let is_use = match &node {
            Node::Expression(expression, role) => match Call::of(expression) {
                // A method of the user's own may read the value as well as change it.
                Some(call) => {
                    call.receiver.and_then(variable) == Some(name)
                        && !(change.is_some() && context.is_built_in(&call))
                }
                None => {
                    variable(expression) == Some(name) && matches!(role, Role::Value | Role::Result)
                }
            },
            Node::Statement(_) => false,
        };
        if is_use {
            before_last_use = changes;
        }
        changes += usize::from(change.is_some());
        Ok(())
    })?;
    Ok(before_last_use)
}

/// A way in which code may change a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// An assignment to a part of it, or a method.
    InPlace,
    /// `+=`, which is a change in place for an array or a map.
    Addition,
    /// Any other assignment to the variable itself, which is always allowed.
    Replacement,
}

impl Change {
    fn of(node: &Node, name: &ImmutableString, context: &Context) -> Option<Self> {
        match node {
            Node::Statement(Stmt::Assignment(assignment)) => {
                let (operator, sides) = &**assignment;
                let symbol = operator.get_op_assignment_info().map(|(_, _, _, symbol, ..)| symbol);
                if variable(root(&sides.lhs)) != Some(name) {
                    None
                } else if variable(&sides.lhs).is_none() {
                    Some(Self::InPlace)
                } else if symbol == Some("+=") {
                    Some(Self::Addition)
                } else {
                    Some(Self::Replacement)
                }
            }
            Node::Expression(expression, _) => {
                let call = Call::of(expression)?;
                let is_on_it = variable(root(call.receiver?)) == Some(name);
                (is_on_it && may_change(&call, context)).then_some(Self::InPlace)
            }
            Node::Statement(_) => None,
        }
    }
}

fn may_change(method: &Call, context: &Context) -> bool {
    let operands = method.operand_count();
    if !context.is_built_in(method) {
        return true;
    }
    match method.name {
        // `a.call(f)` binds `a` to `this`, but `f.call(x)` only runs `f`.
        "call" => method.arguments.first().is_some_and(|first| Function::of(first).is_some()),
        "curry" | "type_of" | "is_shared" => false,
        // A method whose overloads are unknown is assumed to change its receiver.
        name => may_change_receiver(name, operands) || overloads(name, operands).is_none(),
    }
}

/// Guards each change to a copy that is not returned.
///
/// The changes are numbered in the order of the text. The first `allowed_count` are allowed, and
/// the rest are refused, except that a string may be changed if it is used later.
fn guard_changes(copy: &Arc<CopiedVariable>, body: &mut [Stmt], context: &Context) -> Checked {
    let before_last_use = changes_before_last_use(&copy.name, body, context)?;
    // A loop variable may be changed up to its last use. A parameter that is not returned has
    // no such allowance.
    let is_loop_variable = copy.function.is_none();
    let allowed_count = if is_loop_variable { before_last_use } else { 0 };
    let mut changes = Vec::new();
    walk_in_scope(&copy.name, body, |node| {
        changes.extend(Change::of(&node, &copy.name, context));
        Ok(())
    })?;
    let is_ever_frozen = changes[allowed_count..].contains(&Change::InPlace);

    let mut changes_so_far = 0;
    walk_in_scope(&copy.name, body, |node| {
        let Some(change) = Change::of(&node, &copy.name, context) else { return Ok(()) };
        changes_so_far += 1;
        let is_lost = changes_so_far > allowed_count;
        let is_used_later = changes_so_far <= before_last_use;
        match (change, is_lost) {
            (Change::InPlace, true) => {
                wrap(node, |inner| copy.refusing_changes(inner, is_used_later));
            }
            (Change::Addition, true) => {
                if let Node::Statement(Stmt::Assignment(assignment)) = node {
                    let at = assignment.1.lhs.position();
                    assignment.1.rhs = copy.refusing_addition(assignment.1.rhs.take(), at);
                }
            }
            // In a loop, a change that is later in the text may already have frozen the variable.
            _ if is_ever_frozen => wrap(node, |inner| copy.allowing_changes(inner)),
            _ => {}
        }
        Ok(())
    })
}

/// Replaces a statement or an expression with one that is built around it.
fn wrap(node: Node, build: impl FnOnce(Expr) -> Expr) {
    match node {
        Node::Expression(expression, _) => *expression = build(expression.take()),
        Node::Statement(statement) => {
            let at = match &*statement {
                Stmt::Assignment(assignment) => assignment.1.lhs.start_position(),
                other => other.position(),
            };
            let block = Expr::Stmt(StmtBlock::new([statement.take()], at, at).into());
            *statement = Stmt::Expr(build(block).into());
        }
    }
}

/// A parameter or a loop variable.
struct CopiedVariable {
    name: ImmutableString,
    /// The function of a parameter.
    function: Option<Arc<Function>>,
}

impl CopiedVariable {
    fn refusing_changes(self: &Arc<Self>, change: Expr, is_used_later: bool) -> Expr {
        let copy = self.clone();
        let at = change.start_position();
        native_node([change], at, move |context, inputs| {
            if is_used_later && context.scope().get(&copy.name).is_some_and(Dynamic::is_string) {
                copy.thaw(context);
            } else {
                copy.freeze(context);
            }
            context.eval_expression_tree(&inputs[0]).map_err(|error| match error.unwrap_inner() {
                EvalAltResult::ErrorAssignmentToConstant(..)
                | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => copy.violation(at).into(),
                _ => error,
            })
        })
    }

    /// Wraps the right side of a `+=`.
    fn refusing_addition(self: &Arc<Self>, addend: Expr, at: Position) -> Expr {
        let copy = self.clone();
        native_node([addend], at, move |context, inputs| {
            let addend = context.eval_expression_tree(&inputs[0])?;
            let value = context.scope().get(&copy.name);
            if value.is_some_and(|value| value.is_array() || value.is_map()) {
                return Err(copy.violation(at).into());
            }
            copy.thaw(context);
            Ok(addend)
        })
    }

    fn allowing_changes(self: &Arc<Self>, change: Expr) -> Expr {
        let copy = self.clone();
        let at = change.start_position();
        native_node([change], at, move |context, inputs| {
            copy.thaw(context);
            context.eval_expression_tree(&inputs[0])
        })
    }

    /// Makes the variable constant. That takes time in proportion to its size, but only once.
    ///
    /// Rhai gives no access to change a constant in its scope, so the value is put behind a shared
    /// handle, through which [`Self::thaw`] can still reach it.
    fn freeze(&self, context: &mut EvalContext) {
        // On a shared handle, `is_read_only` looks at the value, so a thawed one is frozen again.
        if context.scope().get(&self.name).is_none_or(Dynamic::is_read_only) {
            return;
        }
        if let Some(slot) = context.scope_mut().get_mut(&self.name) {
            *slot = slot.take().into_shared().into_read_only();
        }
        if let Some(handle) = context.scope().get(&self.name) {
            shared::freeze(handle);
        }
    }

    fn thaw(&self, context: &mut EvalContext) {
        // `sweep` also freezes values, so that trials cannot change what they capture, and those
        // must stay frozen. Only `freeze` makes the variable itself constant, and `get_mut` fails
        // on a constant.
        let is_frozen_here = context.scope_mut().get_mut(&self.name).is_none();
        if let Some(handle) = context.scope().get(&self.name).filter(|_| is_frozen_here) {
            shared::thaw(handle);
        }
    }

    fn violation(&self, at: Position) -> Violation {
        let name = &self.name;
        let private = format!("if you want a private copy, begin with: let {name} = {name};");
        let Some(function) = &self.function else {
            return Violation {
                at,
                message: format!(
                    "`{name}` is a copy of the loop's item, so this change would be lost"
                ),
                help: format!(
                    "change the item through its index: for i in 0..items.len() {{ items[i]… \
                     }}\nor store the copy afterwards: for ({name}, i) in items {{ …; items[i] \
                     = {name}; }}\n{private}"
                ),
            };
        };
        let mut ways = vec![format!("return `{name}`, and use the result")];
        if !function.is_closure() {
            let others: Vec<_> =
                function.parameters().iter().filter(|&other| other != name).collect();
            let others: Vec<_> = others.iter().map(|other| other.as_str()).collect();
            let head = format!("{}({})", function.name(), others.join(", "));
            ways.push(format!(
                "or make it a method: write `this` for `{name}` in fn {head}, and call \
                 {name}.{head}"
            ));
        }
        ways.push("or pass a dict, set, queue or heap, which are shared and not copied".to_owned());
        ways.push(private);
        Violation {
            at,
            message: format!(
                "`{name}` is a copy of the caller's value, so this change would be lost"
            ),
            help: ways.join("\n"),
        }
    }
}
