//! Running one closure on many threads.
//!
//! Each thread gets its own copy of what the closure has captured, and that copy is constant. Each
//! call gets a seed of its own. So a result depends neither on the thread nor on the order.

use std::sync::{Arc, Mutex};

use rhai::{Dynamic, FnPtr, NativeCallContext};

use crate::containers;
use crate::host::inputs::Reads;
use crate::host::stream::Stream;
use crate::host::workers::Parallelism;
use crate::host::{Caller, Host, lock};
use crate::values::{AnyKind, Outcome, Running, Runtime, runtime};
use crate::workarounds::callback::Callback;
use crate::workarounds::sources::code;
use crate::workarounds::state::{Frozen, State, isolated};

/// A closure, with what a worker thread needs from the thread that was given it.
pub(in crate::experiments) struct ParallelClosure<'a> {
    context: &'a NativeCallContext<'a>,
    closure: &'a FnPtr,
    host: Arc<Host>,
    kinds: &'static [AnyKind],
    running: Arc<Mutex<Running>>,
    reads: Option<Arc<Mutex<Reads>>>,
    /// Whether each thread can have its own copy of everything that the closure reaches.
    can_be_copied: bool,
    pub(in crate::experiments) parallelism: Parallelism,
    /// Keeps the values that all threads share constant, while this lives.
    _common: Frozen,
}

/// One thread's copy of the closure.
pub(in crate::experiments) struct Worker<'a> {
    callback: Callback<'a>,
    _captured: Frozen,
}

impl<'a> ParallelClosure<'a> {
    /// `common` is the state that is [held in common](State::held_in_common).
    pub(in crate::experiments) fn new(
        context: &'a NativeCallContext<'a>,
        closure: &'a FnPtr,
        common: State,
    ) -> Self {
        let runtime = runtime();
        let captured = state_of(context, closure);
        let in_containers = captured.variables.iter().filter(|variable| variable.is_in_container);
        let shared = common.variables.iter().chain(in_containers).next();
        if let Some(variable) = shared {
            runtime.host.note_once(format_args!(
                "trials run one at a time, since a closure in a constant, a module or a container \
                 has captured `{}`; a closure in a variable has no such cost",
                variable.name
            ));
        }
        let can_be_copied = shared.is_none();
        Self {
            context,
            closure,
            host: runtime.host.clone(),
            kinds: runtime.kinds,
            running: runtime.running.clone(),
            reads: runtime.reads.borrow().clone(),
            can_be_copied,
            parallelism: match runtime.caller {
                Caller::Trial => Parallelism::Nested,
                _ if can_be_copied => Parallelism::All,
                _ => Parallelism::One,
            },
            _common: common.frozen(),
        }
    }

    /// Makes the current thread a worker.
    pub(in crate::experiments) fn worker(&self) -> Worker<'a> {
        Runtime::install(
            &self.host,
            self.kinds,
            &self.running,
            Stream::new(Some(0)),
            Caller::Trial,
        );
        runtime().reads.replace(self.reads.clone());
        let own = if self.can_be_copied { isolated(self.closure) } else { self.closure.clone() };
        let captured = state_of(self.context, &own).frozen();
        Worker { callback: Callback::new(self.context, own), _captured: captured }
    }
}

impl Worker<'_> {
    pub(in crate::experiments) fn call(&self, seed: u64, argument: Dynamic) -> Outcome<Dynamic> {
        runtime().stream.replace(Stream::new(Some(seed)));
        containers::begin_trial();
        self.callback.call([argument])
    }
}

fn state_of(context: &NativeCallContext, closure: &FnPtr) -> State {
    State::of(&closure.clone().into(), &lock(&code(context).sources))
}
