//! The arguments of the function being called, shown after the line.

use super::commands::COMMANDS;
use super::context::Nesting;
use super::editor::Vocabulary;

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

pub(super) fn for_input(before_cursor: &str, vocabulary: &Vocabulary) -> Option<Hint> {
    const LONGEST: usize = 64;
    if let Some(name) = before_cursor.strip_prefix(':').and_then(|rest| rest.strip_suffix(' ')) {
        return COMMANDS
            .iter()
            .find(|command| command.name == name)
            .map(|command| Hint(command.arguments.to_owned()));
    }
    let call = Nesting::of(before_cursor).call()?;
    let function = vocabulary.all_functions().find(|function| function.name() == call.name)?;
    let mut forms: Vec<_> =
        function.forms().filter(|form| form.len() > call.argument || call.argument == 0).collect();
    forms.dedup();

    // A form that only adds to the one before shows as that one with a part in brackets.
    let mut lists: Vec<(Vec<&str>, String)> = Vec::new();
    for form in forms {
        match lists.last_mut().filter(|(shorter, _)| form.starts_with(shorter)) {
            Some((shorter, text)) => {
                let comma = if shorter.is_empty() { "" } else { ", " };
                *text += &format!("[{comma}{}]", form[shorter.len()..].join(", "));
                *shorter = form;
            }
            None => lists.push((form.clone(), form.join(", "))),
        }
    }
    let mut hint = String::new();
    for (_, list) in lists {
        let next = format!("{}{}({list})", if hint.is_empty() { "   " } else { " or " }, call.name);
        if hint.is_empty() || hint.len() + next.len() <= LONGEST {
            hint += &next;
        }
    }
    (!hint.is_empty()).then_some(Hint(hint))
}
