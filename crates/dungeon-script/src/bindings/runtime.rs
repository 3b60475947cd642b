//! How a binding reaches the session: through the thread that Rhai calls it on.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use dungeon_core::{Note, Random};
use rhai::{EvalAltResult, NativeCallContext};

use crate::experiment::{Caller, Provenance};
use crate::host::Host;
use crate::limits::{Guard, has_deadline, lock};
use crate::script::Arguments;
use crate::stream::Stream;

/// What the session knows of the code that it has compiled. It is in the engine's tag.
pub(crate) trait Code: Send + Sync {
    /// The message of an error that does not end the script, with the line that it is about.
    fn explain(&self, error: EvalAltResult) -> String;

    /// The text of a function or a closure, and of all that it could call.
    fn behind(&self, function: &str) -> String;
}

pub(super) fn code(context: &NativeCallContext) -> Arc<dyn Code> {
    context.engine().default_tag().clone().cast()
}

/// The code now running.
#[derive(Default)]
pub(crate) struct Running {
    pub(crate) arguments: Arguments,
    pub(crate) provenance: Provenance,
    /// Whether it was typed into a shell.
    pub(crate) is_typed: bool,
}

/// One thread's view of the session.
pub(crate) struct Runtime {
    pub(crate) host: Arc<Host>,
    pub(crate) running: Arc<Mutex<Running>>,
    pub(crate) stream: RefCell<Stream>,
    pub(crate) caller: Caller,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Runtime>>> = const { RefCell::new(None) };
}

/// The runtime of the code that called a binding.
pub(crate) fn runtime() -> Rc<Runtime> {
    CURRENT.with_borrow(Clone::clone).expect("scripts run only on threads that have a runtime")
}

impl Runtime {
    /// Gives this thread its runtime, for good.
    pub(crate) fn install(
        host: &Arc<Host>,
        running: &Arc<Mutex<Running>>,
        stream: Stream,
        caller: Caller,
    ) {
        let (host, running) = (host.clone(), running.clone());
        CURRENT.set(Some(Rc::new(Self { host, running, stream: stream.into(), caller })));
    }

    pub(crate) fn guard(&self) -> &Guard {
        &self.host.guard
    }

    /// Whether the user wrote the call now running at a prompt, and so may want a hint.
    pub(crate) fn is_typed(&self) -> bool {
        self.caller != Caller::Trial && !has_deadline() && lock(&self.running).is_typed
    }

    /// Passes on what the reader said. A script that solves harmless dungeons is taken to mean it.
    pub(crate) fn note_reading(&self, note: &Note, message: impl Display) {
        if *note != Note::HarmlessDungeon || self.is_typed() {
            self.host.note_once(message);
        }
    }

    pub(crate) fn draw<T>(&self, draw: impl FnOnce(&mut Random) -> T) -> T {
        draw(self.stream.borrow_mut().drawn_on(&self.host))
    }
}
