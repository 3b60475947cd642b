//! What every type of the workbench can do in a script.

use std::any::{Any, TypeId};
use std::io::{self, Write};
use std::sync::Arc;

use rhai::{Array, Dynamic, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::{equal, printed, short_literal};
use crate::bindings::{Outcome, fail};
use crate::render::Style;

pub(super) type Getter<T> = fn(&T) -> Outcome<Dynamic>;

/// A type that scripts handle. Adding one takes this and a line in `for_each_kind`.
pub(super) trait Kind: Any + Clone + PartialEq + Send + Sync {
    const NAME: &str;
    /// What a script can read from it, but not write.
    const PROPERTIES: &[(&str, Getter<Self>)] = &[];
    /// The endings of the files that it can be saved as.
    const FORMATS: &[&str] = &["json"];

    /// A copy with a new value for a property, if that one can be written after all.
    fn with(&self, _property: &str, _new: &Dynamic) -> Option<Outcome<Self>> {
        None
    }

    /// What it prints as.
    fn show(&self, style: Style) -> Outcome<String>;

    /// A few words on it, for a list of variables or for a place inside an array.
    fn summary(&self) -> String;

    /// Writes it in one of its [`Self::FORMATS`], or as JSON, which has no line end.
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()>;

    /// Its items, if it is a kind of list.
    fn items(&self) -> Option<Outcome<Array>> {
        None
    }
}

/// A value of any [`Kind`].
pub(super) trait Object {
    fn name(&self) -> &'static str;
    fn formats(&self) -> &'static [&'static str];
    fn show(&self, style: Style) -> Outcome<String>;
    fn summary(&self) -> String;
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()>;
    fn items(&self) -> Option<Outcome<Array>>;
    /// Whether it equals `other`, if that is of its own kind.
    fn equals(&self, other: &Dynamic) -> Option<bool>;
}

impl<T: Kind> Object for T {
    fn name(&self) -> &'static str {
        T::NAME
    }
    fn formats(&self) -> &'static [&'static str] {
        T::FORMATS
    }
    fn show(&self, style: Style) -> Outcome<String> {
        Kind::show(self, style)
    }
    fn summary(&self) -> String {
        Kind::summary(self)
    }
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        Kind::write(self, format, out)
    }
    fn items(&self) -> Option<Outcome<Array>> {
        Kind::items(self)
    }
    fn equals(&self, other: &Dynamic) -> Option<bool> {
        other.read_lock::<T>().map(|other| *self == *other)
    }
}

pub(super) fn register<T: Kind>(module: &mut Module) {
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
        // Without a setter, `p.rules.floor = 0` would succeed and do nothing. Rhai also calls it
        // after any method, so it must accept the value that is there.
        // The function is raw because a typed one would take its argument out of what is kept.
        let set = move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            let (value, new) = (arguments[0].clone_cast::<T>(), &*arguments[1]);
            let is_kept = new.is_array() && new.is_read_only();
            if !is_kept && !equal(&get(&value)?, new)? {
                let changed = value.with(name, new).ok_or_else(|| read_only(T::NAME, name))??;
                let is_constant = arguments[0].is_read_only();
                let place = arguments[0].write_lock::<T>().filter(|_| !is_constant);
                *place.ok_or_else(|| fail("a constant cannot be changed"))? = changed;
            }
            Ok(Dynamic::UNIT)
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

fn read_only(kind: &str, property: &str) -> Box<rhai::EvalAltResult> {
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
