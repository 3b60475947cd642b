//! An end of a range that is written must be a number.
//!
//! Rhai parses `a..` as `a..()`, so it takes any `()` for an end that was left out.

use rhai::{Expr, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{native_node, walk_expressions};
use crate::strict::violation::{Checked, Violation};

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| match expression {
        Expr::FnCall(call, _) if matches!(call.name.as_str(), ".." | "..=") => {
            call.args.iter_mut().try_for_each(|end| check_end(end, context))
        }
        _ => Ok(()),
    })
}

fn check_end(end: &mut Expr, context: &Context) -> Checked {
    let at = end.start_position();
    if end.is_unit() {
        let is_written = context.text.token_at(at).is_some_and(|token| token.text == "(");
        return if is_written { Err(violation(at, "()")) } else { Ok(()) };
    }
    if !end.is_constant() {
        let code = context.text.quote(end);
        *end = native_node([end.take()], at, move |context, inputs| {
            let value = context.eval_expression_tree(&inputs[0])?;
            if value.is_unit() { Err(violation(at, &code).into()) } else { Ok(value) }
        });
    }
    Ok(())
}

fn violation(at: rhai::Position, code: impl std::fmt::Display) -> Violation {
    Violation {
        at,
        message: "this end of the range is (), so the range would be open there".to_owned(),
        help: format!("give it a default, as in ({code} ?? 0), or test it first with {code} != ()"),
    }
}
