//! At each call of a closure, Rhai copies its surroundings and looks up every function again.

use std::cell::RefCell;

use rhai::{Caches, Dynamic, EvalContext, FnPtr, GlobalRuntimeState, NativeCallContext, Scope};

use crate::values::Outcome;

/// A closure whose surroundings are kept between calls.
pub(crate) struct Callback<'a> {
    context: &'a NativeCallContext<'a>,
    closure: FnPtr,
    kept: RefCell<(GlobalRuntimeState, Caches, Scope<'static>)>,
}

impl<'a> Callback<'a> {
    pub(crate) fn new(context: &'a NativeCallContext<'a>, closure: FnPtr) -> Self {
        let mut global = context.global_runtime_state().clone();
        // A call by name counts as one level more than `FnPtr::call_raw` does.
        global.level = global.level.saturating_sub(1);
        Self { context, closure, kept: (global, Caches::new(), Scope::new()).into() }
    }

    pub(crate) fn call<const N: usize>(&self, arguments: [Dynamic; N]) -> Outcome<Dynamic> {
        if !self.closure.is_anonymous() {
            return self.closure.call_raw(self.context, None, arguments);
        }
        let (global, caches, scope) = &mut *self.kept.borrow_mut();
        let mut all = Vec::from_iter(self.closure.iter_curry().cloned().chain(arguments));
        let mut context = EvalContext::new(self.context.engine(), global, caches, scope, None);
        context.call_fn_raw(self.closure.fn_name(), false, false, &mut Vec::from_iter(&mut all))
    }
}
