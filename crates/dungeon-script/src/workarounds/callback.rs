//! At each call of a closure, Rhai copies its environment and looks up every function again. A
//! [`Callback`] keeps both between calls.

use std::cell::RefCell;

use rhai::{Caches, Dynamic, EvalContext, FnPtr, GlobalRuntimeState, NativeCallContext, Scope};

use super::sources::code;
use crate::host::lock;
use crate::values::Outcome;

/// A closure that is called many times.
pub(crate) struct Callback<'a> {
    context: &'a NativeCallContext<'a>,
    closure: FnPtr,
    /// The surroundings that are kept between calls, if the closure can be called by its name.
    kept: Option<RefCell<(GlobalRuntimeState, Caches, Scope<'static>)>>,
}

impl<'a> Callback<'a> {
    pub(crate) fn new(context: &'a NativeCallContext<'a>, closure: FnPtr) -> Self {
        // Among several files, only the pointer knows which one the closure belongs to.
        let is_known_by_name =
            closure.is_anonymous() && !lock(&code(context).sources).has_modules();
        let kept = is_known_by_name.then(|| {
            let mut global = context.global_runtime_state().clone();
            // A call by name counts as one level more than `FnPtr::call_raw` does.
            global.level = global.level.saturating_sub(1);
            RefCell::new((global, Caches::new(), Scope::new()))
        });
        Self { context, closure, kept }
    }

    pub(crate) fn call<const N: usize>(&self, arguments: [Dynamic; N]) -> Outcome<Dynamic> {
        let Some(kept) = &self.kept else {
            return self.closure.call_raw(self.context, None, arguments);
        };
        let (global, caches, scope) = &mut *kept.borrow_mut();
        let mut all: Vec<_> = self.closure.iter_curry().cloned().chain(arguments).collect();
        let mut all: Vec<_> = all.iter_mut().collect();
        let mut context = EvalContext::new(self.context.engine(), global, caches, scope, None);
        context.call_fn_raw(self.closure.fn_name(), false, false, &mut all)
    }
}
