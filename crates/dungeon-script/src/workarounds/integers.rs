//! Rhai has `sqrt`, `log`, `floor` and the like for floats alone, and never makes a float of an
//! integer.

use rhai::{Dynamic, FLOAT, FuncRegistration, INT, Module, NativeCallContext};

pub(super) fn register(module: &mut Module) {
    const OF_ONE: &str = "sqrt exp ln sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh to_radians \
         to_degrees fraction is_nan is_finite is_infinite";
    let function = |name| FuncRegistration::new(name);
    for name in OF_ONE.split(' ') {
        function(name).set_into_module(module, move |context: NativeCallContext, x: INT| {
            context.call_native_fn::<Dynamic>(name, (x as FLOAT,))
        });
    }
    for name in ["log", "atan", "hypot"] {
        let call = move |context: NativeCallContext, x: FLOAT, y: FLOAT| {
            context.call_native_fn::<FLOAT>(name, (x, y))
        };
        function(name).set_into_module(module, move |c: NativeCallContext, x: INT, y: INT| {
            call(c, x as _, y as _)
        });
        function(name).set_into_module(module, move |c: NativeCallContext, x: INT, y: FLOAT| {
            call(c, x as _, y)
        });
        function(name).set_into_module(module, move |c: NativeCallContext, x: FLOAT, y: INT| {
            call(c, x, y as _)
        });
    }
    for name in ["floor", "ceiling", "round", "int"] {
        function(name).set_into_module(module, |x: INT| x);
    }
}
