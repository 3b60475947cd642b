//! `<`, `<=`, `>` and `>=` need two values that have an order, and every comparison with zero or
//! infinity is exact.
//!
//! Rhai answers false for values of different types, cannot order arrays, and takes any float
//! within 2⁻⁵² of zero for zero. An overload would not help, since Rhai does not look for one
//! between its own types. So each comparison becomes a native node.

use std::cell::Cell;
use std::cmp::Ordering;

use dungeon_core::{BigCount, Grid};
use rhai::{
    Dynamic, EvalContext, Expr, Expression, FLOAT, FuncRegistration, INT, Module, Position, Stmt,
};

use crate::strict::context::Context;
use crate::strict::text::Excerpt;
use crate::strict::tree::{native_node, operation, walk_expressions};
use crate::strict::violation::{Checked, Violation};
use crate::values::{self, Outcome, convert, describe};

thread_local! {
    /// Whether the closure of `positions` is looking at a cell that cannot be reached.
    static IS_CELL_UNREACHABLE: Cell<bool> = const { Cell::new(false) };
}

/// Runs a closure that was given the `()` of an unreachable cell. Like a wall, that is neither
/// less nor greater than a number.
pub(crate) fn with_unreachable_cell<T>(run: impl FnOnce() -> T) -> T {
    let outer = IS_CELL_UNREACHABLE.replace(true);
    let result = run();
    IS_CELL_UNREACHABLE.set(outer);
    result
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

impl Operator {
    fn of(expression: &Expr) -> Option<Self> {
        Some(match operation(expression)?.0 {
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            "==" => Self::Equal,
            "!=" => Self::NotEqual,
            _ => return None,
        })
    }

    fn needs_order(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }

    /// Its answer for two values in this order. `None` is for values such as NaN, which have none.
    #[inline]
    fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self == Self::NotEqual };
        match self {
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
        }
    }
}

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| refuse_chain(expression, context))?;
    walk_expressions(program, |expression, _| replace(expression, context))
}

/// Refuses `0 <= r < 5` and `a == b == 3`, which compare true or false with the last value.
fn refuse_chain(expression: &Expr, context: &Context) -> Checked {
    let Some((symbol, left, right)) = operation(expression) else { return Ok(()) };
    let (Some(outer), Some(inner)) = (Operator::of(expression), Operator::of(left)) else {
        return Ok(());
    };
    let text = &context.text;
    let is_chain = outer.needs_order() == inner.needs_order()
        && !matches!(right, Expr::BoolConstant(..))
        && text.is_unbracketed(left, expression);
    let Some((_, _, middle)) = operation(left).filter(|_| is_chain) else { return Ok(()) };
    let [left, middle, right] = [left, middle, right].map(|part| text.quote(part));
    Err(Violation {
        at: expression.position(),
        message: format!(
            "comparisons cannot be chained: this would compare {right} with true or false"
        ),
        help: format!("write {left} && {middle} {symbol} {right}"),
    })
}

fn replace(expression: &mut Expr, context: &Context) -> Checked {
    let Some(operator) = Operator::of(expression) else { return Ok(()) };
    let Expr::FnCall(call, at) = expression else { return Ok(()) };
    if !operator.needs_order() && call.args.iter().any(is_compared_exactly) {
        return Ok(());
    }
    let comparison = Comparison {
        operator,
        symbol: call.name.to_string(),
        at: *at,
        operands: [context.text.quote(&call.args[0]), context.text.quote(&call.args[1])],
    };
    if let (Some(left), Some(right)) =
        (call.args[0].get_literal_value(None), call.args[1].get_literal_value(None))
        && operator.needs_order()
    {
        comparison.order(&left, &right)?;
    }
    *expression = native_node(std::mem::take(&mut call.args), *at, move |context, inputs| {
        let left = operand(context, &inputs[0])?;
        let right = operand(context, &inputs[1])?;
        match (left.as_int(), right.as_int()) {
            (Ok(left), Ok(right)) => Ok(operator.holds(Some(left.cmp(&right))).into()),
            _ => comparison.evaluate(context, left, right),
        }
    });
    Ok(())
}

/// Comparisons are in every loop, so this saves Rhai's calls where it can.
#[inline]
fn operand(context: &mut EvalContext, operand: &Expression) -> Outcome<Dynamic> {
    if let Expr::IntegerConstant(number, _) = **operand {
        return Ok(number.into());
    }
    let value = context.eval_expression_tree(operand)?;
    Ok(if value.is_shared() { value.flatten() } else { value })
}

/// Whether Rhai's own `==` is right for this operand, whatever the other one is.
fn is_compared_exactly(operand: &Expr) -> bool {
    match operand {
        Expr::IntegerConstant(number, _) => *number != 0,
        Expr::StringConstant(..)
        | Expr::CharConstant(..)
        | Expr::BoolConstant(..)
        | Expr::Unit(_) => true,
        _ => false,
    }
}

struct Comparison {
    operator: Operator,
    symbol: String,
    at: Position,
    operands: [Excerpt; 2],
}

impl Comparison {
    fn evaluate(
        &self,
        context: &mut EvalContext,
        mut left: Dynamic,
        mut right: Dynamic,
    ) -> Outcome<Dynamic> {
        if let (Some(left), Some(right)) = (float(&left), float(&right)) {
            return Ok(self.operator.holds(order_of_floats(left, right)).into());
        }
        let has_own_order = left.is_timestamp() && right.is_timestamp();
        let is_ours = if self.operator.needs_order() {
            !has_own_order
        } else {
            left.is_string() && right.is_string()
        };
        if is_ours {
            return Ok(self.operator.holds(self.order(&left, &right)?).into());
        }
        let answer = context.call_native_fn_raw(&self.symbol, false, &mut [&mut left, &mut right]);
        answer.map_err(|mut error| {
            error.set_position(self.at);
            error
        })
    }

    fn order(&self, left: &Dynamic, right: &Dynamic) -> Result<Option<Ordering>, Violation> {
        let is_gap = |value: &Dynamic| {
            convert::is_wall(value) || value.is_unit() && IS_CELL_UNREACHABLE.get()
        };
        let is_cell = |value: &Dynamic| is_number(value) || value.is::<BigCount>();
        if left.is_unit() || right.is_unit() || is_cell(left) != is_cell(right) {
            let is_allowed = |value| is_gap(value) || is_cell(value);
            return if is_allowed(left) && is_allowed(right) {
                Ok(None)
            } else {
                Err(self.violation(left, right))
            };
        }
        values::compare(left, right).map(Some).map_err(|_| self.violation(left, right))
    }

    fn violation(&self, left: &Dynamic, right: &Dynamic) -> Violation {
        let symbol = &self.symbol;
        let [left_code, right_code] = &self.operands;
        let help = if left.is_unit() || right.is_unit() {
            let missing = if left.is_unit() { left_code } else { right_code };
            format!(
                "() is a missing value, such as \"no route\"; test for it first:\n\
                 {missing} != () && {left_code} {symbol} {right_code}"
            )
        } else if left.is::<Grid>() || right.is::<Grid>() {
            format!("to find cells, write positions(g, |cell| cell {symbol} 0)")
        } else if left.is_string() && is_number(right) {
            format!("convert the text first: parse_float({left_code}) {symbol} {right_code}")
        } else if is_number(left) && right.is_string() {
            format!("convert the text first: {left_code} {symbol} parse_float({right_code})")
        } else {
            format!(
                "compare two numbers, two strings or two arrays of them, as in a.cost {symbol} \
                 b.cost"
            )
        };
        let message = format!(
            "{} and {} have no order, so `{symbol}` has no answer",
            describe(left),
            describe(right)
        );
        Violation { at: self.at, message, help }
    }
}

fn is_number(value: &Dynamic) -> bool {
    value.is_int() || value.is_float()
}

fn float(value: &Dynamic) -> Option<FLOAT> {
    value.as_float().ok().or_else(|| value.as_int().ok().map(|number| number as FLOAT))
}

/// As in Rhai, floats that differ by at most one part in 2⁵² are equal, so `0.1 + 0.2 == 0.3`. No
/// number is that close to zero or to infinity.
fn order_of_floats(left: FLOAT, right: FLOAT) -> Option<Ordering> {
    let relative_difference = (left - right).abs() / left.abs().max(right.abs());
    if relative_difference <= FLOAT::EPSILON {
        Some(Ordering::Equal)
    } else {
        left.partial_cmp(&right)
    }
}

/// Registers the same `==` for the built-in functions that call it, such as `contains`.
pub(in crate::strict) fn register(module: &mut Module) {
    for (symbol, operator) in [("==", Operator::Equal), ("!=", Operator::NotEqual)] {
        let test = move |left, right| operator.holds(order_of_floats(left, right));
        FuncRegistration::new(symbol).set_into_module(module, test);
        FuncRegistration::new(symbol)
            .set_into_module(module, move |left: INT, right: FLOAT| test(left as FLOAT, right));
        FuncRegistration::new(symbol)
            .set_into_module(module, move |left: FLOAT, right: INT| test(left, right as FLOAT));
    }
}
