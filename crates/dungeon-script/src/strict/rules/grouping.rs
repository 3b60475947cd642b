//! Operators that Rhai groups differently from Python and C need brackets.
//!
//! In Rhai a shift binds tighter than arithmetic, a sign binds tighter than `**`, and `|`, `^` and
//! `||` are all on one level.

use rhai::{Expr, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{operation, walk_expressions};
use crate::strict::violation::{Checked, Violation};

/// The operators as Python and C order them, from the loosest to the tightest.
const USUAL_LEVELS: &[&[&str]] = &[
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
    &["**"],
];

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        check_sign(expression, context)?;
        check_operands(expression, context)
    })
}

/// Refuses `-x ** 2`.
fn check_sign(expression: &Expr, context: &Context) -> Checked {
    let Some(("**", base, exponent)) = operation(expression) else { return Ok(()) };
    let text = &context.text;
    let is_signed = operation(base).is_none()
        && text.token_at(base.position()).is_some_and(|token| token.text == "-");
    if !is_signed || !text.is_unbracketed(base, expression) {
        return Ok(());
    }
    let signed = text.quote(base).to_string();
    let unsigned = signed.trim_start_matches('-');
    let exponent = text.quote(exponent);
    Err(Violation {
        at: base.position(),
        message: "Rhai would apply this minus sign before `**`, unlike Python".to_owned(),
        help: format!("write -({unsigned} ** {exponent}), or ({signed}) ** {exponent}"),
    })
}

/// Refuses an operand that Rhai has grouped first, although its operator is usually the looser.
fn check_operands(expression: &Expr, context: &Context) -> Checked {
    let Some((outer, left, right)) = parts(expression) else { return Ok(()) };
    let text = &context.text;
    for (operand, is_left) in [(left, true), (right, false)] {
        let Some((inner, first, second)) = parts(operand) else { continue };
        let is_looser = matches!((level(inner), level(outer)), (Some(a), Some(b)) if a < b);
        if !is_looser || !text.is_unbracketed(operand, expression) {
            continue;
        }
        let [first, second, left, right] =
            [first, second, left, right].map(|part| bracketed(part, operand, context));
        let (in_rhai, usually) = if is_left {
            (
                format!("({left}) {outer} {right}"),
                format!("{first} {inner} ({second} {outer} {right})"),
            )
        } else {
            (
                format!("{left} {outer} ({right})"),
                format!("({left} {outer} {first}) {inner} {second}"),
            )
        };
        return Err(Violation {
            at: operand.position(),
            message: format!("Rhai would apply `{inner}` before `{outer}`, unlike Python and C"),
            help: format!("write {usually}, or {in_rhai}"),
        });
    }
    Ok(())
}

/// The code of a part, with the brackets that it has in the text.
fn bracketed(part: &Expr, neighbour: &Expr, context: &Context) -> String {
    let code = context.text.quote(part);
    if parts(part).is_some() && !context.text.is_unbracketed(part, neighbour) {
        format!("({code})")
    } else {
        code.to_string()
    }
}

/// An operator with its outermost operands. Rhai keeps a run of `&&` or of `||` in one node.
fn parts(expression: &Expr) -> Option<(&str, &Expr, &Expr)> {
    match expression {
        Expr::And(operands, _) => Some(("&&", operands.first()?, operands.last()?)),
        Expr::Or(operands, _) => Some(("||", operands.first()?, operands.last()?)),
        _ => operation(expression),
    }
}

fn level(operator: &str) -> Option<usize> {
    USUAL_LEVELS.iter().position(|level| level.contains(&operator))
}
