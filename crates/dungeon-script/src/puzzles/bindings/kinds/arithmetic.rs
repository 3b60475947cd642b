//! The operators on grids and on big counts.

use std::cmp::Ordering;

use dungeon_core::{BigCount, Cell, Grid, Operand, Operator};
use rhai::{Dynamic, FuncRegistration, INT, Module};

use crate::values::{OrFail, Outcome, compare, convert, fail, make_room, runtime};

fn calculated(grid: &Grid, operator: Operator, operand: Operand) -> Outcome<Grid> {
    make_room::<Cell>(grid.cells().len())?;
    grid.calculated(operator, operand, runtime().guard()).or_fail()
}

pub(crate) fn register_operators(module: &mut Module) {
    register_for_counts(module);
    for (name, sign) in [("+", Operator::Plus), ("-", Operator::Minus), ("*", Operator::Times)] {
        let function = || FuncRegistration::new(name).in_global_namespace();
        function().set_into_module(module, move |g: Grid, n: INT| {
            calculated(&g, sign, Operand::Right(n))
        });
        function()
            .set_into_module(module, move |n: INT, g: Grid| calculated(&g, sign, Operand::Left(n)));
        function().set_into_module(module, move |g: Grid, h: Grid| {
            calculated(&g, sign, Operand::Grid(&h))
        });
    }
    // Rhai would call these false, where numpy gives a mask.
    for name in ["<", "<=", ">", ">="] {
        let refused = move || -> Outcome<bool> {
            Err(fail(format!(
                "a Grid cannot be compared with `{name}`; positions(g, |cell| cell {name} 0) finds cells"
            )))
        };
        let function = || FuncRegistration::new(name).in_global_namespace();
        function().set_into_module(module, move |_: Grid, _: Dynamic| refused());
        function().set_into_module(module, move |_: Dynamic, _: Grid| refused());
    }
    let negate = |g: Grid| calculated(&g, Operator::Minus, Operand::Left(0));
    FuncRegistration::new("-").in_global_namespace().set_into_module(module, negate);
}

fn register_for_counts(module: &mut Module) {
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace();
    let tests = [Ordering::is_lt, Ordering::is_le, Ordering::is_gt, Ordering::is_ge];
    for (name, test) in ["<", "<=", ">", ">="].into_iter().zip(tests) {
        function(name).set_into_module(module, move |a: BigCount, b: Dynamic| {
            compare(&Dynamic::from(a), &b).map(test)
        });
        function(name).set_into_module(module, move |a: Dynamic, b: BigCount| {
            compare(&a, &Dynamic::from(b)).map(test)
        });
    }
    function("%").set_into_module(module, |count: BigCount, divisor: INT| {
        let by_zero = || convert::mismatch("a divisor other than 0", &divisor.into());
        count.checked_rem(divisor).ok_or_else(by_zero)
    });
    function("to_float").set_into_module(module, |count: BigCount| count.to_f64());
}
