//! Chains of keys, indices and method calls, such as `a.b[i].f()`.
//!
//! Rhai nests a chain to the right, as `Dot(a, Index(b, Dot(i, f())))`, and runs it in one go, with
//! each link working in place on the one before. The flag `BREAK` on an `Index` says that its right
//! side is just the index, and not the rest of the chain.

use rhai::{ASTFlags, BinaryExpr, Expr, FnCallHashes, Position};

use super::is_repeatable;

/// One link of a chain, without its two sides.
#[derive(Clone, Copy)]
struct Link {
    is_index: bool,
    flags: ASTFlags,
    at: Position,
}

impl Link {
    fn split(expression: Expr) -> Result<(Self, BinaryExpr), Expr> {
        match expression {
            Expr::Dot(sides, flags, at) => Ok((Self { is_index: false, flags, at }, *sides)),
            Expr::Index(sides, flags, at) => Ok((Self { is_index: true, flags, at }, *sides)),
            other => Err(other),
        }
    }

    /// This link as the last of a chain.
    fn join(self, lhs: Expr, rhs: Expr) -> Expr {
        let sides = Box::new(BinaryExpr { lhs, rhs });
        if self.is_index {
            Expr::Index(sides, self.flags | ASTFlags::BREAK, self.at)
        } else {
            Expr::Dot(sides, self.flags, self.at)
        }
    }
}

fn is_chain(expression: &Expr) -> bool {
    matches!(expression, Expr::Dot(..) | Expr::Index(..))
}

/// Whether the right side of a link holds further links.
fn continues(expression: &Expr) -> bool {
    match expression {
        Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) => {
            is_chain(&sides.rhs) && !flags.contains(ASTFlags::BREAK)
        }
        _ => false,
    }
}

/// Turns `Dot(a, Index(b, i))` into `Index(Dot(a, b), i)`, for a chain of any length.
pub(super) fn nest_to_the_left(expression: &mut Expr) {
    while continues(expression) {
        let Ok((first, outer)) = Link::split(expression.take()) else { return };
        let Ok((second, inner)) = Link::split(outer.rhs) else { return };
        let flags = second.flags;
        *expression = second.join(first.join(outer.lhs, inner.lhs), inner.rhs);
        if let Expr::Index(_, own, _) = expression {
            *own = flags;
        }
    }
}

/// Moves the outermost link to the end of its receiver, which is nested to the right already.
pub(super) fn nest_to_the_right(expression: &mut Expr) {
    let (Expr::Dot(sides, ..) | Expr::Index(sides, ..)) = &*expression else { return };
    if !is_chain(&sides.lhs) || is_cut_before(&sides.lhs, &sides.rhs) {
        return;
    }
    if let Ok((link, BinaryExpr { mut lhs, rhs })) = Link::split(expression.take()) {
        append(&mut lhs, link, rhs);
        *expression = lhs;
    }
}

fn append(chain: &mut Expr, link: Link, operand: Expr) {
    let is_last = !continues(chain);
    let (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _)) = chain else { return };
    if is_last {
        flags.remove(ASTFlags::BREAK);
        sides.rhs = link.join(sides.rhs.take(), operand);
    } else {
        append(&mut sides.rhs, link, operand);
    }
}

/// Whether a link is better run on the finished value of the `chain` before it.
///
/// In `g[0].to_array().len()`, Rhai moves the row into `to_array`, takes `len` for a method that
/// may have changed something, and writes the `()` that is left of the row back into `g`. Cutting
/// the chain after the first method prevents that.
fn is_cut_before(chain: &Expr, next_operand: &Expr) -> bool {
    let mut is_optional = false;
    let mut has_effects = false;
    let mut last = chain;
    while let Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) = last {
        is_optional |= flags.contains(ASTFlags::NEGATED);
        if !continues(last) {
            last = &sides.rhs;
            break;
        }
        last = &sides.rhs;
        if let Expr::Dot(rest, ..) | Expr::Index(rest, ..) = last {
            has_effects |= may_have_effects(&rest.lhs);
        }
    }
    let may_write_back = continues(chain) && matches!(last, Expr::MethodCall(..));
    // Rhai works out the operands of the later part first, which could swap two random draws.
    let could_reorder = (has_effects || may_have_effects(last)) && may_have_effects(next_operand);
    // A `?.` skips the rest of its chain, and only that.
    may_write_back && !is_optional && !could_reorder
}

fn may_have_effects(operand: &Expr) -> bool {
    match operand {
        Expr::MethodCall(call, _) => call.args.iter().any(may_have_effects),
        Expr::Property(..) => false,
        // This is a closure, which does nothing until it is called.
        Expr::Stmt(block) if matches!(block.statements(), [rhai::Stmt::Share(_), _]) => false,
        other => !is_repeatable(other),
    }
}

/// Rewrites the call `f(a, b)` of a built-in function as `a.f(b)`, which never copies `a`.
pub(in crate::strict) fn call_as_method(expression: &mut Expr) {
    let Expr::FnCall(call, at) = expression else { return };
    let at = *at;
    let receiver = call.args.remove(0);
    call.op_token = None;
    call.hashes = FnCallHashes::from_native_only(call.hashes.native());
    let link = Link { is_index: false, flags: ASTFlags::empty(), at };
    *expression = link.join(receiver, Expr::MethodCall(call.clone(), at));
}

/// Rewrites the call `a.f(b)` of a built-in function as `f(a, b)`, which does not lock `a`. A call
/// with `?.` stays as it is.
pub(in crate::strict) fn call_as_function(expression: &mut Expr) {
    let Expr::Dot(sides, flags, _) = expression else { return };
    let Expr::MethodCall(call, at) = &mut sides.rhs else { return };
    if flags.contains(ASTFlags::NEGATED) {
        return;
    }
    call.args.insert(0, sides.lhs.take());
    call.hashes = FnCallHashes::from_native_only(call.hashes.native());
    *expression = Expr::FnCall(call.clone(), *at);
}
