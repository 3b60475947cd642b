//! What Tab offers. Each choice ends with whatever must follow it, such as a function's `(`.

use std::fs::DirEntry;
use std::path::Path;

use dungeon_core::{Format, Moves, Problem, Rule};

use super::Vocabulary;
use super::highlight::KEYWORDS;
use super::hint::Nesting;
use crate::host::disk::resolved;
use crate::session::library::KINDS;
use crate::syntax::{Token, TokenKind};
use crate::{Function, Script};

impl Vocabulary {
    /// The word with which `code` ends, and what it could become.
    pub fn complete<'a>(&self, code: &'a str) -> (&'a str, Vec<String>) {
        let nesting = Nesting::of(code);
        let is_unfinished = |token: &Token<'_>| {
            token.end() == code.len() && matches!(token.kind, TokenKind::Word | TokenKind::Text)
        };
        let mut earlier = nesting.tokens.iter().copied().rev().peekable();
        let typed = earlier.next_if(is_unfinished).map_or("", |token| token.text);
        let [last, second_last, third_last] =
            std::array::from_fn(|_| earlier.next().map_or("", |token| token.text));

        if let Some(inside) = typed.strip_prefix(['"', '`']) {
            let choices = match (last, option_values(second_last)) {
                (":", Some(names)) => starting(inside, names, "\""),
                ("import", _) => self.complete_script(inside),
                _ => self.complete_path(inside),
            };
            return (inside, choices);
        }
        let choices = match last {
            "#{" | "," if nesting.innermost() == Some("#{") => {
                starting(typed, option_keys(&nesting), ": ")
            }
            "." if [third_last, second_last] == [".", "rules"] => starting(typed, Rule::KEYS, ""),
            "." | "?." => self.after_dot(typed, (third_last != ".").then_some(second_last)),
            "::" => self.in_module(typed, second_last),
            _ => self.names(typed),
        };
        (typed, choices)
    }

    /// The scripts, by name or by path, that begin as `typed` does.
    pub fn complete_script(&self, typed: &str) -> Vec<String> {
        let scripts = Script::available(self.bundle);
        let names = scripts.iter().map(|script| script.short_name().to_owned());
        starting(typed, names.chain(paths(typed, ".rhai")), "")
    }

    /// The files and folders that begin as `typed` does.
    pub fn complete_path(&self, typed: &str) -> Vec<String> {
        starting(typed, paths(typed, ""), "")
    }

    /// The modules' names, each with what must follow it.
    fn qualified(&self) -> impl Iterator<Item = (&str, &str)> {
        let constants = self.constants.iter().map(|name| (name.as_str(), ""));
        constants.chain(self.imported.iter().map(|function| (function.name(), "(")))
    }

    fn in_module(&self, typed: &str, alias: &str) -> Vec<String> {
        if alias == "dungeon" {
            return starting(typed, Function::all().iter().map(Function::name), "(");
        }
        let own = |(name, suffix): (&str, &str)| {
            Some([name.strip_prefix(alias)?.strip_prefix("::")?, suffix].concat())
        };
        starting(typed, self.qualified().filter_map(own), "")
    }

    /// Any function can follow a dot, but they would bury the properties.
    fn after_dot(&self, typed: &str, owner: Option<&str>) -> Vec<String> {
        let properties = match self.variables.iter().find(|variable| Some(&*variable.name) == owner)
        {
            Some(variable) => {
                [starting(typed, &variable.properties, ""), starting(typed, variable.methods, "(")]
                    .concat()
            }
            None => starting(typed, KINDS.iter().flat_map(|kind| (kind.properties)()), ""),
        };
        if properties.is_empty() { self.calls(typed) } else { properties }
    }

    /// Rhai's own library and its keywords are offered only where nothing nearer fits.
    fn names(&self, typed: &str) -> Vec<String> {
        let variables = self.variables.iter().map(|variable| &variable.name);
        let functions = self.functions.iter().chain(Function::all()).map(Function::name);
        let aliases = self.qualified().filter_map(|(name, _)| Some(name.split_once("::")?.0));
        let near = [
            starting(typed, variables, ""),
            starting(typed, functions, "("),
            starting(typed, aliases, "::"),
        ]
        .concat();
        if near.is_empty() {
            [self.calls(typed), starting(typed, KEYWORDS, "")].concat()
        } else {
            near
        }
    }

    fn calls(&self, typed: &str) -> Vec<String> {
        starting(typed, self.all_functions().map(Function::name), "(")
    }
}

/// The names that begin as `typed` does, in order, each with `suffix` after it.
fn starting<S: AsRef<str>>(
    typed: &str,
    names: impl IntoIterator<Item = S>,
    suffix: &str,
) -> Vec<String> {
    let fitting = names.into_iter().filter(|name| name.as_ref().starts_with(typed));
    let mut choices: Vec<_> = fitting.map(|name| [name.as_ref(), suffix].concat()).collect();
    choices.sort();
    choices.dedup();
    choices
}

/// The keys that the function being called takes in a map. Elsewhere, a map most often holds rules.
fn option_keys(nesting: &Nesting<'_>) -> Vec<&'static str> {
    let called = nesting.call().and_then(|call| Function::named(call.name));
    called.or(Function::named("puzzle")).map(Function::option_keys).unwrap_or_default()
}

/// The names that an option can be set to, if it is one of a few.
fn option_values(key: &str) -> Option<Vec<&'static str>> {
    Some(match key {
        "problem" => Problem::ALL.iter().map(|problem| problem.name()).collect(),
        "moves" => Moves::names().collect(),
        "format" => Format::ALL.iter().map(|format| format.name()).collect(),
        _ => return None,
    })
}

/// The folders, and the files with this ending, beside what has been typed.
fn paths(typed: &str, extension: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let Ok(entries) = Path::new(".").join(resolved(folder.as_ref())).read_dir() else {
        return Vec::new();
    };
    let path = |entry: DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        if name.starts_with('.') && !start.starts_with('.') {
            None
        } else if entry.path().is_dir() {
            Some(format!("{folder}{name}/"))
        } else {
            name.ends_with(extension).then(|| format!("{folder}{name}"))
        }
    };
    entries.flatten().filter_map(path).collect()
}
