//! How a binding reaches the session: through the thread that Rhai calls it on.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::Write;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use dungeon_core::{Note, Random};
use rhai::Dynamic;

use super::kind::{AnyKind, Object};
use crate::Script;
use crate::host::inputs::{Digest, Input, Provenance, Reads};
use crate::host::limits::{Guard, has_deadline};
use crate::host::script::Arguments;
use crate::host::stream::Stream;
use crate::host::{Caller, Capture, Host, disk, lock};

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
    /// The workbench's own types.
    pub(crate) kinds: &'static [AnyKind],
    pub(crate) running: Arc<Mutex<Running>>,
    pub(crate) stream: RefCell<Stream>,
    pub(crate) caller: Caller,
    /// Where to note what is read, while anyone needs to know.
    pub(crate) reads: RefCell<Option<Arc<Mutex<Reads>>>>,
    /// What a closure that is being checked prints, while anyone wants it.
    pub(crate) printed: RefCell<Option<Capture>>,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Runtime>>> = const { RefCell::new(None) };
}

/// The runtime of the code that called a binding.
pub(crate) fn runtime() -> Rc<Runtime> {
    CURRENT.with_borrow(Clone::clone).expect("scripts run only on threads that have a runtime")
}

/// The value, if it is of one of the workbench's own types.
pub(crate) fn object(value: &Dynamic) -> Option<Box<dyn Object>> {
    let kinds = (value.is_variant() || value.is_shared()).then(|| runtime().kinds)?;
    let type_id = value.read_lock::<Dynamic>()?.type_id();
    (kinds.iter().find(|kind| kind.type_id == type_id)?.object)(value)
}

impl Runtime {
    /// Gives this thread its runtime, for good.
    pub(crate) fn install(
        host: &Arc<Host>,
        kinds: &'static [AnyKind],
        running: &Arc<Mutex<Running>>,
        stream: Stream,
        caller: Caller,
    ) {
        let host = host.clone();
        let running = running.clone();
        CURRENT.set(Some(Rc::new(Self {
            host,
            kinds,
            running,
            stream: stream.into(),
            caller,
            reads: None.into(),
            printed: None.into(),
        })));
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

    /// Does some work, and returns the inputs that it read. An outer recording gets them too.
    pub(crate) fn recording<T>(&self, work: impl FnOnce() -> T) -> (T, Reads) {
        let own = Arc::<Mutex<Reads>>::default();
        let outer = self.reads.replace(Some(own.clone()));
        let result = work();
        self.reads.replace(outer);
        let reads = std::mem::take(&mut *lock(&own));
        self.note_reads(|| reads.clone());
        (result, reads)
    }

    pub(crate) fn note_reads<R: IntoIterator<Item = (Input, Option<u64>)>>(
        &self,
        reads: impl FnOnce() -> R,
    ) {
        if let Some(recorded) = &*self.reads.borrow() {
            let reads = reads();
            lock(recorded).extend(reads);
        }
    }

    /// Records that the running code reads an input. Call it before reading.
    pub(crate) fn depend_on(&self, input: Input) {
        self.watch(&input);
        self.note_reads(|| {
            let digest = self.digest_of(&input);
            [(input, digest)]
        });
    }

    /// Lets `--watch` know of an input.
    pub(crate) fn watch(&self, input: &Input) {
        let changes = &self.host.changes;
        match input {
            Input::File(path) => changes.note_file(path),
            Input::Listing(pattern) => changes.note_listing(pattern),
            Input::Import(name, folder) => {
                let places = Script::places(folder.as_ref().map(AsRef::as_ref), name);
                for path in places {
                    changes.note_file(path);
                }
            }
            Input::Argument(_) | Input::Unwatched(_) => {}
        }
    }

    /// The digest that an input has now, unless it can have none. An error is a state like any
    /// other.
    pub(crate) fn digest_of(&self, input: &Input) -> Option<u64> {
        let mut digest = Digest::default();
        let written = match input {
            Input::Argument(name) => {
                write!(digest, "{:?}", lock(&self.running).arguments.read(name))
            }
            Input::Listing(pattern) => write!(digest, "{:?}", disk::matching(pattern).ok()),
            Input::File(path) => disk::copy_ordinary(path.as_ref(), &mut digest, self.guard()),
            Input::Import(..) | Input::Unwatched(_) => return None,
        };
        written.ok().map(|()| digest.0)
    }

    pub(crate) fn draw<T>(&self, draw: impl FnOnce(&mut Random) -> T) -> T {
        draw(self.stream.borrow_mut().for_drawing(&self.host))
    }
}
