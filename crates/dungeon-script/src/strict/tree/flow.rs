//! Where a value goes: out of a function, or into a larger value.

use rhai::{ASTFlags, Expr, Stmt};

use super::walk::top_down;
use super::{Call, Function, Node, operation};

/// The built-in functions whose result has their first operand inside it.
const CONSTRUCTORS: &[&str] =
    &["copy", "curry", "dict", "grid", "heap", "puzzle", "queue", "set", "table", "to_array"];

/// Visits each expression that can be the result of a function with this body.
pub(in crate::strict) fn results(body: &mut [Stmt], visit: &mut dyn FnMut(&mut Expr)) {
    results_of_block(body, visit);
    top_down(body, &mut |node| match node {
        // With the flag `BREAK`, it is a `throw`.
        Node::Statement(Stmt::Return(Some(value), flags, _))
            if !flags.contains(ASTFlags::BREAK) =>
        {
            results_of_expression(value, visit);
            true
        }
        Node::Statement(_) => true,
        Node::Expression(expression, _) => Function::of(expression).is_none(),
    });
}

fn results_of_block(block: &mut [Stmt], visit: &mut dyn FnMut(&mut Expr)) {
    match block.last_mut() {
        Some(Stmt::Expr(expression)) => results_of_expression(expression, visit),
        Some(Stmt::Block(inner)) => results_of_block(inner.statements_mut(), visit),
        Some(Stmt::If(flow, _) | Stmt::TryCatch(flow, _)) => {
            results_of_block(flow.body.statements_mut(), visit);
            results_of_block(flow.branch.statements_mut(), visit);
        }
        Some(Stmt::Switch(parts, _)) => {
            for case in &mut parts.1.expressions {
                results_of_expression(&mut case.rhs, visit);
            }
        }
        Some(last @ (Stmt::While(..) | Stmt::Do(..) | Stmt::For(..))) => {
            top_down(std::slice::from_mut(last), &mut |node| {
                if let Node::Statement(Stmt::BreakLoop(Some(value), ..)) = node {
                    results_of_expression(value, visit);
                }
                true
            });
        }
        _ => {}
    }
}

fn results_of_expression(expression: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    match expression {
        Expr::Stmt(block) => results_of_block(block.statements_mut(), visit),
        other => visit(other),
    }
}

/// Whether the value of an expression is one that `is_wanted`, or has such a one whole inside it,
/// as `[a, 1]` and `#{grid: a}` have `a`.
pub(in crate::strict) fn holds(expression: &Expr, is_wanted: &dyn Fn(&Expr) -> bool) -> bool {
    if is_wanted(expression) {
        return true;
    }
    if let Some(("+", left, right)) = operation(expression) {
        return holds(left, is_wanted) || holds(right, is_wanted);
    }
    if let Some(call) = Call::of(expression) {
        return CONSTRUCTORS.contains(&call.name)
            && call.operands().any(|operand| holds(operand, is_wanted));
    }
    match expression {
        Expr::Array(items, _) => items.iter().any(|item| holds(item, is_wanted)),
        Expr::Coalesce(choices, _) => choices.iter().any(|choice| holds(choice, is_wanted)),
        Expr::Map(map, _) => map.0.iter().any(|(_, value)| holds(value, is_wanted)),
        Expr::Stmt(block) => {
            let mut is_held = false;
            results_of_block(block.clone().statements_mut(), &mut |result| {
                is_held |= holds(result, is_wanted);
            });
            is_held
        }
        _ => false,
    }
}

/// The built-in methods that keep an argument inside their receiver.
const STORING_METHODS: &[&str] =
    &["add", "fill_with", "insert", "mixin", "pad", "push", "push_front", "set", "splice"];

/// A statement or a call that puts values into a variable, or into a part of one.
pub(in crate::strict) struct Store<'a> {
    /// The variable, or `None` for `this` and anything else that has no name.
    pub(in crate::strict) variable: Option<&'a str>,
    pub(in crate::strict) values: &'a [Expr],
}

impl<'a> Store<'a> {
    pub(in crate::strict) fn of(node: &'a Node) -> Option<Self> {
        let (place, values) = match node {
            Node::Statement(Stmt::Var(declaration, ..)) => {
                let values = std::slice::from_ref(&declaration.1);
                return Some(Self { variable: Some(&declaration.0.name), values });
            }
            Node::Statement(Stmt::Assignment(assignment)) => {
                (&assignment.1.lhs, std::slice::from_ref(&assignment.1.rhs))
            }
            Node::Expression(expression, _) => {
                let call =
                    Call::of(expression).filter(|call| STORING_METHODS.contains(&call.name))?;
                (call.receiver?, call.arguments)
            }
            Node::Statement(_) => return None,
        };
        let variable = super::variable(super::root(place)).map(|name| name.as_str());
        Some(Self { variable, values })
    }
}
