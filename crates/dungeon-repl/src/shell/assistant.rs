//! What rustyline asks about the line being edited: the commands are answered here, and code by
//! the session's vocabulary.

use std::borrow::Cow;
use std::cell::Cell;

use anstyle::Style;
use dungeon_script::{Vocabulary, highlight};
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::commands::COMMANDS;
use super::help;
use super::input::LONG_INPUT;
use super::keys::closing_line;

pub(super) struct Assistant {
    vocabulary: Vocabulary,
    marks_bracket: Cell<bool>,
}

impl Assistant {
    pub(super) fn new(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, marks_bracket: Cell::default() }
    }

    /// The word with which `line` ends, and what it could become.
    fn choices<'a>(&self, line: &'a str) -> (&'a str, Vec<String>) {
        let Some(command) = line.strip_prefix(':') else { return self.vocabulary.complete(line) };
        let Some((name, typed)) = command.split_once(' ') else {
            return (
                command,
                COMMANDS.iter().map(|command| format!("{} ", command.name)).collect(),
            );
        };
        let own = self.vocabulary.functions().map(|function| function.name().to_owned());
        let choices = match name {
            "time" => return self.vocabulary.complete(typed),
            "help" => help::topics().map(str::to_owned).chain(own).collect(),
            "edit" => own.chain(self.vocabulary.complete_script(typed)).collect(),
            "run" | "scripts" => self.vocabulary.complete_script(typed),
            "save" => self.vocabulary.complete_path(typed),
            _ => Vec::new(),
        };
        (typed, choices)
    }
}

impl Helper for Assistant {}

/// The binding of Enter decides whether the input is finished.
impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if let Some((blanks, replacement)) = closing_line(&line[..cursor]) {
            return Ok((cursor - blanks.len(), vec![Pair { display: String::new(), replacement }]));
        }
        let (typed, mut choices) = self.choices(&line[..cursor]);
        choices.retain(|choice| choice.starts_with(typed));
        choices.sort();
        // A list of paths leaves out their folder.
        let folder = typed.rfind('/').map_or(0, |slash| slash + 1);
        let pair = |replacement: String| {
            let display = replacement[folder..].trim_end_matches(['(', ':', ' ', '"']).to_owned();
            Pair { display, replacement }
        };
        Ok((cursor - typed.len(), choices.into_iter().map(pair).collect()))
    }
}

/// Text to look at, which the right arrow does not insert.
pub(super) struct Hint(String);

impl rustyline::hint::Hint for Hint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Hint;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Hint> {
        let typed = is_worth_redrawing(line).then(|| &line[..cursor])?;
        match COMMANDS.iter().find(|command| typed == format!(":{} ", command.name)) {
            Some(command) => Some(Hint(command.arguments.to_owned())),
            None => self.vocabulary.hint(typed).map(|forms| Hint(format!("   {forms}"))),
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() >= LONG_INPUT {
            return line.into();
        }
        highlight(line, self.marks_bracket.get().then_some(cursor)).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let faint = Style::new().dimmed();
        format!("{faint}{hint}{faint:#}").into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        // The last refresh leaves the line without its bracket marked.
        self.marks_bracket.set(kind != CmdKind::ForcedRefresh);
        is_worth_redrawing(line)
    }
}

/// Colours and hints redraw all the input at each key, which a long run of cells does not repay.
fn is_worth_redrawing(input: &str) -> bool {
    const RUN: usize = 60;
    input.len() < LONG_INPUT
        && (input.len() < RUN || input.chars().rev().take(RUN).any(char::is_alphabetic))
}
