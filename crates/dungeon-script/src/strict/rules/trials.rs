//! A trial of a sweep, or a score of `evolve`, cannot change a variable that it captures.
//!
//! Trials run on several threads and in any order, so such a change could only be lost. An
//! assignment in the closure that is passed to `sweep` is refused before the script runs. For every
//! other change, the sweep makes the captured values constant, and Rhai's error is reworded here.

use rhai::{Expr, Position, Stmt};

use crate::strict::built_ins::may_change_receiver;
use crate::strict::context::Context;
use crate::strict::tree::{Call, Function, Node, variable, walk_expressions, walk_in_scope};
use crate::strict::violation::{Checked, Violation};
use crate::syntax::{TokenKind, code_tokens};
use crate::values::with_help;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let built_in = Call::of(expression).filter(|call| context.is_built_in(call));
        let runs_trials = built_in.is_some_and(|call| ["sweep", "evolve"].contains(&call.name));
        match expression {
            Expr::FnCall(call, _) if runs_trials => call.args.iter_mut().try_for_each(check_trial),
            _ => Ok(()),
        }
    })
}

fn check_trial(trial: &mut Expr) -> Checked {
    let Some((closure, body)) = Function::with_body(trial) else { return Ok(()) };
    for name in closure.captured() {
        walk_in_scope(name, body, |node| match node {
            Node::Statement(Stmt::Assignment(assignment))
                if variable(&assignment.1.lhs) == Some(name) =>
            {
                Err(violation(assignment.1.lhs.position(), Some(name)))
            }
            _ => Ok(()),
        })?;
    }
    Ok(())
}

/// The message for a change to a constant during a trial, given its line up to the end of the
/// word or the symbol at which Rhai stopped.
pub(crate) fn change_in_trial(line: &str) -> String {
    let violation = violation(Position::NONE, changed_variable(line));
    with_help(violation.message, violation.help)
}

/// The variable at the start of the chain, such as `a.b[i].push`, with which some code ends.
fn changed_variable(code: &str) -> Option<&str> {
    let tokens: Vec<_> = code_tokens(code).collect();
    let depth = tokens.last()?.depth;
    let mut outer = tokens.iter().rev().filter(|token| token.depth <= depth).peekable();
    while let Some(token) = outer.next() {
        if token.kind == TokenKind::Word && outer.peek().is_none_or(|before| before.text != ".") {
            // In `push(a, 1)`, Rhai stops at the function's name.
            let is_call = token.end() == code.len() && may_change_receiver(token.text, 2);
            return Some(token.text).filter(|&name| name != "this" && !is_call);
        }
    }
    None
}

fn violation(at: Position, name: Option<&str>) -> Violation {
    let subject = name.map_or("this value".to_owned(), |name| format!("`{name}`"));
    let name = name.unwrap_or("x");
    Violation {
        at,
        message: format!(
            "a trial cannot change {subject}, which comes from outside it: the change would be lost"
        ),
        help: format!(
            "return the result, and work on the sweep's table, as in max(t.column(\"value\"))\n\
             for a copy of its own, begin the trial with: let {name} = {name};"
        ),
    }
}
