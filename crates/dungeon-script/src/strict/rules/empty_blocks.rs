//! `{}` cannot be used as a value. It is an empty block, and not an empty map.

use rhai::{ASTFlags, Expr, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{Node, Role, walk};
use crate::strict::violation::{Checked, Violation};

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk(program, |node| match node {
        Node::Expression(expression, Role::Value) => check(expression, context),
        Node::Statement(Stmt::Return(Some(value), flags, _))
            if !flags.contains(ASTFlags::BREAK) =>
        {
            check(value, context)
        }
        _ => Ok(()),
    })
}

fn check(value: &Expr, context: &Context) -> Checked {
    let Expr::Stmt(block) = value else { return Ok(()) };
    // The `${}` of a string is a block too, but it follows a dollar sign.
    let is_in_string = || {
        let brace = context.text.token_at(block.position());
        brace.is_some_and(|brace| brace.text != "{" || context.text.code[..brace.at].ends_with('$'))
    };
    if !block.is_empty() || is_in_string() {
        return Ok(());
    }
    Err(Violation {
        at: block.position(),
        message: "`{}` is an empty block, so its value would be ()".to_owned(),
        help: "write #{} for a map, or dict() for a dictionary with keys of any type".to_owned(),
    })
}
