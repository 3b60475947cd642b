//! The operators on grids.

use dungeon_core::{Cell, Grid};
use rhai::{FuncRegistration, INT, Module};

use crate::bindings::runtime::runtime;
use crate::bindings::{OrFail, Outcome, make_room};

fn combined(a: &Grid, b: &Grid, combine: impl Fn(INT, INT) -> INT) -> Outcome<Grid> {
    make_room::<Cell>(a.cells().len())?;
    a.combined(b, combine, runtime().guard()).or_fail()
}

fn register_one(
    module: &mut Module,
    name: &str,
    apply: impl Fn(INT, INT) -> INT + Copy + Send + Sync + 'static,
) {
    let function = || FuncRegistration::new(name).in_global_namespace();
    function().set_into_module(module, move |g: Grid, n: INT| combined(&g, &g, |a, _| apply(a, n)));
    function().set_into_module(module, move |n: INT, g: Grid| combined(&g, &g, |b, _| apply(n, b)));
    function().set_into_module(module, move |g: Grid, h: Grid| combined(&g, &h, apply));
}

pub(super) fn register(module: &mut Module) {
    register_one(module, "+", INT::saturating_add);
    register_one(module, "-", INT::saturating_sub);
    register_one(module, "*", INT::saturating_mul);
    let negate = |g: Grid| combined(&g, &g, |a, _| -a);
    FuncRegistration::new("-").in_global_namespace().set_into_module(module, negate);
}
