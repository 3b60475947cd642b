//! An array's `append` and `log` with one argument are refused, since Python gives both of these
//! names another meaning.
//!
//! A call that is plainly one of them is refused before the script runs. The built-in functions are
//! also replaced, which catches the rest.

use rhai::{Array, Dynamic, Expr, FLOAT, FuncRegistration, INT, Module, Position, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{Call, walk_expressions};
use crate::strict::violation::{Checked, Violation};
use crate::values::Outcome;

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    walk_expressions(program, |expression, _| {
        let Some(call) = Call::of(expression).filter(|call| context.is_surely_built_in(call))
        else {
            return Ok(());
        };
        let quote = |operand| context.text.quote(operand).to_string();
        let operands: Vec<_> = call.operands().collect();
        match (call.name, &operands[..]) {
            ("append", [array, items @ Expr::Array(..)]) => {
                Err(append(call.at, &quote(array), &quote(items)))
            }
            // A message is for a `log` of the user's own, which a later line may yet define.
            ("log", [Expr::StringConstant(..) | Expr::InterpolatedString(..)]) => Ok(()),
            ("log", [number]) => Err(log(call.at, &quote(number))),
            _ => Ok(()),
        }
    })
}

pub(in crate::strict) fn register(module: &mut Module) {
    FuncRegistration::new("append").set_into_module(module, |_: &mut Array, _: Array| {
        refuse(append(Position::NONE, "a", "b"))
    });
    FuncRegistration::new("append").set_into_module(module, |_: &mut Array, _: Dynamic| {
        refuse(append(Position::NONE, "a", "b"))
    });
    FuncRegistration::new("log")
        .set_into_module(module, |_: FLOAT| refuse(log(Position::NONE, "x")));
    FuncRegistration::new("log").set_into_module(module, |_: INT| refuse(log(Position::NONE, "x")));
}

fn refuse(violation: Violation) -> Outcome<Dynamic> {
    Err(violation.into())
}

fn append(at: Position, array: &str, item: &str) -> Violation {
    Violation {
        at,
        message: "Rhai's `append` would join two arrays, where Python's adds one item".to_owned(),
        help: format!("write {array}.push({item}) to add one item, or {array} += {item} to join"),
    }
}

fn log(at: Position, number: &str) -> Violation {
    Violation {
        at,
        message: "Rhai's `log` would use base 10, where Python's uses base e".to_owned(),
        help: format!("write ln({number}), or log({number}, 10)"),
    }
}
