//! Reading input, with rustyline wherever the terminal can take it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use dungeon_script::Vocabulary;
use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config};

use super::assistant::Assistant;
use super::input::{Gathered, LONG_INPUT};
use super::keys;

const HISTORY_LENGTH: usize = 5000;

type Lines = rustyline::Editor<Assistant, FileHistory>;

pub(super) struct Editor {
    /// `None` on a terminal that cannot edit lines.
    lines: Option<Lines>,
    plain: PlainLines,
    history: Option<PathBuf>,
    /// A line that was read with the last input, and belongs to the next.
    early: Option<String>,
}

impl Editor {
    pub(super) fn new(color: bool, interrupt: Arc<AtomicBool>) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let mut lines = if is_dumb { None } else { line_editor(color).ok() };
        let history = history_path();
        if let (Some(lines), Some(path)) = (&mut lines, &history) {
            // There is none the first time, and the shell works without it.
            let _ = lines.load_history(path);
        }
        Self { lines, plain: PlainLines { interrupt, awaited: None }, history, early: None }
    }

    /// The next input, or `None` at the end. Ctrl-C gives an empty one.
    pub(super) fn read(&mut self, vocabulary: Vocabulary) -> rustyline::Result<Option<String>> {
        if let Some(lines) = &mut self.lines {
            lines.set_helper(Some(Assistant::new(vocabulary)));
        }
        let mut gathered = Gathered::default();
        loop {
            match self.early.take().map_or_else(|| self.read_line(&gathered), Ok) {
                Ok(line) if gathered.ends_before(&line) => {
                    self.early = Some(line);
                    break;
                }
                Ok(line) if gathered.add(&line) => break,
                Ok(_) => {}
                Err(ReadlineError::Interrupted) => return Ok(Some(String::new())),
                Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                    return Ok(Some(String::new()));
                }
                Err(ReadlineError::Eof) if gathered.is_empty() => return Ok(None),
                Err(ReadlineError::Eof) => break,
                Err(cause) => return Err(cause),
            }
        }
        let input = gathered.into_text();
        self.remember(&input);
        Ok(Some(input))
    }

    fn read_line(&mut self, gathered: &Gathered) -> rustyline::Result<String> {
        let Some(lines) = &mut self.lines else { return self.plain.read(gathered.prompt()) };
        for (key, handler) in keys::bindings(gathered) {
            lines.bind_sequence(key, handler);
        }
        lines.readline(gathered.prompt())
    }

    pub(super) fn remember(&mut self, input: &str) {
        if let Some(lines) = &mut self.lines
            && input.len() < LONG_INPUT
            && lines.add_history_entry(input.trim_end()).is_ok_and(|is_new| is_new)
            && let Some(path) = &self.history
        {
            // Appending at once survives a crash, and a second shell.
            let _ = lines.append_history(path);
        }
    }
}

fn line_editor(color: bool) -> rustyline::Result<Lines> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(if color { ColorMode::Forced } else { ColorMode::Disabled })
        .max_history_size(HISTORY_LENGTH)?;
    Lines::with_config(config.build())
}

fn history_path() -> Option<PathBuf> {
    let folder = etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("dungeon");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

/// Lines as the terminal gives them. Ctrl-C does not end such a read, so a thread waits for it.
struct PlainLines {
    interrupt: Arc<AtomicBool>,
    /// The line that is still being read.
    awaited: Option<mpsc::Receiver<io::Result<String>>>,
}

impl PlainLines {
    fn read(&mut self, prompt: &str) -> rustyline::Result<String> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let awaited = self.awaited.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || io::stdin().lines().next().map(|line| sender.send(line)));
            receiver
        });
        while !self.interrupt.load(Relaxed) {
            match awaited.recv_timeout(Duration::from_millis(20)) {
                Ok(line) => return Ok(line?),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(ReadlineError::Eof),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
        }
        self.awaited = Some(awaited);
        writeln!(io::stdout())?;
        Err(ReadlineError::Interrupted)
    }
}
