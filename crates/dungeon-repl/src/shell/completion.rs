//! What Tab offers.

use std::path::Path;

use dungeon_script::{Function, Script, Settings, TokenKind, Variable};
use rustyline::completion::Pair;

use super::commands::COMMANDS;
use super::context::Nesting;
use super::editor::Vocabulary;
use super::highlight::KEYWORDS;
use crate::help;

/// Where the word being completed starts, and what it could become.
pub(super) fn complete(
    line: &str,
    vocabulary: &Vocabulary,
    settings: &Settings,
) -> (usize, Vec<Pair>) {
    let (typed, mut choices) = match line.strip_prefix(':').map(|rest| rest.split_once(' ')) {
        Some(None) => (&line[1..], followed_by(" ", COMMANDS.iter().map(|command| command.name))),
        Some(Some(("time", code))) => in_code(code, vocabulary, settings),
        Some(Some(("help", topic))) => (topic, followed_by("", help::topics())),
        Some(Some(("scripts", name))) => (name, scripts(settings)),
        Some(Some(("run", name))) => (name, [scripts(settings), paths(name, ".rhai")].concat()),
        Some(Some(("save", name))) => (name, paths(name, "")),
        Some(Some(_)) => ("", Vec::new()),
        None => in_code(line, vocabulary, settings),
    };
    choices.retain(|choice| choice.replacement.starts_with(typed));
    choices.sort_by(|a, b| a.replacement.cmp(&b.replacement));
    choices.dedup_by(|a, b| a.replacement == b.replacement);
    (line.len() - typed.len(), choices)
}

fn followed_by<S: AsRef<str>>(suffix: &str, names: impl IntoIterator<Item = S>) -> Vec<Pair> {
    let pair = |name: S| Pair {
        display: name.as_ref().to_owned(),
        replacement: format!("{}{suffix}", name.as_ref()),
    };
    names.into_iter().map(pair).collect()
}

fn in_code<'a>(
    code: &'a str,
    vocabulary: &Vocabulary,
    settings: &Settings,
) -> (&'a str, Vec<Pair>) {
    let nesting = Nesting::of(code);
    let last = nesting.tokens.last().filter(|token| {
        token.end() == code.len() && matches!(token.kind, TokenKind::Word | TokenKind::Text)
    });
    let typed = last.map_or("", |token| token.text);
    let before = |back: usize| {
        nesting
            .tokens
            .iter()
            .rev()
            .nth(back + usize::from(last.is_some()))
            .map_or("", |token| token.text)
    };

    if let Some(inside) = typed.strip_prefix(['"', '`']) {
        let choices = match (before(1), before(0)) {
            (key, ":") if !Function::option_values(key).is_empty() => {
                followed_by("\"", Function::option_values(key))
            }
            (_, "import") => [scripts(settings), paths(inside, ".rhai")].concat(),
            _ => paths(inside, ""),
        };
        return (inside, choices);
    }
    let functions = || followed_by("(", vocabulary.all_functions().map(Function::name));
    let choices = match before(0) {
        "#{" | "," if nesting.innermost() == Some("#{") => {
            let function = nesting
                .call()
                .and_then(|call| Function::named(call.name))
                .or(Function::named("puzzle"));
            followed_by(": ", function.map(Function::option_keys).unwrap_or_default())
        }
        "." if before(1) != "." => {
            let variable = vocabulary
                .variables
                .iter()
                .find(|variable| variable.name == before(1) && before(2) != ".");
            let properties = variable.map_or_else(
                || followed_by("", Variable::all_properties()),
                |variable| followed_by("", &variable.properties),
            );
            // Any function can follow a dot, but they would bury the properties.
            if properties.iter().any(|property| property.replacement.starts_with(typed)) {
                properties
            } else {
                functions()
            }
        }
        _ => {
            let variables =
                followed_by("", vocabulary.variables.iter().map(|variable| &variable.name));
            let ours = followed_by(
                "(",
                vocabulary.functions.iter().chain(Function::all()).map(Function::name),
            );
            let near = [variables, ours].concat();
            // So would Rhai's own library, which is offered only where nothing nearer fits.
            if near.iter().any(|choice| choice.replacement.starts_with(typed)) {
                near
            } else {
                [functions(), followed_by("", KEYWORDS)].concat()
            }
        }
    };
    (typed, choices)
}

fn scripts(settings: &Settings) -> Vec<Pair> {
    followed_by("", Script::available(settings).iter().map(Script::short_name))
}

/// The folders, and the files with this ending, beside what has been typed.
fn paths(typed: &str, ending: &str) -> Vec<Pair> {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = Path::new(if folder.is_empty() { "." } else { folder })
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let pair = |entry: std::fs::DirEntry| {
        let name =
            entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" };
        let is_offered = (name.ends_with('/') || name.ends_with(ending))
            && (start.starts_with('.') || !name.starts_with('.'));
        is_offered.then(|| Pair { replacement: format!("{folder}{name}"), display: name })
    };
    entries.filter_map(pair).collect()
}
