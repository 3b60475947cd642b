//! The keys that do more than rustyline would: Enter indents, and Tab is kept where it is data.

use dungeon_script::open_brackets;
use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, EventHandler, KeyCode, KeyEvent, Modifiers,
    RepeatCount,
};

use super::input::{Gathered, ends_line_editing, last_line};

const INDENT: &str = "    ";

/// What a key does, given all the input and the part before the cursor. `None` is the usual.
#[derive(Clone, Copy)]
struct Binding(fn(&str, &str) -> Option<Cmd>);

impl ConditionalEventHandler for Binding {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        self.0(context.line(), &context.line()[..context.pos()])
    }
}

/// The later lines of a paste, which come after those `gathered`, are taken as they are.
pub(super) fn bindings(gathered: &Gathered) -> impl Iterator<Item = (KeyEvent, EventHandler)> {
    let enter =
        Binding(|input, before| (!ends_line_editing(input)).then(|| new_line(input, before)));
    let enter = if gathered.is_empty() { enter } else { Binding(|_, _| None) };
    let alt_enter = Binding(|input, before| Some(new_line(input, before)));
    let tab = Binding(|_, before| tab_is_text(before).then(|| Cmd::Insert(1, "\t".to_owned())));
    // Completion is the one command that can replace text and move the cursor too.
    let brace = Binding(|_, before| closing_line(before).map(|_| Cmd::Complete));
    [
        (KeyEvent(KeyCode::Enter, Modifiers::NONE), enter),
        (KeyEvent::ctrl('J'), enter),
        (KeyEvent(KeyCode::Enter, Modifiers::ALT), alt_enter),
        (KeyEvent(KeyCode::Char('J'), Modifiers::CTRL_ALT), alt_enter),
        (KeyEvent(KeyCode::Tab, Modifiers::NONE), tab),
        (KeyEvent::from('}'), brace),
    ]
    .into_iter()
    .map(|(key, binding)| (key, EventHandler::Conditional(Box::new(binding))))
}

fn new_line(input: &str, before: &str) -> Cmd {
    let closes = input[before.len()..].starts_with(['}', ']', ')']);
    let depth = open_brackets(before).unwrap_or(0).saturating_sub(closes.into());
    Cmd::Insert(1, format!("\n{}", INDENT.repeat(depth)))
}

/// A paste may come as keys. Where no name could be meant, its tabs must not vanish.
fn tab_is_text(before: &str) -> bool {
    let line = last_line(before);
    !line.contains(|c: char| c.is_alphabetic() || matches!(c, '"' | ':'))
        || line.trim_end().ends_with([';', ')', ']', '}'])
        || line.len() < before.len() && open_brackets(before).is_none()
}

/// If a `}` here would begin its line: the blanks before it, and the line as it should then be.
pub(super) fn closing_line(before: &str) -> Option<(&str, String)> {
    let blanks = Some(last_line(before)).filter(|line| line.trim().is_empty())?;
    Some((blanks, INDENT.repeat(open_brackets(before)?.checked_sub(1)?) + "}"))
}
