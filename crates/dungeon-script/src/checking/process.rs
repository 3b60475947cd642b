//! Talking to a program that may do anything: threads tend its pipes, so nothing here can block.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dungeon_core::{Interrupt, Interrupted};

use super::CheckError;
use super::group::Group;
use super::sandbox::Sandbox;
use super::usage::Usage;
use crate::host::{Capture, lock};

/// Several times what LeetCode allows.
pub(super) const MOST_MEMORY: u64 = 1 << 30;
const WAITS_ASLEEP: u32 = 3;
const LONGEST_LINE: u64 = 1 << 20;
const POLL: Duration = Duration::from_millis(20);
const FINAL_OUTPUT_TIME: Duration = Duration::from_millis(200);

pub(super) enum Event {
    Line(String),
    Ended(ExitStatus),
    OutOfMemory,
    TimedOut,
}

/// Picks the lines that are meant for us.
pub(super) type Select = fn(&str) -> Option<&str>;

pub(super) struct Process {
    group: Group,
    input: Option<Sender<String>>,
    lines: Receiver<String>,
    /// The other lines of its output, and its errors, since the last that it was sent.
    printed: [Arc<Mutex<Capture>>; 2],
    readers: [JoinHandle<()>; 2],
    last_measured: Instant,
    pub(super) most_memory: u64,
}

impl Process {
    pub(super) fn start(
        command: &mut Command,
        sandbox: Option<&Sandbox>,
        select: Select,
    ) -> Result<Self, CheckError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(command, sandbox)?;
        let mut stdin = group.child.stdin.take().expect("it is piped");
        let stdout = group.child.stdout.take().expect("it is piped");
        let stderr = group.child.stderr.take().expect("it is piped");

        let (input, pending) = channel::<String>();
        thread::spawn(move || pending.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (sender, lines) = sync_channel(16);
        let printed: [Arc<Mutex<Capture>>; 2] = Default::default();
        let [chatter, errors] = printed.clone();
        let readers = [
            thread::spawn(move || forward_lines(stdout, select, &sender, &chatter)),
            thread::spawn(move || drain(stderr, &errors)),
        ];
        Ok(Self {
            group,
            input: Some(input),
            lines,
            printed,
            readers,
            last_measured: Instant::now(),
            most_memory: MOST_MEMORY,
        })
    }

    pub(super) fn forget_printed(&self) {
        for capture in &self.printed {
            *lock(capture) = Capture::default();
        }
    }

    pub(super) fn send(&self, text: String) {
        // If it no longer reads, that shows as its end or a timeout.
        let _ = self.input.as_ref().map(|input| input.send(text + "\n"));
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for a line, for the end of the process, or for it to pass a limit.
    ///
    /// A busy machine must not cause a timeout. So the process times out only when `wait` has
    /// passed on the clock and it has also used that much processor time, or else slept for several
    /// times as long.
    pub(super) fn next_event(
        &mut self,
        wait: Duration,
        interrupt: &dyn Interrupt,
    ) -> Result<Event, Interrupted> {
        let began = Instant::now();
        let mut first = None;
        let mut asleep = Duration::ZERO;
        loop {
            let since_measured = self.last_measured.elapsed();
            if interrupt.should_stop() {
                return Err(Interrupted);
            } else if since_measured >= POLL {
                self.last_measured = Instant::now();
                let usage = Usage::of(self.group.child.id());
                let mut has_had_enough = true;
                if let Some(usage) = usage {
                    if !usage.is_awake {
                        asleep += since_measured.min(began.elapsed());
                    }
                    let at_first = *first.get_or_insert(usage.processor_time);
                    let used = usage.processor_time.saturating_sub(at_first);
                    has_had_enough = used >= wait || asleep >= wait * WAITS_ASLEEP;
                }
                if usage.is_some_and(|usage| usage.resident_bytes > self.most_memory) {
                    return Ok(Event::OutOfMemory);
                } else if has_had_enough && began.elapsed() >= wait {
                    return Ok(Event::TimedOut);
                }
            }
            // Asked first, so that a line printed just before the end is still read.
            let status = self.group.child.try_wait().ok().flatten();
            match (self.lines.recv_timeout(POLL), status) {
                (Ok(line), _) => return Ok(Event::Line(line)),
                (Err(_), Some(status)) => return Ok(Event::Ended(status)),
                (Err(RecvTimeoutError::Disconnected), None) => {
                    thread::sleep(Duration::from_micros(200))
                }
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
        }
    }

    /// Whether it gives another line within this time on the clock.
    pub(super) fn says_more(&self, wait: Duration) -> bool {
        self.lines.recv_timeout(wait).is_ok()
    }

    /// What it has printed and its errors, once it has had a moment to end.
    pub(super) fn final_output(mut self) -> [Capture; 2] {
        self.close_input();
        // A child of its own may hold a pipe open, so the wait is short.
        let began = Instant::now();
        while !self.readers.iter().all(JoinHandle::is_finished)
            && began.elapsed() < FINAL_OUTPUT_TIME
        {
            thread::sleep(Duration::from_micros(200));
        }
        self.printed.each_ref().map(|capture| std::mem::take(&mut *lock(capture)))
    }
}

/// Sends on the lines that `select` picks, until the output ends or nobody listens.
fn forward_lines(
    output: impl Read,
    select: Select,
    sender: &SyncSender<String>,
    others: &Mutex<Capture>,
) {
    let mut output = BufReader::new(output);
    let mut line = Vec::new();
    while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        match select(String::from_utf8_lossy(&line).trim()) {
            Some(picked) if sender.send(picked.to_owned()).is_err() => break,
            Some(_) => {}
            None => lock(others).push(&line),
        }
        line.clear();
    }
}

fn drain(mut output: impl Read, capture: &Mutex<Capture>) {
    let mut chunk = [0; 1 << 13];
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        lock(capture).push(&chunk[..length]);
    }
}
