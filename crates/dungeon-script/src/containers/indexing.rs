//! `d[key]` for a dict.
//!
//! Rhai knows only a getter and a setter, and uses them in four ways:
//!
//! | code | calls |
//! |---|---|
//! | `d[k]` | the getter |
//! | `d[k] = v` | the setter |
//! | `d[k] += v` | the getter and then the setter. If the getter fails, the setter gets `v` itself |
//! | `d[k].f()` | the getter, the method, and the setter, whether or not the method changed anything |
//!
//! The third must fail on a missing key. The fourth must not add a key, nor count as a change in a
//! trial, unless it is one. So the setter looks at what the getter did last.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use rhai::{Dynamic, FuncRegistration, Module, NativeCallContext, Position};

use super::dict::in_cell;
use super::{Dict, Set};
use crate::values::{self, Outcome, equal, shared};

thread_local! {
    static LAST_GET: Cell<Option<Moment>> = const { Cell::new(None) };

    /// A trial's view of the cells of dicts from outside it, by each cell's address.
    static CONSTANT_CELLS: RefCell<HashMap<usize, Dynamic>> = RefCell::default();
}

/// Where and when Rhai called the getter or the setter.
#[derive(Clone, Copy)]
struct Moment {
    at: Position,
    operations: u64,
}

impl Moment {
    fn of(context: &NativeCallContext) -> Self {
        let operations = context.global_runtime_state().num_operations();
        Self { at: context.call_position(), operations }
    }
}

/// Why Rhai calls the setter.
#[derive(PartialEq)]
enum Reason {
    Assignment,
    /// An assignment such as `+=`.
    Update,
    AfterMethod,
}

impl Reason {
    fn of(setter: Moment) -> Self {
        match LAST_GET.take().filter(|getter| getter.at == setter.at) {
            Some(getter) if getter.operations + 1 == setter.operations => Self::Update,
            Some(_) => Self::AfterMethod,
            None => Self::Assignment,
        }
    }
}

fn get(context: NativeCallContext, dict: &mut Dict, key: Dynamic) -> Outcome<Dynamic> {
    LAST_GET.set(Some(Moment::of(&context)));
    match dict.stored(&key)? {
        Some(cell) if cell.is_shared() && !dict.is_writable() => Ok(constant_copy(&cell)),
        Some(value) => Ok(value),
        None => dict.default_for(&key).map(in_cell),
    }
}

/// Rhai locks a cell even to read it, so each thread of a sweep gets a copy, once. The original
/// cannot change or go away while that thread runs.
fn constant_copy(cell: &Dynamic) -> Dynamic {
    let copy = || cell.flatten_clone().into_read_only().into_shared();
    let Some(address) = shared::address(cell) else { return copy() };
    CONSTANT_CELLS.with_borrow_mut(|cells| cells.entry(address).or_insert_with(copy).clone())
}

fn set(context: &NativeCallContext, dict: &Dict, key: Dynamic, value: Dynamic) -> Outcome<()> {
    let reason = Reason::of(Moment::of(context));
    if reason == Reason::Assignment && !value.is_shared() && dict.is_writable() {
        return dict.insert(key, value);
    }
    // A method that takes its receiver by value leaves `()` behind.
    if reason == Reason::AfterMethod && value.is_unit() {
        return Ok(());
    }
    let is_unchanged = match dict.stored(&key)? {
        // The cell has been changed in place already, if at all.
        Some(_) if value.is_shared() => true,
        Some(old) => !dict.is_writable() && equal(&old, &value)?,
        None if reason == Reason::Assignment && !value.is_shared() => false,
        None => equal(&dict.default_for(&key)?, &value)? && reason != Reason::Update,
    };
    if is_unchanged { Ok(()) } else { dict.insert(key, value) }
}

pub(super) fn register(module: &mut Module) {
    FuncRegistration::new_index_getter().set_into_module(module, get);
    let types = [TypeId::of::<Dict>(), TypeId::of::<Dynamic>()];
    values::register_index_setter(module, types, |context, dict, key, value| {
        set(context, &dict.clone_cast(), key, value)
    });

    let contains = || FuncRegistration::new("contains").in_global_namespace();
    contains().set_into_module(module, |dict: &mut Dict, key: Dynamic| dict.contains(&key));
    contains().set_into_module(module, |set: &mut Set, member: Dynamic| set.contains(&member));
}
