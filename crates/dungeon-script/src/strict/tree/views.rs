//! Small questions about an expression in the regular shape.

use rhai::{Expr, FnCallExpr, ImmutableString, Position};

/// A call, written as `f(a, b)` or as `a.f(b)`.
pub(in crate::strict) struct Call<'a> {
    pub(in crate::strict) name: &'a str,
    /// What stands before the dot of a method.
    pub(in crate::strict) receiver: Option<&'a Expr>,
    /// What stands between the brackets.
    pub(in crate::strict) arguments: &'a [Expr],
    /// The position of the name.
    pub(in crate::strict) at: Position,
    node: &'a FnCallExpr,
}

impl<'a> Call<'a> {
    pub(in crate::strict) fn of(expression: &'a Expr) -> Option<Self> {
        let (receiver, node, at) = match expression {
            Expr::FnCall(node, at) if !node.is_operator_call() => (None, node, *at),
            Expr::Dot(sides, ..) => match &sides.rhs {
                Expr::MethodCall(node, at) => (Some(&sides.lhs), node, *at),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self { name: &node.name, receiver, arguments: &node.args, at, node })
    }

    /// The receiver, if there is one, and then the arguments.
    pub(in crate::strict) fn operands(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.receiver.into_iter().chain(self.arguments)
    }

    pub(in crate::strict) fn operand_count(&self) -> usize {
        self.operands().count()
    }

    /// Whether it is written `module::f(…)`.
    pub(in crate::strict) fn is_qualified(&self) -> bool {
        self.node.is_qualified()
    }
}

/// The node of a function call or a method call, for a rule to change. Its arguments do not include
/// a method's receiver.
pub(in crate::strict) fn call_mut(expression: &mut Expr) -> Option<&mut FnCallExpr> {
    let call = match expression {
        Expr::Dot(sides, ..) => &mut sides.rhs,
        other => other,
    };
    let (Expr::FnCall(call, _) | Expr::MethodCall(call, _)) = call else { return None };
    Some(call)
}

/// The symbol and the two sides of a binary operation, other than `&&`, `||` and `??`.
pub(in crate::strict) fn operation(expression: &Expr) -> Option<(&str, &Expr, &Expr)> {
    let Expr::FnCall(call, _) = expression else { return None };
    match &call.args[..] {
        [left, right] if call.is_operator_call() => Some((&call.name, left, right)),
        _ => None,
    }
}

/// The name of a variable that is not a module's.
pub(in crate::strict) fn variable(expression: &Expr) -> Option<&ImmutableString> {
    match expression {
        Expr::Variable(variable, ..) if variable.2.is_empty() => Some(&variable.1),
        _ => None,
    }
}

/// The receiver of `receiver.key` or `receiver[index]`, which name a part of it.
fn link(expression: &Expr) -> Option<&Expr> {
    match expression {
        Expr::Index(sides, ..) => Some(&sides.lhs),
        _ => key_access(expression).map(|(receiver, _)| receiver),
    }
}

/// The two sides of `receiver.key`.
pub(in crate::strict) fn key_access(expression: &Expr) -> Option<(&Expr, &ImmutableString)> {
    let Expr::Dot(sides, ..) = expression else { return None };
    let Expr::Property(property, _) = &sides.rhs else { return None };
    Some((&sides.lhs, &property.2))
}

/// What a path of keys and indices starts from: the `a` of `a.b[i]`.
pub(in crate::strict) fn root(expression: &Expr) -> &Expr {
    link(expression).map_or(expression, root)
}

/// Whether evaluating an expression a second time gives the same value and does nothing else.
pub(in crate::strict) fn is_repeatable(expression: &Expr) -> bool {
    match expression {
        Expr::Variable(..) | Expr::ThisPtr(_) | Expr::Property(..) => true,
        Expr::Dot(sides, ..) | Expr::Index(sides, ..) => {
            is_repeatable(&sides.lhs) && is_repeatable(&sides.rhs)
        }
        Expr::FnCall(call, _) => call.is_operator_call() && call.args.iter().all(is_repeatable),
        Expr::Array(items, _) => items.iter().all(is_repeatable),
        Expr::Coalesce(choices, _) => choices.iter().all(is_repeatable),
        // A rule's check has no effect but an error.
        Expr::Custom(check, _) => check.inputs.iter().all(is_repeatable),
        other => other.is_constant(),
    }
}
