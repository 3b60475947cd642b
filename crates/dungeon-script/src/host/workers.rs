//! Sharing work out among threads that can run scripts.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{io, panic, thread};

use super::Host;
use super::limits::spawn;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The threads that some work may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crew {
    All,
    One,
    /// One, since the work is part of another's, which has the cores and shows its own progress.
    Nested,
}

/// Hands out batches of `pending`, in order, and shows how many of `all` are done, if that is given.
///
/// After an error no later batch starts, but earlier ones finish, so the error that is returned is
/// always that of the first batch that has one.
pub(crate) fn share_out<W, E: Send + From<io::Error>>(
    host: &Host,
    crew: Crew,
    pending: &[usize],
    all: Option<usize>,
    prepare: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &[usize]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let threads =
        if crew == Crew::All { host.settings.thread_count() } else { 1 }.min(pending.len());
    // Small enough to end together, and large enough that threads seldom meet.
    let batch_size = (pending.len() / (threads.max(1) * 512)).clamp(1, 64);
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let waiter = thread::current();
    let worker = || {
        let mut own = prepare();
        let mut batches =
            std::iter::from_fn(|| pending.chunks(batch_size).nth(next.fetch_add(1, Relaxed)));
        let result = batches.try_for_each(|batch| {
            work(&mut own, batch).map_err(|error| (batch[0], error))?;
            done.fetch_add(batch.len(), Relaxed);
            Ok(())
        });
        next.store(pending.len(), Relaxed);
        waiter.unpark();
        result
    };

    thread::scope(|scope| {
        let mut workers = Vec::new();
        while workers.len() < threads {
            match spawn(scope, &host.settings, worker) {
                Ok(worker) => workers.push(worker),
                Err(cause) if workers.is_empty() => return Err(cause.into()),
                Err(_) => {
                    host.note_once(format_args!(
                        "the system allows only {} of {threads} threads",
                        workers.len()
                    ));
                    break;
                }
            }
        }
        if let Some(all) = all.filter(|_| crew != Crew::Nested) {
            while let left @ 1.. = pending.len() - done.load(Relaxed)
                && !workers.iter().all(|worker| worker.is_finished())
            {
                host.console.progress(Some((all - left, all)));
                thread::park_timeout(PROGRESS_INTERVAL);
            }
            host.console.progress(None);
        }
        let errors = workers.into_iter().filter_map(|worker| {
            worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault)).err()
        });
        errors.min_by_key(|&(index, _)| index).map_or(Ok(()), |(_, error)| Err(error))
    })
}
