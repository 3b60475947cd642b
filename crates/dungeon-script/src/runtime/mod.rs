//! What running code can reach: the console, the limits, its arguments and its random stream.

mod arguments;
mod guard;
mod memory;
mod stream;
mod sweeps;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use arguments::Arguments;
use dungeon_core::{Interrupted, Note, Random};
pub(crate) use guard::{Guard, MAX_CALL_DEPTH, Stop, spawn};
pub use memory::CountingAllocator;
pub(crate) use stream::Stream;
pub(crate) use sweeps::BeginError;

use self::guard::DEADLINE;
use self::sweeps::Provenance;
use crate::render::Style;
use crate::{Console, Script, Settings};

/// A panic is caught and reported, and leaves none of these values half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What all the threads of a session share.
pub(crate) struct Host {
    pub(crate) settings: Settings,
    pub(crate) console: Box<dyn Console>,
    pub(crate) guard: Guard,
    pub(crate) arguments: Mutex<Arguments>,
    pub(crate) provenance: Mutex<Provenance>,
    /// Whether the code now running was typed into a shell.
    is_typed: AtomicBool,
    noted: Mutex<HashSet<String>>,
}

impl Host {
    pub(crate) fn new(settings: Settings, console: Box<dyn Console>) -> Self {
        let guard = Guard::new(&settings);
        Self {
            settings,
            console,
            guard,
            arguments: Mutex::default(),
            provenance: Mutex::default(),
            is_typed: false.into(),
            noted: Mutex::default(),
        }
    }

    /// Readies the host for a script, which may have been typed into a shell.
    pub(crate) fn begin(&self, script: &Script, arguments: Arguments, is_typed: bool) {
        *lock(&self.arguments) = arguments;
        *lock(&self.provenance) = Provenance::default();
        lock(&self.provenance).add_source(script.text());
        self.is_typed.store(is_typed, Relaxed);
    }

    /// Whether the user wrote the call now running at a prompt, and so may want a hint.
    pub(crate) fn is_typed(&self) -> bool {
        self.is_typed.load(Relaxed) && DEADLINE.get().is_none()
    }

    /// Prints a result. If that fails, the script is stopped.
    pub(crate) fn print(&self, text: &str) -> Result<(), Interrupted> {
        // The debugging lines of a closure that is being checked would come by the thousand.
        if DEADLINE.get().is_some() {
            return Ok(());
        }
        self.console.print(text).map_err(|error| {
            self.guard.stop(Stop::Output(error));
            Interrupted
        })
    }

    pub(crate) fn note_once(&self, note: impl Display) {
        let text = note.to_string();
        if lock(&self.noted).insert(text.clone()) {
            self.console.note(&text);
        }
    }

    /// Lets a note that was given once be given once more.
    pub(crate) fn forget_note(&self, note: impl Display) {
        lock(&self.noted).remove(&note.to_string());
    }

    /// Passes on what the reader said. A script that solves harmless dungeons is taken to mean it.
    pub(crate) fn note_reading(&self, note: &Note) {
        if *note != Note::HarmlessDungeon || self.is_typed() {
            self.note_once(note);
        }
    }

    /// How results are shown: shortened in a terminal, and otherwise whole.
    pub(crate) fn style(&self) -> Style {
        Style { width: self.console.width(), color: self.console.has_color() }
    }
}

/// One thread's view of the session.
pub(crate) struct Runtime {
    pub(crate) host: Arc<Host>,
    pub(crate) stream: RefCell<Stream>,
    is_in_trial: Cell<bool>,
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
    pub(crate) fn install(host: Arc<Host>, stream: Stream) -> Rc<Self> {
        let runtime = Rc::new(Self { host, stream: stream.into(), is_in_trial: false.into() });
        CURRENT.set(Some(runtime.clone()));
        runtime
    }

    /// Runs `work` on a thread that is fit for scripts, and waits for it.
    pub(crate) fn run<T: Send>(
        host: &Arc<Host>,
        stream: &mut Stream,
        work: impl FnOnce() -> T + Send,
    ) -> io::Result<T> {
        std::thread::scope(|scope| {
            let thread = spawn(scope, || {
                let runtime = Self::install(host.clone(), stream.clone());
                let result = work();
                *stream = runtime.stream.borrow().clone();
                result
            })?;
            thread.join().map_err(|_| io::Error::other("a fault inside dungeon ended this code"))
        })
    }

    pub(crate) fn guard(&self) -> &Guard {
        &self.host.guard
    }

    /// Marks this thread as one of a sweep's.
    pub(crate) fn enter_trials(&self) {
        self.is_in_trial.set(true);
    }

    pub(crate) fn is_in_trial(&self) -> bool {
        self.is_in_trial.get()
    }

    /// Runs a closure that is being checked, unless it takes too long.
    pub(crate) fn as_candidate<T>(&self, timeout: Duration, work: impl FnOnce() -> T) -> Option<T> {
        let deadline = Instant::now() + timeout;
        let outer = DEADLINE.replace(Some(deadline));
        let result = work();
        DEADLINE.set(outer);
        (Instant::now() <= deadline).then_some(result)
    }

    /// Draws on the random stream. The first draw on a made-up seed names it.
    pub(crate) fn draw<T>(&self, draw: impl FnOnce(&mut Random) -> T) -> T {
        let mut stream = self.stream.borrow_mut();
        if stream.is_fresh && !stream.is_used {
            let seed = stream.seed;
            self.host
                .note_once(format_args!("the seed is {seed}; repeat this run with --seed {seed}"));
        }
        draw(stream.random())
    }
}
