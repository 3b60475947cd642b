//! The syntax tree in a regular shape, which is easier for rules to read and to change.
//!
//! It is made of Rhai's own nodes, with three differences from the tree that Rhai parses:
//!
//! - A chain such as `a.b[i].f()` nests to the left, so the left side of each `Dot` or `Index` is
//!   its whole receiver. See [`chains`].
//! - The body of a closure stands where the closure is written, and named functions follow the
//!   program's statements. See [`Function`].
//! - A call is always an expression, and never a kind of statement.

mod chains;
mod flow;
mod functions;
mod native;
mod views;
mod walk;

use std::collections::HashMap;

use rhai::{AST, Expr, Module, Stmt};

pub(super) use chains::{call_as_function, call_as_method};
pub(super) use flow::{Store, holds, results};
pub(super) use functions::{Function, pointer_node};
pub(super) use native::install;
pub(crate) use native::native_node;
pub(super) use views::{Call, call_mut, is_repeatable, key_access, operation, root, variable};
pub(super) use walk::{Node, Role, for_each_node, top_down, walk, walk_expressions, walk_in_scope};

/// The statements of a parsed script, followed by its functions, in the regular shape.
pub(super) fn from_rhai(ast: AST) -> Vec<Stmt> {
    let mut program = ast.statements().to_vec();
    let mut closures = HashMap::new();
    let mut named = Vec::new();
    for definition in ast.iter_fn_def() {
        if crate::syntax::is_closure(&definition.name) {
            closures.insert(definition.name.clone(), definition.clone());
        } else {
            named.push(definition);
        }
    }
    named.sort_by_key(|definition| definition.body.start_position());
    for definition in named {
        program.push(Stmt::Expr(Function::named(definition).into()));
    }

    walk::top_down(&mut program, &mut |node| {
        match node {
            Node::Statement(statement) => {
                if let Stmt::FnCall(call, at) = statement {
                    *statement = Stmt::Expr(Expr::FnCall(call.clone(), *at).into());
                }
            }
            Node::Expression(expression, _) => {
                chains::nest_to_the_left(expression);
                Function::inline_closure(expression, &closures);
            }
        }
        true
    });
    program
}

/// The reverse of [`from_rhai`].
pub(super) fn to_rhai(mut program: Vec<Stmt>) -> AST {
    let own_statements = program.iter().position(is_named_function).unwrap_or(program.len());
    let mut functions = Module::new();
    for_each_node(&mut program, |node| {
        if let Node::Expression(expression, _) = node {
            chains::nest_to_the_right(expression);
            if let Some(definition) = Function::extract(expression) {
                functions.set_script_fn(definition);
            }
        }
    });
    program.truncate(own_statements);
    AST::new(program, functions)
}

fn is_named_function(statement: &Stmt) -> bool {
    let Stmt::Expr(expression) = statement else { return false };
    Function::of(expression).is_some_and(|function| !function.is_closure())
}
