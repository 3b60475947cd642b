//! Rhai's closures share what they capture, so trials would race for it. This finds what a closure
//! names and changes, and makes copies that start afresh.

use dungeon_core::UnknownName;
use rhai::{
    AST, ASTNode, BinaryExpr, Dynamic, Expr, FnPtr, FuncInfo, Identifier, Module,
    NativeCallContext, ScriptFuncDef, Shared, Stmt,
};

use crate::values::runtime;

/// A copy with captured variables of its own, which the original would share with its caller.
pub(crate) fn isolated(closure: &FnPtr) -> FnPtr {
    let mut copy = closure.clone();
    separate(&mut copy, 0);
    copy
}

/// The depth ends the walk of a closure that has captured itself.
fn separate(closure: &mut FnPtr, depth: usize) {
    for captured in closure.iter_curry_mut().filter(|_| depth < 8) {
        separate_one(captured, depth);
    }
}

fn separate_one(captured: &mut Dynamic, depth: usize) {
    let mut value = captured.flatten_clone();
    separate_within(&mut value, depth + 1);
    *captured = if captured.is_shared() { value.into_shared() } else { value };
}

fn separate_within(value: &mut Dynamic, depth: usize) {
    if let Some(mut closure) = value.write_lock::<FnPtr>() {
        return separate(&mut closure, depth);
    }
    if let Ok(mut items) = value.as_array_mut() {
        return items.iter_mut().for_each(|item| separate_within(item, depth));
    }
    if let Ok(mut map) = value.as_map_mut() {
        map.values_mut().for_each(|item| separate_within(item, depth));
    }
}

/// Finds what a closure could change of what it has captured. Only that is copied for each trial.
pub(crate) struct Writes<'a>(pub(crate) &'a NativeCallContext<'a>);

impl Writes<'_> {
    /// The index and the name of each such value.
    pub(crate) fn of(&self, closure: &FnPtr) -> Vec<(usize, String)> {
        self.within(closure, 0)
    }

    fn within(&self, closure: &FnPtr, depth: usize) -> Vec<(usize, String)> {
        let function = self.script_function(closure.fn_name());
        let changed = |(index, value): (usize, &Dynamic)| {
            let name = function.and_then(|function| function.params.get(index));
            let is_written = value.is_shared()
                && function.is_none_or(|function| self.writes(function, index, value.is_fnptr()));
            (is_written || self.has_state(value, depth + 1))
                .then(|| (index, name.map(ToString::to_string).unwrap_or_default()))
        };
        closure.iter_curry().enumerate().filter_map(changed).collect()
    }

    /// Whether the value holds a closure that could change what it has captured.
    fn has_state(&self, value: &Dynamic, depth: usize) -> bool {
        if depth > 8 || value.is_locked() {
            true
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            !self.within(&closure, depth).is_empty()
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().any(|item| self.has_state(item, depth + 1))
        } else {
            // A map's own function stands in for a built-in method, and can change `this`.
            let has_state = |(key, item): (&_, &Dynamic)| {
                item.is_fnptr() && is_reader(Identifier::as_str(key))
                    || self.has_state(item, depth + 1)
            };
            value.as_map_ref().is_ok_and(|map| map.iter().any(has_state))
        }
    }

    fn script_function(&self, name: &str) -> Option<&Shared<ScriptFuncDef>> {
        script_function(self.0, name)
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
                let inner = inner.and_then(|closure| self.script_function(closure.fn_name()));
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
                let is_scripted = |known: FuncInfo| {
                    (known.script.is_some() && known.metadata.name == call.name.as_str())
                        .then_some(())
                };
                is_reader(&call.name)
                    && self
                        .0
                        .engine()
                        .collect_fn_metadata(Some(self.0), is_scripted, false)
                        .is_empty()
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

fn script_function<'a>(
    context: &'a NativeCallContext,
    name: &str,
) -> Option<&'a Shared<ScriptFuncDef>> {
    let mut all = context.iter_namespaces().flat_map(|module| module.iter_script_fn_info());
    all.find(|(_, _, own, ..)| *own == name).map(|(.., function)| function)
}

/// Rhai shows a function's body only to the walk of a whole tree.
fn walk(function: &Shared<ScriptFuncDef>, visit: &mut impl FnMut(&[ASTNode]) -> bool) -> bool {
    let mut alone = Module::new();
    alone.set_script_fn(function.clone());
    AST::new([], alone).walk(visit)
}

/// Rhai reads a key that a map lacks as `()`, which compares as false. So this tells of each key that
/// a closure names on its argument, as `|row| row.side` does, and that is not `known`.
pub(crate) fn note_unknown_keys(
    context: &NativeCallContext,
    closure: &FnPtr,
    kind: &'static str,
    known: &[&str],
) {
    for key in keys_named(context, closure).iter().filter(|key| !known.contains(&key.as_str())) {
        let unknown = UnknownName::new(kind, key, known);
        runtime().host.note_once(format_args!("the closure gets () for an {unknown}"));
    }
}

fn keys_named(context: &NativeCallContext, closure: &FnPtr) -> Vec<String> {
    let Some(function) = script_function(context, closure.fn_name()) else { return Vec::new() };
    let mut keys = Vec::new();
    walk(function, &mut |path| {
        if let Some(ASTNode::Expr(Expr::Dot(access, ..) | Expr::Index(access, ..))) = path.last()
            && matches!(&access.lhs, Expr::Variable(variable, ..) if function.params.last() == Some(&variable.1))
        {
            match chain(&access.rhs).map_or(&access.rhs, |rest| &rest.lhs) {
                Expr::Property(key, _) => keys.push(key.2.to_string()),
                Expr::StringConstant(key, _) => keys.push(key.to_string()),
                _ => {}
            }
        }
        true
    });
    keys
}

fn chain(expression: &Expr) -> Option<&BinaryExpr> {
    if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = expression { Some(chain) } else { None }
}

/// A copy with its own copies of some captured values.
pub(crate) fn renewed(closure: &FnPtr, indices: &[(usize, String)]) -> FnPtr {
    let mut copy = closure.clone();
    for (index, captured) in copy.iter_curry_mut().enumerate() {
        if indices.iter().any(|&(wanted, _)| wanted == index) {
            separate_one(captured, 0);
        }
    }
    copy
}

/// The numbers of arguments that a closure or a script's function can be called with.
pub(crate) fn arities(context: &NativeCallContext, closure: &FnPtr) -> Vec<usize> {
    let arity = |info: FuncInfo| {
        (info.metadata.name == closure.fn_name())
            .then(|| info.metadata.num_params.checked_sub(closure.curry().len()))?
    };
    context.engine().collect_fn_metadata(Some(context), arity, false)
}
