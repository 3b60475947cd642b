//! Talking to a program that may do anything: threads tend its pipes, so nothing here can block.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dungeon_core::{Interrupt, Interrupted};

use super::CheckError;
use super::group::Group;
use crate::limits::lock;

const LONGEST_LINE: u64 = 1 << 16;
const KEPT_ERROR_BYTES: usize = 2000;
const POLL: Duration = Duration::from_millis(20);
const LAST_WORDS_TIME: Duration = Duration::from_millis(200);

pub(super) enum Event {
    Line(String),
    /// It has ended, with these last words.
    Ended(String),
    TimedOut,
}

pub(super) struct Process {
    group: Group,
    input: Sender<String>,
    lines: Receiver<String>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    /// Of the lines that it prints, only those that `select` picks are passed on.
    pub(super) fn start(
        command: &mut Command,
        select: fn(&str) -> Option<&str>,
    ) -> Result<Self, CheckError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(command)?;
        let mut stdin = group.child.stdin.take().expect("it is piped");
        let stdout = group.child.stdout.take().expect("it is piped");
        let stderr = group.child.stderr.take().expect("it is piped");

        let (input, pending) = channel::<String>();
        thread::spawn(move || pending.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (sender, lines) = sync_channel(16);
        thread::spawn(move || forward_lines(stdout, select, &sender));
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = errors.clone();
        let error_reader = thread::spawn(move || keep_tail(stderr, &tail));
        Ok(Self { group, input, lines, errors, error_reader })
    }

    pub(super) fn send(&self, line: String) {
        lock(&self.errors).clear();
        // If it no longer reads, that shows as its end or a timeout.
        let _ = self.input.send(line + "\n");
    }

    pub(super) fn next_event(
        &mut self,
        wait: Duration,
        interrupt: &dyn Interrupt,
    ) -> Result<Event, Interrupted> {
        let began = Instant::now();
        while let Some(left) = wait.checked_sub(began.elapsed()) {
            if interrupt.should_stop() {
                return Err(Interrupted);
            }
            // Asked first, so that a line printed just before the end is still read.
            let status = self.group.child.try_wait().ok().flatten();
            match (self.lines.recv_timeout(left.min(POLL)), status) {
                (Ok(line), _) => return Ok(Event::Line(line)),
                (Err(_), Some(status)) => return Ok(Event::Ended(self.last_words(status))),
                (Err(RecvTimeoutError::Disconnected), None) => {
                    thread::sleep(Duration::from_millis(1))
                }
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
        }
        Ok(Event::TimedOut)
    }

    fn last_words(&self, status: ExitStatus) -> String {
        // A child of its own may hold the pipe open, so the wait is short.
        let began = Instant::now();
        while !self.error_reader.is_finished() && began.elapsed() < LAST_WORDS_TIME {
            thread::sleep(Duration::from_millis(1));
        }
        let errors = String::from_utf8_lossy(lock(&self.errors).make_contiguous()).into_owned();
        format!("{}\nthe program ended ({status})", errors.trim()).trim().to_owned()
    }
}

/// Sends on the lines that `select` picks, until the output ends or nobody listens.
fn forward_lines(output: impl Read, select: fn(&str) -> Option<&str>, sender: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    let mut line = Vec::new();
    while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        if let Some(picked) = select(String::from_utf8_lossy(&line).trim())
            && sender.send(picked.to_owned()).is_err()
        {
            break;
        }
        line.clear();
    }
}

/// Drains the output, and keeps its last bytes.
fn keep_tail(mut output: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 1 << 13];
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        let mut tail = lock(tail);
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
        tail.drain(..excess);
    }
}
