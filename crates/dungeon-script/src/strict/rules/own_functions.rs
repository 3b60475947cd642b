//! A function's name means the function of the file where it is written.
//!
//! Rhai sees to that for calls and for closures. Two cases are left:
//!
//! - A name that is used as a value, as in `xs.map(score)`, is looked up in the main script first,
//!   and then runs among the functions of whichever file calls it. It is replaced with a pointer
//!   that carries its own file.
//! - A module's call of a built-in function would go to the main script's function of that name.

use std::collections::{HashMap, HashSet};

use rhai::{Expr, FnCallHashes, FnPtr, ImmutableString, Stmt};

use crate::strict::built_ins::overloads;
use crate::strict::context::Context;
use crate::strict::tree::{
    Call, Function, Node, call_mut, for_each_node, pointer_node, variable, walk_expressions,
};
use crate::strict::violation::Checked;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    let pointers = pointers(program, context);
    let is_module = context.surroundings.is_module;
    walk_expressions(program, |expression, _| {
        if is_module {
            bind_pointer(expression, &pointers);
            keep_built_in(expression, context);
        } else if let Expr::FnCall(call, _) = expression
            && call.is_qualified()
        {
            // Elsewhere in the main script a name stays unbound, so that it follows a new
            // definition in the shell.
            for argument in &mut call.args {
                bind_pointers_within(argument, &pointers);
            }
        }
        Ok(())
    })
}

type Pointers = HashMap<ImmutableString, FnPtr>;

/// A pointer to each function of the program whose name is not also a variable's.
fn pointers(program: &mut [Stmt], context: &Context) -> Pointers {
    let mut pointers = Pointers::new();
    let mut variables: HashSet<_> = context.surroundings.variables.clone();
    for_each_node(program, |node| match node {
        Node::Expression(expression, _) => {
            if let Some(function) = Function::of(expression) {
                pointers.entry(function.name().clone()).or_insert_with(|| function.pointer());
                variables.extend(function.parameters().iter().cloned());
            }
        }
        Node::Statement(Stmt::Var(declaration, ..)) => {
            variables.insert(declaration.0.name.clone());
        }
        Node::Statement(Stmt::For(parts, _)) => {
            variables.insert(parts.0.name.clone());
            variables.extend(parts.1.iter().map(|counter| counter.name.clone()));
        }
        Node::Statement(Stmt::TryCatch(flow, _)) => variables.extend(variable(&flow.expr).cloned()),
        Node::Statement(_) => {}
    });
    pointers.retain(|name, _| !variables.contains(name));
    pointers
}

fn bind_pointers_within(expression: &mut Expr, pointers: &Pointers) {
    match expression {
        Expr::Array(items, _) => {
            items.iter_mut().for_each(|item| bind_pointers_within(item, pointers));
        }
        Expr::Map(map, _) => {
            map.0.iter_mut().for_each(|(_, value)| bind_pointers_within(value, pointers));
        }
        _ => bind_pointer(expression, pointers),
    }
}

/// Replaces `score` or `Fn("score")` with a pointer that carries the running file.
fn bind_pointer(expression: &mut Expr, pointers: &Pointers) {
    let name = match Call::of(expression) {
        Some(Call { name: "Fn", arguments: [Expr::StringConstant(name, _)], .. }) => Some(name),
        _ => variable(expression),
    };
    if let Some(pointer) = name.and_then(|name| pointers.get(name)) {
        *expression = pointer_node(pointer.clone(), expression.position());
    }
}

/// Makes a call of a built-in function skip the functions of scripts.
fn keep_built_in(expression: &mut Expr, context: &Context) {
    let is_built_in = Call::of(expression).is_some_and(|call| {
        context.is_built_in(&call) && overloads(call.name, call.operand_count()).is_some()
    });
    if is_built_in && let Some(call) = call_mut(expression) {
        call.hashes = FnCallHashes::from_native_only(call.hashes.native());
    }
}
