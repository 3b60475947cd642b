//! Functions that were defined more than once.
//!
//! In the shell a new definition replaces the old one from then on. A script allows only one, and
//! it holds from the first line. So earlier versions get names of their own, `f_v1` and so on, and
//! a function that calls a changed one is written out again as a new version too.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::session::Function;
use crate::syntax::{Token, code_tokens, edited};

pub(super) struct Definition<'a> {
    name: &'a str,
    arity: usize,
    pub(super) span: Range<usize>,
}

pub(super) fn definitions(code: &str) -> Vec<Definition<'_>> {
    let all: Vec<_> = code_tokens(code).collect();
    let definition = |at: usize| {
        let start =
            if at > 0 && all[at - 1].text == "private" { all[at - 1].at } else { all[at].at };
        let parameters = all.get(at + 3..)?.iter().take_while(|token| token.depth > 0);
        let end = all[at..].iter().find(|token| token.depth == 0 && token.text == "}")?;
        Some(Definition {
            name: all[at + 1].text,
            arity: parameters.filter(|token| token.text != ",").count(),
            span: start..end.end(),
        })
    };
    (0..all.len())
        .filter(|&at| all[at].depth == 0 && all[at].text == "fn")
        .filter_map(definition)
        .collect()
}

/// For each name that a script defines, how many times it has changed so far.
type Versions<'a> = BTreeMap<&'a str, usize>;

/// The entries with each function's versions told apart.
pub(super) fn untangle(entries: &[String]) -> Vec<String> {
    let mut live: BTreeMap<(&str, usize), &str> = BTreeMap::new();
    let mut versions = Versions::new();
    let mut stages = Vec::new();
    for entry in entries {
        let defined = definitions(entry);
        let changed =
            with_callers(defined.iter().map(|definition| definition.name).collect(), &live);
        live.retain(|&key, _| !defined.iter().any(|new| (new.name, new.arity) == key));
        let repeated = live.iter().filter(|((name, _), _)| changed.contains(name));
        let repeated: Vec<&str> = repeated.map(|(_, &text)| text).collect();
        live.extend(defined.iter().map(|new| ((new.name, new.arity), &entry[new.span.clone()])));
        changed.into_iter().for_each(|name| *versions.entry(name).or_default() += 1);
        stages.push(([repeated, vec![entry]].concat().join("\n"), versions.clone()));
    }
    stages.iter().map(|(code, then)| renamed(code, then, &versions)).collect()
}

/// `names`, and every function that calls one of them, however indirectly.
fn with_callers<'a>(
    mut names: BTreeSet<&'a str>,
    live: &BTreeMap<(&'a str, usize), &'a str>,
) -> BTreeSet<&'a str> {
    loop {
        let calls_one = |text: &str| code_tokens(text).any(|token| names.contains(token.text));
        match live.iter().find(|((name, _), text)| !names.contains(name) && calls_one(text)) {
            Some((&(caller, _), _)) => names.insert(caller),
            None => return names,
        };
    }
}

/// `code`, in which functions had the versions `then`, for a script that ends with the `last` ones.
fn renamed(code: &str, then: &Versions<'_>, last: &Versions<'_>) -> String {
    let all: Vec<_> = code_tokens(code).collect();
    let edit = |(index, token): (usize, &Token<'_>)| {
        let name = token.text;
        let last_version = last.get(name)?;
        let before = index.checked_sub(1).map_or("", |index| all[index].text);
        let is_call = all.get(index + 1)?.text == "(" && before != ":";
        let new_name = match then.get(name) {
            Some(version) if version < last_version => format!("{name}_v{version}"),
            None if before != "." && Function::named(name).is_some() => format!("dungeon::{name}"),
            _ => return None,
        };
        is_call.then_some((token.at..token.end(), new_name))
    };
    edited(code, all.iter().enumerate().filter_map(edit))
}
