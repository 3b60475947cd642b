//! Giving a [`Kind`] its functions: printing, comparing, and its properties.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{
    Array, Dynamic, EvalAltResult, FuncRegistration, Module, NativeCallContext, Position, RhaiFunc,
};

use super::kind::{AnyKind, Getter, Kind};
use super::{Outcome, equal, fail, printed, short_literal};
use crate::render::Style;

/// Rhai finds a function that takes any types by trying each combination, which doubles with each
/// argument.
const MOST_ARGUMENTS: usize = 12;

/// A type's line in the list of kinds.
pub(crate) const fn any_kind<T: Kind>() -> AnyKind {
    AnyKind {
        name: T::NAME,
        type_id: TypeId::of::<T>(),
        rust_name: std::any::type_name::<T>,
        methods: T::METHODS,
        properties: || T::PROPERTIES.iter().map(|&(name, _)| name).collect(),
        object: |value| Some(Box::new(value.read_lock::<T>()?.clone())),
        register: register::<T>,
    }
}

fn register<T: Kind>(module: &mut Module) {
    module.set_custom_type::<T>(T::NAME);
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace();
    function("to_string").set_into_module(module, |value: T| Kind::show(&value, Style::WHOLE));
    function("print").set_into_module(module, |value: T| printed(&Dynamic::from(value)));
    for name in ["to_debug", "debug"] {
        function(name).set_into_module(module, |value: T| short_literal(&Dynamic::from(value)));
    }
    for (name, same) in [("==", true), ("!=", false)] {
        let test = move |a: Dynamic, b: Dynamic| -> Outcome<bool> { Ok(equal(&a, &b)? == same) };
        function(name).set_into_module(module, move |a: T, b: Dynamic| test(Dynamic::from(a), b));
        function(name).set_into_module(module, move |a: Dynamic, b: T| test(a, Dynamic::from(b)));
    }
    for &(name, get) in T::PROPERTIES {
        FuncRegistration::new_getter(name).set_into_module(module, move |value: &mut T| get(value));
        // The setter is registered raw, since a typed one would move its argument out of a cached
        // array.
        let set = move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            set_property(name, get, arguments).map(Into::into)
        };
        let set = RhaiFunc::Method {
            func: Arc::new(set),
            has_context: false,
            is_pure: true,
            is_volatile: true,
        };
        let types = [TypeId::of::<T>(), TypeId::of::<Dynamic>()];
        FuncRegistration::new(format!("set${name}"))
            .in_global_namespace()
            .set_into_module_raw(module, types, set);
    }
}

/// The setter of a property, whose arguments are the object and the new value.
///
/// Without one, `p.rules.floor = 0` would succeed and do nothing. Rhai also calls it after any
/// method on the property, so it must accept the value that is already there.
fn set_property<T: Kind>(
    name: &str,
    get: Getter<T>,
    arguments: &mut [&mut Dynamic],
) -> Outcome<()> {
    let value = arguments[0].clone_cast::<T>();
    let new = &*arguments[1];
    let is_cached_array = new.is_array() && new.is_read_only();
    // Values that cannot be compared, such as a Grid and a Puzzle, count as different.
    if is_cached_array || matches!(equal(&get(&value)?, new), Ok(true)) {
        return Ok(());
    }
    let changed = value.with(name, new).ok_or_else(|| read_only(T::NAME, name))??;
    if arguments[0].is_read_only() {
        return Err(changing_a_constant());
    }
    *arguments[0].write_lock::<T>().ok_or_else(changing_a_constant)? = changed;
    Ok(())
}

/// Registers the setter for `object[index] = value`, given the types of the object and the index.
///
/// Rhai also calls it after any method on `object[index]`. So it is allowed on a constant, and must
/// refuse a real change by itself.
pub(crate) fn register_index_setter(
    module: &mut Module,
    [object, index]: [TypeId; 2],
    set: fn(&NativeCallContext, &mut Dynamic, Dynamic, Dynamic) -> Outcome<()>,
) {
    let call = move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let (Some(context), [object, index, value]) = (context, arguments) else {
            unreachable!("it is registered with a context and three parameters")
        };
        set(&context, object, index.take(), value.take()).map(Into::into)
    };
    let function = RhaiFunc::Method {
        func: Arc::new(call),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    let types = [object, index, TypeId::of::<Dynamic>()];
    FuncRegistration::new_index_setter().set_into_module_raw(module, types, function);
}

/// Registers a function for every number of arguments from `fewest` up to [`MOST_ARGUMENTS`]. Rhai
/// has no functions that take any number.
pub(crate) fn register_variadic(
    module: &mut Module,
    name: &str,
    fewest: usize,
    function: fn(Array) -> Outcome<Dynamic>,
) {
    let call = move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        function(arguments.iter().map(|argument| argument.flatten_clone()).collect())
    };
    for count in fewest..=MOST_ARGUMENTS {
        let function = RhaiFunc::Pure {
            func: Arc::new(call),
            has_context: false,
            is_pure: true,
            is_volatile: true,
        };
        let types = vec![TypeId::of::<Dynamic>(); count];
        FuncRegistration::new(name)
            .in_global_namespace()
            .set_into_module_raw(module, types, function);
    }
}

/// Rhai's own error for a change to a constant, which the strict rules know how to explain.
pub(crate) fn changing_a_constant() -> Box<EvalAltResult> {
    EvalAltResult::ErrorAssignmentToConstant(String::new(), Position::NONE).into()
}

fn read_only(kind: &str, property: &str) -> Box<EvalAltResult> {
    let way = match (kind, property) {
        ("Puzzle", "rules") => {
            "make a new one, as in p = puzzle(p, #{health: 5}), or with a changed copy of all: \
            let rules = p.rules; …; p = puzzle(p, rules)"
                .to_owned()
        }
        ("Puzzle", _) => format!("make a new one, as in p = puzzle(p, #{{{property}: …}})"),
        ("Grid", _) => "make a new one with `cropped` or `pasted`".to_owned(),
        _ => format!("copy it into a variable first: let {property} = x.{property}"),
    };
    fail(format!("`.{property}` of a {kind} cannot be changed; {way}"))
}
