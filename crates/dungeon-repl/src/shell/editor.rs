//! Reading input, with rustyline wherever the terminal can take it.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;

use dungeon_script::{Error, Function, Settings, Variable};
use etcetera::BaseStrategy;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, Helper};

use super::{commands, completion, highlight, hint};

const PROMPT: &str = ">> ";

/// Longer input is a paste: it is not coloured or hinted at, and would crowd the history.
const LONG_INPUT: usize = 10_000;

/// The names that the user has defined.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
}

impl Vocabulary {
    /// The user's functions, then ours, then Rhai's.
    pub(super) fn all_functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().chain(Function::all()).chain(Function::standard())
    }
}

pub(super) struct Editor {
    /// `None` on a terminal that cannot edit lines.
    lines: Option<rustyline::Editor<Assistant, FileHistory>>,
    history: Option<PathBuf>,
}

impl Editor {
    pub(super) fn new(settings: &Settings, color: bool) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if color { ColorMode::Forced } else { ColorMode::Disabled })
            .max_history_size(5000);
        let mut lines = config
            .and_then(|config| rustyline::Editor::with_config(config.build()))
            .ok()
            .filter(|_| !is_dumb);
        let history = history_path();
        if let Some(lines) = &mut lines {
            lines.set_helper(Some(Assistant {
                vocabulary: Vocabulary::default(),
                settings: settings.clone(),
                matching: Cell::default(),
            }));
            // There is none the first time, and the shell works without it.
            let _ = history.as_ref().map(|path| lines.load_history(path));
        }
        Self { lines, history }
    }

    pub(super) fn learn(&mut self, vocabulary: Vocabulary) {
        if let Some(assistant) = self.lines.as_mut().and_then(|lines| lines.helper_mut()) {
            assistant.vocabulary = vocabulary;
        }
    }

    /// The next input, or `None` at the end. Ctrl-C gives an empty one.
    pub(super) fn read(&mut self) -> Result<Option<String>, Error> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            Error::refused(format!("cannot read the terminal: {cause}"))
        };
        let Some(lines) = &mut self.lines else {
            return read_plainly().map_err(|cause| unreadable(&cause));
        };
        match lines.readline(PROMPT) {
            Ok(input) => {
                if input.len() < LONG_INPUT
                    && lines.add_history_entry(input.trim_end()).unwrap_or(false)
                {
                    // Appending at once survives a crash, and a second shell.
                    let _ = self.history.as_ref().map(|path| lines.append_history(path));
                }
                Ok(Some(input))
            }
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(cause) => Err(unreadable(&cause)),
        }
    }
}

fn history_path() -> Option<PathBuf> {
    let folder = etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("dungeon");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

/// Two empty lines end any input, so that a stray bracket traps nobody.
fn is_finished(input: &str) -> bool {
    input.ends_with("\n\n") || commands::is_complete(input)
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

struct Assistant {
    vocabulary: Vocabulary,
    settings: Settings,
    matching: Cell<bool>,
}

impl Helper for Assistant {}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if is_finished(context.input()) {
            ValidationResult::Valid(None)
        } else {
            ValidationResult::Incomplete
        })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(completion::complete(&line[..cursor], &self.vocabulary, &self.settings))
    }
}

impl Hinter for Assistant {
    type Hint = hint::Hint;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<hint::Hint> {
        hint::for_input(
            Some(&line[..cursor]).filter(|_| line.len() < LONG_INPUT)?,
            &self.vocabulary,
        )
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() < LONG_INPUT {
            highlight::paint(line, self.matching.get().then_some(cursor)).into()
        } else {
            line.into()
        }
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        highlight::faint(hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        // The last refresh leaves the line without its bracket marked.
        self.matching.set(kind != CmdKind::ForcedRefresh);
        line.len() < LONG_INPUT
    }
}
