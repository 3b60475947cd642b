//! Sharing work out among threads that can run scripts.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{io, panic, thread};

use super::Host;
use super::limits::spawn;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How many threads some work may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parallelism {
    All,
    One,
    /// One, since this is inside other parallel work, which also shows the progress.
    Nested,
}

/// Runs `work` on batches of `pending` across threads, each with its own state from `prepare`. If
/// `all` is given, progress is shown as a share of that many.
///
/// Batches start in order. After an error no later batch starts, but earlier ones finish. So the
/// error that is returned is always that of the first batch that has one, whatever the timing.
pub(crate) fn run_in_batches<W, E: Send + From<io::Error>>(
    host: &Host,
    parallelism: Parallelism,
    pending: &[usize],
    all: Option<usize>,
    prepare: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &[usize]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let threads = if parallelism == Parallelism::All { host.settings.thread_count() } else { 1 }
        .min(pending.len());
    // Batches are small enough that the threads finish together, and large enough that they seldom
    // contend.
    let batch_size = (pending.len() / (threads.max(1) * 512)).clamp(1, 64);
    let next = AtomicUsize::new(0);
    let done = AtomicUsize::new(0);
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
        if let Some(all) = all.filter(|_| parallelism != Parallelism::Nested) {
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
