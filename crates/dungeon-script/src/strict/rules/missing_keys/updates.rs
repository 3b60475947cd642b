//! `m.key += value` reads the key too. It is checked first, since Rhai would add it to the map.

use rhai::{Dynamic, EvalContext, Expr, INT, Stmt, StmtBlock};

use super::{KeyRead, temporary, with_temporary};
use crate::strict::context::Context;
use crate::strict::tree::{is_repeatable, key_access, native_node, variable};

pub(super) fn check(statement: &mut Stmt, context: &Context) {
    let Stmt::Assignment(assignment) = statement else { return };
    let (operator, sides) = &mut **assignment;
    let Some((.., symbol, _, _)) = operator.get_op_assignment_info() else { return };
    let (Some(read), Some((receiver, _))) =
        (KeyRead::of(&sides.lhs, context), key_access(&sides.lhs))
    else {
        return;
    };
    let receiver = receiver.clone();
    if variable(&receiver).is_some() || matches!(receiver, Expr::ThisPtr(_)) {
        check_in_place(statement, receiver, read, symbol);
    } else if is_repeatable(&receiver) {
        sides.rhs = checked_operand(sides.rhs.take(), sides.lhs.clone(), receiver, read);
    }
}

/// For a map that is a variable or `this`. Counting with integers is done here directly, which
/// makes up for the time that the rule takes.
fn check_in_place(statement: &mut Stmt, receiver: Expr, read: KeyRead, symbol: &str) {
    let Stmt::Assignment(assignment) = statement else { return };
    let at = read.at;
    let operand = std::mem::replace(&mut assignment.1.rhs, temporary(at));
    // The temporary variable moves the others, so the map has to be found by its name.
    if let Expr::Dot(sides, ..) = &mut assignment.1.lhs
        && let Expr::Variable(name, short_index, _) = &mut sides.lhs
    {
        name.0 = None;
        *short_index = None;
    }
    let counting: Option<fn(INT, INT) -> Option<INT>> = match symbol {
        "+=" => Some(INT::checked_add),
        "-=" => Some(INT::checked_sub),
        _ => None,
    };
    let update = Expr::Stmt(StmtBlock::new([statement.take()], at, at).into());
    let node = native_node([operand, receiver, update], at, move |context, inputs| {
        let operand = context.eval_expression_tree(&inputs[0])?;
        if let (Some(counting), Ok(operand)) = (counting, operand.as_int())
            && count(context, &inputs[1], &read.key, |old| counting(old, operand)).is_some()
        {
            return Ok(Dynamic::UNIT);
        }
        read.check_in_place(context, &inputs[1])?;
        with_temporary(context, operand, &inputs[2])
    });
    *statement = Stmt::Expr(node.into());
}

/// Gives a new value to an integer in a map. It does nothing and gives `None` in any other case.
fn count(
    context: &mut EvalContext,
    receiver: &Expr,
    key: &str,
    new_value: impl FnOnce(INT) -> Option<INT>,
) -> Option<()> {
    let receiver = match variable(receiver) {
        Some(name) => context.scope_mut().get_mut(name)?,
        None => context.this_ptr_mut()?,
    };
    let mut map = receiver.as_map_mut().ok()?;
    let value = map.get_mut(key).filter(|value| !value.is_read_only())?;
    *value = new_value(value.as_int().ok()?)?.into();
    Some(())
}

/// For a map that is a part of another value: the right side of the update, with the check.
fn checked_operand(operand: Expr, target: Expr, receiver: Expr, read: KeyRead) -> Expr {
    native_node([operand, target, receiver], read.at, move |context, inputs| {
        let operand = context.eval_expression_tree(&inputs[0])?;
        // The check copies the map, which may be large. What a number is added to is most likely
        // a number, which is cheaper to read.
        let is_known_to_be_there = (operand.is_int() || operand.is_float())
            && !context.eval_expression_tree(&inputs[1])?.is_unit();
        if !is_known_to_be_there {
            read.check_in_place(context, &inputs[2])?;
        }
        Ok(operand)
    })
}
