//! A closure that captures the variable of a `for` loop cannot be stored for after its round.
//!
//! Rhai has one variable for all the rounds, so all such closures would see its last value. This
//! rule refuses the stores that it can see. In case a closure escapes in another way, such as
//! through a function, each round also ends by giving the loop a fresh variable.

use std::collections::{HashMap, HashSet};

use rhai::{ASTFlags, Dynamic, Expr, ImmutableString, Position, Stmt, StmtBlock};

use crate::strict::context::Context;
use crate::strict::tree::{
    Function, Node, Store, for_each_node, holds, native_node, top_down, variable, walk,
    walk_in_scope,
};
use crate::strict::violation::{Checked, Violation};

pub(in crate::strict) fn apply(program: &mut [Stmt], _: &Context) -> Checked {
    walk(program, |node| {
        let Node::Statement(Stmt::For(parts, _)) = node else { return Ok(()) };
        let (item, counter, flow) = &mut **parts;
        for name in [Some(&*item), counter.as_ref()].into_iter().flatten().map(|ident| &ident.name)
        {
            if is_captured(name, flow.body.statements_mut()) {
                refuse_stores(name, flow.body.statements_mut())?;
                renew_after_each_round(name, &mut flow.body);
            }
        }
        Ok(())
    })
}

fn captures(expression: &Expr, name: &str) -> bool {
    Function::of(expression).is_some_and(|closure| closure.captures(name))
}

fn is_captured(name: &str, body: &mut [Stmt]) -> bool {
    let mut is_captured = false;
    for_each_node(body, |node| {
        is_captured |=
            matches!(node, Node::Expression(expression, _) if captures(expression, name));
    });
    is_captured
}

fn refuse_stores(name: &str, body: &mut [Stmt]) -> Checked {
    let mut locals = HashSet::new();
    // The variables of the body that hold such a closure, each with the closure's position.
    let mut holders: HashMap<String, Position> = HashMap::new();
    walk_in_scope(name, body, |node| {
        let Some(store) = Store::of(&node) else { return Ok(()) };
        if matches!(node, Node::Statement(Stmt::Var(..))) {
            locals.extend(store.variable.map(str::to_owned));
        }
        let found = std::cell::Cell::new(None);
        let is_closure = |value: &Expr| {
            let held = variable(value).and_then(|holder| holders.get(holder.as_str()).copied());
            found.set(held.or(captures(value, name).then(|| value.position())));
            found.get().is_some()
        };
        let is_stored = store.values.iter().any(|value| holds(value, &is_closure));
        let Some(at) = found.get().filter(|_| is_stored) else { return Ok(()) };
        match store.variable.filter(|&variable| locals.contains(variable)) {
            Some(local) => {
                holders.insert(local.to_owned(), at);
                Ok(())
            }
            None => Err(Violation {
                at,
                message: format!(
                    "this closure is stored, and captures the loop's variable `{name}`: after the \
                     loop, every such closure would see its last value"
                ),
                help: format!("copy the variable first, inside the loop: let {name} = {name};"),
            }),
        }
    })
}

fn renew_after_each_round(name: &ImmutableString, body: &mut StmtBlock) {
    top_down(body.statements_mut(), &mut |node| match node {
        Node::Statement(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)) => false,
        // Without the flag `BREAK`, it is a `continue`.
        Node::Statement(statement @ Stmt::BreakLoop(..))
            if !statement.options().contains(ASTFlags::BREAK) =>
        {
            let at = statement.position();
            *statement =
                Stmt::Block(StmtBlock::new([renewal(name), statement.take()], at, at).into());
            false
        }
        _ => true,
    });
    body.statements_mut().push(renewal(name));
}

/// A statement that parts a variable from the closures that have captured it.
fn renewal(name: &ImmutableString) -> Stmt {
    let name = name.clone();
    let renew = native_node([], Position::NONE, move |context, _| {
        if let Some(variable) = context.scope_mut().get_mut(&name) {
            *variable = Dynamic::UNIT;
        }
        Ok(Dynamic::UNIT)
    });
    Stmt::Expr(renew.into())
}
