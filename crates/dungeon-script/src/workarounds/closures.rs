//! A pointer to a closure tells nothing of it: not its parameters, nor the keys that it reads, nor
//! the constants that it can see. This looks them up.

use dungeon_core::UnknownName;
use rhai::{
    AST, ASTNode, BinaryExpr, Dynamic, Expr, FnPtr, FuncInfo, ImmutableString, Module,
    NativeCallContext, ScriptFuncDef, Shared,
};

use crate::values::runtime;

fn script_function<'a>(
    context: &'a NativeCallContext,
    name: &str,
) -> Option<&'a Shared<ScriptFuncDef>> {
    let mut all = context.iter_namespaces().flat_map(|module| module.iter_script_fn_info());
    all.find(|(_, _, own, ..)| *own == name).map(|(.., function)| function)
}

/// Rhai shows a function's body only to the walk of a whole tree.
pub(super) fn walk(
    function: &Shared<ScriptFuncDef>,
    visit: &mut impl FnMut(&[ASTNode]) -> bool,
) -> bool {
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

pub(super) fn chain(expression: &Expr) -> Option<&BinaryExpr> {
    if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = expression { Some(chain) } else { None }
}

/// The numbers of arguments that a closure or a script's function can be called with.
pub(crate) fn arities(context: &NativeCallContext, closure: &FnPtr) -> Vec<usize> {
    let arity = |info: FuncInfo| {
        (info.metadata.name == closure.fn_name())
            .then(|| info.metadata.num_params.checked_sub(closure.curry().len()))?
    };
    context.engine().collect_fn_metadata(Some(context), arity, false)
}

/// Those that `global::` names where this call was made.
pub(crate) fn constants(
    context: &NativeCallContext,
) -> impl Iterator<Item = (ImmutableString, Dynamic)> + use<> {
    let constants = context.global_runtime_state().constants.as_deref();
    constants.and_then(|all| Some(all.read().ok()?.clone())).into_iter().flatten()
}
