//! Rhai has `map`, `filter` and the like for arrays only. Here a range or a grid's row gets them
//! too: it is turned into an array, and the array's method is called.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rhai::{Dynamic, FuncRegistration, INT, Module, NativeCallContext, RhaiFunc};

use super::rows::Row;
use crate::values::{Outcome, convert, stepped_ranges};

/// The methods that only read an array, each with its number of arguments.
const READING_METHODS: &[(&str, usize)] = &[
    ("all", 1),
    ("extract", 1),
    ("extract", 2),
    ("filter", 1),
    ("find", 1),
    ("find_map", 1),
    ("for_each", 1),
    ("get", 1),
    ("index_of", 1),
    ("index_of", 2),
    ("map", 1),
    ("reduce", 1),
    ("reduce", 2),
    ("reduce_rev", 1),
    ("reduce_rev", 2),
    ("some", 1),
    ("zip", 2),
];

pub(super) fn register(module: &mut Module) {
    let plain_ranges = [TypeId::of::<Range<INT>>(), TypeId::of::<RangeInclusive<INT>>()];
    let ranges = [plain_ranges, stepped_ranges::types()].concat();
    for &(name, arguments) in READING_METHODS {
        for &range in &ranges {
            forward(module, range, name, arguments);
        }
        forward(module, TypeId::of::<Row>(), name, arguments);
    }
    for &range in &ranges {
        forward(module, range, "len", 0);
    }
    forward(module, TypeId::of::<Row>(), "is_empty", 0);
}

/// Registers `name` for a receiver of this type, with so many further arguments of any type.
fn forward(module: &mut Module, receiver: TypeId, name: &'static str, arguments: usize) {
    let call = move |context: Option<NativeCallContext>, operands: &mut [&mut Dynamic]| {
        call_on_array(&context.expect("it is registered with a context"), name, operands)
    };
    // As a pure function it gets a copy of the receiver, so Rhai does not write a row back.
    let function = RhaiFunc::Pure {
        func: Arc::new(call),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    let mut types = vec![TypeId::of::<Dynamic>(); 1 + arguments];
    types[0] = receiver;
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(module, types, function);
}

fn call_on_array(
    context: &NativeCallContext,
    name: &str,
    operands: &mut [&mut Dynamic],
) -> Outcome<Dynamic> {
    let mut values: Vec<Dynamic> = operands.iter().map(|operand| operand.flatten_clone()).collect();
    values[0] = convert::members(&values[0])?.into();
    if name == "zip" {
        values[1] = convert::members(&values[1])?.into();
    }
    let mut references: Vec<&mut Dynamic> = values.iter_mut().collect();
    context.call_native_fn_raw(name, true, &mut references)
}
