//! The operators on grids and on big counts.

use dungeon_core::{BigCount, Cell, Grid, Operand, Operator};
use rhai::{FuncRegistration, INT, Module};

use crate::values::{OrFail, Outcome, convert, make_room, runtime};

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
    let negate = |g: Grid| calculated(&g, Operator::Minus, Operand::Left(0));
    FuncRegistration::new("-").in_global_namespace().set_into_module(module, negate);
}

fn register_for_counts(module: &mut Module) {
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace();
    function("%").set_into_module(module, |count: BigCount, divisor: INT| {
        let by_zero = || convert::mismatch("a divisor other than 0", &divisor.into());
        count.checked_rem(divisor).ok_or_else(by_zero)
    });
    function("to_float").set_into_module(module, |count: BigCount| count.to_f64());
}
