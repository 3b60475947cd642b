//! The operators on grids.

use dungeon_core::{Cell, Grid};
use rhai::{Dynamic, FuncRegistration, INT, Module};

use crate::bindings::runtime::runtime;
use crate::bindings::{OrFail, Outcome, fail, make_room};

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
    let negate = |g: Grid| combined(&g, &g, |a, _| -a);
    FuncRegistration::new("-").in_global_namespace().set_into_module(module, negate);
}
