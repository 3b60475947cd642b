//! Closures that are called many times, each time as if it were the first.

use rhai::{Dynamic, FnPtr, NativeCallContext};

/// A copy with captured variables of its own, which the original would share with its caller.
pub(super) fn isolated(closure: &FnPtr) -> FnPtr {
    let mut copy = closure.clone();
    separate(&mut copy, 0);
    copy
}

/// The depth ends the walk of a closure that has captured itself.
fn separate(closure: &mut FnPtr, depth: usize) {
    for captured in closure.iter_curry_mut().filter(|_| depth < 8) {
        let mut value = captured.flatten_clone();
        separate_within(&mut value, depth + 1);
        *captured = if captured.is_shared() { value.into_shared() } else { value };
    }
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

/// The numbers of arguments that a closure or a script's function can be called with.
pub(super) fn arities(context: &NativeCallContext, closure: &FnPtr) -> Vec<usize> {
    let arity = |info: rhai::FuncInfo| {
        (info.metadata.name == closure.fn_name())
            .then(|| info.metadata.num_params.checked_sub(closure.curry().len()))?
    };
    context.engine().collect_fn_metadata(Some(context), arity, false)
}
