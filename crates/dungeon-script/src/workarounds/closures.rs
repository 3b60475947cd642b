//! A pointer to a closure tells nothing of it: not its parameters, nor the constants that it can
//! see. This looks them up.

use rhai::{Dynamic, FnPtr, FuncInfo, ImmutableString, NativeCallContext};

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
