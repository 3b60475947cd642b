//! The operators on grids and on big counts.

use dungeon_core::{BigCount, Cell, Grid, Operand, Operator, Puzzle};
use rhai::{Dynamic, FuncRegistration, INT, Module};

use crate::values::{
    OrFail, Outcome, convert, fail_with_help, make_room, runtime, to_grid, under_rules_of,
};

const OPERATORS: [(&str, Operator); 3] =
    [("+", Operator::Plus), ("-", Operator::Minus), ("*", Operator::Times)];

/// Works cell by cell on a Grid or a Puzzle. A Puzzle keeps its rules.
fn calculated(cells: &Dynamic, operator: Operator, operand: Operand) -> Outcome<Dynamic> {
    under_rules_of(cells, calculated_grid(&to_grid(cells)?, operator, operand)?)
}

fn calculated_grid(grid: &Grid, operator: Operator, operand: Operand) -> Outcome<Grid> {
    make_room::<Cell>(grid.cells().len())?;
    grid.calculated(operator, operand, runtime().guard()).or_fail()
}

/// Works cell by cell on two values, each a Grid or a Puzzle.
fn combined(a: &Dynamic, operator: Operator, b: &Dynamic) -> Outcome<Dynamic> {
    if let (Some(a), Some(b)) = (a.read_lock::<Puzzle>(), b.read_lock::<Puzzle>())
        && !a.has_rules_of(&b)
    {
        return Err(fail_with_help(
            "these two puzzles have different rules",
            "use q.grid for the one whose rules should not be kept",
        ));
    }
    let cells = calculated_grid(&to_grid(a)?, operator, Operand::Grid(&to_grid(b)?))?;
    under_rules_of(if a.is::<Puzzle>() { a } else { b }, cells)
}

pub(crate) fn register_operators(module: &mut Module) {
    register_for_counts(module);
    register_for_cells::<Grid>(module);
    register_for_cells::<Puzzle>(module);
}

fn register_for_cells<T: Clone + Send + Sync + 'static>(module: &mut Module) {
    for (name, sign) in OPERATORS {
        let function = || FuncRegistration::new(name).in_global_namespace();
        function().set_into_module(module, move |cells: T, n: INT| {
            calculated(&Dynamic::from(cells), sign, Operand::Right(n))
        });
        function().set_into_module(module, move |n: INT, cells: T| {
            calculated(&Dynamic::from(cells), sign, Operand::Left(n))
        });
        function().set_into_module(module, move |a: T, b: Grid| {
            combined(&Dynamic::from(a), sign, &Dynamic::from(b))
        });
        function().set_into_module(module, move |a: T, b: Puzzle| {
            combined(&Dynamic::from(a), sign, &Dynamic::from(b))
        });
    }
    let negate = |cells: T| calculated(&Dynamic::from(cells), Operator::Minus, Operand::Left(0));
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
