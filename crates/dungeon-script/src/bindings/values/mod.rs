//! The workbench's own types as script values: their names, properties, text and saved forms.

mod compare;
mod experiments;
mod literal;
mod results;
mod rows;
mod saving;

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

pub(super) use compare::{compare, equal};
use dungeon_core::{BigCount, Grid, Puzzle, Replay, Trace};
pub(crate) use literal::{describe, printed, puzzle_literal, shown, source_literal};
pub(super) use literal::{short_literal, text};
pub(super) use results::Solved;
use rhai::{Array, Dynamic, FuncRegistration, Module};
pub(super) use rows::Row;
pub(super) use saving::{saved_form, to_json, to_value};

use self::rows::Dp;
use super::{Outcome, convert, fail};
use crate::experiment::Table;
use crate::judge::Checked;
use crate::render::Style;
use crate::render::page::Worksheet;
use crate::render::plot::Plot;

/// Text that is ready to be written, perhaps too large to hold in memory.
pub(super) type Content = Box<dyn Display>;

type Getter<T> = fn(&T) -> Outcome<Dynamic>;

/// A type that scripts handle. Adding one takes this and a line in [`for_each_kind`].
trait Kind: Any + Clone + PartialEq + Send + Sync {
    const NAME: &str;
    /// What a script can read from it, but not write.
    const PROPERTIES: &[(&str, Getter<Self>)] = &[];
    /// The endings of the files that it can be saved as.
    const FORMATS: &[&str] = &["json"];

    /// What it prints as.
    fn show(&self, style: Style) -> Outcome<String>;

    /// A few words on it, for a list of variables or for a place inside an array.
    fn summary(&self) -> String;

    /// It as JSON, if it has such a form.
    fn json(&self) -> Outcome<Content> {
        Err(fail(format!("a {} cannot be written as JSON", Self::NAME)))
    }

    /// It in one of its [`Self::FORMATS`].
    fn saved(&self, _format: &str) -> Outcome<Content> {
        saving::json_line(self.json())
    }

    /// Its items, if it is a kind of list.
    fn items(&self) -> Option<Outcome<Array>> {
        None
    }
}

macro_rules! for_each_kind {
    ($action:ident) => {
        $action!(
            Grid,
            Row,
            Dp,
            Puzzle,
            Solved,
            Arc<Replay>,
            Arc<Trace>,
            BigCount,
            Arc<Checked>,
            Arc<Worksheet>,
            Arc<Table>,
            Arc<Plot>
        )
    };
}

/// A value of any [`Kind`].
trait Object {
    fn name(&self) -> &'static str;
    fn properties(&self) -> Vec<&'static str>;
    fn formats(&self) -> &'static [&'static str];
    fn show(&self, style: Style) -> Outcome<String>;
    fn summary(&self) -> String;
    fn json(&self) -> Outcome<Content>;
    fn saved(&self, format: &str) -> Outcome<Content>;
    fn items(&self) -> Option<Outcome<Array>>;
    /// Whether it equals `other`, if that is of its own kind.
    fn equals(&self, other: &Dynamic) -> Option<bool>;
}

impl<T: Kind> Object for T {
    fn name(&self) -> &'static str {
        T::NAME
    }
    fn properties(&self) -> Vec<&'static str> {
        T::PROPERTIES.iter().map(|&(name, _)| name).collect()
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
    fn json(&self) -> Outcome<Content> {
        Kind::json(self)
    }
    fn saved(&self, format: &str) -> Outcome<Content> {
        Kind::saved(self, format)
    }
    fn items(&self) -> Option<Outcome<Array>> {
        Kind::items(self)
    }
    fn equals(&self, other: &Dynamic) -> Option<bool> {
        other.read_lock::<T>().map(|other| *self == *other)
    }
}

fn object(value: &Dynamic) -> Option<Box<dyn Object>> {
    macro_rules! find {
        ($($kind:ty),*) => {
            $(if let Some(found) = value.read_lock::<$kind>() { return Some(Box::new(found.clone())) })*
        };
    }
    if value.is_variant() || value.is_shared() {
        for_each_kind!(find);
    }
    None
}

/// The name of each type, with its properties.
pub(crate) fn kinds() -> Vec<(&'static str, Vec<&'static str>)> {
    macro_rules! list {
        ($($kind:ty),*) => {
            vec![$((<$kind>::NAME, <$kind>::PROPERTIES.iter().map(|&(name, _)| name).collect())),*]
        };
    }
    for_each_kind!(list)
}

/// What can follow a value and a dot, apart from functions.
pub(crate) fn properties(value: &Dynamic) -> Vec<String> {
    match value.as_map_ref() {
        Ok(map) => map.keys().take(200).map(ToString::to_string).collect(),
        Err(_) => {
            object(value).iter().flat_map(|object| object.properties()).map(str::to_owned).collect()
        }
    }
}

pub(super) fn to_array(value: &Dynamic) -> Outcome<Array> {
    let grid = value.read_lock::<Puzzle>().map(|puzzle| Dynamic::from(puzzle.grid().clone()));
    object(grid.as_ref().unwrap_or(value))
        .and_then(|object| object.items())
        .unwrap_or_else(|| convert::items(value))
}

pub(super) fn register(module: &mut Module) {
    macro_rules! register {
        ($($kind:ty),*) => { $(register_kind::<$kind>(module);)* };
    }
    for_each_kind!(register);
    rows::register(module);
    compare::register(module);
    experiments::register(module);
}

fn register_kind<T: Kind>(module: &mut Module) {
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
        // Without a setter, `p.grid[0][0] = 5` would succeed and do nothing. Rhai also calls it
        // after any method, so it must accept the value that is there.
        let set = move |value: &mut T, new: Dynamic| match equal(&get(value)?, &new)? {
            true => Ok(()),
            false => Err(read_only(T::NAME, name)),
        };
        FuncRegistration::new_setter(name).with_purity(true).set_into_module(module, set);
    }
}

fn read_only(kind: &str, property: &str) -> Box<rhai::EvalAltResult> {
    let way = match (kind, property) {
        ("Puzzle", "grid") => {
            "change a copy and make a new one: let g = p.grid; g[0][0] = 5; p = puzzle(g, p.rules)"
                .to_owned()
        }
        ("Puzzle", _) => "make a new one, as in p = puzzle(p, #{health: 5})".to_owned(),
        ("Grid", _) => "make a new one with `cropped` or `pasted`".to_owned(),
        _ => format!("copy it into a variable first: let {property} = x.{property}"),
    };
    fail(format!("`.{property}` of a {kind} cannot be changed; {way}"))
}
