//! Rhai's closures share what they capture, so trials would race for it, and each would see what
//! the last one left. This makes copies, and puts back whatever a trial may have changed.

use std::collections::{HashMap, HashSet};

use rhai::{ASTNode, Dynamic, Expr, FnPtr, Module, NativeCallContext, ScriptFuncDef, Shared, Stmt};

use super::closures::{chain, constants, walk};
use super::sources::{Sources, code};
use crate::host::lock;

/// Where a captured variable lives, unless it is in use.
pub(crate) fn address(shared: &Dynamic) -> Option<*const Dynamic> {
    let inner = (!shared.is_locked()).then(|| shared.read_lock::<Dynamic>())??;
    Some(std::ptr::from_ref(&*inner))
}

/// A copy with captured variables of its own. Closures within it that shared one still do.
pub(crate) fn isolated(closure: &FnPtr) -> FnPtr {
    let mut copy = closure.clone().into();
    separate(&mut copy, &mut HashMap::new());
    copy.cast()
}

fn separate(value: &mut Dynamic, copies: &mut HashMap<*const Dynamic, Dynamic>) {
    if value.is_shared() {
        let Some(address) = address(value) else { return };
        let (mut own, is_new) = (value.clone(), !copies.contains_key(&address));
        *value = copies.entry(address).or_insert_with(|| Dynamic::UNIT.into_shared()).clone();
        if is_new {
            own = own.flatten_clone();
            separate(&mut own, copies);
            assign(value, own);
        }
    } else if value.is_fnptr() {
        let mut closure = value.write_lock::<FnPtr>().expect("it is one");
        closure.iter_curry_mut().for_each(|captured| separate(captured, copies));
    } else if value.is_array() {
        value
            .as_array_mut()
            .iter_mut()
            .flat_map(|all| all.iter_mut())
            .for_each(|item| separate(item, copies));
    } else if let Ok(mut map) = value.as_map_mut() {
        map.values_mut().for_each(|item| separate(item, copies));
    }
}

fn assign(shared: &mut Dynamic, value: Dynamic) {
    if let Some(mut inner) = shared.write_lock::<Dynamic>() {
        *inner = value;
    }
}

/// The captured variables that some closures could change.
#[derive(Clone, Default)]
pub(crate) struct State(pub(crate) Vec<Variable>);

#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) name: String,
    /// The value that it had when it was found.
    pub(crate) value: Dynamic,
    shared: Dynamic,
}

impl State {
    /// Of every closure within a value.
    pub(crate) fn of(value: &Dynamic, sources: &Sources) -> Self {
        let mut search =
            Search { sources, seen: HashSet::new(), listed: HashSet::new(), found: Vec::new() };
        search.within(value);
        Self(search.found)
    }

    /// Of the closures that a module and those under it hold, each with the name of what holds it.
    pub(crate) fn of_module(module: &Module, sources: &Sources) -> Vec<(String, Self)> {
        let own =
            module.iter_var().map(|(name, value)| (name.to_owned(), Self::of(value, sources)));
        let inner =
            module.iter_sub_modules().flat_map(|(_, inner)| Self::of_module(inner, sources));
        own.chain(inner).filter(|(_, state)| !state.0.is_empty()).collect()
    }

    /// Of the closures that code can come to without capturing them: through `global::` or a module.
    /// Rhai has no way to give each thread its own.
    pub(crate) fn held_in_common(context: &NativeCallContext) -> Self {
        let code = code(context);
        let sources = &*lock(&code.sources);
        let constants = constants(context);
        let mut all = Vec::from_iter(
            constants.map(|(name, value)| (name.to_string(), Self::of(&value, sources))),
        );
        all.extend(
            sources
                .in_force(context)
                .iter()
                .flat_map(|(_, module)| Self::of_module(module, sources)),
        );
        all.retain(|(name, state)| {
            !state.0.is_empty() && sources.may_qualify(name.trim_start_matches("global::"))
        });
        Self(all.into_iter().flat_map(|(_, state)| state.0).collect())
    }

    pub(crate) fn restore(&mut self) {
        for Variable { value, shared, .. } in &mut self.0 {
            assign(shared, value.clone());
        }
    }
}

struct Search<'a> {
    sources: &'a Sources,
    seen: HashSet<*const Dynamic>,
    listed: HashSet<*const Dynamic>,
    found: Vec<Variable>,
}

impl Search<'_> {
    /// Tells whether the value has a map with a function that stands in for a built-in method, and
    /// so can change `this` where that would not.
    fn within(&mut self, value: &Dynamic) -> bool {
        if value.is_shared() && !address(value).is_some_and(|address| self.seen.insert(address)) {
            return false;
        }
        if let Some(closure) = value.read_lock::<FnPtr>() {
            let function = self.sources.function(closure.fn_name());
            for (index, captured) in closure.iter_curry().enumerate() {
                let is_written = self.within(captured)
                    || function
                        .is_none_or(|function| self.writes(function, index, captured.is_fnptr()));
                if is_written
                    && captured.is_shared()
                    && address(captured).is_some_and(|address| self.listed.insert(address))
                {
                    let name = function.and_then(|function| function.params.get(index));
                    let name = name.map(ToString::to_string).unwrap_or_default();
                    self.found.push(Variable {
                        name,
                        value: captured.flatten_clone(),
                        shared: captured.clone(),
                    });
                }
            }
            false
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().filter(|item| self.within(item)).count() > 0
        } else if let Ok(map) = value.as_map_ref() {
            map.iter()
                .filter(|(key, item)| self.within(item) || item.is_fnptr() && is_reader(key))
                .count()
                > 0
        } else {
            false
        }
    }

    /// Whether a function could change one of its parameters. In doubt, it could.
    fn writes(&self, function: &Shared<ScriptFuncDef>, parameter: usize, is_closure: bool) -> bool {
        let Some(name) = function.params.get(parameter) else {
            return true;
        };
        let is_it = |expression: &Expr| matches!(expression, Expr::Variable(variable, ..) if variable.1 == *name);
        let is_root =
            |expression: &Expr| is_it(chain(expression).map_or(expression, |chain| &chain.lhs));
        let mut only_reads = |path: &[ASTNode]| match path.last() {
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => !is_root(&assignment.1.lhs),
            // Rhai's walk does not enter the value of a `break`, and a module may bring methods.
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(_), ..) | Stmt::Import(..))) => false,
            Some(ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..)))
                if is_it(&chain.lhs) =>
            {
                let is_called =
                    matches!(&chain.rhs, Expr::MethodCall(call, _) if call.name == "call");
                is_closure && is_called || self.only_reads(&chain.rhs)
            }
            // An argument is a copy, unless it is being captured once more.
            Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
                let inner = call
                    .args
                    .first()
                    .and_then(|first| first.get_literal_value(None)?.try_cast::<FnPtr>());
                let inner = inner.and_then(|closure| self.sources.function(closure.fn_name()));
                let is_passed_on = |(index, argument)| {
                    is_it(argument)
                        && inner.is_none_or(|inner| self.writes(inner, index, is_closure))
                };
                let captures =
                    call.name == "curry" && call.args.iter().skip(1).enumerate().any(is_passed_on);
                !captures && call.name != "eval" && !call.capture_parent_scope
            }
            _ => true,
        };
        !walk(function, &mut only_reads)
    }

    /// Whether all the methods in the rest of a chain, such as `[i].len()`, leave it as it is.
    fn only_reads(&self, rest: &Expr) -> bool {
        match (rest, chain(rest)) {
            (Expr::MethodCall(call, _), _) => {
                is_reader(&call.name) && self.sources.function(&call.name).is_none()
            }
            (_, Some(chain)) => self.only_reads(&chain.lhs) && self.only_reads(&chain.rhs),
            _ => true,
        }
    }
}

/// Whether the built-in methods of this name leave their object as it is.
fn is_reader(method: &str) -> bool {
    const READERS: &str = "len is_empty contains get keys values random to_string to_float to_int abs \
        solve min_health safe_walk min_path_sum unique_paths replay puzzle grid column";
    READERS.split(' ').any(|name| name == method)
}
