//! Reading and writing that an interrupt can stop, even while it waits on a pipe.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

use dungeon_core::{Interrupt, Interrupted};

const PAUSE: Duration = Duration::from_millis(20);

pub(super) struct Watched<'a, T> {
    pub(super) inner: T,
    pub(super) interrupt: &'a dyn Interrupt,
}

/// Repeats an attempt for as long as it would block, and checks the interrupt between attempts.
fn retry_until_interrupted<T>(
    interrupt: &dyn Interrupt,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    while !interrupt.should_stop() {
        match attempt() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
    Err(io::Error::other(Interrupted))
}

impl Read for Watched<'_, File> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        retry_until_interrupted(self.interrupt, || {
            await_input(&self.inner).and_then(|()| self.inner.read(bytes))
        })
    }
}

impl<T: Write> Write for Watched<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pause = |_: &io::Error| std::thread::sleep(PAUSE / 20);
        retry_until_interrupted(self.interrupt, || self.inner.write(bytes).inspect_err(pause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

pub(crate) fn write_watched(
    inner: impl Write,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    interrupt: &dyn Interrupt,
) -> io::Result<()> {
    let mut out = BufWriter::new(Watched { inner, interrupt });
    content(&mut out).and_then(|()| out.flush())
}

/// A named pipe is opened so that it never blocks.
#[cfg(unix)]
pub(super) fn open(
    path: &Path,
    options: &mut OpenOptions,
    interrupt: &dyn Interrupt,
) -> io::Result<File> {
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
    if !path.metadata()?.file_type().is_fifo() {
        return options.open(path);
    }
    options.custom_flags(rustix::fs::OFlags::NONBLOCK.bits() as i32);
    retry_until_interrupted(interrupt, || match options.open(path) {
        // Nothing reads it yet.
        Err(error) if rustix::io::Errno::from_io_error(&error) == Some(rustix::io::Errno::NXIO) => {
            std::thread::sleep(PAUSE);
            Err(io::ErrorKind::WouldBlock.into())
        }
        result => result,
    })
}

#[cfg(unix)]
fn await_input(file: &File) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    match poll(&mut [PollFd::new(file, PollFlags::IN)], PAUSE.try_into().ok().as_ref())? {
        0 => Err(io::ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}

#[cfg(unix)]
pub(super) fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(Into::into)
}

#[cfg(windows)]
pub(super) fn open(path: &Path, options: &mut OpenOptions, _: &dyn Interrupt) -> io::Result<File> {
    options.open(path)
}

#[cfg(windows)]
fn await_input(_: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(windows)]
pub(super) fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(Into::into)
}
