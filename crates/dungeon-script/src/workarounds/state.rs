//! Rhai's closures share the variables that they capture, and Rhai locks such a variable even to
//! read it. So each thread of a sweep needs its own copies, which no trial may change.

use std::collections::{HashMap, HashSet};

use rhai::{Dynamic, FnPtr, Module, NativeCallContext};

use super::closures::constants;
use super::sources::{Sources, code};
use crate::host::lock;
use crate::values::{object, shared};

/// A copy with captured variables of its own. Closures within it that shared one still do.
pub(crate) fn isolated(closure: &FnPtr) -> FnPtr {
    let mut copy = closure.clone().into();
    separate(&mut copy, &mut HashMap::new());
    copy.cast()
}

fn separate(value: &mut Dynamic, copies: &mut HashMap<usize, Dynamic>) {
    if value.is_shared() {
        let Some(address) = shared::address(value) else { return };
        if let Some(copy) = copies.get(&address) {
            *value = copy.clone();
            return;
        }
        let mut own = value.flatten_clone();
        *value = Dynamic::UNIT.into_shared();
        copies.insert(address, value.clone());
        separate(&mut own, copies);
        shared::update(value, |_| own);
    } else if value.is_fnptr() {
        let mut closure = value.write_lock::<FnPtr>().expect("it is one");
        for captured in closure.iter_curry_mut() {
            separate(captured, copies);
        }
    } else if value.is_array()
        && let Ok(mut items) = value.as_array_mut()
    {
        for item in items.iter_mut() {
            separate(item, copies);
        }
    } else if let Ok(mut map) = value.as_map_mut() {
        for item in map.values_mut() {
            separate(item, copies);
        }
    }
}

/// What can change inside some values: the variables that closures have captured, and containers.
#[derive(Default)]
pub(crate) struct State {
    pub(crate) variables: Vec<Variable>,
    /// The outermost containers.
    pub(crate) containers: Vec<Dynamic>,
}

pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) cell: Dynamic,
    /// Whether a closure inside a container has captured it. [`isolated`] does not copy those.
    pub(crate) is_in_container: bool,
}

impl State {
    pub(crate) fn of(value: &Dynamic, sources: &Sources) -> Self {
        let mut search = Search::new(sources);
        search.value(value, false);
        search.found
    }

    /// The state of a module and of those under it.
    pub(crate) fn of_module(module: &Module, sources: &Sources) -> Self {
        let mut search = Search::new(sources);
        search.module(module, &|_| true);
        search.found
    }

    /// The state that code can reach without capturing it: through `global::` or a module. Rhai has
    /// no way to give each thread its own.
    pub(crate) fn held_in_common(context: &NativeCallContext) -> Self {
        let code = code(context);
        let sources = &*lock(&code.sources);
        let is_named = |name: &str| sources.may_qualify(name.trim_start_matches("global::"));
        let mut search = Search::new(sources);
        for (name, value) in constants(context) {
            search.named_value(&name, &value, &is_named);
        }
        // The contents of a constant count for a journal only if the trial names that constant.
        search.found.containers.clear();
        for (_, module) in sources.in_force(context) {
            search.module(&module, &is_named);
        }
        search.found
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.containers.is_empty()
    }

    /// Makes the variables constant, for as long as the result lives.
    pub(crate) fn frozen(&self) -> Frozen {
        let cells = self.variables.iter().map(|variable| &variable.cell);
        let cells: Vec<_> = cells.filter(|cell| !cell.is_read_only()).cloned().collect();
        cells.iter().for_each(shared::freeze);
        Frozen(cells)
    }
}

pub(crate) struct Frozen(Vec<Dynamic>);

impl Drop for Frozen {
    fn drop(&mut self) {
        self.0.iter().for_each(shared::thaw);
    }
}

struct Search<'a> {
    sources: &'a Sources,
    /// The addresses of the cells and the containers that have been visited.
    seen: HashSet<usize>,
    found: State,
}

impl<'a> Search<'a> {
    fn new(sources: &'a Sources) -> Self {
        Self { sources, seen: HashSet::new(), found: State::default() }
    }

    fn module(&mut self, module: &Module, is_named: &dyn Fn(&str) -> bool) {
        for (name, value) in module.iter_var() {
            self.named_value(name, value, is_named);
        }
        for (_, inner) in module.iter_sub_modules() {
            self.module(inner, is_named);
        }
    }

    /// Searches a constant, unless no code names it. That test is slow, so it is done last.
    fn named_value(&mut self, name: &str, value: &Dynamic, is_named: &dyn Fn(&str) -> bool) {
        if !State::of(value, self.sources).is_empty() && is_named(name) {
            self.value(value, false);
        }
    }

    fn value(&mut self, value: &Dynamic, is_in_container: bool) {
        if let Some(closure) = value.read_lock::<FnPtr>() {
            self.closure(&closure, is_in_container);
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().for_each(|item| self.value(item, is_in_container));
        } else if let Ok(map) = value.as_map_ref() {
            map.values().for_each(|item| self.value(item, is_in_container));
        } else if let Some(container) = object(value)
            && container.address().is_some_and(|address| self.seen.insert(address))
        {
            if !is_in_container {
                self.found.containers.push(value.flatten_clone());
            }
            if let Some(Ok(call)) = container.constructor() {
                call.default.iter().chain(&call.items).for_each(|item| self.value(item, true));
            }
        }
    }

    fn closure(&mut self, closure: &FnPtr, is_in_container: bool) {
        let function = self.sources.function(closure.fn_name());
        for (index, captured) in closure.iter_curry().enumerate() {
            if captured.is_shared() {
                if !shared::address(captured).is_some_and(|address| self.seen.insert(address)) {
                    continue;
                }
                let name = function.and_then(|function| function.params.get(index));
                let name = name.map(ToString::to_string).unwrap_or_default();
                self.found.variables.push(Variable {
                    name,
                    cell: captured.clone(),
                    is_in_container,
                });
            }
            self.value(captured, is_in_container);
        }
    }
}
