//! Reading a missing key with a dot is an error, unless the code allows for it.
//!
//! It does so with `??`, with `?.`, or by comparing the value with `()`, `true` or `false`. The
//! name of a rule or of an object's key may always be missing, since puzzles leave out what they
//! lack. That exception does not hold for a record: a trial's params or a Table's row.

mod updates;

use std::collections::HashSet;
use std::num::NonZeroU8;

use dungeon_core::{Case, Object, UnknownName};
use rhai::{ASTFlags, Dynamic, EvalContext, Expr, Expression, ImmutableString, Position, Stmt};

use super::switch_cases::hash_of_case;
use crate::host::options::Overrides;
use crate::strict::context::Context;
use crate::strict::text::Excerpt;
use crate::strict::tree::{
    Call, Node, Role, for_each_node, is_repeatable, key_access, native_node, operation, variable,
};
use crate::strict::violation::{Checked, Violation};
use crate::values::Outcome;

/// The tag of a map that is a record.
const RECORD: i32 = i32::MIN;

/// The methods that accept `()`. Any other that is called on a missing key fails by itself.
const FORMATTERS: &[&str] = &["to_string", "to_debug", "to_json"];

/// Marks a map as a record, whose keys are all there is to read.
pub(crate) fn as_record(mut map: Dynamic) -> Dynamic {
    map.set_tag(RECORD);
    map
}

pub(crate) fn is_record(value: &Dynamic) -> bool {
    value.read_lock::<Dynamic>().is_some_and(|map| map.tag() == RECORD)
}

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    let mut allowed = HashSet::new();
    for_each_node(program, |node| allowed.extend(reads_allowed_by(&node).map(Expr::position)));

    for_each_node(program, |node| match node {
        Node::Expression(expression, Role::Value | Role::Result) => {
            if !allowed.contains(&expression.position()) {
                check_read(expression, context);
            }
            check_formatted(expression, context);
        }
        Node::Statement(statement) => updates::check(statement, context),
        _ => {}
    });
    Ok(())
}

/// The operands of a node that it expects to be `()` at times.
fn reads_allowed_by<'a>(node: &'a Node) -> impl Iterator<Item = &'a Expr> {
    let is_flag = |value: &Expr| matches!(value, Expr::Unit(_) | Expr::BoolConstant(..));
    let operands: &[Expr] = match node {
        Node::Expression(Expr::Coalesce(choices, _), _) => &choices[..choices.len() - 1],
        Node::Expression(expression @ Expr::FnCall(call, _), _) => match operation(expression) {
            Some(("==" | "!=", left, right)) if is_flag(left) || is_flag(right) => &call.args,
            None if call.name == "type_of" => &call.args,
            _ => &[],
        },
        Node::Statement(Stmt::Switch(parts, _)) => {
            let mut flags = ["()", "true", "false"].into_iter().filter_map(hash_of_case);
            let has_flag = flags.any(|flag| parts.1.cases.contains_key(&flag));
            if has_flag { std::slice::from_ref(&parts.0) } else { &[] }
        }
        _ => &[],
    };
    operands.iter().filter(|operand| key_access(operand).is_some())
}

fn check_read(expression: &mut Expr, context: &Context) {
    let Some(read) = KeyRead::of(expression, context) else { return };
    let Expr::Dot(sides, ..) = expression else { return };
    let at = read.at;
    if matches!(sides.lhs, Expr::Variable(..) | Expr::ThisPtr(_)) {
        // This is the usual case, and reading the map here is faster than Rhai's own way.
        let inputs = [sides.lhs.clone(), expression.take()];
        *expression = native_node(inputs, at, move |context, inputs| {
            let map = in_place(context, &inputs[0]).and_then(|value| value.as_map_ref().ok());
            if let Some(value) = map.and_then(|map| map.get(read.key.as_str()).cloned()) {
                return Ok(value);
            }
            let value = context.eval_expression_tree(&inputs[1])?;
            if value.is_unit() {
                read.check_in_place(context, &inputs[0])?;
            }
            Ok(value)
        });
        return;
    }
    if is_repeatable(&sides.lhs) {
        // `a[i].key` becomes `a[i].key ?? check(a[i])`.
        let check = native_node([sides.lhs.clone()], at, move |context, inputs| {
            read.check_in_place(context, &inputs[0]).map(|()| Dynamic::UNIT)
        });
        *expression =
            Expr::Coalesce(Box::new([expression.take(), check].into_iter().collect()), at);
        return;
    }
    // The receiver can be evaluated only once, so the key is read from a temporary variable.
    let receiver = std::mem::replace(&mut sides.lhs, temporary(at));
    *expression = native_node([receiver, expression.take()], at, move |context, inputs| {
        let receiver = context.eval_expression_tree(&inputs[0])?.flatten();
        read.check(&receiver)?;
        with_temporary(context, receiver, &inputs[1])
    });
}

const TEMPORARY: &str = "a temporary value";

/// Evaluates an expression in which [`temporary`] stands for `value`.
fn with_temporary(
    context: &mut EvalContext,
    value: Dynamic,
    expression: &Expression,
) -> Outcome<Dynamic> {
    context.scope_mut().push_dynamic(TEMPORARY, value.flatten());
    let result = context.eval_expression_tree(expression);
    context.scope_mut().pop();
    result
}

/// The newest variable in scope.
fn temporary(at: Position) -> Expr {
    let variable = (None, TEMPORARY.into(), Default::default(), 0);
    Expr::Variable(variable.into(), NonZeroU8::new(1), at)
}

/// Checks the key of `m.key.to_string()`.
fn check_formatted(expression: &mut Expr, context: &Context) {
    let is_formatter = Call::of(expression).is_some_and(|call| FORMATTERS.contains(&call.name));
    if is_formatter
        && let Expr::Dot(sides, flags, _) = expression
        && !flags.contains(ASTFlags::NEGATED)
    {
        check_read(&mut sides.lhs, context);
    }
}

/// One `receiver.key` in the code.
struct KeyRead {
    receiver: Excerpt,
    key: ImmutableString,
    at: Position,
}

impl KeyRead {
    /// Gives `None` for anything else, and for a key that comes after a `?.`.
    fn of(expression: &Expr, context: &Context) -> Option<Self> {
        let (receiver, key) = key_access(expression)?;
        let Expr::Dot(sides, ..) = expression else { return None };
        if is_optional(expression) {
            return None;
        }
        Some(Self {
            receiver: context.text.quote(receiver),
            key: key.clone(),
            at: sides.rhs.position(),
        })
    }

    /// Checks the receiver without copying it, if it is a variable or `this`.
    fn check_in_place(&self, context: &mut EvalContext, receiver: &Expression) -> Outcome<()> {
        match in_place(context, receiver) {
            Some(value) => Ok(self.check(value)?),
            None => Ok(self.check(&context.eval_expression_tree(receiver)?)?),
        }
    }

    fn check(&self, receiver: &Dynamic) -> Checked {
        let Ok(map) = receiver.as_map_ref() else { return Ok(()) };
        let Self { key, at, .. } = self;
        if map.contains_key(key.as_str()) {
            return Ok(());
        }
        if !is_record(receiver) && is_optional_in_puzzles(key) {
            return Ok(());
        }
        let code = &self.receiver;
        let unknown = UnknownName::new("key", key, map.keys());
        let help = match unknown.nearest() {
            Some(nearest) => format!("write {code}.{nearest}"),
            None if key == "len" => format!("write {code}.len()"),
            None => format!("if it may be missing, give a default: {code}.{key} ?? 0"),
        };
        Err(Violation { at: *at, message: format!("in `{code}`: {unknown}"), help })
    }
}

/// The value of a variable or of `this`, without a copy.
fn in_place<'a>(context: &'a EvalContext, expression: &Expr) -> Option<&'a Dynamic> {
    match expression {
        Expr::ThisPtr(_) => context.this_ptr(),
        other => context.scope().get(variable(other)?),
    }
}

/// Whether a chain has a `?.` or a `?[` in it.
fn is_optional(expression: &Expr) -> bool {
    match expression {
        Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) => {
            flags.contains(ASTFlags::NEGATED) || is_optional(&sides.lhs)
        }
        _ => false,
    }
}

fn is_optional_in_puzzles(key: &str) -> bool {
    Object::KEYS.contains(&key) || Case::KEYS.contains(&key) || Overrides::keys().contains(&key)
}
