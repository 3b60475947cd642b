//! Reading input, with rustyline wherever the terminal can take it.

use std::io::{self, Write};
use std::path::PathBuf;

use dungeon_script::Vocabulary;
use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config};

use super::assistant::Assistant;
use super::input::{LONG_INPUT, is_finished};

const PROMPT: &str = ">> ";
const HISTORY_LENGTH: usize = 5000;

type Lines = rustyline::Editor<Assistant, FileHistory>;

pub(super) struct Editor {
    /// `None` on a terminal that cannot edit lines.
    lines: Option<Lines>,
    history: Option<PathBuf>,
}

impl Editor {
    pub(super) fn new(color: bool) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let mut lines = if is_dumb { None } else { line_editor(color).ok() };
        let history = history_path();
        if let (Some(lines), Some(path)) = (&mut lines, &history) {
            // There is none the first time, and the shell works without it.
            let _ = lines.load_history(path);
        }
        Self { lines, history }
    }

    /// The next input, or `None` at the end. Ctrl-C gives an empty one.
    pub(super) fn read(&mut self, vocabulary: Vocabulary) -> rustyline::Result<Option<String>> {
        let Some(lines) = &mut self.lines else { return Ok(read_plainly()?) };
        lines.set_helper(Some(Assistant::new(vocabulary)));
        let input = match lines.readline(PROMPT) {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => String::new(),
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                String::new()
            }
            Err(ReadlineError::Eof) => return Ok(None),
            Err(cause) => return Err(cause),
        };
        if input.len() < LONG_INPUT
            && lines.add_history_entry(input.trim_end())?
            && let Some(path) = &self.history
        {
            // Appending at once survives a crash, and a second shell.
            let _ = lines.append_history(path);
        }
        Ok(Some(input))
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

fn read_plainly() -> io::Result<Option<String>> {
    let mut input = String::new();
    loop {
        write!(io::stdout(), "{}", if input.is_empty() { PROMPT } else { ".. " })?;
        io::stdout().flush()?;
        if io::stdin().read_line(&mut input)? == 0 {
            return Ok(None);
        }
        if is_finished(input.strip_suffix('\n').unwrap_or(&input)) {
            return Ok(Some(input));
        }
    }
}
